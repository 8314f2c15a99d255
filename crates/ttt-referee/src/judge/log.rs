//! The records of all the games that were played against one program.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use ttt_core::{Mark, MnkBoard, Outcome, Position};
use ttt_sandbox::{RunError, SandboxError};

use super::record::{Record, Stop};
use crate::findings::{Criterion, Fault};

/// No check plays more games than this, unless more samples are asked for. Beyond it, only the games
/// that went wrong are kept, and as many again at most.
const MOST_KEPT: usize = 4000;
/// After this many games that hung, were stopped or could not be followed, we play no more.
const MOST_UNFINISHED: usize = 30;

#[derive(Default)]
pub struct Log {
    pub records: Vec<Record>,
    pub games: usize,
    pub positions: HashSet<MnkBoard>,
    /// Each way that a game began: the computer's side, and what was drawn for the first player.
    pub beginnings: HashSet<(Option<Mark>, Mark)>,
    /// The shortest game that the computer lost, for each side that it lost as.
    pub losses: HashMap<Mark, Record>,
    has_hung: bool,
    unfinished: usize,
    longest_move: Duration,
}

impl Log {
    /// Adds a game, unless it ended in an error that would end every other too.
    pub fn add(&mut self, record: Record) -> Result<(), RunError> {
        let is_needed = !record.test.is_some_and(Criterion::is_optional);
        match &record.stop {
            Stop::Error(
                error @ (RunError::OutOfTime | RunError::Blocked(SandboxError::SharedMemory)),
            ) => return Err(error.clone()),
            // To reach one of the sandbox's limits again and again would take long.
            Stop::Error(RunError::Blocked(error))
                if is_needed && !matches!(error, SandboxError::Denied(_)) =>
            {
                self.unfinished = MOST_UNFINISHED;
            }
            Stop::Error(_) if is_needed => self.unfinished += 1,
            Stop::Fault(Fault::TimedOut | Fault::Flooded) => {
                self.has_hung = true;
                self.unfinished += usize::from(record.test.is_none());
            }
            Stop::Unclear(_) if record.test.is_none() => self.unfinished += 1,
            _ => {}
        }
        self.games += 1;
        self.longest_move = self.longest_move.max(record.longest_move);
        if record.test.is_none() {
            self.note_game(&record);
        }
        let is_usual = record.finish().is_some() || matches!(record.stop, Stop::Left);
        if self.records.len() < if is_usual { MOST_KEPT } else { 2 * MOST_KEPT } {
            self.records.push(record);
        }
        Ok(())
    }

    fn note_game(&mut self, record: &Record) {
        let game = &record.game;
        self.positions
            .extend(game.history().map(|(position, _)| position).chain([game.position()]));
        self.beginnings.extend(record.first_drawn_as.map(|drawn| (record.computer, drawn)));
        if let Some(computer) = record.computer
            && game.position().outcome() == Some(Outcome::Won(computer.opponent()))
            && self
                .losses
                .get(&computer)
                .is_none_or(|known| game.moves().len() < known.game.moves().len())
        {
            self.losses.insert(computer, record.clone());
        }
    }

    pub const fn is_hopeless(&self) -> bool {
        self.unfinished >= MOST_UNFINISHED
    }

    /// Once a program has hung, we wait for it only a little longer than any move has taken.
    pub fn time_for_a_move(&self, limit: Duration) -> Duration {
        let short = Duration::from_secs(1) + 2 * self.longest_move;
        if self.has_hung { limit.min(short) } else { limit }
    }

    /// Whether chance decides who begins, or with which mark.
    pub fn has_drawn_lots(&self) -> bool {
        let prompts = self.plain().filter_map(Record::ending).map(|ending| &ending.prompts);
        let [first, second] = [0, 1].map(|side| {
            prompts.clone().filter_map(|both| both[side].first()).collect::<HashSet<_>>()
        });
        self.beginnings.len() > 1 || first.len() > 1 && !first.is_disjoint(&second)
    }

    /// The first games of legal moves.
    pub fn plain(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| record.test.is_none())
    }
}
