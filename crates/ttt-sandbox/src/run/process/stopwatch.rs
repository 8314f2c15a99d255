//! Measures the time that a program has had to itself.

use std::{
    collections::HashMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use super::proc;

/// Whoever waits for a program looks at the stopwatch at least this often.
pub const TICK: Duration = Duration::from_millis(100);
/// A longer gap than this between two looks means that we were suspended, or kept off the core.
const LONGEST_GAP: Duration = TICK.saturating_mul(3);

/// A stopwatch that stands still while `ttt` is suspended, and while other processes have the core.
pub struct Stopwatch {
    last_look: Instant,
    elapsed: Duration,
    /// The value of `elapsed` when the scheduler's figures were last read.
    last_sample: Duration,
    /// How long each thread had then run, and waited for a core.
    threads: HashMap<PathBuf, [u64; 2]>,
    /// How much those two figures have grown since the first reading.
    running: Duration,
    waiting: Duration,
}

impl Stopwatch {
    /// Starts at zero.
    pub fn start() -> Self {
        Self {
            last_look: Instant::now(),
            elapsed: Duration::ZERO,
            last_sample: Duration::ZERO,
            threads: HashMap::new(),
            running: Duration::ZERO,
            waiting: Duration::ZERO,
        }
    }

    /// The time that the process with this id, and its descendants, have had so far.
    pub fn read(&mut self, process: u32) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_look).min(LONGEST_GAP);
        self.last_look = now;
        // Most answers come so soon that the scheduler is never asked.
        if self.elapsed >= self.last_sample + TICK {
            self.last_sample = self.elapsed;
            self.sample(process);
        }
        // A program whose own threads crowd each other out is charged for the time that they run.
        self.elapsed.saturating_sub(self.waiting).max(self.running.min(self.elapsed))
    }

    /// Linux gives both figures in nanoseconds: see `Documentation/scheduler/sched-stats.rst`.
    fn sample(&mut self, process: u32) {
        let before = std::mem::take(&mut self.threads);
        let mut longest_wait = 0;
        for thread in proc::family(vec![process]).flatten().flatten() {
            let figures: Vec<u64> = proc::numbers_in(thread.join("schedstat"));
            let [run, wait, ..] = figures[..] else { continue };
            let [had_run, had_waited] = before.get(&thread).copied().unwrap_or([run, wait]);
            self.running += Duration::from_nanos(run.saturating_sub(had_run));
            longest_wait = wait.saturating_sub(had_waited).max(longest_wait);
            self.threads.insert(thread, [run, wait]);
        }
        self.waiting += Duration::from_nanos(longest_wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_between_two_looks_is_not_charged() {
        let mut stopwatch = Stopwatch::start();
        stopwatch.last_look -= Duration::from_secs(5);
        assert_eq!(stopwatch.read(0), LONGEST_GAP);
    }

    #[test]
    fn time_spent_waiting_for_a_core_is_not_charged_but_time_spent_running_is() {
        let mut stopwatch = Stopwatch::start();
        stopwatch.elapsed = Duration::from_secs(10);
        stopwatch.waiting = Duration::from_secs(9);
        assert_eq!(stopwatch.read(0).as_secs(), 1);
        stopwatch.running = Duration::from_secs(4);
        assert_eq!(stopwatch.read(0).as_secs(), 4);
    }
}
