//! The *pattern* on a square: the shapes that a mark there would make in all four directions, and
//! what they are worth together.

use std::sync::{Arc, LazyLock};

use super::{
    network::{self, HIDDEN_UNITS, Weights},
    shape::{SHAPE_KINDS, Shape},
    weights::WEIGHTS,
};

/// A pattern's *code* is a number with one digit for the shape in each direction. These are the
/// place values of the four digits.
pub(super) const PLACE_VALUES: [usize; 4] =
    [1, SHAPE_KINDS, SHAPE_KINDS.pow(2), SHAPE_KINDS.pow(3)];

/// The threat that a mark would make. Each is at least as urgent as those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    OpenThree,
    /// Open threes in two directions.
    DoubleThree,
    /// A four that leads nowhere by itself.
    Four,
    /// A four that also makes an open two, or better, in another direction.
    StrongFour,
    /// An open four or two fours, so that there are two ways to complete a line.
    Fork,
    /// A complete line.
    Five,
}

pub(super) const THREAT_KINDS: usize = Threat::Five as usize + 1;

pub(super) struct SquarePattern {
    /// What the pattern adds to each hidden unit of the network if its player is to move.
    pub(super) to_move: [i16; HIDDEN_UNITS],
    /// What it adds if the other player is to move.
    pub(super) waiting: [i16; HIDDEN_UNITS],
    /// What it adds to the priority of a move on its square: first if its player is to move, and
    /// then if the other player is.
    pub(super) priority: [i16; 2],
    pub(super) threat: Threat,
}

/// Every pattern, with the weights that gave them their worth.
pub(super) struct PatternTable {
    /// The patterns, indexed by their codes.
    pub(super) patterns: Vec<SquarePattern>,
    pub(super) weights: Weights,
}

/// The table for the weights in the source. Every search shares it.
pub(super) static PATTERNS: LazyLock<Arc<PatternTable>> =
    LazyLock::new(|| Arc::new(PatternTable::new(&WEIGHTS)));

impl PatternTable {
    pub(super) fn new(weights: &Weights) -> Self {
        let codes = 0..SHAPE_KINDS.pow(4);
        let patterns = codes.map(|code| SquarePattern::of(shapes_of(code), weights)).collect();
        Self { patterns, weights: weights.clone() }
    }
}

/// The four shapes of the pattern with this code.
pub(super) fn shapes_of(code: usize) -> [Shape; 4] {
    PLACE_VALUES.map(|place| Shape::ALL[code / place % SHAPE_KINDS])
}

impl SquarePattern {
    fn of(mut shapes: [Shape; 4], weights: &Weights) -> Self {
        shapes.sort_unstable();
        let [.., second_best, best] = shapes;
        let threat = match (best, second_best) {
            (Shape::Five, _) => Threat::Five,
            (Shape::OpenFour, _) | (_, Shape::Four) => Threat::Fork,
            (Shape::Four, _) if second_best >= Shape::OpenTwo => Threat::StrongFour,
            (Shape::Four, _) => Threat::Four,
            (_, Shape::OpenThree) => Threat::DoubleThree,
            (Shape::OpenThree, _) => Threat::OpenThree,
            _ => Threat::None,
        };
        let pairs = network::pairs(shapes);
        Self {
            to_move: network::sum_rows(&weights.mover, pairs),
            waiting: network::sum_rows(&weights.opponent, pairs),
            priority: network::sum_rows(&weights.priority, pairs),
            threat,
        }
    }
}
