//! What there is to read and to press during practice.

use ttt_core::{Outcome, variant::Playable};
use ttt_text::words::count;

use super::{
    Practice, Source,
    attempt::Attempt,
    exercise::{Goal, Verdict},
    words::{explain, sentence},
};
use crate::{
    Annotation, Progress, Wording, phrases,
    rule::{Rule, forks},
};

/// All that is shown beside the board.
pub struct Page {
    /// The name of the lesson, or the goal of the puzzle.
    pub title: String,
    /// The lesson's sentence, or how many puzzles have been solved.
    pub introduction: String,
    /// In a lesson, how many answers are right, how many are needed, and what those are called.
    pub score: Option<(usize, usize, &'static str)>,
    /// What to do now or what has happened, and what to draw on the board.
    pub annotation: Annotation,
    /// The buttons. Unless a move is asked for, the first is the usual way on.
    pub choices: Vec<Choice>,
}

/// What a button on the page does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Shows a right move. The exercise then does not count.
    Hint,
    /// Sets the same exercise again.
    TryAgain,
    /// Goes on to the next exercise or lesson.
    Next,
    /// Leaves the finished course for a game against `perfect`.
    PlayPerfect,
}

impl Practice {
    /// What to show now.
    pub fn page(&self, progress: &Progress, wording: &Wording) -> Page {
        let text = |text: &str| Annotation { text: text.to_owned(), ..Annotation::default() };
        let (title, introduction, score) = match (&self.source, &self.attempt) {
            (Source::Course(_), None) => (
                "You passed the course!".to_owned(),
                "Always use the first rule that fits, and nobody can beat you.".to_owned(),
                None,
            ),
            (Source::Course(course), Some(_)) => (
                course.lesson.0.map_or(course.lesson.name().to_owned(), |rule| rule.to_string()),
                sentence(course.lesson.0).to_owned(),
                course.examples_left().is_none().then_some((
                    course.right,
                    course.needed,
                    if course.lesson.0.is_some() { "in a row" } else { "games" },
                )),
            ),
            (Source::Puzzles(puzzles), attempt) => {
                let moves = attempt.as_ref().and_then(|attempt| attempt.start.win_in());
                let solved = progress.puzzles_solved(puzzles.rules);
                let origin = if self.is_missed_win { " You missed this one before." } else { "" };
                (
                    moves.map_or("Puzzles".to_owned(), |moves| {
                        format!("Win in {}", count(moves, "move"))
                    }),
                    format!(
                        "{}You have solved {}.{origin}",
                        phrases::rules(puzzles.rules),
                        count(solved, "puzzle")
                    ),
                    None,
                )
            }
        };
        let (annotation, choices) = match (&self.attempt, &self.source) {
            (Some(attempt), _) => (self.annotation(attempt, wording), self.choices(attempt)),
            (None, Source::Course(_)) => {
                (text("Not even the best level can. Try it!"), vec![Choice::PlayPerfect])
            }
            (None, _) if self.puzzle_to_find().is_some() => {
                (text("Looking for a puzzle…"), Vec::new())
            }
            (None, _) => (text("I found no puzzle in this game. The menu has others."), Vec::new()),
        };
        Page { title, introduction, score, annotation, choices }
    }

    fn choices(&self, attempt: &Attempt) -> Vec<Choice> {
        let skip = self.lesson().is_none().then_some(Choice::Next);
        match attempt.ending() {
            Some(Verdict::Solved) => vec![Choice::Next],
            Some(_) => [Choice::TryAgain].into_iter().chain(skip).collect(),
            None if attempt.answer.is_some() => Vec::new(),
            None => (!attempt.shows_hint).then_some(Choice::Hint).into_iter().chain(skip).collect(),
        }
    }

    fn annotation(&self, attempt: &Attempt, wording: &Wording) -> Annotation {
        let exercise = attempt.current;
        let (mover, other) = (exercise.position().turn(), !exercise.position().turn());
        let text = match (attempt.verdict, exercise.goal()) {
            _ if attempt.shows_hint => return hint(attempt, wording),
            (None, _) if attempt.answer.is_some() => "Let me see…".to_owned(),
            (None, Goal::WinIn(1)) if attempt.current != attempt.start => {
                "Now finish it!".to_owned()
            }
            (None, Goal::WinIn(moves)) if attempt.current != attempt.start => {
                format!("Good. You have {} left.", count(moves, "move"))
            }
            (None, _) => format!("You are {mover}. Where do you go?"),
            (Some(Verdict::Wrong), _) if attempt.ending().is_none() => {
                "Watch what happens…".to_owned()
            }
            (Some(Verdict::Wrong), _) => correction(attempt),
            (Some(Verdict::Slower), _) => "That wins too, but there is a quicker way.".to_owned(),
            (Some(Verdict::Solved), _) if attempt.ending().is_some() => {
                return self.praise(attempt);
            }
            (Some(Verdict::Solved | Verdict::GoOn(_)), _) => format!("{other} is thinking…"),
        };
        Annotation { text, ..Annotation::default() }
    }

    fn praise(&self, attempt: &Attempt) -> Annotation {
        let explained = attempt.current.position().mnk().zip(attempt.answer);
        let explained = explained.and_then(|(board, square)| explain(board, square, "Your move"));
        let (mut text, lit) = match (attempt.game.position().outcome(), explained) {
            (Some(Outcome::Won(_)), _) => ("You win!".to_owned(), Vec::new()),
            (None, Some((_, Annotation { text, lit, .. }))) => (format!("Right! {text}"), lit),
            _ => ("Nobody wins: that is a draw. Well done!".to_owned(), Vec::new()),
        };
        match &self.source {
            Source::Course(course) if course.is_passed() => text += " You have passed this lesson.",
            Source::Course(course) if course.examples_left() > Some(0) => {
                text += " There is another way too."
            }
            Source::Course(course) if course.examples_left().is_some() => {
                text += " Now try with no star."
            }
            _ if !attempt.is_unaided => {
                text += " Get one right first time, with no hint, to score."
            }
            _ => {}
        }
        Annotation { text, lit, ..Annotation::default() }
    }
}

/// Stars a right move. On 3x3 it is one that follows a rule, if any does.
fn hint(attempt: &Attempt, wording: &Wording) -> Annotation {
    let (position, solutions) = (attempt.current.position(), attempt.current.solutions());
    // The plainest way to stop a fork is to take its square.
    let by_rule = position.mnk().and_then(|board| {
        let mut moves = (solutions & forks(board, !position.turn())).iter().chain(solutions);
        moves.find_map(|square| explain(board, square, "The star"))
    });
    let Some((rule, annotation)) = by_rule else {
        let star = solutions.first();
        let name = star.map(|star| wording.recommended(star)).unwrap_or_default();
        return Annotation { text: format!("Play {name}."), star, ..Annotation::default() };
    };
    let text = format!(
        "You are {}. Use rule {}. {} Click the star.",
        position.turn(),
        rule.number(),
        annotation.text
    );
    Annotation { text, ..annotation }
}

/// Says what a wrong move led to, and which rule it broke.
fn correction(attempt: &Attempt) -> String {
    let exercise = attempt.current;
    let (other, rule) = (!exercise.position().turn(), Rule::first_to_fit(exercise.position()));
    let is_lost_at_once = attempt.game.moves().iter().rev().nth(1) == attempt.answer.as_ref();
    let is_lost = matches!(attempt.game.position().outcome(), Some(Outcome::Won(_)));
    let result = match (rule.map(|(rule, _)| rule), exercise.win_in()) {
        (Some(Rule::Win), _) => "Oh no! You had two in a line, and did not finish it.".to_owned(),
        (Some(Rule::Block), _) if is_lost && is_lost_at_once => {
            format!("Oh no! You did not block, so {other} wins.")
        }
        (Some(Rule::Fork), Some(2)) => "Oh no! That did not give you two ways to win.".to_owned(),
        // On 3x3, a win that takes more than a move takes a fork.
        (Some(_), _) if is_lost && !is_lost_at_once => {
            format!("Oh no! {other} made a fork, and you could block only one line.")
        }
        (_, Some(moves)) if !is_lost => format!("That does not win in {}.", count(moves, "move")),
        _ => format!("Oh no! {other} wins."),
    };
    match rule.filter(|(_, moves)| moves.is_subset(exercise.solutions())) {
        Some((rule, _)) => format!("{result} Remember {rule}."),
        None => result,
    }
}
