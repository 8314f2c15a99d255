//! Plays the games of a schedule, several at once.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use super::{gate::Permit, judge::Judgement, log::Log, play::Opponent};
use crate::{dialect::Dialect, process::STACK, refusal::Refusal};

/// Decides which games are played, and what we type in them.
pub trait Schedule: Send {
    /// What one game is meant to do.
    type Plan;

    /// Whether there is a game to start, while `playing` others are under way.
    fn has_game(&self, playing: usize) -> bool;

    fn begin_game(&mut self) -> Self::Plan;

    /// What to type next, or `None` to leave the game.
    fn choose(
        &mut self,
        plan: &mut Self::Plan,
        so_far: &Judgement,
        dialect: Dialect,
    ) -> Option<String>;

    fn end_game(&mut self, _plan: Self::Plan, _judgement: &Judgement) {}
}

struct Pool<'a, S> {
    opponent: &'a Opponent<'a>,
    shared: Mutex<Shared<'a, S>>,
    changed: Condvar,
    show_games: &'a (dyn Fn(usize) + Sync),
}

struct Shared<'a, S> {
    schedule: &'a mut S,
    log: &'a mut Log,
    playing: usize,
    refusal: Option<Refusal>,
}

/// Plays until the schedule has no more games, and adds each game to the log.
pub fn play_all(
    opponent: &Opponent<'_>,
    schedule: &mut impl Schedule,
    log: &mut Log,
    at_once: usize,
    show_games: &(dyn Fn(usize) + Sync),
) -> Result<(), Refusal> {
    let shared = Mutex::new(Shared { schedule, log, playing: 0, refusal: None });
    let pool = Pool { opponent, shared, changed: Condvar::new(), show_games };
    thread::scope(|scope| {
        for _ in 1..at_once {
            // If no thread can be had, the others do its work.
            let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || pool.work());
        }
        pool.work();
    });
    pool.lock().refusal.take().map_or(Ok(()), Err)
}

impl<S: Schedule> Shared<'_, S> {
    fn has_game(&self) -> bool {
        self.refusal.is_none()
            && self.log.is_worth_going_on()
            && self.schedule.has_game(self.playing)
    }
}

impl<'a, S: Schedule> Pool<'a, S> {
    fn lock(&self) -> MutexGuard<'_, Shared<'a, S>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while self.await_game() {
            let permit = Permit::wait(Duration::MAX);
            let mut shared = self.lock();
            // Another thread may have taken the game while we waited for a core.
            if shared.has_game() {
                shared.playing += 1;
                let plan = shared.schedule.begin_game();
                drop(shared);
                self.play(permit, plan);
            }
        }
        self.changed.notify_all();
    }

    /// Waits until there is a game to play. Gives `false` if there will be no more.
    fn await_game(&self) -> bool {
        let waited = self.changed.wait_while(self.lock(), |it| !it.has_game() && it.playing > 0);
        waited.unwrap_or_else(PoisonError::into_inner).has_game()
    }

    fn play(&self, permit: Permit, mut plan: S::Plan) {
        let played = self.opponent.play(permit, |so_far| {
            let only = self.opponent.program.only;
            let mut shared = self.lock();
            if only.is_some() && only != so_far.computer || shared.log.is_stuck(so_far.computer) {
                return None;
            }
            let text = shared.schedule.choose(&mut plan, so_far, self.opponent.conventions.dialect);
            self.changed.notify_one();
            text
        });
        let mut shared = self.lock();
        shared.playing -= 1;
        match played {
            Ok(played) => {
                shared.schedule.end_game(plan, &played.judgement);
                shared.log.add(played);
                (self.show_games)(shared.log.games);
            }
            Err(refusal) => shared.refusal = Some(refusal),
        }
        self.changed.notify_one();
    }
}
