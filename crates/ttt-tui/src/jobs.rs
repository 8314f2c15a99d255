//! Which search the screen wants next, and what it does with the answer.

use ttt_coach::{Answer, Job};

use super::state::{KeyMove, LatestFault, Mode, Screen};

impl Screen {
    /// The job that should be running now, if any.
    pub(crate) fn job(&self) -> Option<Job> {
        let thoughts = &self.thoughts;
        if let Some(job) = self.memory.job() {
            Some(job)
        } else if let Some(practice) = &self.practice {
            Job::of_practice(practice)
        } else if let Mode::Review(_) = self.mode {
            self.finished_review().is_none().then_some(Job::Review)
        } else if thoughts.wants_coach {
            Some(Job::Coach)
        } else if self.controller.computer_to_move().is_some() {
            let is_broken = self.current_fault().is_some();
            (!is_broken && !self.waits_for_coach() && thoughts.reply.is_none()).then_some(Job::Move)
        } else if thoughts.wants_hint {
            Some(Job::Hint)
        } else {
            (self.shows_values && thoughts.values.is_none()).then_some(Job::Values)
        }
    }

    pub(crate) fn receive(&mut self, answer: Answer) {
        let thoughts = &mut self.thoughts;
        match answer {
            Answer::Coach(objection) => {
                thoughts.objection = objection;
                thoughts.wants_coach = false;
            }
            Answer::Hint(hint) => {
                thoughts.hint = hint;
                thoughts.wants_hint = false;
            }
            Answer::Move(Ok(square)) => thoughts.reply = Some(square),
            Answer::Move(Err(fault)) => {
                let bot = self.controller.opponents_name().unwrap_or_default().to_owned();
                self.bot_fault = Some(LatestFault { bot, fault, revision: self.revision });
            }
            Answer::Values(values) => thoughts.values = Some(values),
            Answer::MissedWin(is_missed) => self.memory.receive(is_missed),
            Answer::Judgement(judgement) => {
                self.practise(|practice, file| practice.receive_judgement(judgement, file))
            }
            Answer::Puzzle(puzzle) => {
                self.practise(|practice, file| practice.receive_puzzle(puzzle, file.get()))
            }
            Answer::Review(review) => {
                thoughts.review = Some(review);
                if let Some(wanted) = thoughts.wanted_move {
                    self.go_to(wanted);
                }
            }
        }
        self.tick(self.now);
    }

    /// Moves the review to a move, now or as soon as the review is done.
    pub(crate) fn go_to(&mut self, wanted: KeyMove) {
        self.thoughts.wanted_move = self.finished_review().is_none().then_some(wanted);
        let (&Mode::Review(shown), Some(review)) = (&self.mode, self.finished_review()) else {
            return;
        };
        let mut slips = review.slips.iter().map(|(slip, _)| slip.number());
        let found = match wanted {
            KeyMove::Worst => self.worst_move().or(review.turning_point()),
            KeyMove::TurningPoint => review.turning_point(),
            KeyMove::NextMistake => slips.clone().find(|&number| number > shown).or(slips.next()),
        };
        let notice = if review.is_estimated() {
            "No single move stands out. The chart shows how the game went."
        } else {
            "No move gave anything away."
        };
        match found {
            Some(number) => self.mode = Mode::Review(number),
            None => self.notice = (wanted == KeyMove::NextMistake).then(|| notice.to_owned()),
        }
    }
}
