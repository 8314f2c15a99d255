//! Runs a console game in a pseudo-terminal, types lines, and listens until it waits again.

pub mod gate;
mod readiness;
pub mod transcript;

use std::{
    io::{self, PipeReader, Read, Write},
    os::fd::AsFd,
    sync::Arc,
    time::{Duration, Instant},
};

use pty_process::{
    Size,
    blocking::{Command, Pts, Pty},
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use ttt_formats::Limit;

use self::{
    gate::Permit,
    readiness::{Activity, activity},
    transcript::Exchange,
};
use super::{
    Program, Run, error_report,
    process::{stopwatch::Stopwatch, tree},
    sandbox::HURRY,
};
use crate::findings::{Pause, Refusal};

/// We keep at least this much from the end of what a program prints between two questions.
const KEPT_OUTPUT: Limit = Limit::new(64 << 10);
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

/// The shortcuts that are taken with a confined program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Ordinary,
    /// Its short sleeps are skipped.
    Hurried,
    /// It is also started by its fork server, if it has one. The copies share Python's seed for
    /// hashes, so this is not for a program whose moves may depend on chance.
    Forked,
}

/// When to stop listening to a program that neither asks nor ends.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub time: Duration,
    pub output: Limit,
    /// This is called with the output so far when the program falls silent. If it returns `true`,
    /// we stop waiting.
    pub is_enough: &'a dyn Fn(&str) -> bool,
    /// Whether this output ends in a prompt that the program is known to wait at.
    pub is_prompt: &'a dyn Fn(&str) -> bool,
}

impl Patience<'_> {
    /// The limits for a legal move, which may be followed by any amount of output.
    pub fn for_move(time: Duration) -> Self {
        Self { time, output: Limit::new(usize::MAX), is_enough: &|_| false, is_prompt: &|_| false }
    }

    /// The limits for a line that the program may not understand. Such a line sends many programs
    /// into a loop that prints for ever.
    pub fn for_experiment(time: Duration) -> Self {
        Self { output: Limit::DOCUMENT, ..Self::for_move(time) }
    }
}

/// A running program. Dropping it kills the program and all that it started.
pub struct Terminal {
    run: Run,
    ours: Pty,
    /// The program's end, where a poll shows whether it has yet to read what we typed.
    theirs: Arc<Pts>,
    device: u64,
    /// Closes when the program ends.
    alive: PipeReader,
    permit: Permit,
    deadline: Option<Instant>,
    /// What the program last printed, with the terminal's codes still in it.
    last_output: Vec<u8>,
}

impl Terminal {
    /// Starts the game and answers its opening questions.
    pub fn open(
        program: &Program,
        answers: &[String],
        pace: Pace,
        deadline: Option<Instant>,
        permit: Permit,
        patience: Patience<'_>,
    ) -> Result<(Self, Exchange), Refusal> {
        let mut terminal = Self::start(program, pace, deadline, permit)
            .map_err(|error| program.cannot_start(&error))?;
        let mut opening = Exchange::new(None, "");
        terminal.listen(&mut opening, patience)?;
        for answer in answers {
            terminal.type_lines(answer, &mut opening, patience)?;
        }
        Ok((terminal, opening))
    }

    fn start(
        program: &Program,
        pace: Pace,
        deadline: Option<Instant>,
        permit: Permit,
    ) -> io::Result<Self> {
        let (alive, living) = io::pipe()?;
        let (ours, theirs) = tree::between_starts(pty_process::blocking::open).map_err(io_error)?;
        ours.resize(Size::new(50, 200)).map_err(io_error)?;
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        let theirs = Arc::new(theirs);
        let given = Arc::clone(&theirs);
        let hurry = (pace != Pace::Ordinary && program.is_confined()).then_some((HURRY, "1"));
        let spawn = move |command| {
            Command::from(command)
                .env("TERM", "xterm")
                .envs(hurry)
                .spawn_borrowed(&given)
                .map_err(io_error)
        };
        let run = if pace == Pace::Forked && program.fork_server.is_some() {
            program.fork(theirs.as_fd(), move || drop(living))?
        } else {
            program.start(spawn, move || drop(living))?
        };
        Ok(Self { run, ours, theirs, device, alive, permit, deadline, last_output: Vec::new() })
    }

    /// If the program has just failed, the cause that lies outside it, if any does.
    pub fn excuse(&self) -> Option<Refusal> {
        self.run.excuse(&String::from_utf8_lossy(&self.last_output))
    }

    /// Types each line of `text` when the program asks for it.
    pub fn say(&mut self, text: &str, patience: Patience<'_>) -> Result<Exchange, Refusal> {
        let mut exchange = Exchange::new(Some(text), "");
        self.type_lines(text, &mut exchange, patience)?;
        Ok(exchange)
    }

    /// Presses Enter for as long as the exchange ends in what `is_a_pause` picks, within a limit.
    pub fn go_on(
        &mut self,
        exchange: &mut Exchange,
        is_a_pause: impl Fn(&str) -> bool,
        patience: Patience<'_>,
    ) -> Result<(), Refusal> {
        let mut start = 0;
        while exchange.pause == Pause::Asks
            && exchange.enters < MOST_PAUSES
            && is_a_pause(&exchange.output[start..])
        {
            start = exchange.output.len();
            exchange.enters += 1;
            self.type_lines("", exchange, patience)?;
        }
        Ok(())
    }

    fn type_lines(
        &mut self,
        text: &str,
        exchange: &mut Exchange,
        patience: Patience<'_>,
    ) -> Result<(), Refusal> {
        for line in text.split('\n') {
            if exchange.pause == Pause::Asks {
                self.permit.set_busy(true);
                // If this fails the program has gone, which listening will show.
                let _ = self.ours.write_all(format!("{line}\r").as_bytes());
                self.listen(exchange, patience)?;
            }
        }
        Ok(())
    }

    /// Adds to the exchange what the program prints next, and what it does then.
    fn listen(&mut self, exchange: &mut Exchange, patience: Patience<'_>) -> Result<(), Refusal> {
        let mut bytes = Vec::new();
        exchange.pause = self.await_pause(&mut bytes, patience)?;
        let text = self.run.without_folder(&plain_text(&bytes));
        let has_failed =
            !matches!(exchange.pause, Pause::Asks | Pause::Exited(0)) || error_report::is_in(&text);
        exchange.output.push_str(&text);
        self.last_output = bytes;
        if has_failed && let Some(excuse) = self.excuse() {
            return Err(excuse);
        }
        Ok(())
    }

    fn await_pause(
        &mut self,
        bytes: &mut Vec<u8>,
        patience: Patience<'_>,
    ) -> Result<Pause, Refusal> {
        let mut stopwatch = Stopwatch::start();
        let mut wait = FIRST_WAIT;
        let mut printed = 0;
        let mut last_sign_of_life = Instant::now();
        let mut longest_timer = Duration::ZERO;
        while stopwatch.read(self.run.id()) < patience.time && printed <= patience.output.bytes() {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Refusal::OutOfTime { positions: 0 });
            }
            let [has_output, has_ended] = readable([&self.ours, &self.alive], wait);
            if has_output || has_ended && self.has_output() {
                printed += self.read_into(bytes);
                wait = FIRST_WAIT;
                last_sign_of_life = Instant::now();
                continue;
            }
            if has_ended {
                let code = self.run.status(patience.time).and_then(|status| status.code());
                return Ok(code.map_or(Pause::Killed, Pause::Exited));
            }
            let silence = last_sign_of_life.elapsed();
            let activity = self.look();
            if let Activity::ReadsOrSleeps(timer) = activity {
                longest_timer = longest_timer.max(timer);
            }
            match activity {
                Activity::Reads => return Ok(Pause::Asks),
                Activity::ReadsOrSleeps(_)
                    if silence
                        > (longest_timer + SILENCE_AFTER_TIMER).min(patience.time * 3 / 4)
                        || (patience.is_prompt)(&plain_text(bytes)) =>
                {
                    return Ok(Pause::Asks);
                }
                Activity::Hidden if silence > LONGEST_HIDDEN.min(patience.time / 2) => {
                    return Err(Refusal::Hidden);
                }
                _ if wait == LAST_WAIT && (patience.is_enough)(&plain_text(bytes)) => break,
                _ => wait = LAST_WAIT.min(wait * 2),
            }
        }
        Ok(if printed > KEPT_OUTPUT.bytes() { Pause::Flood } else { Pause::Timeout })
    }

    /// Reads some output, drops the oldest if there is too much, and says how much was read.
    fn read_into(&mut self, bytes: &mut Vec<u8>) -> usize {
        let mut buffer = [0; 4 << 10];
        let length = self.ours.read(&mut buffer).unwrap_or(0);
        bytes.extend(&buffer[..length]);
        if bytes.len() > 2 * KEPT_OUTPUT.bytes() {
            bytes.drain(..KEPT_OUTPUT.bytes());
        }
        length
    }

    /// Finds out what the program is doing. The order of the checks matters. If our line had
    /// already been read, then a blocked read must be for the next line. Whatever the program
    /// printed before that read is then waiting for us, so we check for output last.
    fn look(&mut self) -> Activity {
        let [is_unread] = readable([&*self.theirs], Duration::ZERO);
        let seen = activity(self.run.id(), self.device);
        self.permit.set_busy(!matches!(seen, Activity::Sleeps | Activity::ReadsOrSleeps(_)));
        let is_behind = seen != Activity::Hidden && is_unread || self.has_output();
        if is_behind { Activity::Runs } else { seen }
    }

    fn has_output(&self) -> bool {
        readable([&self.ours], Duration::ZERO) == [true]
    }
}

fn io_error(error: pty_process::Error) -> io::Error {
    match error {
        pty_process::Error::Io(error) => error,
        pty_process::Error::Rustix(error) => error.into(),
    }
}

/// Which of these can be read, after waiting at most `patience` for any.
fn readable<const N: usize>(files: [&dyn AsFd; N], patience: Duration) -> [bool; N] {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN));
    let patience = Timespec::try_from(patience).expect("it is short");
    let _ = rustix::io::retry_on_intr(|| poll(&mut polled, Some(&patience)));
    polled.map(|file| !file.revents().is_empty())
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
