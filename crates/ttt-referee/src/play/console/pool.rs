//! Plays the games of a schedule, several at once.

use std::{
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};
use ttt_sandbox::{Permit, STACK};

use super::{log::Log, opponent::PlayedProgram};
use crate::{
    findings::{Dialect, Refusal},
    judge::game::Judgement,
    play::Games,
};

/// We estimate the time that is left once this many games have been played.
const GAMES_TO_TIME: u32 = 20;

/// Decides which games are played, and what we type in them.
pub trait Schedule: Send {
    /// What one game is meant to do.
    type Plan;

    /// Whether there is a game to start, while `playing` others are under way.
    fn has_game(&self, playing: usize) -> bool;

    /// How many games are planned, but not begun.
    fn games_left(&self) -> usize;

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
    opponent: &'a PlayedProgram<'a>,
    shared: Mutex<Shared<'a, S>>,
    changed: Condvar,
    /// Only one thread at a time waits for a core, so that other checks get their turns.
    at_the_gate: Mutex<()>,
    started: Instant,
    show_games: &'a (dyn Fn(Games) + Sync),
}

struct Shared<'a, S> {
    schedule: &'a mut S,
    log: &'a mut Log,
    playing: usize,
    played: u32,
    refusal: Option<Refusal>,
}

/// Plays until the schedule has no more games, and adds each game to the log.
pub fn play_all(
    opponent: &PlayedProgram<'_>,
    schedule: &mut impl Schedule,
    log: &mut Log,
    at_once: usize,
    show_games: &(dyn Fn(Games) + Sync),
) -> Result<(), Refusal> {
    let shared = Mutex::new(Shared { schedule, log, playing: 0, played: 0, refusal: None });
    let pool = Pool {
        opponent,
        shared,
        changed: Condvar::new(),
        at_the_gate: Mutex::new(()),
        started: Instant::now(),
        show_games,
    };
    thread::scope(|scope| {
        for _ in 1..at_once {
            // If a thread can't be started, the others do its work.
            let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || pool.work());
        }
        pool.work();
    });
    // A game that the deadline cut off is no reason to refuse what the others found.
    let refusal = pool.lock().refusal.take();
    refusal.filter(|_| !opponent.game.is_out_of_time()).map_or(Ok(()), Err)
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
        self.shared.lock()
    }

    fn work(&self) {
        while self.await_game() {
            let permit = self.await_permit();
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

    fn await_permit(&self) -> Permit {
        let _turn = self.at_the_gate.lock();
        // While one copy may be hanging, we start no more.
        drop(self.opponent.overtime.take());
        Permit::wait(Duration::MAX)
    }

    /// Waits until there is a game to play. Gives `false` if there will be no more.
    fn await_game(&self) -> bool {
        let mut shared = self.lock();
        self.changed.wait_while(&mut shared, |shared| !shared.has_game() && shared.playing > 0);
        shared.has_game()
    }

    fn play(&self, permit: Permit, mut plan: S::Plan) {
        let played = self.opponent.play(permit, |so_far| {
            let only = self.opponent.game.only;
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
                shared.played += 1;
                let left = u32::try_from(shared.schedule.games_left()).unwrap_or(u32::MAX);
                let time_left = (shared.played >= GAMES_TO_TIME)
                    .then(|| (self.started.elapsed() / shared.played).saturating_mul(left));
                (self.show_games)(Games { played: shared.log.games, time_left });
            }
            Err(refusal) => shared.refusal = Some(refusal),
        }
        self.changed.notify_one();
    }
}
