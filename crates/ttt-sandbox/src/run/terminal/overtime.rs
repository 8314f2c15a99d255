//! Keeps a program that hangs from using up the limit on a move in many copies at once.
//!
//! A copy that has computed for far longer than any move has taken is in overtime. Only one copy at
//! a time may be. The others are suspended, and are given up if that one turns out to hang.

use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

/// Overtime begins this long after twice the longest move.
const GRACE: Duration = Duration::from_secs(1);

/// What the copies of one program share.
#[derive(Default)]
pub struct Overtime {
    longest_move: Mutex<Duration>,
    /// This stays locked while a copy is in overtime.
    has_hung: Mutex<bool>,
}

impl Overtime {
    pub(super) fn note_move(&self, time: Duration) {
        let mut longest = lock(&self.longest_move);
        *longest = time.max(*longest);
    }

    pub(super) fn has_begun(&self, time: Duration) -> bool {
        time > GRACE + 2 * *lock(&self.longest_move)
    }

    /// Waits until no copy is in overtime. The guard says whether one has hung there.
    pub fn take(&self) -> MutexGuard<'_, bool> {
        lock(&self.has_hung)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock()
}
