//! Plays all the games of one variant of a console game.

use std::{cmp::Reverse, time::Instant};

use itertools::Itertools;
use parking_lot::Mutex;
use ttt_ai::{Report, Verdict};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position};
use ttt_sandbox::{ClockUse, RunError, SandboxError, Speed};

use super::confirm::{Confirmed, confirm, has_suspects, is_loss_repeated};
use crate::{
    findings::{Players, Transcript},
    judge::{Closing, Log, RESULTS, Record, Restart, Script, SecondGame, Step, Stop},
    play::console::{
        ConsoleGame, Exploration, KEY_GAMES, MOST_REPLIES_TO_GO_ON, OTHER_GAMES, Pool, ShowGames,
        Variant, bad_input_games, is_won, with_enter,
    },
};

/// No game can be won in fewer moves than this.
const SHORTEST_GAME: usize = 5;

/// What the games of one variant have shown.
pub struct Tested<'a> {
    pub variant: &'a Variant,
    pub log: Log,
    pub confirmed: Confirmed,
    pub sides: Vec<Side<'a>>,
    pub uses_chance: bool,
    pub was_cut_short: bool,
}

/// How the computer played one side in one variant.
pub struct Side<'a> {
    pub variant: &'a Variant,
    pub mark: Mark,
    /// Whether the first player's mark was drawn as O.
    pub has_other_marks: bool,
    pub audit: Report<MnkBoard>,
    /// The audit's loss, as it really happened.
    pub loss: Option<Transcript>,
    pub is_loss_shortest: bool,
    /// Whether the games show that it has no other losses than that.
    pub is_shown: bool,
}

impl Side<'_> {
    /// Better play is greater.
    pub fn merit(&self) -> (Verdict, Reverse<usize>) {
        (self.audit.verdict(), Reverse(self.audit.misplay_count))
    }

    pub fn length_of_loss(&self) -> Option<usize> {
        Some(self.audit.shortest_loss.as_ref()?.game.moves().len())
    }
}

/// A fault may come from a shortcut, or from copies that disturb each other through a file because
/// they are not confined. So if one can't be repeated, all the games are played again without those.
pub fn test<'a>(
    game: ConsoleGame<'_>,
    variant: &'a Variant,
    clock: ClockUse,
    show: ShowGames<'_>,
) -> Result<Tested<'a>, RunError> {
    let attempt = |game| play(Pool { game, variant, show, log: Log::default() }, clock);
    match attempt(game) {
        Ok(tested) if tested.confirmed.needs_another_try && !tested.was_cut_short => {}
        // The copies have outgrown their memory. Now that this is known, fewer are started at once.
        Err(RunError::Blocked(SandboxError::SharedMemory)) => {}
        outcome => return outcome,
    }
    let at_once = if game.is_confined { game.at_once } else { 1 };
    attempt(ConsoleGame { speed: Speed::Normal, at_once, ..game })
}

/// One attempt at all the games.
fn play<'a>(mut pool: Pool<'a, '_>, clock: ClockUse) -> Result<Tested<'a>, RunError> {
    let Pool { game, variant, .. } = pool;
    let exploration = Mutex::new(Exploration::new(game));
    let scripts = bad_input_games(variant.players);
    if variant.players == Players::Two {
        pool.follow(&[scripts, KEY_GAMES.clone()].concat())?;
    } else {
        pool.follow(&scripts)?;
        explore(&mut pool, &exploration, clock)?;
    }
    let tests = pool.log.records.iter().filter(|record| record.test.is_some());
    let unclear = tests.filter(|record| matches!(record.stop, Stop::Unclear(_)));
    pool.follow(&unclear.map(|record| with_enter(&record.script)).collect_vec())?;
    play_second_games(&mut pool)?;
    if variant.players == Players::Two && !has_suspects(&pool) {
        pool.follow(&OTHER_GAMES)?;
    }

    let exploration = exploration.into_inner();
    let was_cut_short = game.is_out_of_time();
    let is_whole = !was_cut_short && !pool.log.is_hopeless();
    let mut confirmed = confirm(&pool, is_whole);
    let has_shortcuts = game.speed == Speed::SkipSleeps && game.is_confined;
    if has_shortcuts && !exploration.has_varied && !is_loss_repeated(&pool) {
        pool.log.losses.clear();
        confirmed.needs_another_try = true;
    }
    let audit = |&mark| side(mark, &exploration, &pool, is_whole);
    let sides = exploration.sides.iter().map(audit).collect();
    let uses_chance = exploration.has_varied || pool.log.has_drawn_lots();
    Ok(Tested { variant, sides, log: pool.log, confirmed, uses_chance, was_cut_short })
}

/// Plays against the computer. If it takes a seed from the clock, some games are played again with
/// each new one.
fn explore(
    pool: &mut Pool<'_, '_>,
    exploration: &Mutex<Exploration>,
    clock: ClockUse,
) -> Result<(), RunError> {
    let mut seeds = clock.new_seeds(Instant::now());
    loop {
        let next = |is_playing| exploration.lock().begin_game(is_playing);
        pool.play_all(next, |mut target, table| {
            let record = table.play(|table| exploration.lock().choose(&mut target, &table.record));
            exploration.lock().end_game(target, &record);
            record
        })?;
        let mut exploration = exploration.lock();
        let is_settled = exploration.has_failed() || exploration.sides.is_empty();
        let is_over = pool.log.is_hopeless() || pool.game.is_out_of_time();
        if is_settled || is_over || seeds.next().is_none() {
            return Ok(());
        }
        exploration.repeat_some_games();
    }
}

/// A game's result, its steps, and whether the program then exited.
type FirstGame = (Outcome, Vec<Step>, bool);

/// After a game with each result, looks for the reply that begins another, and then plays a game with
/// each result as the second.
fn play_second_games(pool: &mut Pool<'_, '_>) -> Result<(), RunError> {
    let with_result = |result| {
        let games = pool.log.records.iter().filter_map(|record| Some((record, record.finish()?)));
        let games = games.filter(|(_, ending)| {
            ending.result() == Some(result) && ending.closing != Closing::AsksForAMove
        });
        let (record, ending) = games.min_by_key(|(record, _)| record.game.moves().len())?;
        Some((result, record.script.steps.clone(), matches!(ending.closing, Closing::Exits(_))))
    };
    let firsts = RESULTS.into_iter().filter_map(with_result).collect_vec();
    let script = |(after, first, _): &FirstGame, restart, steps: &[Step]| Script {
        steps: first.clone(),
        second: Some(SecondGame { after: *after, restart, steps: steps.to_vec() }),
    };
    let mut scripts = Vec::new();
    if pool.game.is_confined {
        scripts.extend(firsts.iter().map(|first| script(first, Restart::Files, &[])));
    }
    let mut waiting = firsts.iter().filter(|(.., has_exited)| !has_exited).collect_vec();
    for restart in (0..MOST_REPLIES_TO_GO_ON).map(Restart::Reply) {
        let known = pool.log.records.len();
        pool.follow(&waiting.iter().map(|first| script(first, restart, &[])).collect_vec())?;
        let has_begun = |game: &&Record| matches!(game.stop, Stop::Ended(_) | Stop::Fault(_));
        let begun = pool.log.records[known..].iter().filter(has_begun);
        let begun = begun.filter_map(|game| Some(game.script.second.as_ref()?.after)).collect_vec();
        for first in waiting.extract_if(.., |(result, ..)| begun.contains(result)) {
            scripts.extend(firsts.iter().map(|(_, second, _)| script(first, restart, second)));
        }
    }
    pool.follow(&scripts)
}

/// Audits the computer's moves on one side. `is_whole` says whether all planned games were played.
fn side<'a>(
    mark: Mark,
    exploration: &Exploration,
    pool: &Pool<'a, '_>,
    is_whole: bool,
) -> Side<'a> {
    let mut audit = exploration.audit(mark);
    // The audit joins pieces of games, but a loss that is reported must really have happened.
    let lost = pool.log.losses.get(&mark).filter(|_| audit.shortest_loss.is_some());
    audit.shortest_loss = audit.shortest_loss.take().zip(lost).map(|(mut loss, lost)| {
        loss.game = Game::new(loss.game.start());
        lost.game.moves().iter().for_each(|&square| loss.game.play(square).expect("it was played"));
        loss
    });
    let is_stopped = |record: &Record| record.computer == Some(mark) && record.was_stopped();
    let is_whole = is_whole && !pool.log.plain().any(is_stopped);
    let has_gaps = audit.samples.is_some() || !exploration.is_complete();
    let is_sample = exploration.has_varied || has_gaps && is_whole;
    audit.samples = pool.game.samples.or(is_sample.then_some(1));
    // A side is counted only if all of its games could be played to their ends.
    if !is_whole {
        (audit.as_x, audit.as_o) = (None, None);
    }
    let mut after_misplays = audit.misplays.iter().flat_map(|bad| bad.position.play(bad.square));
    let is_quickest = lost.is_some_and(|lost| lost.game.moves().len() == SHORTEST_GAME);
    Side {
        variant: pool.variant,
        mark,
        has_other_marks: pool.log.beginnings.contains(&(Some(mark), Mark::O)),
        loss: lost.map(|lost| lost.transcript.clone()),
        is_loss_shortest: is_quickest || !is_sample && is_whole,
        is_shown: is_whole && !after_misplays.any(is_won),
        audit,
    }
}
