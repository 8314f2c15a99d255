//! One run of a bot, and its three pipes. Nothing here waits without a limit or grows without one.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    time::Duration,
};

use super::tree::Tree;
use crate::{
    echo,
    read::lines::{self, Line, Lines},
};

/// How long a bot has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(300);
const STDERR_BYTES: usize = 4 << 10;
const STDERR_LINES: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Line(String),
    TooLong,
    /// Its stdout has closed.
    Ended,
    /// Nothing came in the time given.
    Silence,
    /// Its stdin is full of questions that it never read.
    Unread,
}

/// Dropping it kills the bot and all that the bot started.
pub struct Process {
    // Dropped before the tree, which waits for the reader that this lets go.
    replies: Receiver<Reply>,
    tree: Tree,
    stdin: Option<ChildStdin>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when stderr has been read to its end.
    stderr_open: Receiver<()>,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (reading, stdout_open) = mpsc::channel::<()>();
        // A filter such as `tee` may still be passing on the last answer when the bot ends.
        let (tree, pipes) = Tree::spawn(command, move || _ = stdout_open.recv_timeout(GRACE))?;
        let (Some(stdin), Some(stdout), Some(errors)) = pipes else {
            return Err(io::Error::other("its pipes could not be opened"));
        };
        let (sender, replies) = mpsc::sync_channel(1);
        thread(move || {
            read_replies(stdout, &sender);
            drop(reading);
        })?;

        let (stderr, (open, stderr_open)) = (Arc::default(), mpsc::channel());
        let tail = Arc::clone(&stderr);
        thread(move || {
            keep_tail(errors, &tail);
            drop(open);
        })?;
        Ok(Self { replies, tree, stdin: Some(stdin), stderr, stderr_open })
    }

    /// Writes a question, unless the pipe is full.
    pub fn send(&mut self, question: &str) -> bool {
        // A closed pipe means that the bot is ending, which its stdout will show.
        let sent = self.stdin.as_mut().map_or(Ok(()), |stdin| stdin.write_all(question.as_bytes()));
        !sent.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    pub fn receive(&self, timeout: Duration) -> Reply {
        self.replies.recv_timeout(timeout).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Reply::Silence,
            RecvTimeoutError::Disconnected => Reply::Ended,
        })
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// Closes the bot's input and gives it a moment to end, saying how if it did.
    pub fn finish(&mut self) -> Option<ExitStatus> {
        self.close_input();
        let _ = self.stderr_open.recv_timeout(GRACE);
        self.tree.status(GRACE * 2)
    }

    /// The last lines of its stderr so far, safe to print.
    pub fn stderr(&self) -> Vec<String> {
        let mut tail = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(tail.make_contiguous());
        let lines: Vec<_> = text.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        last.iter().map(|line| echo::long(&line.replace('\t', "    "))).collect()
    }
}

/// Starts a helper thread. A small stack keeps a bot's cost low under a memory limit.
pub fn thread(job: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().stack_size(256 << 10).spawn(job).map(drop)
}

/// The channel holds one reply, so a bot that floods its stdout is made to wait.
fn read_replies(stdout: ChildStdout, replies: &SyncSender<Reply>) {
    let mut lines = Lines::new(stdout, lines::TYPED);
    while let Ok(Some(line)) = lines.next() {
        let reply = match line {
            Line::Text(text) => Reply::Line(text.into_owned()),
            Line::TooLong => Reply::TooLong,
        };
        if replies.send(reply).is_err() {
            return;
        }
    }
}

fn keep_tail(mut stderr: ChildStderr, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; STDERR_BYTES];
    loop {
        let length = match stderr.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => length,
        };
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        let excess = (tail.len() + length).saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
        tail.extend(&buffer[..length]);
    }
}

/// A child's stdin, stdout and stderr.
pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);
