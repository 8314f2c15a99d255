//! A host plays one game after another on its terminal, in a language that is slow to start and
//! can't fork. `build/shortcuts/Host.java` is the other end of this.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::connection::{Connection, Sign};

/// In place of exiting, a host prints this, the exit code and a bell. It then waits for a line.
const EXIT: &str = "\x1b]exit;";
/// This line makes a host leave its game, if it is in one, and print [`EXIT`].
const LEAVE: &str = "\x01";
/// An idle host still holds memory and open files.
const MOST_IDLE: usize = 4;
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

/// The code with which a game has exited, if a host's output ends with one.
pub fn exit_code(output: &[u8]) -> Option<i32> {
    let text = String::from_utf8_lossy(output.strip_suffix(b"\x07")?);
    text.rsplit_once(EXIT)?.1.parse().ok()
}

/// The hosts of one program that nobody is using.
#[derive(Default)]
pub struct IdleHosts(Mutex<Vec<Connection>>);

impl IdleHosts {
    /// Keeps a host that is waiting for a line, unless there are enough.
    pub fn keep(&self, host: Connection) {
        let mut hosts = self.0.lock();
        if hosts.len() < MOST_IDLE {
            hosts.push(host);
        }
    }

    /// Has a host begin a new game. One that won't leave its last game is killed.
    pub fn begin_game(&self) -> Option<Connection> {
        let mut host = self.0.lock().pop()?;
        host.type_line(LEAVE);
        let deadline = Instant::now() + TIME_TO_LEAVE;
        let mut output = Vec::new();
        while exit_code(&output).is_none() {
            if host.wait(deadline.checked_duration_since(Instant::now())?) != Sign::Output {
                return None;
            }
            host.read_into(&mut output);
        }
        host.run.restore_files().ok()?;
        host.type_line("");
        Some(host)
    }
}
