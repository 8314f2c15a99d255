//! Measures the time that a program has had to itself.

use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use super::family::family;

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
    /// The scheduler's figures for each thread, when they were last read.
    threads: HashMap<PathBuf, Usage>,
    /// How much those figures have grown since the first reading.
    used: Usage,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    running: Duration,
    waiting_for_a_core: Duration,
}

impl Stopwatch {
    /// Starts at zero.
    pub fn start() -> Self {
        Self {
            last_look: Instant::now(),
            elapsed: Duration::ZERO,
            last_sample: Duration::ZERO,
            threads: HashMap::new(),
            used: Usage::default(),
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
        let running = self.used.running.min(self.elapsed);
        self.elapsed.saturating_sub(self.used.waiting_for_a_core).max(running)
    }

    fn sample(&mut self, process: u32) {
        let mut threads = HashMap::new();
        let mut longest_wait = Duration::ZERO;
        for thread in family(vec![process]).flat_map(|member| member.threads).flatten() {
            let Some(now) = Usage::of(&thread) else { continue };
            let before = self.threads.get(&thread).unwrap_or(&now);
            self.used.running += now.running.saturating_sub(before.running);
            longest_wait =
                longest_wait.max(now.waiting_for_a_core.saturating_sub(before.waiting_for_a_core));
            threads.insert(thread, now);
        }
        self.used.waiting_for_a_core += longest_wait;
        self.threads = threads;
    }
}

impl Usage {
    /// Linux gives both times in nanoseconds: see `Documentation/scheduler/sched-stats.rst`.
    fn of(thread: &std::path::Path) -> Option<Self> {
        let text = fs::read_to_string(thread.join("schedstat")).ok()?;
        let mut times = text.split(' ').map_while(|time| time.parse().ok());
        let running = Duration::from_nanos(times.next()?);
        Some(Self { running, waiting_for_a_core: Duration::from_nanos(times.next()?) })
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
        stopwatch.used.waiting_for_a_core = Duration::from_secs(9);
        assert_eq!(stopwatch.read(0).as_secs(), 1);
        stopwatch.used.running = Duration::from_secs(4);
        assert_eq!(stopwatch.read(0).as_secs(), 4);
    }
}
