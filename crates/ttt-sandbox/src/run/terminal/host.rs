//! A host plays one game after another on its terminal, in a language that is slow to start and
//! can't fork. `build/shortcuts/Host.java` is the other end of this.

use std::time::{Duration, Instant};

use super::connection::{Connection, Sign};

/// In place of exiting, a host prints this, the exit code and a bell. It then waits for a line.
const EXIT: &str = "\x1b]exit;";
/// This line makes a host leave its game, if it is in one, and print [`EXIT`].
const LEAVE: &str = "\x01";
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

/// The code with which a game has exited, if a host's output ends with one.
pub fn exit_code(output: &[u8]) -> Option<i32> {
    let text = String::from_utf8_lossy(output.strip_suffix(b"\x07")?);
    text.rsplit_once(EXIT)?.1.parse().ok()
}

/// Has a host that is waiting for a line begin a new game. One that won't leave its last is killed.
pub fn begin_game(mut host: Connection) -> Option<Connection> {
    host.type_line(LEAVE);
    let deadline = Instant::now() + TIME_TO_LEAVE;
    while exit_code(&host.output).is_none() {
        let left = deadline.checked_duration_since(Instant::now())?;
        let Sign::Output(_) = host.read(left) else { return None };
    }
    host.run.lease.as_ref()?.restore_files().ok()?;
    host.type_line("");
    Some(host)
}
