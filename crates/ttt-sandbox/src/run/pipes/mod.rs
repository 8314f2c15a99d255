//! One run of a bot, and its three pipes. Nothing here waits without a limit or grows without one.

#[cfg_attr(unix, path = "output_unix.rs")]
#[cfg_attr(windows, path = "output_windows.rs")]
mod output;

use std::{
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    process::ExitStatus,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use ttt_text::{Limit, Line, Lines, echo};

use self::output::Output;
use super::{Program, Run, Stopwatch, TICK, process::thread};
use crate::error::RunError;

/// How long a bot has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(300);
const STDERR_BYTES: usize = 4 << 10;
const STDERR_LINES: usize = 12;

/// What came of asking a bot a question.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// It printed this line.
    Line(String),
    /// It printed a line that is too long.
    TooLong,
    /// It ended.
    Ended(ExitStatus),
    /// Nothing came in the time given.
    Silence,
    /// Its stdin is full of questions that it never read.
    Unread,
}

/// A running bot. Dropping this kills the bot and all that the bot started.
pub struct Piped {
    stdout: Lines<Output>,
    run: Run,
    stdin: Option<PipeWriter>,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when stderr has been read to its end.
    stderr_open: Receiver<()>,
}

impl Piped {
    /// Starts a program.
    pub fn start(program: &Program) -> Result<Self, RunError> {
        Self::connect(program).map_err(|error| program.cannot_start(&error))
    }

    fn connect(program: &Program) -> io::Result<Self> {
        let (questions, stdin) = io::pipe()?;
        let (reader, answers) = io::pipe()?;
        let (errors, complaints) = io::pipe()?;
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&stdin, true)?;
        // A filter such as `tee` may still be passing on the last answer when the bot ends.
        let (output, await_end) = Output::new(reader, GRACE)?;
        let streams = [questions.into(), answers.into(), complaints.into()];
        let run = program.start_with(streams, await_end)?;
        let stdout = Lines::new(output, Limit::TYPED_LINE);

        let stderr = Arc::default();
        let (open, stderr_open) = mpsc::channel();
        let tail = Arc::clone(&stderr);
        thread(move || {
            keep_tail(errors, &tail);
            drop(open);
        })?;
        Ok(Self { stdout, run, stdin: Some(stdin), stderr, stderr_open })
    }

    /// Writes a question. Gives `false` if the pipe is full.
    pub fn send(&mut self, question: &str) -> bool {
        // A closed pipe means that the bot is ending, which its stdout will show.
        let sent = self.stdin.as_mut().map_or(Ok(()), |stdin| stdin.write_all(question.as_bytes()));
        !sent.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    /// Waits for a reply until the stopwatch shows `limit`.
    pub fn receive(&mut self, stopwatch: &mut Stopwatch, limit: Duration) -> Reply {
        loop {
            let left = limit.saturating_sub(stopwatch.read(self.run.tree.id));
            self.stdout.input().deadline = Instant::now() + left.min(TICK);
            match self.stdout.read_line() {
                Ok(Some(Line::Text(text))) => return Reply::Line(text.into_owned()),
                Ok(Some(Line::TooLong)) => return Reply::TooLong,
                Err(error) if error.kind() == ErrorKind::TimedOut => {}
                // The bot has closed its stdout, so it will answer no more. It is probably ending,
                // but it may be waiting for its input to end first.
                Ok(None) | Err(_) => {
                    let status = self.run.status(left.min(TICK));
                    self.close_input();
                    if let Some(status) = status {
                        return Reply::Ended(status);
                    }
                }
            }
            if left.is_zero() {
                return Reply::Silence;
            }
        }
    }

    /// Lets it read the end of its input.
    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Closes the bot's input and gives it a moment to end.
    pub fn finish(&mut self) {
        self.close_input();
        let _ = self.stderr_open.recv_timeout(GRACE);
        self.run.status(GRACE * 2);
    }

    /// The last lines of its stderr so far, safe to print.
    pub fn stderr(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.stderr.lock()).into_owned();
        let plain = anstream::adapter::strip_str(&text).to_string();
        echo::last_lines(&self.run.without_folder(&plain), STDERR_LINES)
    }

    /// The reason that the bot has ended, if that lies outside it.
    pub fn excuse(&self) -> Option<RunError> {
        self.run.excuse(&String::from_utf8_lossy(&self.stderr.lock()))
    }
}

/// Reads stderr to its end, and keeps only the last bytes of it in `tail`. Our handlers of signals
/// restart a read that they interrupt.
fn keep_tail(mut stderr: PipeReader, tail: &Mutex<Vec<u8>>) {
    let mut buffer = [0; STDERR_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = tail.lock();
        let excess = (tail.len() + length).saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
        tail.extend(&buffer[..length]);
    }
}
