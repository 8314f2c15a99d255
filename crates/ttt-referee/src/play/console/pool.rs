//! Plays many games, several at once.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::mpsc,
    thread::{self, Scope},
    time::{Duration, Instant},
};

use ttt_sandbox::{RunError, STACK};

use super::{ConsoleGame, Table, Variant};
use crate::judge::{Log, Record, Script};

/// We estimate the time that is left once this many games have been played.
const GAMES_TO_TIME: u32 = 20;
/// A game that is under way may lead to more, so this often we ask whether there is one to begin.
const INTERVAL: Duration = Duration::from_millis(5);

/// Is told how many games have been played, and how long those that are planned will take.
pub type ShowGames<'a> = &'a dyn Fn(usize, Option<Duration>);

/// The games of one variant.
pub struct Pool<'variant, 'a> {
    pub game: ConsoleGame<'a>,
    pub variant: &'variant Variant,
    pub show: ShowGames<'a>,
    pub log: Log,
}

impl Pool<'_, '_> {
    pub fn follow(&mut self, scripts: &[Script]) -> Result<(), RunError> {
        let mut scripts = scripts.iter();
        let next = |_| Some((scripts.next()?, scripts.len()));
        self.play_all(next, |script, table| table.follow(script))
    }

    /// Plays games until there are no more, and adds each to the log. `next` is told whether a game
    /// is under way, and gives the plan of another and how many are left after it.
    pub fn play_all<Plan: Send>(
        &mut self,
        mut next: impl FnMut(bool) -> Option<(Plan, usize)>,
        play: impl Fn(Plan, Table<'_>) -> Record + Sync,
    ) -> Result<(), RunError> {
        let Self { game, variant, show, log } = self;
        let (sender, finished) = mpsc::channel();
        let (started, mut played, mut playing, mut left) = (Instant::now(), 0, 0, 0);
        let mut error = None;
        thread::scope(|scope| {
            loop {
                let is_over = error.is_some() || log.is_hopeless() || game.is_out_of_time();
                let plan =
                    (playing < game.at_once && !is_over).then(|| next(playing > 0)).flatten();
                let wait = if plan.is_some() { Duration::ZERO } else { INTERVAL };
                if let Some((plan, later)) = plan {
                    let timeout = log.time_for_a_move(game.timeout);
                    let table = Table::new(ConsoleGame { timeout, ..*game }, variant);
                    let sender = sender.clone();
                    // A panic is passed on, or else we would wait for its game for ever.
                    let run = AssertUnwindSafe(|| play(plan, table));
                    let task = move || _ = sender.send(catch_unwind(run));
                    error = spawn(scope, game.at_once, task).err();
                    playing += usize::from(error.is_none());
                    left = u32::try_from(later).unwrap_or(u32::MAX);
                } else if playing == 0 {
                    break;
                }
                for record in finished.recv_timeout(wait).into_iter().chain(finished.try_iter()) {
                    (playing, played) = (playing - 1, played + 1);
                    let added = log.add(record.unwrap_or_else(|panic| resume_unwind(panic)));
                    error = error.take().or(added.err());
                    let time_left = (started.elapsed() / played).saturating_mul(left);
                    show(log.games, (played >= GAMES_TO_TIME).then_some(time_left));
                }
            }
        });
        // A game that the deadline cut off is no reason to refuse what the others found.
        error.filter(|_| !game.is_out_of_time()).map_or(Ok(()), Err)
    }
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
