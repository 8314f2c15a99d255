//! A host plays one game after another on its terminal, in a language that is slow to start and
//! can't fork. `build/hurry/Host.java` is the other end of this.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::link::{Link, Sign};

/// A host prints this in place of exiting with the code 0, and then waits for a line.
pub const OVER: &[u8] = b"\x1b]over\x07";
/// This line makes a host leave its game, if it is in one, and print [`OVER`].
const LEAVE: &str = "\x01";
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

/// The hosts of one program that nobody is using.
#[derive(Default)]
pub struct IdleHosts(Mutex<Vec<Link>>);

impl IdleHosts {
    /// Keeps a host that is waiting for a line.
    pub fn keep(&self, host: Link) {
        self.hosts().push(host);
    }

    /// Has a host begin a new game, among fresh files. One that won't leave its last game is killed.
    pub fn begin_game(&self) -> Option<Link> {
        let mut host = self.hosts().pop()?;
        host.type_line(LEAVE);
        let deadline = Instant::now() + TIME_TO_LEAVE;
        let mut output = Vec::new();
        while !output.ends_with(OVER) {
            if host.wait(deadline.checked_duration_since(Instant::now())?) != Sign::Output {
                return None;
            }
            host.read_into(&mut output);
        }
        host.run.restore_files().ok()?;
        host.type_line("");
        Some(host)
    }

    fn hosts(&self) -> MutexGuard<'_, Vec<Link>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
