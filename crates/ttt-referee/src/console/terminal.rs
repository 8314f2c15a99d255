//! Runs a console game in a pseudo-terminal, types lines, and listens until it waits again.

use std::{
    io::{self, PipeReader, Read, Write},
    os::fd::AsFd,
    time::{Duration, Instant},
};

use pty_process::{
    Size,
    blocking::{Command, Pts, Pty},
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use ttt_formats::{Limit, echo};

use super::{
    gate::Permit,
    readiness::{Activity, activity},
    transcript::{Exchange, Pause},
};
use crate::{
    console_game::ConsoleGame,
    error_report,
    invocation::Invocation,
    process::{
        stopwatch::Stopwatch,
        tree::{RUN, Tree},
    },
    refusal::Refusal,
};

/// We keep at least this much from the end of what a program prints between two questions.
pub const KEPT_OUTPUT: Limit = Limit::new(64 << 10);
/// While a program is silent, the wait between our checks on it doubles from the first of these to
/// the last.
const FIRST_WAIT: Duration = Duration::from_micros(50);
const LAST_WAIT: Duration = Duration::from_millis(10);
/// A program that keeps a short timer running is taken to be asking once it is silent this long.
const SILENCE_WITH_TIMER: Duration = Duration::from_secs(3);
/// `/proc` hides a process for a moment as it starts. We give up if that lasts this long.
const LONGEST_HIDDEN: Duration = Duration::from_secs(1);
/// These codes put the cursor at the top, and so begin a line as a line break does.
const CLEARS: [&str; 5] = ["\x1b[H", "\x1b[1;1H", "\x1b[0;0H", "\x1b[2J", "\x1bc"];

/// When to stop listening to a program that neither asks nor ends.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub time: Duration,
    pub output: Limit,
    /// This is called with the output so far when the program falls silent. If it returns `true`,
    /// we stop waiting.
    pub is_enough: &'a dyn Fn(&str) -> bool,
}

impl Patience<'_> {
    /// The limits for a legal move, which may be followed by any amount of output.
    pub fn for_move(time: Duration) -> Self {
        Self { time, output: Limit::new(usize::MAX), is_enough: &|_| false }
    }

    /// The limits for a line that the program may not understand. Such a line sends many programs
    /// into a loop that prints for ever.
    pub fn for_experiment(time: Duration) -> Self {
        Self { output: Limit::DOCUMENT, ..Self::for_move(time) }
    }
}

/// A running program. Dropping it kills the program and all that it started.
pub struct Terminal<'a> {
    tree: Tree,
    ours: Pty,
    /// The program's end, where a poll shows whether it has yet to read what we typed.
    theirs: Pts,
    device: u64,
    /// Closes when the program ends.
    alive: PipeReader,
    permit: Permit,
    invocation: &'a Invocation,
    deadline: Option<Instant>,
}

impl<'a> Terminal<'a> {
    /// Starts the game and answers its opening questions.
    pub fn open(
        program: &ConsoleGame<'a>,
        permit: Permit,
        patience: Patience<'_>,
    ) -> Result<(Self, Exchange), Refusal> {
        let invocation = program.invocation;
        let mut terminal =
            Self::start(program, permit).map_err(|error| invocation.cannot_start(&error))?;
        let mut opening = Exchange { typed: None, output: String::new(), pause: Pause::Asks };
        terminal.listen(&mut opening, patience)?;
        for answer in &program.answers {
            terminal.type_lines(answer, &mut opening, patience)?;
        }
        Ok((terminal, opening))
    }

    fn start(program: &ConsoleGame<'a>, permit: Permit) -> io::Result<Self> {
        let ConsoleGame { invocation, deadline, .. } = *program;
        let (alive, living) = io::pipe()?;
        let mut ends = None;
        let (tree, _) = Tree::spawn_with(
            |run| {
                let (ours, theirs) = pty_process::blocking::open().map_err(to_io_error)?;
                ours.resize(Size::new(50, 200)).map_err(to_io_error)?;
                let mut command =
                    Command::from(invocation.command()).env(RUN, run).env("TERM", "xterm");
                let child = command.spawn_borrowed(&theirs).map_err(to_io_error)?;
                ends = Some((ours, theirs));
                Ok(child)
            },
            move || drop(living),
        )?;
        let (ours, theirs) = ends.expect("the program has started");
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        Ok(Self { tree, ours, theirs, device, alive, permit, invocation, deadline })
    }

    /// Types each line of `text` when the program asks for it.
    pub fn say(&mut self, text: &str, patience: Patience<'_>) -> Result<Exchange, Refusal> {
        let typed = Some(text.to_owned());
        let mut exchange = Exchange { typed, output: String::new(), pause: Pause::Asks };
        self.type_lines(text, &mut exchange, patience)?;
        Ok(exchange)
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
        exchange.output.push_str(&plain_text(&bytes));
        if matches!(exchange.pause, Pause::Exited(1..))
            && let Some(line) = error_report::missing_part(exchange.output.lines())
        {
            return Err(self.invocation.lacks(&echo::long(line)));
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
        while stopwatch.read(self.tree.id()) < patience.time && printed <= patience.output.bytes() {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Refusal::new(
                    "the time for the check ran out (--time) before any game was played",
                ));
            }
            let [has_output, has_ended] = readable([&self.ours, &self.alive], wait);
            if has_output || has_ended && self.has_output() {
                printed += self.read_into(bytes);
                wait = FIRST_WAIT;
                last_sign_of_life = Instant::now();
                continue;
            }
            if has_ended {
                let code = self.tree.status(patience.time).and_then(|status| status.code());
                return Ok(code.map_or(Pause::Killed, Pause::Exited));
            }
            let silence = last_sign_of_life.elapsed();
            match self.look() {
                Activity::Reads | Activity::Polls => return Ok(Pause::Asks),
                Activity::ReadsOrSleeps
                    if ends_in_a_question(bytes)
                        || silence > SILENCE_WITH_TIMER.min(patience.time / 2) =>
                {
                    return Ok(Pause::Asks);
                }
                Activity::Hidden if silence > LONGEST_HIDDEN.min(patience.time / 2) => {
                    return Err(self.hidden());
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
        let [is_unread] = readable([&self.theirs], Duration::ZERO);
        let seen = activity(self.tree.id(), self.device);
        self.permit.set_busy(!matches!(seen, Activity::Sleeps | Activity::ReadsOrSleeps));
        // A parent may have been polling for a child that ended while we looked.
        let has_changed = seen == Activity::Polls && activity(self.tree.id(), self.device) != seen;
        let is_behind = seen != Activity::Hidden && is_unread || self.has_output();
        if has_changed || is_behind { Activity::Runs } else { seen }
    }

    fn has_output(&self) -> bool {
        readable([&self.ours], Duration::ZERO) == [true]
    }

    fn hidden(&self) -> Refusal {
        Refusal::new(format!("/proc won't show whether `{}` is waiting for input", self.invocation))
            .with_advice(
                "/proc/PID/syscall must be readable. It is not for a program that is setuid or that \
                 you may not read, or in some sandboxes.",
            )
    }
}

fn to_io_error(error: pty_process::Error) -> io::Error {
    match error {
        pty_process::Error::Io(error) => error,
        pty_process::Error::Rustix(error) => error.into(),
    }
}

/// Whether the cursor stands after a prompt such as `Your move: `.
fn ends_in_a_question(bytes: &[u8]) -> bool {
    let last_line = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    plain_text(last_line).trim_end().ends_with([':', '?', '>'])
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
