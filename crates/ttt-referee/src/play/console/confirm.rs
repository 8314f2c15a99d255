//! Turns the flaws in a log into findings, by playing each game again with no other copy running.

use std::collections::{BTreeMap, HashSet};

use ttt_core::Mark;

use super::{
    log::Log,
    opponent::{Played, PlayedProgram},
};
use crate::{
    findings::{Finding, Flaw, GameResult, Kind, Refusal},
    judge::{
        ending::{Endings, are_alike},
        game::{Closing, State},
        pattern::patterns,
    },
};

/// How many games may be played to see one kind of flaw again. A program that uses chance needs
/// more than one.
const TRIES: usize = 30;

/// Whether other copies of the program were running while the games of a log were played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concurrency {
    ManyAtOnce,
    OneAtATime,
}

#[derive(Default)]
pub struct Confirmed {
    /// One for each kind of fault that was confirmed, the shortest game first.
    pub faults: Vec<Finding>,
    pub warnings: Vec<Finding>,
    pub announcements: Vec<(GameResult, Vec<String>)>,
    /// Whether a game went wrong in a way that did not happen again.
    pub has_unconfirmed: bool,
    /// Why there can be no verdict, if no fault is found.
    pub misunderstanding: Option<Refusal>,
}

/// A game that seems to show a flaw.
type Suspect<'a> = (Flaw, &'a Played);

pub fn confirm(
    opponent: &PlayedProgram<'_>,
    log: &Log,
    concurrency: Concurrency,
) -> Result<Confirmed, Refusal> {
    let finished = log.endings();
    let games = finished.iter().map(|&(played, ending)| (&played.judgement, ending));
    let endings = Endings::new(games, opponent.conventions.frame.lattice.glyphs);
    let mut findings = Confirmed { announcements: endings.announcements(), ..Confirmed::default() };

    // An exit code that follows even the games that it finishes is no sign of a crash.
    let is_usual = |code| {
        finished
            .iter()
            .any(|(_, ending)| !ending.is_assumed && ending.closing == Closing::Exits(code))
    };
    let mut suspects = BTreeMap::<Kind, Vec<Suspect<'_>>>::new();
    let mut passing = Vec::new();
    for (flaw, played) in log.flawed.values().flatten() {
        let flaw = match flaw {
            Flaw::Exited(code) if is_usual(*code) => Flaw::EndedEarly,
            other => other.clone(),
        };
        suspects.entry(flaw.kind()).or_default().push((flaw, played));
    }
    for (flaw, &(played, _)) in endings.flaws().into_iter().zip(&finished) {
        match flaw {
            Some(flaw) => suspects.entry(flaw.kind()).or_default().push((flaw, played)),
            None => passing.push(played.judgement.game.position()),
        }
    }
    if endings.has_no_result() {
        suspects.insert(Kind::NoResult, vec![(Flaw::NoResult, finished[0].0)]);
    }

    for (kind, mut suspects) in suspects {
        suspects.sort_by_key(|&(_, played)| (played.evidence.lines.len(), &played.evidence.lines));
        let Some(mut finding) = reproduce_flaw(opponent, &suspects, concurrency)? else {
            findings.has_unconfirmed |= !kind.is_warning();
            continue;
        };
        if kind.is_warning() {
            findings.warnings.push(finding);
            continue;
        }
        let failing: HashSet<_> =
            suspects.iter().map(|(_, played)| played.judgement.game.position()).collect();
        if kind != Kind::Illegal {
            finding.patterns = patterns(&Vec::from_iter(failing), &passing);
        }
        findings.faults.push(finding);
    }
    findings.faults.sort_by_key(|finding| finding.evidence.lines.len());
    if findings.faults.is_empty() && !log.not_understood.is_empty() {
        findings.misunderstanding = reproduce_misunderstanding(opponent, &log.not_understood)?;
        findings.has_unconfirmed |= findings.misunderstanding.is_none();
    }
    let doubtful = endings.doubtful_words();
    if findings.faults.is_empty() && !doubtful.is_empty() {
        findings.misunderstanding = Some(Refusal::NamesTheLoser(doubtful));
    }
    Ok(findings)
}

/// Whether a computer player that never varied loses the same games without any shortcut.
pub fn confirm_losses(opponent: &PlayedProgram<'_>, log: &Log) -> Result<bool, Refusal> {
    for lost in log.losses.values() {
        if let Some(again) = opponent.replay(lost)?
            && again.judgement.computer == lost.judgement.computer
            && !again.judgement.game.moves().starts_with(lost.judgement.game.moves())
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Replays the suspects, shortest first, until one goes the same way.
fn reproduce_flaw(
    opponent: &PlayedProgram<'_>,
    suspects: &[Suspect<'_>],
    concurrency: Concurrency,
) -> Result<Option<Finding>, Refusal> {
    for (flaw, played) in suspects.iter().cycle().take(TRIES) {
        let Some(again) = opponent.replay(played)? else { break };
        match (&played.judgement.state, &again.judgement.state) {
            (State::Over(first), State::Over(second))
                if are_alike(first, second)
                    && played.judgement.game.moves() == again.judgement.game.moves() =>
            {
                return Ok(Some(finding(flaw.clone(), again)));
            }
            (State::Flawed(first), State::Flawed(second)) if first.kind() == second.kind() => {
                let flaw = if second.kind() == flaw.kind() { second } else { flaw };
                return Ok(Some(finding(flaw.clone(), again)));
            }
            _ => {}
        }
    }
    // A program that uses chance may never repeat a game. If two games showed the flaw while no
    // other copy was running, we accept that in place of a replay.
    Ok(match suspects {
        [(flaw, played), _, ..] if concurrency == Concurrency::OneAtATime => {
            Some(finding(flaw.clone(), (*played).clone()))
        }
        _ => None,
    })
}

fn finding(flaw: Flaw, Played { judgement, evidence, .. }: Played) -> Finding {
    let drawn = judgement.first_drawn_as.filter(|_| judgement.computer.is_none());
    Finding {
        flaw,
        game: judgement.game,
        first_mark: drawn.unwrap_or(Mark::X),
        evidence,
        patterns: Vec::new(),
    }
}

/// Replays the games that were not understood. If that happens again, gives the refusal to report.
fn reproduce_misunderstanding(
    opponent: &PlayedProgram<'_>,
    games: &[Played],
) -> Result<Option<Refusal>, Refusal> {
    for played in games.iter().cycle().take(TRIES) {
        let Some(again) = opponent.replay(played)? else { break };
        if let State::NotUnderstood(reason) = again.judgement.state {
            return Ok(Some(Refusal::NotUnderstood { reason, evidence: again.evidence }));
        }
    }
    Ok(None)
}
