//! Starts a program only while a core is free, so that games which sleep run many at once, and games
//! which think don't slow each other.

use std::{
    sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// The most programs that one check runs at once.
pub const MOST_AT_ONCE: usize = 32;

static CORES: LazyLock<u32> = LazyLock::new(|| {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().try_into().unwrap_or(1))
});
static FREED: Condvar = Condvar::new();

/// How many programs are at work, in all checks.
fn busy() -> MutexGuard<'static, u32> {
    static BUSY: Mutex<u32> = Mutex::new(0);
    BUSY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One program's leave to run.
pub struct Permit {
    is_busy: bool,
}

impl Permit {
    /// Waits for a core, but no longer than `patience`. One program too many hides our own delays.
    pub fn wait(patience: Duration) -> Self {
        let waited = FREED.wait_timeout_while(busy(), patience, |busy| *busy > *CORES);
        *waited.unwrap_or_else(PoisonError::into_inner).0 += 1;
        Self { is_busy: true }
    }

    pub fn set_busy(&mut self, is_busy: bool) {
        match (std::mem::replace(&mut self.is_busy, is_busy), is_busy) {
            (false, true) => *busy() += 1,
            (true, false) => {
                *busy() -= 1;
                FREED.notify_one();
            }
            _ => {}
        }
    }

    /// How much of this time the program had to itself.
    pub fn share_of(&self, time: Duration) -> Duration {
        if self.is_busy { time * *CORES / (*busy()).max(*CORES) } else { time }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.set_busy(false);
    }
}
