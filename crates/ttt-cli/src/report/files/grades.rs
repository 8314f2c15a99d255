//! `--played`: how good the move in each row is, and the totals.

use std::{collections::BTreeMap, fmt};

use itertools::Itertools;
use serde::Serialize;
use ttt_ai::{Analysis, Score};
use ttt_core::{Position, Square};
use ttt_text::words::thousands;

/// How good a move is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Best,
    /// It keeps the value of the position, but is not among the best moves.
    Slow,
    Mistake,
    /// It can't be played, or can't be read.
    Illegal,
    Unknown,
}

impl Grade {
    fn of(played: Square, analysis: &Analysis<impl Position>) -> Self {
        if !analysis.position().legal_moves().contains(played) {
            return Self::Illegal;
        } else if analysis.best().contains(played) {
            return Self::Best;
        }
        let Some(value) = analysis.score_of(played).map(Score::value) else { return Self::Unknown };
        if Some(value) == analysis.score().map(Score::value) {
            Self::Slow
        } else if analysis.moves().any(|(_, other)| other.map(Score::value) > Some(value)) {
            // Another move can be proved better even where the position's value is not known.
            Self::Mistake
        } else {
            Self::Unknown
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A row's move, if it could be read, and its grade.
#[derive(Clone, Copy, Serialize)]
pub struct GradedMove {
    pub played: Option<Square>,
    /// A finished game has no move to grade.
    pub grade: Option<Grade>,
}

/// Grades the moves of a file, and counts how many got each grade.
#[derive(Default)]
pub struct Grader(BTreeMap<Grade, u64>);

impl Grader {
    pub fn grade(
        &mut self,
        analysis: &Analysis<impl Position>,
        played: Option<Square>,
    ) -> GradedMove {
        if played.is_none() && analysis.position().is_over() {
            return GradedMove { played, grade: None };
        }
        let grade = played.map_or(Grade::Illegal, |square| Grade::of(square, analysis));
        *self.0.entry(grade).or_default() += 1;
        GradedMove { played, grade: Some(grade) }
    }

    /// Says how many moves got each grade, if any move was graded.
    pub fn totals(&self) -> Option<String> {
        let counts = self.0.iter().map(|(grade, &count)| format!("{} {grade}", thousands(count)));
        (!self.0.is_empty()).then(|| format!("moves played: {}", counts.format(", ")))
    }
}
