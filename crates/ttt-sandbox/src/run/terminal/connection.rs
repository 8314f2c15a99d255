//! A running program, and the pseudo-terminal that joins us to it.

use std::{
    io::{self, PipeReader, Read, Write},
    os::fd::AsFd,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use pty_process::{
    Size,
    blocking::{Command, Pts, Pty},
};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    termios::{LocalModes, tcgetattr},
};
use ttt_text::Limit;

use super::readiness::{Activity, activity};
use crate::run::{
    Program, Run,
    process::tree,
    sandbox::{Lease, SKIP_SLEEPS},
};

/// We keep at least this much from the end of what a program prints between two questions.
pub const KEPT_OUTPUT: Limit = Limit::new(64 << 10);

/// How long we wait in all for a program to read the keys of a line one by one.
const TIME_TO_TYPE: Duration = Duration::from_secs(1);

/// The shortcuts that are taken with a confined program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speed {
    /// It starts and sleeps as it does for its author.
    Normal,
    /// Its short sleeps are skipped, and its fork server or its host starts it, if it has one.
    SkipSleeps,
}

/// What ends a wait for a program.
#[derive(PartialEq, Eq)]
pub enum Sign {
    Output,
    End,
    Silence,
}

/// Dropping this kills the program and all that it started.
pub struct Connection {
    pub run: Run,
    ours: Pty,
    /// The program's end, where a poll shows whether it has yet to read what we typed.
    theirs: Arc<Pts>,
    device: u64,
    /// Closes when the program ends.
    alive: PipeReader,
}

impl Connection {
    /// The program gets the files of the `lease`, or else fresh ones.
    pub fn start(program: &Program, speed: Speed, lease: Option<Lease>) -> io::Result<Self> {
        let (alive, living) = io::pipe()?;
        let (ours, theirs) = tree::between_starts(pty_process::blocking::open).map_err(io_error)?;
        ours.resize(Size::new(50, 200)).map_err(io_error)?;
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        let theirs = Arc::new(theirs);
        let given = Arc::clone(&theirs);
        let skip_sleeps =
            (speed == Speed::SkipSleeps && program.is_confined()).then_some((SKIP_SLEEPS, "1"));
        let spawn = move |command| {
            Command::from(command)
                .env("TERM", "xterm")
                .envs(skip_sleeps)
                .spawn_borrowed(&given)
                .map_err(io_error)
        };
        let run = if speed == Speed::SkipSleeps && program.has_fork_server() {
            program.fork(lease, theirs.as_fd(), move || drop(living))?
        } else {
            program.start(lease, spawn, move || drop(living))?
        };
        Ok(Self { run, ours, theirs, device, alive })
    }

    /// A program that has put its terminal in raw mode may take several keys that come at once for
    /// an escape sequence, so it gets each key only when it has read the last.
    pub fn type_line(&mut self, line: &str) {
        let line = format!("{line}\r");
        let is_raw = tcgetattr(&self.ours)
            .is_ok_and(|terminal| !terminal.local_modes.contains(LocalModes::ICANON));
        let started = Instant::now();
        for keys in line.split_inclusive(|_| is_raw) {
            while is_raw && self.has_unread_input() && started.elapsed() < TIME_TO_TYPE {
                thread::sleep(Duration::from_micros(50));
            }
            // If this fails the program has gone, which listening will show.
            let _ = self.ours.write_all(keys.as_bytes());
        }
    }

    /// Waits at most `timeout` for the program to print or to end.
    pub fn wait(&self, timeout: Duration) -> Sign {
        match readable([&self.ours, &self.alive], timeout) {
            [true, _] => Sign::Output,
            [false, true] if self.has_output() => Sign::Output,
            [false, true] => Sign::End,
            [false, false] => Sign::Silence,
        }
    }

    /// Reads some output, drops the oldest if there is too much, and says how much was read.
    pub fn read_into(&mut self, bytes: &mut Vec<u8>) -> usize {
        let mut buffer = [0; 4 << 10];
        let length = self.ours.read(&mut buffer).unwrap_or(0);
        bytes.extend(&buffer[..length]);
        if bytes.len() > 2 * KEPT_OUTPUT.bytes() {
            bytes.drain(..KEPT_OUTPUT.bytes());
        }
        length
    }

    /// Finds out what the program is doing, and whether anything that either of us wrote is unread.
    /// The order of the checks matters. If our line had already been read, then a blocked read must
    /// be for the next line. Whatever the program printed before that read is then waiting for us,
    /// so we check for output last.
    pub fn look(&self) -> (Activity, bool) {
        let is_unread = self.has_unread_input();
        let seen = activity(self.run.id(), self.device);
        (seen, seen != Activity::Hidden && is_unread || self.has_output())
    }

    fn has_unread_input(&self) -> bool {
        readable([&*self.theirs], Duration::ZERO) == [true]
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

/// Which of these can be read, after waiting at most `timeout` for any.
fn readable<const N: usize>(files: [&dyn AsFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN));
    let timeout = Timespec::try_from(timeout).expect("it is short");
    let _ = rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)));
    polled.map(|file| !file.revents().is_empty())
}
