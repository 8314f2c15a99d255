//! Limits how much a search may do. The limit is counted in work and not in time, so that results
//! repeat.
//!
//! A unit of work takes from 5 to 10 ns, depending on the machine. Each kind of step has a cost in
//! units, which is an estimate, and is checked by timing searches that mostly take that step.

use std::{fmt, sync::Arc, thread};

/// The work between two calls of the caller's function. It is chosen to take a millisecond or two,
/// so that a search stops before a person can notice the delay.
const POLL_INTERVAL: u64 = 250_000;
/// Until a budget has spent this much work, no thread is started. It is chosen to take far longer
/// than starting one does.
const MIN_WORK_FOR_THREADS: u64 = 2_000_000;
/// Threads are limited because each one takes a megabyte or two of memory.
const MAX_THREADS: usize = 32;

/// How long a search may go on.
///
/// ```
/// use std::time::{Duration, Instant};
/// use ttt_ai::{Budget, solve, ttt_core::{MnkBoard, Rules}};
///
/// let deadline = Instant::now() + Duration::from_millis(10);
/// let mut budget = Budget::while_true(|_nodes| Instant::now() < deadline);
/// let gomoku = MnkBoard::new(Rules::new(11, 11)?);
/// assert_eq!(solve(gomoku, &mut budget), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Budget<'a> {
    nodes: u64,
    /// The work done so far.
    spent: u64,
    /// The budget runs out when `spent` reaches this.
    limit: u64,
    /// `go_on` is next called when `spent` reaches this.
    next_poll: u64,
    /// Whether `go_on` has returned false.
    is_stopped: bool,
    threads: usize,
    go_on: Box<dyn FnMut(u64) -> bool + Send + 'a>,
}

/// The budget ran out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhausted;

/// What a search finds, unless the budget runs out first.
pub(crate) type Result<T> = std::result::Result<T, Exhausted>;

impl<'a> Budget<'a> {
    /// A budget with no limit. On a large board, a search can then take longer than anyone will
    /// wait.
    pub fn unlimited() -> Self {
        Self::work(u64::MAX)
    }

    /// A fixed amount of work, so that results repeat. A unit takes a few nanoseconds.
    pub fn work(units: u64) -> Self {
        Self::while_true(|_| true).with_work(units)
    }

    /// A budget that lasts until `go_on` returns false. While the solver searches, it calls `go_on`
    /// about once a millisecond with the number of positions searched so far, so `go_on` can also
    /// show progress.
    pub fn while_true(go_on: impl FnMut(u64) -> bool + Send + 'a) -> Self {
        Self {
            nodes: 0,
            spent: 0,
            limit: u64::MAX,
            next_poll: 0,
            is_stopped: false,
            threads: 1,
            go_on: Box::new(go_on),
        }
    }

    /// Adds a limit: the budget also ends after this much more [work](Self::work). If it already
    /// has a tighter limit, that one still holds.
    #[must_use]
    pub fn with_work(self, units: u64) -> Self {
        Self { limit: self.limit_after(units), ..self }
    }

    /// Lets a long proof use this many threads, up to 32. The default is one. Threads change how
    /// soon a value is proved, and never the value. Only the calling thread's work is counted, so
    /// whether a fixed amount is enough, and which move is found, may then vary from run to run.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// The number of positions searched so far.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The [work](Self::work) done so far.
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts a position, and the work of looking at it.
    #[inline]
    pub(crate) fn visit(&mut self, work: usize) -> Result<()> {
        self.nodes += 1;
        self.spend(work)
    }

    /// Counts some work, and calls the caller's function if that is due.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent >= self.next_poll && !self.is_stopped {
            self.next_poll = self.spent + POLL_INTERVAL;
            self.is_stopped = !(self.go_on)(self.nodes);
        }
        if self.is_stopped || self.spent >= self.limit { Err(Exhausted) } else { Ok(()) }
    }

    /// Runs `job` on at most `work` units of this budget.
    pub(crate) fn lend<T>(&mut self, work: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer_limit = self.limit;
        self.limit = self.limit_after(work);
        let result = job(self);
        self.limit = outer_limit;
        result
    }

    /// The limit that allows at most `work` more units, and never more than is allowed already.
    fn limit_after(&self, work: u64) -> u64 {
        self.limit.min(self.spent.saturating_add(work))
    }

    /// Runs `job` on this thread, and meanwhile runs `assist` on each of the other threads. Each of
    /// those workers gets a budget of its own, which ends when `job` returns.
    pub(crate) fn with_workers<T>(
        &mut self,
        assist: impl Fn(&mut Budget<'_>) + Sync,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let count = if self.spent < MIN_WORK_FOR_THREADS { 0 } else { self.threads - 1 };
        let assist = &assist;
        thread::scope(|scope| {
            // The workers go on until this is dropped, which happens even if the job panics.
            let running = Arc::new(());
            let start_worker = |_| {
                let running = Arc::downgrade(&running);
                let work = move || {
                    let mut budget = Budget::while_true(|_| running.strong_count() > 0);
                    assist(&mut budget);
                    budget.nodes
                };
                // If the system refuses a thread, the job goes on without it.
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let workers: Vec<_> = (0..count).filter_map(start_worker).collect();
            let result = job(self);
            drop(running);
            for worker in workers {
                self.nodes += worker.join().expect("a worker does not panic");
            }
            result
        })
    }

    pub(crate) fn can_afford(&self, work: usize) -> bool {
        self.spent.saturating_add(work as u64) < self.limit
    }

    pub(crate) fn is_exhausted(&mut self) -> bool {
        self.spend(0).is_err()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many units can be spent, one at a time, up to and including the one that ends the
    /// budget.
    fn units_left(mut budget: Budget<'_>) -> Option<u64> {
        (1..=1000).find(|_| budget.spend(1).is_err())
    }

    #[test]
    fn with_work_lowers_a_limit() {
        assert_eq!(units_left(Budget::work(100).with_work(10)), Some(10));
    }

    #[test]
    fn with_work_never_raises_a_limit() {
        assert_eq!(units_left(Budget::work(10).with_work(100)), Some(10));
    }

    #[test]
    fn with_work_counts_from_the_work_already_done() {
        let mut budget = Budget::unlimited();
        budget.spend(50).unwrap();
        assert_eq!(units_left(budget.with_work(10)), Some(10));
    }

    #[test]
    fn with_work_still_lets_the_caller_stop_the_search() {
        assert_eq!(units_left(Budget::while_true(|_| false).with_work(10)), Some(1));
    }

    #[test]
    fn a_worker_runs_on_each_extra_thread() {
        let mut budget = Budget::unlimited().with_threads(3);
        budget.spend(MIN_WORK_FOR_THREADS.try_into().unwrap()).unwrap();
        budget.with_workers(|worker| _ = worker.visit(0), |_| {});
        assert_eq!(budget.nodes(), 2);
    }
}
