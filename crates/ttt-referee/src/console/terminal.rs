//! One run of a console game in a pseudo-terminal: type a line, and listen until it waits again.

use std::{
    io::{self, PipeReader, Read, Write},
    os::fd::AsFd,
    process::ExitStatus,
    time::{Duration, Instant},
};

use pty_process::{
    Size,
    blocking::{Command, Pts, Pty},
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use ttt_formats::echo;

use super::{
    ConsoleGame, Result,
    gate::Permit,
    readiness::{Activity, activity},
};
use crate::process::tree::{RUN, Tree};

/// The most that a program may print between two questions.
const MOST_OUTPUT: usize = 64 << 10;
/// The pause between two looks at a silent program doubles from the first to the last.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LAST_PAUSE: Duration = Duration::from_millis(10);
/// What puts the cursor at the top, and so begins a line as well as a line break does.
const CLEARS: [&str; 5] = ["\x1b[H", "\x1b[1;1H", "\x1b[0;0H", "\x1b[2J", "\x1bc"];
const SHOWN_LINES: usize = 24;

/// Why we stopped listening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Asks,
    Ended(Option<ExitStatus>),
    Timeout,
    Flood,
    /// The caller had heard enough.
    Enough,
}

/// What a program printed, as plain text, and what it did then.
pub struct Heard {
    pub text: String,
    pub pause: Pause,
}

/// Dropping it kills the program and all that it started.
pub struct Terminal {
    tree: Tree,
    ours: Pty,
    /// The program's end, where a poll shows whether it has yet to read what we typed.
    theirs: Pts,
    device: u64,
    /// Closes when the program ends.
    alive: PipeReader,
    permit: Permit,
    timeout: Duration,
    conversation: String,
}

impl Terminal {
    /// Starts the game and answers its opening questions. What is heard is all that it printed.
    pub fn open(
        game: &ConsoleGame<'_>,
        permit: Permit,
        enough: &dyn Fn(&str) -> bool,
    ) -> Result<(Self, Heard)> {
        let mut terminal =
            Self::start(game, permit).map_err(|error| game.invocation.cannot_start(&error))?;
        let mut heard = terminal.listen(enough);
        for answer in game.answers {
            if heard.pause == Pause::Asks {
                heard.pause = terminal.say(answer, enough).pause;
            }
        }
        heard.text.clone_from(&terminal.conversation);
        Ok((terminal, heard))
    }

    fn start(game: &ConsoleGame<'_>, permit: Permit) -> io::Result<Self> {
        let ((alive, living), mut ends) = (io::pipe()?, None);
        let mut start = |run: &str| {
            let (ours, theirs) = pty_process::blocking::open()?;
            ours.resize(Size::new(50, 200))?;
            let mut command =
                Command::from(game.invocation.command()).env(RUN, run).env("TERM", "xterm");
            let child = command.spawn_borrowed(&theirs)?;
            ends = Some((ours, theirs));
            Ok(child)
        };
        let plain = |error| {
            if let pty_process::Error::Io(error) = error { error } else { io::Error::other(error) }
        };
        let (tree, _) = Tree::spawn_with(|run| start(run).map_err(plain), move || drop(living))?;
        let (ours, theirs) = ends.expect("the program has started");
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        Ok(Self {
            tree,
            ours,
            theirs,
            device,
            alive,
            permit,
            timeout: game.timeout,
            conversation: String::new(),
        })
    }

    /// Types each line of `text` when the program asks for it. Listening ends early once what has
    /// been heard is `enough`.
    pub fn say(&mut self, text: &str, enough: &dyn Fn(&str) -> bool) -> Heard {
        let mut heard = Heard { text: String::new(), pause: Pause::Asks };
        for line in text.split('\n') {
            if heard.pause == Pause::Asks {
                self.permit.set_busy(true);
                // If this fails the program has gone, which listening will show.
                let _ = self.ours.write_all(format!("{line}\r").as_bytes());
                let more = self.listen(enough);
                heard = Heard { text: heard.text + &more.text, pause: more.pause };
            }
        }
        heard
    }

    /// The first lines of the conversation, safe to print.
    pub fn beginning(&self) -> Vec<String> {
        let lines: Vec<_> =
            self.conversation.trim_start_matches('\n').lines().take(2 * SHOWN_LINES).collect();
        echo::last_lines(&lines.join("\n"), usize::MAX)
    }

    pub fn end(&self) -> Vec<String> {
        echo::last_lines(&self.conversation, SHOWN_LINES)
    }

    fn listen(&mut self, enough: &dyn Fn(&str) -> bool) -> Heard {
        let mut bytes = Vec::new();
        let pause = self.await_pause(&mut bytes, enough);
        let text = plain_text(&bytes);
        self.conversation.push_str(&text);
        Heard { text, pause }
    }

    fn await_pause(&mut self, bytes: &mut Vec<u8>, enough: &dyn Fn(&str) -> bool) -> Pause {
        let (mut pause, mut used, mut last_look) = (FIRST_PAUSE, Duration::ZERO, Instant::now());
        while used < self.timeout {
            let [has_output, has_ended] = readable([&self.ours, &self.alive], pause);
            if has_output || has_ended && self.has_output() {
                let mut buffer = [0; 4 << 10];
                let length = self.ours.read(&mut buffer).unwrap_or(0);
                bytes.extend(&buffer[..length]);
                if bytes.len() > MOST_OUTPUT {
                    return Pause::Flood;
                }
                pause = FIRST_PAUSE;
            } else if has_ended {
                return Pause::Ended(self.tree.status(self.timeout));
            } else if self.is_asking() {
                return Pause::Asks;
            } else if pause == LAST_PAUSE && enough(&plain_text(bytes)) {
                return Pause::Enough;
            } else {
                pause = LAST_PAUSE.min(pause * 2);
            }
            used +=
                self.permit.share_of(std::mem::replace(&mut last_look, Instant::now()).elapsed());
        }
        Pause::Timeout
    }

    /// The order matters: once our line has been read, a read that blocks is a new one, and all that
    /// was printed before it is there to be had.
    fn is_asking(&mut self) -> bool {
        let [is_unread] = readable([&self.theirs], Duration::ZERO);
        let look = || activity(self.tree.leader().as_raw_nonzero().get(), self.device);
        let activity = look();
        self.permit.set_busy(activity != Activity::Sleeps);
        // A parent may have been polling for a child that ended while we looked.
        let is_waiting =
            activity == Activity::Reads || activity == Activity::Polls && look() == activity;
        is_waiting && !is_unread && !self.has_output()
    }

    fn has_output(&self) -> bool {
        readable([&self.ours], Duration::ZERO) == [true]
    }
}

/// Which of these can be read, after waiting at most `patience` for any.
fn readable<const N: usize>(files: [&dyn AsFd; N], patience: Duration) -> [bool; N] {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN));
    let patience = Timespec::try_from(patience).expect("it is short");
    let _ = rustix::io::retry_on_intr(|| poll(&mut polled, Some(&patience)));
    polled.map(|file| !file.revents().is_empty())
}

fn plain_text(bytes: &[u8]) -> String {
    let text = CLEARS
        .iter()
        .fold(String::from_utf8_lossy(bytes).into_owned(), |text, code| text.replace(code, "\n"));
    anstream::adapter::strip_str(&text).to_string().replace(['\r', '\0'], "")
}
