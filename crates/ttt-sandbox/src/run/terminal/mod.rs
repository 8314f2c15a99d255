//! Runs a program in a pseudo-terminal, types lines, and listens until it waits again.

mod connection;
mod gate;
mod host;
mod readiness;
mod timeout;

use std::time::{Duration, Instant};

pub use self::{connection::Speed, timeout::ReadTimeout};
use self::{
    connection::{Connection, KEPT_OUTPUT, Sign},
    gate::Permit,
    host::IdleHosts,
    readiness::Activity,
};
use super::{
    Location, Program, Status, error_report,
    process::stopwatch::Stopwatch,
    sandbox::{Admission, Lease},
};
use crate::error::RunError;

/// While a program is silent, the wait between our checks on it doubles from the first of these to
/// the last.
const FIRST_WAIT: Duration = Duration::from_micros(50);
const LAST_WAIT: Duration = Duration::from_millis(10);
/// A program that has a short timer running may be thinking, whatever it printed last. It is taken
/// to be asking once it has been silent for this much longer than the timer.
const SILENCE_AFTER_TIMER: Duration = Duration::from_millis(1500);
/// `/proc` hides a process for a moment as it starts. We give up if that lasts this long.
const LONGEST_HIDDEN: Duration = Duration::from_secs(1);
/// These codes put the cursor at the top, and so begin a line as a line break does.
const CLEARS: [&str; 5] = ["\x1b[H", "\x1b[1;1H", "\x1b[0;0H", "\x1b[2J", "\x1bc"];

/// Starts the runs of one program.
pub struct Launcher<'a> {
    program: &'a Program,
    hosts: IdleHosts,
}

/// What a program printed, and what it did then.
#[derive(Clone, Debug)]
pub struct Output {
    /// Plain text, without colours.
    pub text: String,
    /// Why we stopped listening.
    pub status: Status,
}

/// One run of a program.
pub struct Terminal<'a> {
    launcher: &'a Launcher<'a>,
    speed: Speed,
    /// This is `None` until the program is started.
    connection: Option<Connection>,
    /// The files that the next start is to have, if not fresh ones.
    kept_files: Option<Lease>,
    is_hosted: bool,
    /// Whether the program was last seen waiting for a line.
    is_waiting: bool,
    /// What it last printed, with the terminal's codes still in it.
    last_output: Vec<u8>,
    permit: Permit,
    _admission: Option<Admission>,
}

impl<'a> Launcher<'a> {
    /// Starts nothing yet.
    pub fn new(program: &'a Program) -> Self {
        Self { program, hosts: IdleHosts::default() }
    }

    /// Waits until there is memory for another run, and then at most `wait` for a free core.
    pub fn terminal(&self, speed: Speed, wait: Duration) -> Terminal<'_> {
        let admission = match &self.program.place {
            Location::Sandbox(sandbox) => sandbox.memory().admit(Duration::MAX),
            Location::Folder(_) => None,
        };
        Terminal {
            launcher: self,
            speed,
            connection: None,
            kept_files: None,
            is_hosted: false,
            is_waiting: false,
            last_output: Vec::new(),
            permit: Permit::wait(wait),
            _admission: admission,
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        if let Some(host) = self.connection.take().filter(|_| self.is_hosted && self.is_waiting) {
            self.launcher.hosts.keep(host);
        }
    }
}

impl Terminal<'_> {
    /// Types a line, or with `None` starts the program. Gives what it prints until it waits or ends.
    pub fn reply(
        &mut self,
        line: Option<&str>,
        timeout: ReadTimeout<'_>,
    ) -> Result<Output, RunError> {
        self.permit.set_busy(true);
        self.is_waiting = false;
        match line {
            Some(line) => self.connection().type_line(line),
            None => self.start()?,
        }
        let mut bytes = Vec::new();
        let mut status = self.await_status(&mut bytes, timeout)?;
        self.is_waiting = status == Status::Waiting;
        if let Some(code) = host::exit_code(&bytes).filter(|_| self.is_hosted && self.is_waiting) {
            status = Status::Exited(code);
        }
        let text = self.connection().run.without_folder(&plain_text(&bytes));
        self.last_output = bytes;
        let has_failed =
            !matches!(status, Status::Waiting | Status::Exited(0)) || error_report::is_in(&text);
        has_failed.then(|| self.excuse()).flatten().map_or(Ok(Output { text, status }), Err)
    }

    /// If the run has changed its files, ends it, keeps them for the next start and gives `true`.
    pub fn keep_files(&mut self) -> bool {
        let changed = self.connection.take_if(|connection| connection.run.has_changed_files());
        self.kept_files = changed.and_then(|connection| connection.run.into_lease());
        self.kept_files.is_some()
    }

    /// If the program has just failed, the cause that lies outside it, if any does.
    pub fn excuse(&self) -> Option<RunError> {
        self.connection.as_ref()?.run.excuse(&String::from_utf8_lossy(&self.last_output))
    }

    fn start(&mut self) -> Result<(), RunError> {
        let Launcher { program, hosts } = self.launcher;
        let host = program.host().filter(|_| self.speed == Speed::SkipSleeps);
        self.is_hosted = host.is_some();
        let idle = (self.is_hosted && self.kept_files.is_none()).then(|| hosts.begin_game());
        let start = || {
            Connection::start(host.as_ref().unwrap_or(program), self.speed, self.kept_files.take())
        };
        self.connection = Some(
            idle.flatten().map_or_else(start, Ok).map_err(|error| program.cannot_start(&error))?,
        );
        Ok(())
    }

    fn connection(&mut self) -> &mut Connection {
        self.connection.as_mut().expect("the program has been started")
    }

    fn await_status(
        &mut self,
        bytes: &mut Vec<u8>,
        timeout: ReadTimeout<'_>,
    ) -> Result<Status, RunError> {
        let mut stopwatch = Stopwatch::start();
        let mut silence = Silence::new();
        let mut printed = 0;
        while stopwatch.read(self.connection().run.id()) < timeout.time {
            if timeout.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(RunError::OutOfTime);
            }
            match self.connection().wait(silence.wait) {
                Sign::Output => {
                    printed += self.connection().read_into(bytes);
                    if timeout.is_too_much(printed, bytes) {
                        return Ok(Status::Flooding);
                    }
                    silence = Silence::new();
                }
                Sign::End => {
                    let code =
                        self.connection().run.status(timeout.time).and_then(|status| status.code());
                    return Ok(code.map_or(Status::Killed, Status::Exited));
                }
                Sign::Silence => {
                    if let Some(status) = self.explain(&mut silence, bytes, timeout)? {
                        return Ok(status);
                    }
                }
            }
        }
        Ok(if printed > KEPT_OUTPUT.bytes() { Status::Flooding } else { Status::TimedOut })
    }

    /// Looks at a silent program, and gives `None` if we should go on waiting.
    fn explain(
        &mut self,
        silence: &mut Silence,
        bytes: &[u8],
        timeout: ReadTimeout<'_>,
    ) -> Result<Option<Status>, RunError> {
        let length = silence.since.elapsed();
        let (seen, is_behind) = self.connection().look();
        self.permit.set_busy(!matches!(seen, Activity::Sleeps | Activity::ReadsOrSleeps(_)));
        match if is_behind { Activity::Runs } else { seen } {
            Activity::Reads => return Ok(Some(Status::Waiting)),
            Activity::ReadsOrSleeps(timer) => {
                silence.longest_timer = silence.longest_timer.max(timer);
                let enough =
                    (silence.longest_timer + SILENCE_AFTER_TIMER).min(timeout.time * 3 / 4);
                if length > enough || (timeout.is_prompt)(&plain_text(bytes)) {
                    return Ok(Some(Status::Waiting));
                }
            }
            Activity::Hidden if length > LONGEST_HIDDEN.min(timeout.time / 2) => {
                return Err(RunError::Hidden);
            }
            _ => {}
        }
        if silence.wait == LAST_WAIT && (timeout.is_enough)() {
            return Ok(Some(Status::TimedOut));
        }
        silence.wait = LAST_WAIT.min(silence.wait * 2);
        Ok(None)
    }
}

/// The time since a program last printed.
struct Silence {
    since: Instant,
    /// How long to wait before the next look at it.
    wait: Duration,
    longest_timer: Duration,
}

impl Silence {
    fn new() -> Self {
        Self { since: Instant::now(), wait: FIRST_WAIT, longest_timer: Duration::ZERO }
    }
}

/// Removes a terminal's codes. C programs often print an empty cell as a zero byte, so that becomes
/// a space.
fn plain_text(bytes: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(bytes).replace('\0', " ");
    if text.contains('\x1b') {
        text = CLEARS.iter().fold(text, |text, code| text.replace(code, "\n"));
    }
    anstream::adapter::strip_str(&text).to_string().replace('\r', "")
}
