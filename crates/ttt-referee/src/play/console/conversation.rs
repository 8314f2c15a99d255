//! Talks to a console game, a line at a time.

use std::time::{Duration, Instant};

use ttt_core::Mark;
use ttt_sandbox::{Launcher, Output, ReadTimeout, RunError, Speed, Status, Terminal};
use ttt_text::echo;

use super::question::reply_to_pause;
use crate::findings::{Players, Transcript};

/// How often a program may pause after one move.
const MOST_PAUSES: usize = 3;
/// How many lines are shown from the beginning of a conversation.
const FIRST_LINES: usize = 48;

/// A program that can be run many times: a real one in a terminal, or a simulated one in the tests.
pub trait Console: Sync {
    /// Waits at most `wait` for a free core, and gives a run that has yet to begin.
    fn session(&self, speed: Speed, wait: Duration) -> Box<dyn Session + '_>;
}

/// One run of a program.
pub trait Session: Send {
    /// Types a line, or with `None` starts the program. Gives what it prints until it waits or ends.
    fn reply(&mut self, line: Option<&str>, timeout: ReadTimeout<'_>) -> Result<Output, RunError>;

    /// If the run has changed its files, keeps them for the next start and gives `true`.
    fn keep_files(&mut self) -> bool;

    /// The cause that the last output names for a failure, if that lies outside the program.
    fn excuse(&self) -> Option<RunError>;
}

impl Console for Launcher<'_> {
    fn session(&self, speed: Speed, wait: Duration) -> Box<dyn Session + '_> {
        Box::new(self.terminal(speed, wait))
    }
}

impl Session for Terminal<'_> {
    fn reply(&mut self, line: Option<&str>, timeout: ReadTimeout<'_>) -> Result<Output, RunError> {
        self.reply(line, timeout)
    }

    fn keep_files(&mut self) -> bool {
        self.keep_files()
    }

    fn excuse(&self) -> Option<RunError> {
        self.excuse()
    }
}

/// A console game, and how it is to be played.
#[derive(Clone, Copy)]
pub struct ConsoleGame<'a> {
    pub console: &'a dyn Console,
    /// How many runs there may be at once.
    pub at_once: usize,
    pub is_confined: bool,
    pub speed: Speed,
    /// Who plays it, if the user has said.
    pub players: Option<Players>,
    /// When the whole check must end, if it has a limit.
    pub deadline: Option<Instant>,
    pub timeout: Duration,
    pub only: Option<Mark>,
    pub samples: Option<u32>,
}

impl<'a> ConsoleGame<'a> {
    /// If nobody has said who plays, a game against the computer is looked for first.
    pub fn wanted(&self) -> Players {
        self.players.unwrap_or(Players::One)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Waits at most `wait` for a free core, and gives a conversation that has yet to begin.
    pub fn conversation(&self, wait: Duration) -> Conversation<'a> {
        let session = self.console.session(self.speed, wait);
        Conversation { session, transcript: Transcript::default(), status: Status::Waiting }
    }

    /// Begins a run to experiment on, with these replies to its opening questions.
    pub fn open(&self, replies: &[String]) -> Result<(Conversation<'a>, Output), RunError> {
        let mut conversation = self.conversation(self.timeout);
        let output = conversation.open(replies, self.experiment())?;
        Ok((conversation, output))
    }

    /// The limits for a line that it may not understand.
    pub fn experiment(&self) -> ReadTimeout<'static> {
        ReadTimeout { is_an_experiment: true, ..ReadTimeout::new(self.timeout, self.deadline) }
    }
}

pub struct Conversation<'a> {
    pub session: Box<dyn Session + 'a>,
    pub transcript: Transcript,
    /// What the program was last seen to do.
    pub status: Status,
}

impl Conversation<'_> {
    /// Starts the program, and answers its opening questions.
    pub fn open(&mut self, replies: &[String], limit: ReadTimeout<'_>) -> Result<Output, RunError> {
        let mut opening = self.session.reply(None, limit)?;
        self.transcript.text.push_str(&opening.text);
        self.status = opening.status;
        for reply in replies {
            opening.text += &self.say(reply, limit)?.text;
        }
        Ok(Output { status: self.status, ..opening })
    }

    /// Types each line of `text`, for as long as the program asks for one.
    pub fn say(&mut self, text: &str, limit: ReadTimeout<'_>) -> Result<Output, RunError> {
        let mut printed = String::new();
        for line in text.split('\n') {
            if self.status == Status::Waiting {
                let output = self.session.reply(Some(line), limit)?;
                self.transcript.lines.push(line.to_owned());
                self.status = output.status;
                printed += &output.text;
            }
        }
        self.transcript.text.push_str(&printed);
        Ok(Output { text: printed, status: self.status })
    }

    /// Answers for as long as the output ends in a pause, and says whether there was one.
    pub fn skip_pauses(
        &mut self,
        output: &mut Output,
        limit: ReadTimeout<'_>,
    ) -> Result<bool, RunError> {
        let mut start = 0;
        for _ in 0..MOST_PAUSES {
            if self.status == Status::Waiting
                && let Some(reply) = reply_to_pause(&output.text[start..])
            {
                start = output.text.len();
                output.text += &self.say(reply, limit)?.text;
                output.status = self.status;
            }
        }
        Ok(start > 0)
    }

    /// Its first lines, safe to print.
    pub fn beginning(&self) -> Vec<String> {
        let lines = self.transcript.text.trim_start_matches('\n').split_inclusive('\n');
        echo::last_lines(&lines.take(FIRST_LINES).collect::<String>(), FIRST_LINES)
    }
}

/// What a program printed, without the first line, which is the echo of what was typed.
pub fn without_echo(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(_echo, rest)| rest)
}
