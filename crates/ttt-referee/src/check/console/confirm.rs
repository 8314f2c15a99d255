//! Judges the games of a log, and plays each kind of fault again, alone and with no shortcut.

use std::{collections::HashSet, time::Duration};

use itertools::Itertools;
use strum::VariantArray;
use ttt_core::{Mark, Outcome};
use ttt_sandbox::{RunError, Speed};

use crate::{
    findings::{Checklist, Counterexample, Criterion, Doubt, Fault, Grade, Kind, Misreading},
    judge::{Judge, Record, Ruling, Stop, is_shown, patterns},
    play::console::{ConsoleGame, Pool, Table},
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
    pub announcements: Vec<(Outcome, Vec<String>)>,
    /// Whether the verdict rests on a game that did not go the same way again.
    pub needs_another_try: bool,
}

/// Whether any game so far seems to show a fault that would make the program broken.
pub fn has_suspects(pool: &Pool<'_, '_>) -> bool {
    let suspects = Judge::new(&pool.log, &pool.variant.conventions.frame).suspects();
    suspects.iter().filter_map(|games| games[0].0.kind()).any(|kind| !kind.is_warning())
}

/// `is_whole` says whether all the games that were planned have been played.
pub fn confirm(pool: &Pool<'_, '_>, is_whole: bool) -> Confirmed {
    let judge = Judge::new(&pool.log, &pool.variant.conventions.frame);
    let suspects = judge.suspects();
    let end_of = |record: &Record| record.game.position();
    let suspected: HashSet<_> = suspects.iter().flatten().map(|(_, game)| end_of(game)).collect();
    let passing = pool.log.finished().filter(|record| !judge.has_missed_line(record));
    let passing = passing.map(end_of).filter(|end| !suspected.contains(end)).collect_vec();

    let announcements = judge.results.announcements();
    let mut confirmed = Confirmed { announcements, ..Confirmed::default() };
    let mut unsure = Vec::new();
    for games in &suspects {
        let &(ref suspicion, first) = &games[0];
        let criterion = suspicion.criterion;
        // A test that could not be followed only fails to be evidence.
        let is_idle = first.test.is_some()
            && matches!(suspicion.fault, Err(reason) if reason != Misreading::Stopped);
        let repeated = (!is_idle).then(|| repeat(pool, &judge, games)).flatten();
        let is_warning = suspicion.kind().is_some_and(Kind::is_warning);
        confirmed.needs_another_try |= repeated.is_none() && !is_idle && !is_warning;
        let (fault, record) = match repeated {
            Some((ruling, record)) => (ruling.fault, record),
            None => (suspicion.fault.clone().and(Err(Misreading::NotRepeated)), first.clone()),
        };
        let (game, transcript) = (record.drawn_game(), record.transcript);
        match fault {
            Ok(fault) => {
                let has_patterns = first.test.is_none() && criterion != Criterion::Moves;
                let ends = games.iter().map(|(_, record)| record.drawn_game().position()).unique();
                let patterns =
                    if has_patterns { patterns(&ends.collect_vec(), &passing) } else { Vec::new() };
                let first_mark = record.first_drawn_as.unwrap_or(Mark::X);
                let found =
                    Counterexample { fault, criterion, game, first_mark, transcript, patterns };
                confirmed.counterexamples.push(found);
            }
            Err(reason) => {
                let error = if let Stop::Error(error) = record.stop { Some(error) } else { None };
                confirmed.doubts.push(Doubt { criterion, reason, error, transcript });
                unsure.extend((!is_idle).then_some(criterion));
            }
        }
    }
    let found = &confirmed.counterexamples;
    confirmed.needs_another_try &= found.iter().all(|found| found.kind().is_warning());
    let is_whole = is_whole && !unsure.contains(&Criterion::Moves);
    for &criterion in Criterion::VARIANTS {
        if let Some(is_shown) = is_shown(criterion, &pool.log, is_whole) {
            let has_failed = found.iter().any(|found| found.criterion == criterion);
            let is_sure = is_shown && !unsure.contains(&criterion);
            confirmed.checklist.insert(criterion, Grade::of(has_failed, is_sure));
        }
    }
    confirmed
}

/// Replays the suspects, shortest first, until one is judged in the same way.
fn repeat(
    pool: &Pool<'_, '_>,
    judge: &Judge<'_>,
    suspects: &[(Ruling, &Record)],
) -> Option<(Ruling, Record)> {
    let ((suspicion, first), limit) = (&suspects[0], pool.game.timeout);
    // Only a game that is replayed for its hang is given all of its time.
    let timeout = match suspicion.fault {
        Ok(Fault::TimedOut | Fault::Flooded) => limit,
        _ => limit.min(pool.log.time_for_a_move(limit) + TIME_FOR_PAUSES),
    };
    let games = suspects.iter().cycle().take(TRIES);
    let repeated = games.map_while(|(_, record)| replay(pool, record, timeout)).find_map(|again| {
        let ruling = judge.rule_on_replay(&again)?;
        (ruling.key() == suspicion.key()).then_some((ruling, again))
    });
    // A program that uses chance may never repeat a game. If two games showed the fault with no
    // shortcut and no disturbance, we accept that in place of a replay.
    let is_seen_twice = suspects.len() > 1 && pool.game.speed == Speed::Normal;
    repeated.or_else(|| is_seen_twice.then(|| (suspicion.clone(), Record::clone(first))))
}

/// Whether a computer player that never varied loses the same games without any shortcut.
pub fn is_loss_repeated(pool: &Pool<'_, '_>) -> bool {
    pool.log.losses.values().all(|lost| {
        replay(pool, lost, pool.game.timeout).is_none_or(|again| {
            again.computer != lost.computer || again.game.moves().starts_with(lost.game.moves())
        })
    })
}

/// Plays a game again at the program's own pace. Gives `None` if there is no time for that.
fn replay(pool: &Pool<'_, '_>, record: &Record, timeout: Duration) -> Option<Record> {
    let deadline = pool.game.deadline.map(|deadline| deadline + TIME_TO_CONFIRM);
    let game = ConsoleGame { speed: Speed::Normal, deadline, timeout, ..pool.game };
    let again = Table::new(game, pool.variant).follow(&record.script);
    (!matches!(again.stop, Stop::Error(RunError::OutOfTime))).then_some(again)
}
