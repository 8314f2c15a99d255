//! Plays whole games, several at once, until each of our moves has been tried in each position seen.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
    thread,
    time::{Duration, Instant},
};

use super::{
    ConsoleGame, ConsoleReport, Result,
    gate::{MOST_AT_ONCE, Permit},
    learn::Ways,
    record::{Record, Target},
    referee::{Referee, Stop},
};
use crate::process::STACK;

struct Explorer<'a> {
    program: &'a ConsoleGame<'a>,
    ways: &'a Ways,
    record: Mutex<Record>,
    changed: Condvar,
    hangs_at_end: AtomicBool,
}

pub fn explore(
    program: &ConsoleGame<'_>,
    ways: &Ways,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<ConsoleReport> {
    let started = Instant::now();
    let explorer = Explorer {
        program,
        ways,
        record: Mutex::default(),
        changed: Condvar::new(),
        hangs_at_end: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        for _ in 1..MOST_AT_ONCE {
            // Fewer threads are only slower.
            let _ = thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || explorer.work(progress));
        }
        explorer.work(progress);
    });
    explorer
        .record
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .audit(program, ways, started)
}

impl Explorer<'_> {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, progress: &(dyn Fn(usize) + Sync)) {
        loop {
            let is_idle =
                |record: &mut Record| !record.wants_a_game(self.program) && record.playing > 0;
            drop(self.changed.wait_while(self.record(), is_idle));
            let permit = Permit::wait(Duration::MAX);
            let mut record = self.record();
            if !record.wants_a_game(self.program) {
                if record.playing == 0 {
                    return self.changed.notify_all();
                }
                continue;
            }
            let mut target = record.begin_game();
            progress(record.games);
            drop(record);

            let stop = self.play(permit, &mut target);
            self.record().end_game(target, stop.err());
            self.changed.notify_all();
        }
    }

    fn play(&self, permit: Permit, target: &mut Option<Target>) -> Result<(), Stop> {
        let mut referee = Referee::open(self.program, self.ways, permit, &self.hangs_at_end)?;
        if self.program.only.is_some_and(|only| only != referee.mark) {
            return Ok(());
        }
        let mut played = Ok(());
        loop {
            let mut record = self.record();
            let samples = self.program.samples.unwrap_or(1);
            record.note(&referee.game, referee.mark, played.is_ok().then_some(samples));
            played?;
            let Some(square) = record.choose(&referee.game, target) else { return Ok(()) };
            drop(record);
            self.changed.notify_one();
            played = referee.play(square);
        }
    }
}
