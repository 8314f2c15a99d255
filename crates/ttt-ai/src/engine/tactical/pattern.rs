//! The *pattern* on a square: the shapes that a mark there would make in all four directions, and
//! what they are worth together.

use std::sync::LazyLock;

use super::shape::Shape;

const SHAPE_KINDS: usize = Shape::ALL.len();
/// A pattern's *code* is a number with one digit for the shape in each direction. These are the
/// place values of the four digits.
pub(super) const PLACE_VALUES: [usize; 4] =
    [1, SHAPE_KINDS, SHAPE_KINDS.pow(2), SHAPE_KINDS.pow(3)];

/// Weights for the shapes, in the order of [`Shape::ALL`].
struct ShapeWeights {
    /// What each shape is worth by itself.
    alone: [i32; SHAPE_KINDS],
    /// Any two shapes on the same square are also worth the product of these factors.
    crossing: [i32; SHAPE_KINDS],
}

/// What the shapes are worth to the player to move. These weights and [`WORTH_WAITING`] were fitted
/// by least squares to the results of self-play on 11x11. The fit puts nearly all of the worth in
/// the crossings.
const WORTH_TO_MOVE: ShapeWeights = ShapeWeights {
    alone: [0, -17, -16, -2, -24, -24, 2, -30, -32, 0, 0],
    crossing: [0, 2, 4, 1, 7, 10, 6, 40, 36, 0, 0],
};
/// What the shapes are worth to the player who is not to move.
const WORTH_WAITING: ShapeWeights = ShapeWeights {
    alone: [0, -15, -18, -1, -26, -30, 0, -8, -16, 240, 0],
    crossing: [0, 1, 4, 1, 6, 9, 6, 26, 25, 20, 0],
};
/// The weights by which moves are ordered.
const PRIORITY: ShapeWeights = ShapeWeights {
    alone: [0, 8, 16, 32, 72, 88, 96, 272, 192, 1200, 0],
    crossing: [0, 0, 0, 4, 8, 9, 9, 30, 28, 30, 0],
};
/// This much weight makes one point.
const WEIGHT_PER_POINT: i32 = 8;

impl ShapeWeights {
    /// The points for a square with these four shapes.
    fn weigh(&self, shapes: [Shape; 4]) -> i16 {
        let mut sum = 0;
        let mut earlier_factors = 0;
        for shape in shapes {
            let factor = self.crossing[shape as usize];
            sum += self.alone[shape as usize] + factor * earlier_factors;
            earlier_factors += factor;
        }
        i16::try_from(sum / WEIGHT_PER_POINT).expect("the weights are small")
    }
}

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

#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) threat: Threat,
    /// What the pattern adds to the evaluation if its player is to move.
    pub(super) worth_to_move: i16,
    /// What it adds if the opponent is to move.
    pub(super) worth_waiting: i16,
    /// How early a move on the square should be tried.
    pub(super) priority: i16,
}

/// Every pattern, indexed by its code.
pub(super) static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    (0..SHAPE_KINDS.pow(4))
        .map(|code| Pattern::of(PLACE_VALUES.map(|place| Shape::ALL[code / place % SHAPE_KINDS])))
        .collect()
});

impl Pattern {
    fn of(mut shapes: [Shape; 4]) -> Self {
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
        Self {
            threat,
            worth_to_move: WORTH_TO_MOVE.weigh(shapes),
            worth_waiting: WORTH_WAITING.weigh(shapes),
            priority: PRIORITY.weigh(shapes),
        }
    }
}
