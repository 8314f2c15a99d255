//! The course and the puzzles. Both set one exercise after another.

// Each module uses only those listed after it.
#[cfg(test)]
mod tests;

mod page;

mod attempt;
mod course;
mod puzzles;

mod finder;
mod words;

mod exercise;

mod trap;

use ttt_ai::Rng;
use ttt_core::{
    Game, Square,
    variant::{Playable, Variant, VariantPosition},
};

use self::{
    attempt::Attempt,
    course::Course,
    exercise::{Judgement, Verdict},
    puzzles::Puzzles,
};
pub use self::{
    course::Lesson,
    exercise::{Exercise, LONGEST_WIN},
    finder::{PuzzleFinder, misses_a_win},
    page::{Choice, Page},
    puzzles::PuzzleRequest,
};
use crate::{Progress, ProgressFile};

/// A sitting of the course or of puzzles.
pub struct Practice {
    source: Source,
    /// There is none while a puzzle is being found, or at the end of the course.
    attempt: Option<Attempt>,
    /// What is shown while there is no attempt.
    empty: Game<VariantPosition>,
    /// Whether the puzzle is a win that the person once missed.
    is_missed_win: bool,
    rng: Rng,
}

enum Source {
    Course(Course),
    Puzzles(Box<Puzzles>),
}

impl Practice {
    /// The course, from its first lesson that is not yet passed.
    pub fn course(progress: &Progress, mut rng: Rng) -> Self {
        let course = Course::new(first_lesson_left(progress).unwrap_or(Lesson::FIRST), &mut rng);
        Self::new(Source::Course(course), Variant::CLASSIC, progress, rng)
    }

    /// Puzzles that get harder, or that all take `win_in` moves.
    pub fn puzzles(rules: Variant, win_in: Option<u8>, progress: &Progress, rng: Rng) -> Self {
        let puzzles = Puzzles::new(win_in, rng.clone());
        Self::new(Source::Puzzles(Box::new(puzzles)), rules, progress, rng)
    }

    fn new(source: Source, rules: Variant, progress: &Progress, rng: Rng) -> Self {
        let empty = Game::new(rules.start());
        let mut practice = Self { source, attempt: None, empty, is_missed_win: false, rng };
        practice.set_exercise(progress);
        practice
    }

    /// The moves that are on the board.
    pub fn game(&self) -> &Game<VariantPosition> {
        self.attempt.as_ref().map_or(&self.empty, |attempt| &attempt.game)
    }

    /// Whether it is waiting for the person's move.
    pub fn is_asking(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.answer.is_none())
    }

    /// The lesson, in the course.
    pub fn lesson(&self) -> Option<Lesson> {
        if let Source::Course(course) = &self.source { Some(course.lesson) } else { None }
    }

    /// Goes to the start of a lesson.
    pub fn open(&mut self, lesson: Lesson, progress: &Progress) {
        self.source = Source::Course(Course::new(lesson, &mut self.rng));
        self.set_exercise(progress);
    }

    /// Plays the person's move, if one is asked for and this one is legal.
    pub fn play(&mut self, square: Square) {
        self.attempt.iter_mut().for_each(|attempt| attempt.play(square));
    }

    /// Does what a button on the page offers.
    pub fn choose(&mut self, choice: Choice, progress: &Progress) {
        match (choice, &mut self.attempt, &self.source) {
            (Choice::Hint, Some(attempt), _) => attempt.hint(),
            // A lesson goes back to the wrong move and shows the right one.
            (Choice::TryAgain, Some(attempt), Source::Course(_)) => {
                *attempt = Attempt::new(attempt.current, false);
                attempt.hint();
            }
            (Choice::TryAgain, Some(attempt), _) => {
                *attempt = Attempt::new(attempt.start, attempt.is_unaided)
            }
            (Choice::Next, Some(_), Source::Course(course)) if course.is_passed() => {
                let later = Some(course.lesson.following()).filter(|&next| next != Lesson::FIRST);
                match later.or_else(|| first_lesson_left(progress)) {
                    Some(lesson) => self.open(lesson, progress),
                    None => self.attempt = None,
                }
            }
            (Choice::Next, Some(_), _) => self.set_exercise(progress),
            _ => {}
        }
    }

    fn set_exercise(&mut self, progress: &Progress) {
        let exercise = match &mut self.source {
            Source::Course(course) => course.next_exercise(&mut self.rng),
            Source::Puzzles(puzzles) => puzzles.take(self.empty.start().rules(), progress),
        };
        self.attempt = exercise.map(|exercise| Attempt::new(exercise, true));
        self.is_missed_win =
            exercise.is_some_and(|exercise| progress.has_missed(exercise.position()));
        self.show_example();
    }

    /// An example has its hint shown for every move.
    fn show_example(&mut self) {
        if let (Source::Course(course), Some(attempt)) = (&self.source, &mut self.attempt)
            && course.examples_left().is_some()
        {
            attempt.hint();
        }
    }

    /// Whether there are moves that wait to be put on the board.
    pub fn has_move_to_show(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| !attempt.coming.is_empty())
    }

    /// Puts the first of them on the board.
    pub fn show_next_move(&mut self) {
        self.attempt.iter_mut().for_each(Attempt::show_next_move);
        self.show_example();
    }

    /// The person's move and the exercise that it answers, until it has been judged.
    pub fn move_to_judge(&self) -> Option<(Exercise, Square)> {
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.verdict.is_none())?;
        Some((attempt.current, attempt.answer?))
    }

    /// The search for the next puzzle, which runs while the person thinks about this one.
    pub fn puzzle_to_find(&self) -> Option<PuzzleRequest> {
        if let Source::Puzzles(puzzles) = &self.source { puzzles.request } else { None }
    }

    /// Takes the result of the search for a puzzle.
    pub fn receive_puzzle(&mut self, puzzle: Option<Exercise>, progress: &Progress) {
        let Source::Puzzles(puzzles) = &mut self.source else { return };
        (puzzles.request, puzzles.next) = (None, puzzle);
        if self.attempt.is_none() && puzzle.is_some() {
            self.set_exercise(progress);
        }
    }

    /// Takes the judgement of the person's move, and keeps what was achieved.
    pub fn receive_judgement(&mut self, (verdict, moves): Judgement, file: &mut ProgressFile) {
        let Some(attempt) = &mut self.attempt else { return };
        (attempt.verdict, attempt.coming) = (Some(verdict), moves.into());
        attempt.is_unaided &= verdict != Verdict::Wrong;
        let (position, is_right) = (attempt.start.position(), attempt.is_unaided);
        match (verdict, &mut self.source) {
            (Verdict::Wrong, Source::Course(course)) => course.count_wrong(),
            (Verdict::Solved, Source::Course(course)) if is_right => {
                course.count_right();
                let number = course.lesson.number();
                if course.is_passed() {
                    file.update(move |progress| progress.pass_lesson(number));
                }
            }
            (Verdict::Solved, Source::Puzzles(_)) if is_right => {
                file.update(move |progress| progress.solve_puzzle(position));
            }
            (Verdict::Wrong, Source::Puzzles(_)) => {
                file.update(move |progress| progress.miss_win(position));
            }
            _ => {}
        }
    }
}

fn first_lesson_left(progress: &Progress) -> Option<Lesson> {
    Lesson::all().find(|lesson| !progress.has_passed(lesson.number()))
}
