//! Plays many games, several at once.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::mpsc,
    thread::{self, Scope},
    time::{Duration, Instant},
};

use ttt_sandbox::{RunError, STACK};

use super::table::{Table, Variant};
use crate::{
    judge::{log::Log, record::Record},
    play::Games,
};

/// We estimate the time that is left once this many games have been played.
const GAMES_TO_TIME: u32 = 20;
/// A game that is under way may lead to more, so this often we ask whether there is one to begin.
const INTERVAL: Duration = Duration::from_millis(5);

/// Plays games until there are no more, and adds each to the log. `next` is told whether a game is
/// under way, and gives the plan of another and how many are left after it.
pub fn play_all<'a, Plan: Send>(
    variant: &'a Variant<'a>,
    log: &mut Log,
    show: &dyn Fn(Games),
    mut next: impl FnMut(bool) -> Option<(Plan, usize)>,
    play: impl Fn(Plan, Table<'a>) -> Record + Sync,
) -> Result<(), RunError> {
    let game = &variant.game;
    let (sender, finished) = mpsc::channel();
    let (started, mut played, mut playing, mut left) = (Instant::now(), 0, 0, 0);
    let mut outcome = Ok(());
    thread::scope(|scope| {
        loop {
            let may_begin = playing < game.at_once
                && outcome.is_ok()
                && !log.is_hopeless()
                && !game.is_out_of_time();
            let mut wait = Duration::ZERO;
            if let Some((plan, later)) = may_begin.then(|| next(playing > 0)).flatten() {
                let table = Table::new(
                    variant,
                    game.conversation(Duration::MAX),
                    log.time_for_a_move(game.timeout),
                );
                // A panic is passed on, or else we would wait for its game for ever.
                let (sender, play) = (sender.clone(), AssertUnwindSafe(|| play(plan, table)));
                let begun = spawn(scope, game.at_once, move || _ = sender.send(catch_unwind(play)));
                (playing, left) = (playing + usize::from(begun.is_ok()), later);
                outcome = begun;
            } else if playing == 0 {
                break;
            } else {
                wait = INTERVAL;
            }
            for record in finished.recv_timeout(wait).into_iter().chain(finished.try_iter()) {
                (playing, played) = (playing - 1, played + 1);
                outcome = outcome
                    .clone()
                    .and(log.add(record.unwrap_or_else(|panic| resume_unwind(panic))));
                let left = u32::try_from(left).unwrap_or(u32::MAX);
                let time_left = (played >= GAMES_TO_TIME)
                    .then(|| (started.elapsed() / played).saturating_mul(left));
                show(Games { played: log.games, time_left });
            }
        }
    });
    // A game that the deadline cut off is no reason to refuse what the others found.
    if game.is_out_of_time() { Ok(()) } else { outcome }
}

/// Runs a task on a thread of its own, unless only one may run at once.
pub fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    at_once: usize,
    task: impl FnOnce() + Send + 'scope,
) -> Result<(), RunError> {
    if at_once == 1 {
        task();
    } else {
        thread::Builder::new().stack_size(STACK).spawn_scoped(scope, task)?;
    }
    Ok(())
}
