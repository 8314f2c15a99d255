//! Limits how many programs run at once. A program starts only when a core is free, so many can run
//! if they mostly sleep, and those that compute don't slow each other down.

use std::{sync::LazyLock, time::Duration};

use parking_lot::{Condvar, Mutex};
use rustix::process::{Resource, getrlimit};

/// How many file descriptors we need for each running program, and how many for everything else.
const FILES_FOR_EACH: u64 = 8;
const OTHER_FILES: u64 = 32;

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// How many programs the limit on open files leaves room for.
static MOST_RUNNING: LazyLock<u64> = LazyLock::new(|| {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    (files.saturating_sub(OTHER_FILES) / FILES_FOR_EACH).max(1)
});

static FREED: Condvar = Condvar::new();

/// Counts the programs that are running, over all checks in this process.
struct Load {
    running: u64,
    /// How many of them are not asleep.
    busy: usize,
}

static LOAD: Mutex<Load> = Mutex::new(Load { running: 0, busy: 0 });

/// Permission to run one program.
pub struct Permit {
    is_busy: bool,
}

impl Permit {
    /// Waits for a free core, or until `timeout` has passed. We run one more program than there
    /// are cores, so that no core idles while we read a reply.
    pub fn wait(timeout: Duration) -> Self {
        let is_full = |load: &mut Load| load.running >= *MOST_RUNNING;
        let mut load = LOAD.lock();
        FREED.wait_while_for(&mut load, |load| load.busy > *CORES || is_full(load), timeout);
        FREED.wait_while(&mut load, is_full);
        load.running += 1;
        load.busy += 1;
        Self { is_busy: true }
    }

    pub(super) fn set_busy(&mut self, is_busy: bool) {
        if is_busy && !self.is_busy {
            LOAD.lock().busy += 1;
        } else if self.is_busy && !is_busy {
            LOAD.lock().busy -= 1;
            FREED.notify_one();
        }
        self.is_busy = is_busy;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut load = LOAD.lock();
        load.running -= 1;
        load.busy -= usize::from(self.is_busy);
        FREED.notify_one();
    }
}
