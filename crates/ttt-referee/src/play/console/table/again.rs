//! Begins a second game, as the program offers it or by starting the program again.

use ttt_sandbox::Status;

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{
        read::{Next, Prompt},
        record::{Closing, Restart, SecondGame, Step, Stop},
    },
    play::console::{conversation::without_echo, question::Question},
};

/// How many questions may stand between two games, besides the opening ones.
const MOST_QUESTIONS: usize = 3;

impl Table<'_> {
    /// Gives [`Stop::Left`] if there is no second game to be had in this way.
    pub(super) fn second_game(
        &mut self,
        first: &Stop,
        SecondGame { restart, steps, .. }: &SecondGame,
    ) -> Stop {
        let Stop::Ended(ending) = first else { return Stop::Left };
        if ending.is_early || self.text.is_empty() {
            return Stop::Left;
        }
        let old_marks = self.shown.taken();
        let has_begun = self.event.next == Next::Asks(Prompt::ForMove);
        let begun = match (*restart, &ending.closing) {
            (Restart::Files, _) => {
                return self.start_with_its_files(steps).unwrap_or_else(|stop| stop);
            }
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
        let mut steps = steps.iter().copied();
        let stop = begun.map_or_else(
            |stop| stop,
            |()| {
                let stop = self.take_steps(|table| {
                    is_under_way |= table.shown.count() > 1;
                    Some(steps.next().unwrap_or(Step::Quiet))
                });
                self.confirm_end(stop)
            },
        );
        boards.extend(self.event.board.filter(|_| !is_under_way));
        let has_kept_marks = !has_begun
            && !ending.words.is_empty()
            && boards.iter().any(|board| old_marks.is_subset(board.taken()) && old_marks.len() > 3);
        match stop {
            Stop::Left | Stop::Error(_) => stop,
            _ if is_under_way => stop,
            _ if has_kept_marks => {
                while self.game.undo().is_some() {}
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
        let mut question = Question::new(without_echo(&self.text));
        let mut opening = self.variant.opening.0.iter();
        let is_offered = question.offers_another_game();
        let mut is_sure = true;
        for _ in 0..opening.len() + MOST_QUESTIONS {
            let reply = if let Some(index) =
                opening.clone().position(|(asked, _)| question.is_like(asked))
            {
                opening.nth(index).map(|(_, reply)| reply.clone())
            } else {
                let reply = question.replies_to_go_on().into_iter().nth(rank);
                is_sure &=
                    rank == 0 && reply.as_ref().is_some_and(|reply| question.plainly_offers(reply));
                reply
            };
            self.say(&reply.ok_or(Stop::Left)?, false)?;
            question = Question::new(without_echo(&self.text));
            match self.event.next {
                Next::Asks(Prompt::Unfamiliar) => {}
                Next::Asks(_) if opening.clone().any(|(asked, _)| question.is_like(asked)) => {}
                Next::Asks(_) => return Ok(()),
                _ => break,
            }
        }
        if is_sure {
            self.fail_if_stopped()?;
        }
        Err(if rank == 0 && is_offered {
            Stop::Unclear(Misreading::NoSecondGame)
        } else {
            Stop::Left
        })
    }

    /// A program may rightly go on with a game that it saved, so only a crash counts against it.
    fn start_with_its_files(&mut self, steps: &[Step]) -> Result<Stop, Stop> {
        for _ in 0..MOST_QUESTIONS {
            if self.conversation.status == Status::Waiting {
                self.say(&Question::new(without_echo(&self.text)).reply_to_leave(), false)?;
            }
        }
        if !matches!(self.event.next, Next::Exits(_)) || !self.conversation.session.keep_files() {
            return Ok(Stop::Left);
        }
        self.conversation.transcript.restart = Some(self.conversation.transcript.lines.len());
        let mut steps = steps.iter().copied();
        let stop = self.first_game(|table| {
            let is_lost =
                table.shown.count() < 2 && table.event.next == Next::Asks(Prompt::Unfamiliar);
            (!is_lost).then(|| steps.next().unwrap_or(Step::Quiet))
        });
        // An opening reply may have gone to a new question, such as whether to load a game.
        let has_typed =
            self.conversation.transcript.restart != Some(self.conversation.transcript.lines.len());
        Ok(match stop {
            Stop::Fault(Fault::Crashed | Fault::Exited(_))
                if !has_typed || self.shown.count() > 0 =>
            {
                stop
            }
            Stop::Ended(ref ending) if !ending.is_early => stop,
            _ => Stop::Unclear(Misreading::NoSecondGame),
        })
    }
}
