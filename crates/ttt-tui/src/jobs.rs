//! Which search the screen wants next, and what it does with the answer.

use ttt_ai::Budget;
use ttt_coach::{
    Annotation, Computer, Exercise, Objection, PuzzleRequest, Review, Values, Wording,
};
use ttt_core::{Game, Square, variant::VariantPosition};

use super::state::{KeyMove, Mode, Screen};

/// A search that a player waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Coach,
    Move,
    Hint,
    Values,
    Review,
    /// Judges this move in an exercise.
    Judge(Exercise, Square),
    Puzzle(PuzzleRequest),
    /// Finds out whether this move let a short win go.
    MissedWin(VariantPosition, Square),
}

/// What a search has found, in the form of the change that it makes to the screen.
pub type Answer = Box<dyn FnOnce(&mut Screen) + Send>;

fn answer<T: Send + 'static>(found: T, receive: fn(&mut Screen, T)) -> Answer {
    Box::new(move |screen| receive(screen, found))
}

impl Job {
    /// Runs the job. Its search stops early once `is_wanted` returns `false`. A review passes what
    /// it has found so far to `report`.
    pub fn run(
        self,
        game: &Game<VariantPosition>,
        computer: Option<Computer>,
        wording: &Wording,
        is_wanted: impl Fn() -> bool + Sync,
        report: impl Fn(Answer),
    ) -> Answer {
        let (position, mut budget) = (game.position(), Budget::while_true(|_| is_wanted()));
        match self {
            Self::Coach => answer(Objection::find(game, wording, &mut budget), |screen, found| {
                (screen.thoughts.objection, screen.thoughts.wants_coach) = (found, false)
            }),
            Self::Move => match computer.expect("it is its turn").choose(game, &is_wanted) {
                Ok(square) => answer(square, |screen, square| screen.thoughts.reply = Some(square)),
                Err(fault) => answer(fault, |screen, fault| {
                    let bot = screen.controller.opponents_name().unwrap_or_default().to_owned();
                    (screen.bot_fault, screen.thoughts.is_bot_broken) = (Some((bot, fault)), true);
                }),
            },
            Self::Hint => {
                answer(Annotation::of_hint(position, wording, &mut budget), |screen, hint| {
                    (screen.thoughts.hint, screen.thoughts.wants_hint) = (hint, false)
                })
            }
            Self::Values => answer(Values::find(position, &is_wanted), |screen, values| {
                screen.thoughts.values = Some(values)
            }),
            Self::Review => {
                let answer = |review| answer(review, Screen::receive_review);
                answer(Review::find(game, wording, &is_wanted, |part| report(answer(part))))
            }
            Self::Judge(exercise, square) => {
                answer(exercise.judge(square, &mut budget), |screen, judgement| {
                    screen.practise(|practice, file| practice.receive_judgement(judgement, file))
                })
            }
            Self::Puzzle(request) => answer(request.find(&is_wanted), |screen, puzzle| {
                screen.practise(|practice, file| practice.receive_puzzle(puzzle, file.get()))
            }),
            Self::MissedWin(before, square) => {
                answer(ttt_coach::misses_a_win(before, square, budget), |screen, is_missed| {
                    let (position, _) = screen.unchecked.remove(0);
                    if is_missed {
                        screen.memory.file.update(move |progress| progress.miss_win(position));
                    }
                })
            }
        }
    }
}

impl Screen {
    /// The job that should be running now, if any.
    pub(crate) fn job(&self) -> Option<Job> {
        let thoughts = &self.thoughts;
        if let Some(&(position, square)) = self.unchecked.first() {
            Some(Job::MissedWin(position, square))
        } else if let Some(practice) = &self.practice {
            let judge = practice.move_to_judge().map(|(exercise, at)| Job::Judge(exercise, at));
            judge.or(practice.puzzle_to_find().map(Job::Puzzle))
        } else if let Mode::Review(_) = self.mode {
            self.finished_review().is_none().then_some(Job::Review)
        } else if thoughts.wants_coach {
            Some(Job::Coach)
        } else if self.controller.computer_to_move().is_some() {
            let is_stopped = thoughts.is_bot_broken || self.waits_for_coach();
            (!is_stopped && thoughts.reply.is_none()).then_some(Job::Move)
        } else if thoughts.wants_hint {
            Some(Job::Hint)
        } else {
            (self.shows_values && thoughts.values.is_none()).then_some(Job::Values)
        }
    }

    pub(crate) fn receive(&mut self, answer: Answer) {
        answer(self);
        self.tick(self.now);
    }

    fn receive_review(&mut self, review: Review) {
        self.thoughts.review = Some(review);
        if let Some(wanted) = self.thoughts.wanted_move {
            self.go_to(wanted);
        }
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
