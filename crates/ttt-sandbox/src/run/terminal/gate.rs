//! Limits how many programs run at once. A program starts only when a core is free, so many can run
//! if they mostly sleep, and those that compute don't slow each other down.

use std::{sync::LazyLock, time::Duration};

use parking_lot::{Condvar, Mutex};
use rustix::process::{Resource, getrlimit};

/// How many file descriptors we need for each running program, and how many for everything else.
const FILES_FOR_EACH: u64 = 8;
const OTHER_FILES: u64 = 32;

/// What is left for more programs, over all checks in this process.
struct Spare {
    /// How many more the limit on open files leaves room for.
    runs: u64,
    /// The cores, less the programs that are not asleep.
    cores: isize,
}

static SPARE: LazyLock<Mutex<Spare>> = LazyLock::new(|| {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let runs = (files.saturating_sub(OTHER_FILES) / FILES_FOR_EACH).max(1);
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().cast_signed());
    Mutex::new(Spare { runs, cores })
});
static FREED: Condvar = Condvar::new();

/// Permission to run one program.
pub struct Permit {
    is_busy: bool,
}

impl Permit {
    /// Waits for a free core, or until `timeout` has passed. We run one more program than there
    /// are cores, so that no core idles while we read a reply.
    pub fn wait(timeout: Duration) -> Self {
        let mut spare = SPARE.lock();
        FREED.wait_while_for(&mut spare, |spare| spare.cores < 0 || spare.runs == 0, timeout);
        FREED.wait_while(&mut spare, |spare| spare.runs == 0);
        spare.runs -= 1;
        spare.cores -= 1;
        Self { is_busy: true }
    }

    pub(super) fn set_busy(&mut self, is_busy: bool) {
        if is_busy && !self.is_busy {
            SPARE.lock().cores -= 1;
        } else if self.is_busy && !is_busy {
            SPARE.lock().cores += 1;
            FREED.notify_one();
        }
        self.is_busy = is_busy;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut spare = SPARE.lock();
        spare.runs += 1;
        spare.cores += isize::from(self.is_busy);
        FREED.notify_one();
    }
}
