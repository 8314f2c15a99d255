//! Judges the games of a log, and plays each kind of fault again, alone and with no shortcut.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use ttt_core::Mark;
use ttt_sandbox::{RunError, Speed};

use crate::{
    findings::{
        Checklist, Counterexample, Criterion, Doubt, Fault, GameResult, Grade, Kind, Misreading,
    },
    judge::{
        criteria::is_shown,
        log::Log,
        pattern::patterns,
        record::{Record, Stop, Transcript},
        results::Reading,
        ruling::{Judge, Ruling},
    },
    play::console::table::{Table, Variant},
};

/// How many games may be played to see one kind of fault again. A program that uses chance needs
/// more than one.
const TRIES: usize = 30;
/// How long past the deadline we may take to confirm what was found by then.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(3);
/// How much longer a move may take when the program's pauses are not skipped.
const TIME_FOR_PAUSES: Duration = Duration::from_secs(6);

#[derive(Default)]
pub struct Confirmed {
    pub checklist: Checklist,
    /// One for each kind of fault or warning, for each criterion that it fails.
    pub counterexamples: Vec<Counterexample>,
    pub doubts: Vec<Doubt>,
    pub announcements: Vec<(GameResult, Vec<String>)>,
    /// Whether the verdict rests on a game that did not go the same way again.
    pub needs_another_try: bool,
}

/// The games that seem to show each kind of fault, the shortest first. Those that leave a criterion
/// in doubt have no kind, and of these any that something outside the program stopped come first.
type Suspects<'a> = BTreeMap<(Criterion, Option<Kind>), Vec<(Ruling, &'a Record)>>;

/// Judges every game of a log, and gives the judge and its suspects to `then`.
fn judge<T>(
    variant: &Variant<'_>,
    log: &Log,
    then: impl FnOnce(&Judge<'_>, Suspects<'_>) -> T,
) -> T {
    // Most games end alike, so each different ending is read only once.
    let (mut readings, mut indices) = (Vec::new(), HashMap::new());
    let mut index_of = |ending| {
        *indices.entry(ending).or_insert_with(|| {
            readings.push(Reading::new(ending, variant.conventions.glyphs()));
            readings.len() - 1
        })
    };
    let read: Vec<_> =
        log.records.iter().map(|record| (record, record.ending().map(&mut index_of))).collect();
    let read: Vec<_> =
        read.into_iter().map(|(record, index)| (record, index.map(|at| &readings[at]))).collect();
    let judge = Judge::new(log, &read, !variant.conventions.frame.is_visible());
    let mut suspects = Suspects::new();
    for (record, reading) in read {
        if let Some(ruling) = judge.rule(record, reading) {
            suspects.entry(key(&ruling)).or_default().push((ruling, record));
        }
    }
    for games in suspects.values_mut() {
        games.sort_by_key(|&(_, Record { stop, transcript: Transcript { lines, .. }, .. })| {
            (!matches!(stop, Stop::Error(_)), lines.len(), lines)
        });
    }
    then(&judge, suspects)
}

fn key(ruling: &Ruling) -> (Criterion, Option<Kind>) {
    (ruling.criterion, ruling.fault.as_ref().ok().map(|fault| fault.kind(ruling.criterion)))
}

/// Whether any game so far seems to show a fault that would make the program broken.
pub fn has_suspects(variant: &Variant<'_>, log: &Log) -> bool {
    judge(variant, log, |_, suspects| {
        suspects.keys().any(|(_, kind)| kind.is_some_and(|kind| !kind.is_warning()))
    })
}

/// `is_whole` says whether all the games that were planned have been played.
pub fn confirm(variant: &Variant<'_>, log: &Log, is_whole: bool) -> Confirmed {
    judge(variant, log, |judge, suspects| {
        let mut confirmed =
            Confirmed { announcements: judge.results.announcements(), ..Confirmed::default() };
        let suspected: HashSet<_> =
            suspects.values().flatten().map(|(_, record)| record.game.position()).collect();
        let passing = log
            .plain()
            .filter(|record| record.finish().is_some() && !judge.has_missed_line(record));
        let mut passing: Vec<_> = passing.map(|record| record.game.position()).collect();
        passing.retain(|position| !suspected.contains(position));
        let mut unsure = Vec::new();
        for ((criterion, kind), games) in &suspects {
            // A test that could not be followed only fails to be evidence.
            let is_idle = games[0].1.test.is_some()
                && matches!(games[0].0.fault, Err(reason) if reason != Misreading::Stopped);
            // Only a game that is replayed for its hang is given all of its time.
            let timeout = match games[0].0.fault {
                Ok(Fault::TimedOut | Fault::Flooded) => variant.game.timeout,
                _ => variant
                    .game
                    .timeout
                    .min(log.time_for_a_move(variant.game.timeout) + TIME_FOR_PAUSES),
            };
            let repeated = if is_idle { None } else { repeat(variant, judge, games, timeout) };
            let (ruling, record) =
                repeated.clone().unwrap_or_else(|| (games[0].0.clone(), games[0].1.clone()));
            confirmed.needs_another_try |=
                repeated.is_none() && !is_idle && !kind.is_some_and(Kind::is_warning);
            if let (Ok(fault), Some(_)) = (&ruling.fault, repeated) {
                let mut counterexample = counterexample(*criterion, fault.clone(), &record);
                if games[0].1.test.is_none() && *criterion != Criterion::Moves {
                    let failing: HashSet<_> =
                        games.iter().map(|(_, record)| record.drawn_game().position()).collect();
                    counterexample.patterns = patterns(&Vec::from_iter(failing), &passing);
                }
                confirmed.counterexamples.push(counterexample);
            } else {
                let reason = ruling.fault.err().unwrap_or(Misreading::NotRepeated);
                let evidence = record.transcript.evidence();
                let error = if let Stop::Error(error) = record.stop { Some(error) } else { None };
                confirmed.doubts.push(Doubt { criterion: *criterion, reason, error, evidence });
                unsure.extend((!is_idle).then_some(*criterion));
            }
        }
        confirmed.needs_another_try &=
            confirmed.counterexamples.iter().all(|found| found.kind().is_warning());
        let is_whole = is_whole && !unsure.contains(&Criterion::Moves);
        for (criterion, _) in Criterion::ALL {
            let has_failed =
                confirmed.counterexamples.iter().any(|found| found.criterion == criterion);
            let grade = is_shown(criterion, log, is_whole)
                .map(|is_shown| Grade::of(has_failed, is_shown && !unsure.contains(&criterion)));
            confirmed.checklist.extend(grade.map(|grade| (criterion, grade)));
        }
        confirmed
    })
}

/// Replays the suspects, shortest first, until one is judged in the same way.
fn repeat(
    variant: &Variant<'_>,
    judge: &Judge<'_>,
    suspects: &[(Ruling, &Record)],
    timeout: Duration,
) -> Option<(Ruling, Record)> {
    for (suspicion, record) in suspects.iter().cycle().take(TRIES) {
        let Some(again) = replay(variant, record, timeout) else { break };
        let reading =
            again.ending().map(|ending| Reading::new(ending, variant.conventions.glyphs()));
        if let Some(ruling) =
            judge.rule(&again, reading.as_ref()).filter(|ruling| key(ruling) == key(suspicion))
        {
            return Some((ruling, again));
        }
    }
    // A program that uses chance may never repeat a game. If two games showed the fault with no
    // shortcut and no disturbance, we accept that in place of a replay.
    match suspects {
        [(ruling, record), _, ..] if variant.game.speed == Speed::Normal => {
            Some((ruling.clone(), (*record).clone()))
        }
        _ => None,
    }
}

/// Whether a computer player that never varied loses the same games without any shortcut.
pub fn is_loss_repeated(variant: &Variant<'_>, log: &Log) -> bool {
    log.losses.values().all(|lost| {
        replay(variant, lost, variant.game.timeout).is_none_or(|again| {
            again.computer != lost.computer || again.game.moves().starts_with(lost.game.moves())
        })
    })
}

/// Plays a game again at the program's own pace. Gives `None` if there is no time for that.
fn replay(variant: &Variant<'_>, record: &Record, timeout: Duration) -> Option<Record> {
    let mut variant = variant.clone();
    variant.game.speed = Speed::Normal;
    variant.game.deadline = variant.game.deadline.map(|deadline| deadline + TIME_TO_CONFIRM);
    let table = Table::new(&variant, variant.game.conversation(Duration::MAX), timeout);
    let again = table.follow(&record.script);
    (!matches!(again.stop, Stop::Error(RunError::OutOfTime))).then_some(again)
}

fn counterexample(criterion: Criterion, fault: Fault, record: &Record) -> Counterexample {
    Counterexample {
        criterion,
        fault,
        first_mark: record.first_drawn_as.unwrap_or(Mark::X),
        evidence: record.transcript.evidence(),
        game: record.drawn_game(),
        patterns: Vec::new(),
    }
}
