//! What there is to read and to press during practice.

use ttt_core::{Outcome, variant::Playable};
use ttt_text::words::count;

use super::{
    Practice, Source,
    attempt::Attempt,
    course::Course,
    exercise::Verdict,
    words::{explain, sentence},
};
use crate::{
    Annotation, Progress, Wording, phrases,
    rule::{Rule, forks},
};

/// All that is shown beside the board.
#[derive(Default)]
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
        let mut page = match (&self.source, &self.attempt) {
            (Source::Course(_), None) => Page {
                title: "You passed the course!".to_owned(),
                introduction: "Always use the first rule that fits, and nobody can beat you."
                    .into(),
                annotation: plain("Not even the best level can. Try it!"),
                choices: vec![Choice::PlayPerfect],
                score: None,
            },
            (Source::Course(course @ Course { lesson, right, needed, .. }), Some(_)) => {
                let title = lesson.0.map_or(lesson.name().to_owned(), |rule| rule.to_string());
                let unit = if lesson.0.is_some() { "in a row" } else { "games" };
                let score = course.examples_left().is_none().then_some((*right, *needed, unit));
                Page {
                    title,
                    introduction: sentence(lesson.0).to_owned(),
                    score,
                    ..Page::default()
                }
            }
            (Source::Puzzles(puzzles), attempt) => {
                let moves = attempt.as_ref().and_then(|attempt| attempt.start.win_in());
                let title =
                    moves.map_or("Puzzles".into(), |it| format!("Win in {}", count(it, "move")));
                let rules = self.empty.start().rules();
                let solved = count(progress.puzzles_solved(rules), "puzzle");
                let origin = if self.is_missed_win { " You missed this one before." } else { "" };
                let introduction =
                    format!("{}You have solved {solved}.{origin}", phrases::rules(rules));
                let annotation = plain(match puzzles.request {
                    Some(_) => "Looking for a puzzle…",
                    None => "I found no puzzle in this game. The menu has others.",
                });
                Page { title, introduction, annotation, ..Page::default() }
            }
        };
        if let Some(attempt) = &self.attempt {
            page.annotation = self.annotation(attempt, wording);
            page.choices = self.choices(attempt);
        }
        page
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
        let mover = attempt.current.position().turn();
        let (is_under_way, has_ended) =
            (attempt.current != attempt.start, attempt.ending().is_some());
        let text = match (attempt.verdict, attempt.current.win_in()) {
            _ if attempt.shows_hint => return hint(attempt, wording),
            (None, _) if attempt.answer.is_some() => "Let me see…",
            (None, Some(1)) if is_under_way => "Now finish it!",
            (None, Some(moves)) if is_under_way => &format!("Good. You have {moves} moves left."),
            (None, _) => &format!("You are {mover}. Where do you go?"),
            (Some(Verdict::Wrong), _) if has_ended => &correction(attempt),
            (Some(Verdict::Wrong), _) => "Watch what happens…",
            (Some(Verdict::Slower), _) => "That wins too, but there is a quicker way.",
            (Some(Verdict::Solved), _) if has_ended => return self.praise(attempt),
            (Some(Verdict::Solved | Verdict::GoOn(_)), _) => &format!("{} is thinking…", !mover),
        };
        plain(text)
    }

    fn praise(&self, attempt: &Attempt) -> Annotation {
        let explained = attempt.current.position().mnk().zip(attempt.answer);
        let explained = explained.and_then(|(board, square)| explain(board, square, "Your move"));
        let (result, lit) = match (attempt.game.position().outcome(), explained) {
            (Some(Outcome::Won(_)), _) => ("You win!".to_owned(), Vec::new()),
            (None, Some(Annotation { text, lit, .. })) => (format!("Right! {text}"), lit),
            _ => ("Nobody wins: that is a draw. Well done!".to_owned(), Vec::new()),
        };
        let course = if let Source::Course(course) = &self.source { Some(course) } else { None };
        let outlook = match course.and_then(Course::examples_left) {
            _ if course.is_some_and(Course::is_passed) => " You have passed this lesson.",
            Some(0) => " Now try with no star.",
            Some(_) => " There is another way too.",
            None if attempt.is_unaided => "",
            None => " Get one right first time, with no hint, to score.",
        };
        Annotation { text: result + outlook, lit, ..Annotation::default() }
    }
}

fn plain(text: &str) -> Annotation {
    Annotation { text: text.to_owned(), ..Annotation::default() }
}

/// Stars a right move. On 3x3 it is one that follows a rule, if any does.
fn hint(attempt: &Attempt, wording: &Wording) -> Annotation {
    let (position, solutions) = (attempt.current.position(), attempt.current.solutions());
    // The plainest way to stop a fork is to take its square.
    let by_rule = position.mnk().and_then(|board| {
        let mut moves = (solutions & forks(board, !position.turn())).iter().chain(solutions);
        moves.find_map(|square| explain(board, square, "The star"))
    });
    let Some((annotation, (rule, _))) = by_rule.zip(Rule::first_to_fit(position)) else {
        let star = solutions.first();
        let name = star.map(|star| wording.recommended(star)).unwrap_or_default();
        return Annotation { text: format!("Play {name}."), star, ..Annotation::default() };
    };
    let (mover, number) = (position.turn(), rule.number());
    let text = format!("You are {mover}. Use rule {number}. {} Click the star.", annotation.text);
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
