//! Begins a second game, as the program offers it or by starting the program again.

use ttt_core::Game;
use ttt_sandbox::Status;

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{Closing, Prompt, Restart, SecondGame, Step, Stop},
    play::console::{question::Question, without_echo},
};

/// How many questions may stand between two games, besides the opening ones.
const MOST_QUESTIONS: usize = 3;

impl Table<'_> {
    /// Gives [`Stop::Left`] if there is no second game to be had in this way.
    pub(super) fn second_game(&mut self, first: &Stop, second: &SecondGame) -> Stop {
        let Stop::Ended(ending) = first else { return Stop::Left };
        if ending.is_early || self.text.is_empty() {
            return Stop::Left;
        }
        let old_marks = self.shown.taken();
        let has_begun = self.event.asks == Some(Prompt::ForMove);
        let begun = match (second.restart, &ending.closing) {
            (Restart::Files, _) => return self.start_with_its_files().unwrap_or_else(|stop| stop),
            (Restart::Reply(0), _) if has_begun => Ok(()),
            (Restart::Reply(rank), Closing::Asks(_) | Closing::Restarts) if !has_begun => {
                self.reply_until_a_move(rank)
            }
            _ => return Stop::Left,
        };
        let mut boards = Vec::from_iter(self.event.board);
        self.begin_game();
        // Until it has drawn a move of ours, we can't be sure that a game has begun.
        let mut is_under_way = false;
        let mut steps = second.steps.iter().copied();
        let stop = begun.err().unwrap_or_else(|| {
            let stop = self.take_steps(|table| {
                is_under_way |= table.shown.count() > 1;
                Some(steps.next().unwrap_or(Step::Quiet))
            });
            self.confirm_end(stop)
        });
        boards.extend(self.event.board.filter(|_| !is_under_way));
        let has_kept_marks = !has_begun
            && !ending.words.is_empty()
            && boards.iter().any(|board| old_marks.is_subset(board.taken()) && old_marks.len() > 3);
        match stop {
            Stop::Left | Stop::Error(_) => stop,
            _ if is_under_way => stop,
            _ if has_kept_marks => {
                self.record.game = Game::default();
                Stop::Fault(Fault::KeptMarks)
            }
            Stop::Fault(Fault::Crashed | Fault::Flooded | Fault::TimedOut) => stop,
            Stop::Ended(_) if self.shown.count() > 0 => stop,
            _ => Stop::Unclear(Misreading::NoSecondGame),
        }
    }

    /// Answers questions until one is for a move. An opening question gets the reply that it had at
    /// first, and any other the reply of this rank.
    fn reply_until_a_move(&mut self, rank: usize) -> Result<(), Stop> {
        let mut question = self.question();
        let mut opening = self.variant.opening.0.iter();
        let is_offered = question.offers_another_game();
        let mut is_sure = true;
        for _ in 0..opening.len() + MOST_QUESTIONS {
            let index = opening.clone().position(|(asked, _)| question.is_like(asked));
            let reply = if let Some(index) = index {
                opening.nth(index).map(|(_, reply)| reply.clone())
            } else {
                let reply = question.replies_to_go_on().into_iter().nth(rank);
                is_sure &=
                    rank == 0 && reply.as_ref().is_some_and(|reply| question.plainly_offers(reply));
                reply
            };
            self.say(&reply.ok_or(Stop::Left)?, false)?;
            question = self.question();
            let is_an_opening = opening.clone().any(|(asked, _)| question.is_like(asked));
            if self.event.asks_for_a_move() && !is_an_opening {
                return Ok(());
            } else if self.event.asks.is_none() {
                break;
            }
        }
        if is_sure {
            self.fail_if_stopped()?;
        }
        let is_missed = rank == 0 && is_offered;
        Err(if is_missed { Stop::Unclear(Misreading::NoSecondGame) } else { Stop::Left })
    }

    fn question(&self) -> Question {
        Question::new(without_echo(&self.text))
    }

    /// A program may rightly go on with a game that it saved, so only a crash counts against it.
    fn start_with_its_files(&mut self) -> Result<Stop, Stop> {
        for _ in 0..MOST_QUESTIONS {
            if self.conversation.status == Status::Waiting {
                self.say(&self.question().reply_to_leave(), false)?;
            }
        }
        let has_exited = matches!(self.event.status, Status::Exited(_));
        if !has_exited || !self.conversation.session.keep_files() {
            return Ok(Stop::Left);
        }
        let typed = self.conversation.transcript.lines.len();
        self.conversation.transcript.restart = Some(typed);
        let is_lost = |table: &Self| table.shown.count() < 2 && table.event.is_unfamiliar();
        let stop = self.first_game(|table| (!is_lost(table)).then_some(Step::Quiet));
        // An opening reply may have gone to a new question, such as whether to load a game.
        let is_sure = self.conversation.transcript.lines.len() == typed || self.shown.count() > 0;
        Ok(match stop {
            Stop::Fault(Fault::Crashed | Fault::Exited(_)) if is_sure => stop,
            Stop::Ended(ref ending) if !ending.is_early => stop,
            _ => Stop::Unclear(Misreading::NoSecondGame),
        })
    }
}
