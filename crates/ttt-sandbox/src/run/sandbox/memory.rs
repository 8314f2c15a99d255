//! Keeps all the runs of one submission within one limit on memory, by running fewer at once.

use std::{sync::Arc, time::Duration};

use parking_lot::{Condvar, Mutex};

use crate::error::SandboxError;

/// This is a little under 2 GiB, because runs go on growing between two counts.
const LIMIT: u64 = 15 << 27;

#[derive(Default)]
pub struct MemoryPool {
    usage: Mutex<Usage>,
    freed: Condvar,
}

#[derive(Default)]
struct Usage {
    /// What all runs were last seen to use.
    total: u64,
    /// The most that any one has used.
    peak: u64,
    admitted: u64,
}

impl Usage {
    /// Whether one more run fits, even if it and all that are admitted should grow by the peak.
    fn has_room(&self) -> bool {
        self.admitted == 0 || self.total + (self.admitted + 1) * self.peak <= LIMIT
    }
}

/// The part of a pool that one run uses.
pub struct Share {
    pool: Arc<MemoryPool>,
    bytes: u64,
}

/// Permission for one more run to use a pool.
pub struct Admission(Arc<MemoryPool>);

impl MemoryPool {
    pub fn share(self: &Arc<Self>) -> Share {
        Share { pool: Arc::clone(self), bytes: 0 }
    }

    /// Waits at most this long until there is room for one more run.
    pub fn admit(self: &Arc<Self>, timeout: Duration) -> Option<Admission> {
        let mut usage = self.usage.lock();
        self.freed.wait_while_for(&mut usage, |usage| !usage.has_room(), timeout);
        usage.has_room().then(|| {
            usage.admitted += 1;
            Admission(Arc::clone(self))
        })
    }
}

impl Share {
    /// Records what the run uses now. It must be stopped if that has grown past the limit.
    pub fn set(&mut self, bytes: u64) -> Result<(), SandboxError> {
        let mut usage = self.pool.usage.lock();
        let has_grown = bytes > self.bytes;
        usage.total = usage.total - self.bytes + bytes;
        usage.peak = usage.peak.max(bytes);
        self.bytes = bytes;
        if has_grown && usage.total > LIMIT { Err(SandboxError::SharedMemory) } else { Ok(()) }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.usage.lock().total -= self.bytes;
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.0.usage.lock().admitted -= 1;
        self.0.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_runs_are_admitted_once_one_has_been_large_but_one_always_is() {
        let pool = Arc::<MemoryPool>::default();
        let admitted =
            || std::iter::from_fn(|| pool.admit(Duration::ZERO)).take(32).collect::<Vec<_>>();
        assert_eq!(admitted().len(), 32);
        pool.share().set(150 << 20).unwrap();
        assert_eq!(admitted().len(), 12);
        pool.share().set(LIMIT).unwrap();
        assert_eq!(admitted().len(), 1);
    }

    #[test]
    fn only_the_run_that_grows_past_the_limit_is_stopped() {
        let pool = Arc::<MemoryPool>::default();
        let [mut first, mut second] = [pool.share(), pool.share()];
        assert_eq!(first.set(1 << 30), Ok(()));
        assert_eq!(second.set(1 << 30), Err(SandboxError::SharedMemory));
        assert_eq!(first.set(1 << 30), Ok(()));
    }
}
