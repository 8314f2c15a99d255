//! `--console` and `--two-players`: an unchanged console game, played through a terminal.
//!
//! Three jobs are kept apart. [`terminal`] types lines and records a transcript, [`read`] turns the
//! transcript into events, and [`judge`] turns the events into a result or a flaw. A game against
//! the computer and a game for two differ only in the schedule that chooses our moves.

// Each module uses only those listed after it.
mod learn;

mod confirm;

mod exploration;
mod script;

mod pool;

mod log;

mod play;

mod endings;

mod claim;
mod pattern;

mod judge;

mod read;

mod picture;
mod terminal;

mod gate;
mod readiness;
mod transcript;

use std::time::{Duration, Instant};

use ttt_ai::Report;
use ttt_core::{Game, Mark, MnkBoard, Position, Rules};

use self::{
    confirm::{Concurrency, Findings, confirm},
    exploration::Exploration,
    gate::MOST_AT_ONCE,
    log::Log,
    play::Opponent,
    pool::Schedule,
    script::{Coverage, Scripts, bad_input_games},
};
use crate::{
    console_game::{
        Chance, ConsoleCheck, ConsoleGame, ConsoleReport, Finding, Flaw, Games, Players,
    },
    failure::Kind,
    refusal::Refusal,
};

/// Some programs seed their random numbers from the clock's seconds. A check that is shorter than
/// this sees too few seeds to show that their play varies.
const BRIEF: Duration = Duration::from_secs(5);

/// Learns how to play a console game, plays it, and reports what was found. `show_games` is called
/// with the number of games so far.
pub fn check(
    program: &ConsoleGame<'_>,
    show_games: &(dyn Fn(Games) + Sync),
) -> Result<ConsoleReport, Refusal> {
    let opponent = learn::learn(program, &|| show_games(Games::default()))?;
    let program = &opponent.program;
    // Copies of a program can disturb each other, for example through a file of scores. So if a
    // flaw can't be reproduced, we play all the games again, one at a time.
    for concurrency in [Concurrency::ManyAtOnce, Concurrency::OneAtATime] {
        let started = Instant::now();
        let mut session = Session {
            opponent: &opponent,
            concurrency,
            show_games,
            log: Log::default(),
            was_cut_short: false,
        };
        let mut exploration = Exploration::new(program);
        let mut findings = match program.players {
            Players::One => session.play_the_computer(&mut exploration)?,
            Players::Two => session.play_both_sides()?,
        };
        if let Some(refusal) = findings.misunderstanding.take() {
            return Err(refusal);
        }
        if session.was_cut_short && findings.faults.is_empty() && !exploration.has_lost() {
            let Log { games, positions, .. } = &session.log;
            return Err(Refusal::new(format!(
                "the time for the check ran out (--time), with no fault found in {games} games that reached {} positions",
                positions.len()
            )));
        }
        if !findings.faults.is_empty() || !findings.has_unconfirmed || session.was_cut_short {
            return session.report(findings, &exploration, started.elapsed() < BRIEF);
        }
    }
    let refusal =
        Refusal::new("one game went wrong, but did not go wrong again when it was replayed");
    Err(match program.players {
        Players::One => {
            refusal.with_advice("If the program uses chance, --samples 5 plays more games.")
        }
        Players::Two => refusal,
    })
}

/// One attempt at all the games.
struct Session<'a> {
    opponent: &'a Opponent<'a>,
    concurrency: Concurrency,
    show_games: &'a (dyn Fn(Games) + Sync),
    log: Log,
    was_cut_short: bool,
}

impl Session<'_> {
    fn play(&mut self, schedule: &mut impl Schedule) -> Result<(), Refusal> {
        let at_once = if self.concurrency == Concurrency::ManyAtOnce { MOST_AT_ONCE } else { 1 };
        pool::play_all(self.opponent, schedule, &mut self.log, at_once, self.show_games)?;
        self.was_cut_short |= self.opponent.program.is_out_of_time();
        Ok(())
    }

    fn play_the_computer(&mut self, exploration: &mut Exploration) -> Result<Findings, Refusal> {
        self.play(&mut Scripts(bad_input_games(Players::One).into()))?;
        self.play(exploration)?;
        confirm(self.opponent, &self.log, self.concurrency)
    }

    fn play_both_sides(&mut self) -> Result<Findings, Refusal> {
        let mut coverage = Coverage::new();
        self.play(&mut Scripts(
            [bad_input_games(Players::Two), coverage.key_games()].concat().into(),
        ))?;
        let findings = confirm(self.opponent, &self.log, self.concurrency)?;
        let longest_useful = match findings.faults.iter().map(longest_useful_game).max() {
            Some(length) => length,
            None if findings.has_unconfirmed || findings.misunderstanding.is_some() => 0,
            None => Rules::CLASSIC.area(),
        };
        let other_games = coverage.other_games(longest_useful);
        if other_games.is_empty() || !self.log.is_worth_going_on() {
            return Ok(findings);
        }
        self.play(&mut Scripts(other_games.into()))?;
        confirm(self.opponent, &self.log, self.concurrency)
    }

    fn report(
        self,
        Findings { faults, warnings, announcements, .. }: Findings,
        exploration: &Exploration,
        is_brief: bool,
    ) -> Result<ConsoleReport, Refusal> {
        let program = &self.opponent.program;
        let report = match program.players {
            Players::One => Some(self.audit(exploration, &faults)?),
            Players::Two => None,
        };
        let loss = report.as_ref().and_then(|report| report.shortest_loss.as_ref());
        let chance = if exploration.is_sample() || exploration.sides.len() > 1 {
            Chance::Seen
        } else if is_brief && program.players == Players::One {
            Chance::TooBriefToTell
        } else {
            Chance::NotSeen
        };
        let check = ConsoleCheck {
            players: program.players,
            dialect: self.opponent.conventions.dialect,
            answers: program.answers.clone(),
            were_answers_found: !program.has_given_answers,
            was_cut_short: self.was_cut_short,
            games: self.log.games,
            positions: self.log.positions.len(),
            assumed: self.log.assumed,
            losing_lines: loss.map(|loss| self.lines_of(&loss.game, loss.mark)).unwrap_or_default(),
            is_loss_shortest: loss.is_some_and(|loss| loss.game.moves().len() == SHORTEST_GAME)
                || !exploration.is_sample() && faults.is_empty(),
            chance,
            draws_other_marks: self.log.draws_other_marks,
            faults,
            warnings,
            announcements,
        };
        Ok((report, check))
    }

    fn audit(
        &self,
        exploration: &Exploration,
        faults: &[Finding],
    ) -> Result<Report<MnkBoard>, Refusal> {
        if exploration.sides.is_empty() && faults.is_empty() {
            return Err(Refusal::new(
                "it never plays the side that --as names; whoever moves first counts as X",
            ));
        }
        let mut report = exploration.audit();
        // The audit joins pieces of games, but a loss that is reported must really have happened.
        if let Some(mut loss) = report.shortest_loss.take() {
            if let Some(game) = exploration.played_loss(loss.game.position()) {
                loss.game = game.clone();
                loss.mark = game.position().turn();
                report.shortest_loss = Some(loss);
            } else if faults.is_empty() {
                return Err(Refusal::new(
                    "it seems beatable, but would not repeat the game that shows it",
                )
                .with_advice("--samples 5 plays more games."));
            }
        }
        let has_gaps = report.samples.is_some() && faults.is_empty();
        let is_sample = exploration.is_sample() || has_gaps;
        report.samples = self.opponent.program.samples.or(is_sample.then_some(1));

        // A side is counted only if all of its games could be played to their ends.
        for (flaw, played) in self.log.flawed.values().flatten() {
            let is_harmless = flaw.kind().is_warning() || matches!(flaw, Flaw::AcceptedTaken(_));
            match played.judgement.computer {
                _ if is_harmless => {}
                Some(Mark::X) => report.as_x = None,
                _ => report.as_o = None,
            }
        }
        for (tally, mark) in [(&mut report.as_x, Mark::X), (&mut report.as_o, Mark::O)] {
            tally.take_if(|_| !exploration.sides.contains(&mark));
        }
        Ok(report)
    }

    /// The lines that the person types in this game.
    fn lines_of(&self, game: &Game<MnkBoard>, computer: Mark) -> Vec<String> {
        let moves = game.history().filter(|(before, _)| before.turn() != computer);
        let typed = moves.flat_map(|(_, square)| self.opponent.conventions.dialect.lines(square));
        self.opponent.program.answers.iter().cloned().chain(typed).collect()
    }
}

/// No game can be won in fewer moves than this.
const SHORTEST_GAME: usize = 5;

/// How long a game may be, and still show this kind of fault sooner than this finding does. It is 0
/// for a fault in the ending, because the key games have tried every ending at every length.
fn longest_useful_game(fault: &Finding) -> usize {
    match fault.flaw.kind() {
        Kind::PlayedOn | Kind::WrongResult => 0,
        _ => fault.game.moves().len().saturating_sub(1),
    }
}
