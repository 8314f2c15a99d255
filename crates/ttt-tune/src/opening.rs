//! Random openings, which keep games between the same two players from repeating.

use std::ops::Range;

use ttt_ai::Rng;
use ttt_core::{MnkBoard, Position, Rules, SquareSet};

const SIDE: u8 = 11;

/// Five in a row on the largest board.
pub fn rules() -> Rules {
    Rules::new(SIDE, SIDE).expect("11x11 is a board")
}

/// A position with some number of marks in this range, none of them on the edge.
pub fn random(marks: Range<usize>, rng: &mut Rng) -> MnkBoard {
    let inside = 1..SIDE - 1;
    let squares = rules().squares().iter();
    let middle: SquareSet =
        squares.filter(|at| inside.contains(&at.column()) && inside.contains(&at.row())).collect();
    let mut position = MnkBoard::new(rules());
    for _ in 0..rng.pick_from(marks).expect("the range is not empty") {
        let square = rng.pick(position.legal_moves() & middle).expect("an opening is short");
        position = position.play(square).expect("the square is empty");
    }
    position
}
