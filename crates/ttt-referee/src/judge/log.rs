//! The records of all the games that were played against one program.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use ttt_core::{Board, Mark, Outcome};
use ttt_sandbox::{RunError, SandboxError};

use super::{Record, Stop};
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
    pub positions: HashSet<Board>,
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
        use RunError::{Blocked, OutOfTime};
        use SandboxError::{Denied, SharedMemory};
        let is_needed = !record.test.is_some_and(Criterion::is_optional);
        match &record.stop {
            Stop::Error(error @ (OutOfTime | Blocked(SharedMemory))) => return Err(error.clone()),
            Stop::Error(Blocked(Denied(_))) if is_needed => self.unfinished += 1,
            // To reach one of the sandbox's limits again and again would take long.
            Stop::Error(Blocked(_)) if is_needed => self.unfinished = MOST_UNFINISHED,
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
        if self.records.len() < if record.was_stopped() { 2 * MOST_KEPT } else { MOST_KEPT } {
            self.records.push(record);
        }
        Ok(())
    }

    fn note_game(&mut self, record: &Record) {
        let game = &record.game;
        let positions = game.history().map(|(position, _)| position);
        self.positions.extend(positions.chain([game.position()]));
        self.beginnings.extend(record.first_drawn_as.map(|drawn| (record.computer, drawn)));
        let is_shorter_than = |known: &Record| game.moves().len() < known.game.moves().len();
        if let Some(computer) = record.computer
            && game.position().outcome() == Some(Outcome::Won(computer.opponent()))
            && self.losses.get(&computer).is_none_or(is_shorter_than)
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

    /// Those of them that were played until they were decided.
    pub fn finished(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.finish().is_some())
    }
}
