//! Runs a console game in a pseudo-terminal, types lines, and listens until it waits again.

mod connection;
pub mod gate;
mod host;
mod overtime;
mod readiness;
mod timeout;
pub mod transcript;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rustix::process::Signal;

use self::{
    connection::{Connection, KEPT_OUTPUT, Sign},
    gate::Permit,
    readiness::Activity,
    transcript::Exchange,
};
use super::{Location, Program, error_report, process::stopwatch::Stopwatch, sandbox::Admission};
use crate::{error::RunError, run::Status};

pub use self::{connection::Speed, host::IdleHosts, overtime::Overtime, timeout::ReadTimeout};

/// While a program is silent, the wait between our checks on it doubles from the first of these to
/// the last.
const FIRST_WAIT: Duration = Duration::from_micros(50);
const LAST_WAIT: Duration = Duration::from_millis(10);
/// A program that has a short timer running may be thinking, whatever it printed last. It is taken
/// to be asking once it has been silent for this much longer than the timer.
const SILENCE_AFTER_TIMER: Duration = Duration::from_millis(1500);
/// `/proc` hides a process for a moment as it starts. We give up if that lasts this long.
const LONGEST_HIDDEN: Duration = Duration::from_secs(1);
/// How often a program may pause for Enter after one move.
const MOST_PAUSES: usize = 3;
/// These codes put the cursor at the top, and so begin a line as a line break does.
const CLEARS: [&str; 5] = ["\x1b[H", "\x1b[1;1H", "\x1b[0;0H", "\x1b[2J", "\x1bc"];

/// One game of a running program.
pub struct Terminal {
    /// This is `None` only while the terminal is dropped.
    connection: Option<Connection>,
    /// Where the connection goes afterwards, if it is to a host.
    hosts: Option<Arc<IdleHosts>>,
    /// Whether the program was last seen waiting for a line.
    is_waiting: bool,
    permit: Permit,
    _admission: Option<Admission>,
    deadline: Option<Instant>,
    /// What the program last printed, with the terminal's codes still in it.
    last_output: Vec<u8>,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let (Some(hosts), Some(connection), true) =
            (&self.hosts, self.connection.take(), self.is_waiting)
        {
            hosts.keep(connection);
        }
    }
}

impl Terminal {
    /// Starts a program, which is given up at the `deadline`.
    pub fn start(
        program: &Program,
        speed: Speed,
        hosts: &Arc<IdleHosts>,
        deadline: Option<Instant>,
        mut permit: Permit,
    ) -> Result<Self, RunError> {
        let admission = match &program.place {
            Location::Sandbox(sandbox) => sandbox.memory().admit(Duration::ZERO).or_else(|| {
                permit.set_busy(false);
                let admission = sandbox.memory().admit(Duration::MAX);
                permit.set_busy(true);
                admission
            }),
            Location::Folder(_) => None,
        };
        let host = program.host().filter(|_| speed == Speed::SkipSleeps);
        let connection = match &host {
            Some(host) => hosts.begin_game().map_or_else(|| Connection::start(host, speed), Ok),
            None => Connection::start(program, speed),
        };
        Ok(Self {
            connection: Some(connection.map_err(|error| program.cannot_start(&error))?),
            hosts: host.map(|_| Arc::clone(hosts)),
            is_waiting: false,
            permit,
            _admission: admission,
            deadline,
            last_output: Vec::new(),
        })
    }

    fn connection(&mut self) -> &mut Connection {
        self.connection.as_mut().expect("the terminal has not been dropped")
    }

    /// Listens to how the game begins, and answers its opening questions.
    pub fn open(
        &mut self,
        answers: &[String],
        timeout: ReadTimeout<'_>,
    ) -> Result<Exchange, RunError> {
        let mut opening = Exchange::new(None, "");
        self.listen(&mut opening, timeout)?;
        for answer in answers {
            self.type_lines(answer, &mut opening, timeout)?;
        }
        Ok(opening)
    }

    /// If the program has just failed, the cause that lies outside it, if any does.
    pub fn excuse(&self) -> Option<RunError> {
        self.connection.as_ref()?.run.excuse(&String::from_utf8_lossy(&self.last_output))
    }

    /// Types each line of `text` when the program asks for it.
    pub fn say(&mut self, text: &str, timeout: ReadTimeout<'_>) -> Result<Exchange, RunError> {
        let mut exchange = Exchange::new(Some(text), "");
        self.type_lines(text, &mut exchange, timeout)?;
        Ok(exchange)
    }

    /// Presses Enter for as long as the exchange ends in what `is_a_pause` picks, within a limit.
    pub fn go_on(
        &mut self,
        exchange: &mut Exchange,
        is_a_pause: impl Fn(&str) -> bool,
        timeout: ReadTimeout<'_>,
    ) -> Result<(), RunError> {
        let mut start = 0;
        while exchange.status == Status::Waiting
            && exchange.enters < MOST_PAUSES
            && is_a_pause(&exchange.output[start..])
        {
            start = exchange.output.len();
            exchange.enters += 1;
            self.type_lines("", exchange, timeout)?;
        }
        Ok(())
    }

    fn type_lines(
        &mut self,
        text: &str,
        exchange: &mut Exchange,
        timeout: ReadTimeout<'_>,
    ) -> Result<(), RunError> {
        for line in text.split('\n') {
            if exchange.status == Status::Waiting {
                self.permit.set_busy(true);
                self.connection().type_line(line);
                self.listen(exchange, timeout)?;
            }
        }
        Ok(())
    }

    /// Adds to the exchange what the program prints next, and what it does then.
    fn listen(
        &mut self,
        exchange: &mut Exchange,
        timeout: ReadTimeout<'_>,
    ) -> Result<(), RunError> {
        let mut bytes = Vec::new();
        self.is_waiting = false;
        exchange.status = self.await_status(&mut bytes, timeout)?;
        self.is_waiting = exchange.status == Status::Waiting;
        if self.is_waiting
            && self.hosts.is_some()
            && let Some(code) = host::exit_code(&bytes)
        {
            exchange.status = Status::Exited(code);
        }
        let text = self.connection().run.without_folder(&plain_text(&bytes));
        let has_failed = !matches!(exchange.status, Status::Waiting | Status::Exited(0))
            || error_report::is_in(&text);
        exchange.output.push_str(&text);
        self.last_output = bytes;
        if has_failed && let Some(excuse) = self.excuse() {
            return Err(excuse);
        }
        Ok(())
    }

    fn await_status(
        &mut self,
        bytes: &mut Vec<u8>,
        timeout: ReadTimeout<'_>,
    ) -> Result<Status, RunError> {
        let mut stopwatch = Stopwatch::start();
        let mut silence = Silence::new();
        let mut printed = 0;
        let mut in_overtime = None;
        while let time = stopwatch.read(self.connection().run.id())
            && time < timeout.time
        {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(RunError::OutOfTime);
            }
            if let Some(overtime) = timeout.overtime
                && in_overtime.is_none()
                && self.permit.is_busy()
                && overtime.has_begun(time)
                && **in_overtime.insert(self.suspended(|| overtime.take()))
            {
                break;
            }
            let status = match self.connection().wait(silence.wait) {
                Sign::Output => {
                    printed += self.connection().read_into(bytes);
                    if timeout.is_too_much(printed, bytes) {
                        return Ok(Status::Flooding);
                    }
                    silence = Silence::new();
                    None
                }
                Sign::End => {
                    let status = self.connection().run.status(timeout.time);
                    Some(
                        status
                            .and_then(|status| status.code())
                            .map_or(Status::Killed, Status::Exited),
                    )
                }
                Sign::Silence => self.explain(&mut silence, bytes, timeout)?,
            };
            if let Some(status) = status {
                timeout.overtime.inspect(|overtime| overtime.note_move(time));
                return Ok(status);
            }
        }
        if let Some(mut has_hung) = in_overtime {
            *has_hung = true;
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
        if silence.wait == LAST_WAIT && (timeout.is_enough)(&plain_text(bytes)) {
            return Ok(Some(Status::TimedOut));
        }
        silence.wait = LAST_WAIT.min(silence.wait * 2);
        Ok(None)
    }

    /// Keeps the program from running while we wait for something.
    fn suspended<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        self.connection().run.signal(Signal::STOP);
        self.permit.set_busy(false);
        let awaited = wait();
        self.permit.set_busy(true);
        self.connection().run.signal(Signal::CONT);
        awaited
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
