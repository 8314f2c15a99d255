//! Runs a program in a pseudo-terminal, types lines, and listens until it waits again.

mod connection;
mod gate;
mod host;
mod readiness;
mod timeout;

use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use self::{connection::Speed, timeout::ReadTimeout};
use self::{
    connection::{Connection, KEPT_OUTPUT, Sign},
    gate::Permit,
    readiness::Activity,
};
use super::{
    Program, Shortcut, Status, Stopwatch, error_report,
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
/// An idle host still holds memory and open files.
const MOST_IDLE: usize = 4;
/// These codes put the cursor at the top, and so begin a line as a line break does.
const CLEARS: [&str; 5] = ["\x1b[H", "\x1b[1;1H", "\x1b[0;0H", "\x1b[2J", "\x1bc"];

/// Starts the runs of one program.
pub struct Launcher<'a> {
    program: &'a Program,
    idle_hosts: Mutex<Vec<Connection>>,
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
    /// Whether the program is a host, and was last seen waiting for a line.
    is_idle_host: bool,
    _admission: Option<Admission>,
    permit: Permit,
}

impl<'a> Launcher<'a> {
    /// Starts nothing yet.
    pub fn new(program: &'a Program) -> Self {
        Self { program, idle_hosts: Mutex::default() }
    }

    /// Waits until there is memory for another run, and then at most `wait` for a free core.
    pub fn terminal(&self, speed: Speed, wait: Duration) -> Terminal<'_> {
        let memory = self.program.sandbox.as_ref().map(|sandbox| &sandbox.policy.memory);
        Terminal {
            launcher: self,
            speed,
            connection: None,
            kept_files: None,
            is_idle_host: false,
            _admission: memory.and_then(|pool| pool.admit(Duration::MAX)),
            permit: Permit::wait(wait),
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        let mut hosts = self.launcher.idle_hosts.lock();
        if self.is_idle_host && hosts.len() < MOST_IDLE {
            hosts.extend(self.connection.take());
        }
    }
}

impl Terminal<'_> {
    /// Types a line, or with `None` starts the program. Gives what it prints until it waits or ends.
    #[expect(clippy::missing_panics_doc, reason = "no line is typed before the start")]
    pub fn reply(
        &mut self,
        line: Option<&str>,
        timeout: ReadTimeout<'_>,
    ) -> Result<Output, RunError> {
        self.permit.set_busy(true);
        self.is_idle_host = false;
        if line.is_none() {
            self.connection = Some(self.start()?);
        }
        let is_hosted = self.is_hosted();
        let connection = self.connection.as_mut().expect("the program has been started");
        if let Some(line) = line {
            connection.type_line(line);
        }
        let mut status = listen(connection, &mut self.permit, timeout)?;
        if is_hosted && status == Status::Waiting {
            self.is_idle_host = true;
            status = host::exit_code(&connection.output).map_or(status, Status::Exited);
        }
        let text = connection.run.without_folder(&plain_text(&connection.output));
        let has_failed =
            !matches!(status, Status::Waiting | Status::Exited(0)) || error_report::is_in(&text);
        has_failed.then(|| self.excuse()).flatten().map_or(Ok(Output { text, status }), Err)
    }

    /// If the run has changed its files, ends it, keeps them for the next start and gives `true`.
    pub fn keep_files(&mut self) -> bool {
        let changed = self.connection.take_if(|connection| {
            connection.run.lease.as_ref().is_some_and(|lease| lease.has_changed_files())
        });
        self.kept_files = changed.and_then(|connection| connection.run.lease);
        self.kept_files.is_some()
    }

    /// If the program has just failed, the cause that lies outside it, if any does.
    pub fn excuse(&self) -> Option<RunError> {
        let Connection { run, output, .. } = self.connection.as_ref()?;
        run.excuse(&String::from_utf8_lossy(output))
    }

    fn is_hosted(&self) -> bool {
        let has_host = matches!(self.launcher.program.shortcut, Some(Shortcut::Host(_)));
        has_host && self.speed == Speed::SkipSleeps
    }

    fn start(&mut self) -> Result<Connection, RunError> {
        let Launcher { program, idle_hosts } = self.launcher;
        let may_reuse = self.is_hosted() && self.kept_files.is_none();
        let idle = may_reuse.then(|| idle_hosts.lock().pop()).flatten();
        let start = || Connection::start(program, self.speed, self.kept_files.take());
        let started = idle.and_then(host::begin_game).map_or_else(start, Ok);
        started.map_err(|error| program.cannot_start(&error))
    }
}

/// Reads what a program prints, until it waits for a line, ends or runs out of time.
fn listen(
    connection: &mut Connection,
    permit: &mut Permit,
    timeout: ReadTimeout<'_>,
) -> Result<Status, RunError> {
    let mut stopwatch = Stopwatch::start();
    let mut printed = 0;
    let mut last_print = Instant::now();
    let (mut wait, mut longest_timer) = (FIRST_WAIT, Duration::ZERO);
    while stopwatch.read(connection.run.tree.id) < timeout.time {
        if timeout.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(RunError::OutOfTime);
        }
        match connection.read(wait) {
            Sign::Output(length) => {
                printed += length;
                if timeout.is_too_much(printed, &connection.output) {
                    return Ok(Status::Flooding);
                }
                (last_print, wait, longest_timer) = (Instant::now(), FIRST_WAIT, Duration::ZERO);
                continue;
            }
            Sign::End => {
                let code = connection.run.status(timeout.time).and_then(|status| status.code());
                return Ok(code.map_or(Status::Killed, Status::Exited));
            }
            Sign::Silence => {}
        }
        let silence = last_print.elapsed();
        let (seen, is_behind) = connection.look();
        permit.set_busy(!matches!(seen, Activity::Sleeps | Activity::ReadsOrSleeps(_)));
        match if is_behind { Activity::Runs } else { seen } {
            Activity::Reads => return Ok(Status::Waiting),
            Activity::ReadsOrSleeps(timer) => {
                longest_timer = longest_timer.max(timer);
                let enough = (longest_timer + SILENCE_AFTER_TIMER).min(timeout.time * 3 / 4);
                if silence > enough || (timeout.is_prompt)(&plain_text(&connection.output)) {
                    return Ok(Status::Waiting);
                }
            }
            Activity::Hidden if silence > LONGEST_HIDDEN.min(timeout.time / 2) => {
                return Err(RunError::Hidden);
            }
            _ => {}
        }
        if wait == LAST_WAIT && (timeout.is_enough)() {
            return Ok(Status::TimedOut);
        }
        wait = LAST_WAIT.min(wait * 2);
    }
    Ok(if printed > KEPT_OUTPUT.bytes() { Status::Flooding } else { Status::TimedOut })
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
