//! The course: a lesson for each rule, and then a test.

use std::collections::{BTreeSet, VecDeque};

use ttt_ai::{Budget, Rng, Value};
use ttt_core::{Mark, MnkBoard, Position, Rules, Symmetry};

use super::{
    exercise::{Exercise, Goal, moves_worth},
    trap,
};
use crate::rule::{Rule, can_spoil_forks, forks};

/// A rule's lesson is passed with this many right answers in a row.
const RIGHT_IN_A_ROW: usize = 3;

/// One of the six lessons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(pub(super) Option<Rule>);

impl Lesson {
    pub(super) const FIRST: Self = Self(Some(Rule::Win));
    /// The last lesson, which has no rule of its own.
    const TEST: Self = Self(None);

    /// The lessons, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Rule::ALL.map(|rule| Self(Some(rule))).into_iter().chain([Self::TEST])
    }

    /// Its place in the course, counting from 1.
    pub fn number(self) -> usize {
        self.0.map_or(Rule::ALL.len() + 1, Rule::number)
    }

    /// Its name in a list.
    pub fn name(self) -> &'static str {
        self.0.map_or("The test", Rule::name)
    }

    /// The lesson after this one. After the test comes the first again.
    #[must_use]
    pub fn following(self) -> Self {
        Self::all().cycle().nth(self.number()).unwrap_or(self)
    }
}

/// How far a person has got in one lesson.
pub struct Course {
    pub lesson: Lesson,
    /// How many exercises count as right, and how many are needed.
    pub right: usize,
    pub needed: usize,
    /// How many exercises are shown with their answers, and how many have been set.
    examples: usize,
    set: usize,
    /// The positions or the traps that are still to come, with the current one last.
    boards: VecDeque<MnkBoard>,
}

impl Course {
    pub fn new(lesson: Lesson, rng: &mut Rng) -> Self {
        let mut boards = lesson.0.map_or_else(|| Vec::from_iter(trap::all()), positions_for);
        boards.sort_by_cached_key(|&board| {
            (board.move_count(), forks(board, !board.turn()).len(), rng.fraction().to_bits())
        });
        let needed = if lesson == Lesson::TEST { boards.len() } else { RIGHT_IN_A_ROW };
        let mut examples = usize::from(lesson != Lesson::TEST);
        // There are two ways to stop a fork, and each gets an example.
        if lesson.0 == Some(Rule::StopFork)
            && let Some(index) = boards.iter().position(|&board| !can_spoil_forks(board))
        {
            boards.swap(1, index);
            examples += 1;
        }
        Self { lesson, right: 0, needed, examples, set: 0, boards: boards.into() }
    }

    /// If the current exercise is an example, how many more examples follow it.
    pub fn examples_left(&self) -> Option<usize> {
        self.examples.checked_sub(self.set)
    }

    pub fn is_passed(&self) -> bool {
        self.right >= self.needed
    }

    /// Counts an exercise that was solved at once and with no hint. The test sets the others again.
    pub fn count_right(&mut self) {
        self.right += 1;
        if self.lesson == Lesson::TEST {
            self.boards.pop_back();
        }
    }

    /// After a wrong answer, a rule's lesson starts counting again.
    pub fn count_wrong(&mut self) {
        if self.lesson != Lesson::TEST {
            self.right = 0;
        }
    }

    /// The next exercise, turned or mirrored at random. The simplest come first.
    pub fn next_exercise(&mut self, rng: &mut Rng) -> Option<Exercise> {
        let board = self.boards.pop_front()?;
        self.boards.push_back(board);
        self.set += 1;
        let (start, goal) = match self.lesson.0 {
            Some(Rule::Win) => (board, Goal::WinIn(1)),
            Some(Rule::Fork) => (board, Goal::WinIn(2)),
            Some(Rule::Block | Rule::StopFork | Rule::BestSquare) => (board, Goal::SafeMove),
            None => (trap::start(board)?, Goal::Survive(board)),
        };
        let start = start.transformed(rng.pick_from(Symmetry::ALL)?)?;
        Exercise::new(start.into(), goal, &mut Budget::unlimited())
    }
}

/// The positions that X can meet by following the rules, in which this rule fits and any other move
/// does worse. So a wrong answer can always be shown to be wrong.
fn positions_for(rule: Rule) -> Vec<MnkBoard> {
    let mut met = BTreeSet::new();
    let mut waiting =
        Vec::from([Mark::X, Mark::O].map(|first| MnkBoard::new(Rules::CLASSIC.with_first(first))));
    while let Some(board) = waiting.pop() {
        if board.turn() == Mark::O {
            waiting.extend(board.successors().map(|(_, next)| next));
        } else if met.insert(board.canonical()) {
            waiting.extend(trap::by_the_rules(board));
        }
    }
    let value = if matches!(rule, Rule::Win | Rule::Fork) { Value::Win } else { Value::Draw };
    let is_telling = |&board: &MnkBoard| {
        let worth = |value| moves_worth(board.into(), value, &mut Budget::unlimited());
        let best = worth(value);
        Rule::first_to_fit(board) == Some((rule, best))
            && best != board.legal_moves()
            && (value == Value::Win || worth(Value::Win).is_empty())
    };
    met.into_iter().filter(is_telling).collect()
}
