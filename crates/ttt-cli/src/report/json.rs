//! The JSON objects of positions and games. Keys may be added here, but never removed or changed.

use serde::Serialize;
use ttt_ai::{
    Analysis, Chance, Estimate, Judged, ReviewedMove, Score, Solution, Tactic, Value, tactics,
};
use ttt_coach::Exercise;
use ttt_core::{
    Game, Mark, Outcome, Square, SquareSet,
    variant::{Playable, Variant, VariantPosition},
};

const VERSION: u32 = 1;

pub fn status(position: impl Playable) -> &'static str {
    match position.outcome() {
        None => "ongoing",
        Some(Outcome::Won(Mark::X)) => "x-won",
        Some(Outcome::Won(Mark::O)) => "o-won",
        Some(Outcome::Draw) => "draw",
    }
}

/// The keys that every object begins with.
#[derive(Serialize)]
pub(super) struct Header {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Variant>,
}

impl Header {
    pub(super) fn of(rules: impl Into<Variant>) -> Self {
        let rules = rules.into();
        Self { version: VERSION, rules: (rules != Variant::CLASSIC).then_some(rules) }
    }
}

impl Default for Header {
    fn default() -> Self {
        Self::of(Variant::CLASSIC)
    }
}

fn value(value: Option<Value>) -> String {
    value.map_or_else(|| "unknown".to_owned(), |value| value.to_string())
}

/// What is known of a position. The CSV table has the same fields, except for `moves`.
#[derive(Serialize)]
pub struct PositionLabels {
    #[serde(flatten)]
    header: Header,
    position: String,
    status: &'static str,
    to_move: Option<Mark>,
    value: Option<String>,
    plies: Option<u8>,
    best: SquareSet,
    canonical: String,
    moves: Vec<MoveLabels>,
    chance: Option<Chance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggested: Option<Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Square>>,
}

#[derive(Serialize)]
struct MoveLabels {
    square: Square,
    value: String,
    plies: Option<u8>,
    tactics: Vec<&'static str>,
}

pub fn analysis<P: Judged>(
    analysis: &Analysis<P>,
    estimate: Option<&Estimate<P>>,
) -> PositionLabels {
    let position: VariantPosition = analysis.position().into();
    let to_move = position.outcome().is_none().then(|| position.turn());
    let score = analysis.score();
    let moves = analysis.moves().map(|(square, score)| MoveLabels {
        square,
        value: value(score.map(Score::value)),
        plies: score.and_then(Score::plies),
        tactics: tactics(position, square).into_iter().map(Tactic::name).collect(),
    });
    PositionLabels {
        header: Header::of(position.rules()),
        position: position.to_string(),
        status: status(position),
        to_move,
        value: to_move.map(|_| value(score.map(Score::value))),
        plies: score.and_then(Score::plies),
        best: analysis.best(),
        canonical: match position {
            VariantPosition::Mnk(board) => ttt_core::Position::canonical(board).to_string(),
            VariantPosition::Ultimate(board) => board.to_string(),
        },
        moves: moves.collect(),
        chance: score.map(|score| score.value().into()).or(estimate.map(Estimate::chance)),
        suggested: estimate.and_then(|estimate| estimate.candidates().first().copied()),
        candidates: estimate.map(|estimate| estimate.candidates().to_vec()),
    }
}

pub fn review<P: Judged>(
    line: Option<u64>,
    game: &Game<P>,
    moves: &[ReviewedMove<P>],
) -> impl Serialize {
    #[derive(Serialize)]
    struct ReviewSummary {
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<u64>,
        #[serde(flatten)]
        header: Header,
        status: &'static str,
        moves: Vec<Move>,
        lost_after: Option<usize>,
        turning_point: Option<usize>,
    }
    #[derive(Serialize)]
    struct Move {
        mark: Mark,
        square: Square,
        before: String,
        after: String,
        mistake: Option<bool>,
        blunder: bool,
        best: SquareSet,
        chance: Option<Chance>,
        better: Option<Square>,
    }
    let reviewed = moves.iter().map(|played| Move {
        mark: played.analysis().position().turn(),
        square: played.square(),
        before: value(played.before()),
        after: value(played.after()),
        mistake: played.is_mistake(),
        blunder: played.is_blunder(),
        best: played.analysis().best(),
        chance: played.chance(),
        better: played.better(),
    });
    ReviewSummary {
        line,
        header: Header::of(game.start().into().rules()),
        status: status(game.position()),
        moves: reviewed.collect(),
        lost_after: ttt_ai::lost_after(moves),
        turning_point: ttt_ai::turning_point(moves),
    }
}

pub fn solution(
    position: VariantPosition,
    solution: Option<Solution>,
    nodes: u64,
    seconds: f64,
) -> impl Serialize {
    #[derive(Serialize)]
    struct SolveSummary {
        #[serde(flatten)]
        header: Header,
        status: &'static str,
        value: Option<String>,
        r#move: Option<Square>,
        nodes: u64,
        seconds: f64,
    }
    SolveSummary {
        header: Header::of(position.rules()),
        status: status(position),
        value: position.outcome().is_none().then(|| value(solution.map(|s| s.score.value()))),
        r#move: solution.and_then(|solution| solution.square),
        nodes,
        seconds,
    }
}

pub fn puzzle(puzzle: &Exercise) -> impl Serialize {
    #[derive(Serialize)]
    struct Puzzle {
        #[serde(flatten)]
        header: Header,
        position: String,
        to_move: Mark,
        win_in: Option<u8>,
        solutions: SquareSet,
    }
    let position = puzzle.position();
    Puzzle {
        header: Header::of(position.rules()),
        position: position.to_string(),
        to_move: position.turn(),
        win_in: puzzle.win_in(),
        solutions: puzzle.solutions(),
    }
}
