//! A console game, and how it is to be played.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ttt_core::Mark;
use ttt_sandbox::{Exchange, IdleHosts, Permit, Program, ReadTimeout, Speed, Terminal};

use crate::findings::{Players, Refusal};

#[derive(Clone)]
pub struct ConsoleGame<'a> {
    pub program: &'a Program,
    pub players: Players,
    /// The replies to its opening questions.
    pub answers: Vec<String>,
    /// When the whole check must end, if it has a limit.
    pub deadline: Option<Instant>,
    pub timeout: Duration,
    pub only: Option<Mark>,
    pub samples: Option<u32>,
    pub speed: Speed,
    pub hosts: Arc<IdleHosts>,
}

impl ConsoleGame<'_> {
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Starts it, and answers its opening questions.
    pub fn open(
        &self,
        permit: Permit,
        timeout: ReadTimeout<'_>,
    ) -> Result<(Terminal, Exchange), Refusal> {
        let mut terminal =
            Terminal::start(self.program, self.speed, &self.hosts, self.deadline, permit)?;
        let opening = terminal.open(&self.answers, timeout)?;
        Ok((terminal, opening))
    }
}
