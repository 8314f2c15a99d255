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
    event::PollFlags,
    process::Pid,
    termios::{LocalModes, tcgetattr},
};
use ttt_text::Limit;

use super::readiness::{Activity, activity};
use crate::run::{
    Program, Run, Shortcut,
    poll::poll,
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
pub enum Sign {
    /// It has printed this many bytes.
    Output(usize),
    End,
    Silence,
}

/// Dropping this kills the program and all that it started.
pub struct Connection {
    pub run: Run,
    /// What it has printed since the last line was typed, with the terminal's codes still in it.
    pub output: Vec<u8>,
    ours: Pty,
    /// The program's end, where a poll shows whether it has yet to read what we typed.
    theirs: Arc<Pts>,
    device: u64,
    /// Closes when the program ends.
    alive: PipeReader,
}

impl Connection {
    /// The program gets the `kept` files, or else fresh ones.
    pub fn start(program: &Program, speed: Speed, kept: Option<Lease>) -> io::Result<Self> {
        let (alive, living) = io::pipe()?;
        let (ours, theirs) = tree::between_starts(pty_process::blocking::open).map_err(io_error)?;
        ours.resize(Size::new(50, 200)).map_err(io_error)?;
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        let theirs = Arc::new(theirs);
        let given = Arc::clone(&theirs);
        let skip_sleeps =
            (speed == Speed::SkipSleeps && program.is_confined()).then_some((SKIP_SLEEPS, "1"));
        let spawn = move |command| {
            let mut command = Command::from(command).env("TERM", "xterm").envs(skip_sleeps);
            Ok(Pid::from_child(&command.spawn_borrowed(&given).map_err(io_error)?))
        };
        let on_exit = move || drop(living);
        let run = match (&program.shortcut, &program.sandbox, speed) {
            (Some(Shortcut::ForkServer(args)), Some(sandbox), Speed::SkipSleeps) => {
                let mut lease = kept.map_or_else(|| sandbox.lease(), Ok)?;
                let tree = lease.fork(program.command(args), theirs.as_fd(), on_exit)?;
                Run::new(tree, Some(lease))
            }
            (Some(Shortcut::Host(args)), _, Speed::SkipSleeps) => {
                program.start(args, kept, spawn, on_exit)?
            }
            _ => program.start(&program.args, kept, spawn, on_exit)?,
        };
        Ok(Self { run, output: Vec::new(), ours, theirs, device, alive })
    }

    /// A program that has put its terminal in raw mode may take several keys that come at once for
    /// an escape sequence, so it gets each key only when it has read the last.
    pub fn type_line(&mut self, line: &str) {
        self.output.clear();
        let line = format!("{line}\r");
        let is_raw = tcgetattr(&self.ours)
            .is_ok_and(|terminal| !terminal.local_modes.contains(LocalModes::ICANON));
        let started = Instant::now();
        for keys in line.split_inclusive(|_| is_raw) {
            while is_raw && is_readable(&self.theirs) && started.elapsed() < TIME_TO_TYPE {
                thread::sleep(Duration::from_micros(50));
            }
            // If this fails the program has gone, which listening will show.
            let _ = self.ours.write_all(keys.as_bytes());
        }
    }

    /// Waits at most `timeout` for the program to print or to end. If there is too much output, the
    /// oldest is dropped.
    pub fn read(&mut self, timeout: Duration) -> Sign {
        match poll([&self.ours, &self.alive], PollFlags::IN, timeout) {
            [false, false] => return Sign::Silence,
            [false, true] if !is_readable(&self.ours) => return Sign::End,
            _ => {}
        }
        let mut buffer = [0; 4 << 10];
        let length = self.ours.read(&mut buffer).unwrap_or(0);
        self.output.extend(&buffer[..length]);
        if self.output.len() > 2 * KEPT_OUTPUT.bytes() {
            self.output.drain(..KEPT_OUTPUT.bytes());
        }
        Sign::Output(length)
    }

    /// Finds out what the program is doing, and whether anything that either of us wrote is unread.
    /// The order of the checks matters. If our line had already been read, then a blocked read must
    /// be for the next line. Whatever the program printed before that read is then waiting for us,
    /// so we check for output last.
    pub fn look(&self) -> (Activity, bool) {
        let is_unread = is_readable(&self.theirs);
        let seen = activity(self.run.tree.id, self.device);
        (seen, seen != Activity::Hidden && is_unread || is_readable(&self.ours))
    }
}

fn is_readable(file: &impl AsFd) -> bool {
    poll([file], PollFlags::IN, Duration::ZERO) == [true]
}

fn io_error(error: pty_process::Error) -> io::Error {
    match error {
        pty_process::Error::Io(error) => error,
        pty_process::Error::Rustix(error) => error.into(),
    }
}
