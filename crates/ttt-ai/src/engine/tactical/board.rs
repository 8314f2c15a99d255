//! A position that knows each player's pattern on every square. A move changes only the patterns in
//! the four rows through its square, so only those are updated.

use ttt_core::{Mark, MnkBoard, Position, Square, SquareSet};

use super::{
    geometry::{Geometry, Lane, MAX_ROWS, RowSquare, Spot},
    network::{HIDDEN_UNITS, RowDelta},
    pattern::{PLACE_VALUES, THREAT_KINDS, Threat},
    shape::{BITS_PER_SHAPE, LONGEST_ROW, SHAPE_MASK},
};
use crate::engine::points::{WINNING, WON};
use crate::engine::zobrist;

/// The players' indices.
const X: usize = 0;
const O: usize = 1;
/// The Zobrist code of a square is rotated by this many bits to make a different one for O.
const O_ROTATION: u32 = 31;

#[derive(Clone)]
pub(super) struct PatternBoard {
    players: [PlayerPatterns; 2],
    /// The index of the player to move.
    turn: usize,
    pub(super) empty: SquareSet,
    crosses: SquareSet,
    pub(super) mark_count: i32,
    /// The Zobrist hash of the marks.
    pub(super) hash: u64,
}

/// Identifies a position exactly. A proof uses this, since two positions can have the same hash.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct PositionId {
    empty: SquareSet,
    crosses: SquareSet,
}

/// One player's marks, and what a further mark would make on each square.
#[derive(Clone)]
pub(super) struct PlayerPatterns {
    /// The player's marks in each row, as bits.
    rows: [u16; MAX_ROWS],
    /// The code of the pattern on each square.
    codes: [u16; Square::INDICES],
    /// For each kind of threat, the squares that make it and no greater one.
    threats: [SquareSet; THREAT_KINDS],
    /// What all the patterns add to each hidden unit of the network if this player is to move.
    to_move: [i32; HIDDEN_UNITS],
    /// What they add if the other player is to move.
    waiting: [i32; HIDDEN_UNITS],
}

impl PatternBoard {
    pub(super) fn new(position: MnkBoard, geometry: &mut Geometry) -> Self {
        let mut player = PlayerPatterns {
            rows: [0; MAX_ROWS],
            codes: [0; Square::INDICES],
            threats: [SquareSet::EMPTY; THREAT_KINDS],
            to_move: [0; HIDDEN_UNITS],
            waiting: [0; HIDDEN_UNITS],
        };
        for row in 0..geometry.rows.len() {
            let shapes = geometry.shapes.of(0, geometry.rows[row].off_board);
            player.update_row(geometry, row, 0, shapes);
        }
        let mut board = Self {
            players: [player.clone(), player],
            turn: X,
            empty: position.rules().squares(),
            crosses: SquareSet::EMPTY,
            mark_count: 0,
            hash: 0,
        };
        for mark in [Mark::X, Mark::O] {
            for square in position.marks(mark) {
                board.turn = player_index(mark);
                board.play(square, geometry);
            }
        }
        board.turn = player_index(position.turn());
        board
    }

    /// The index of the player to move. The mask lets the compiler drop its bounds checks.
    #[inline]
    pub(super) fn turn(&self) -> usize {
        self.turn & 1
    }

    /// The player to move.
    #[inline]
    pub(super) fn mover(&self) -> &PlayerPatterns {
        &self.players[self.turn()]
    }

    /// The player who is not to move.
    #[inline]
    pub(super) fn other(&self) -> &PlayerPatterns {
        &self.players[self.turn() ^ 1]
    }

    pub(super) fn id(&self) -> PositionId {
        PositionId { empty: self.empty, crosses: self.crosses }
    }

    /// An estimate of how well the player to move stands. It never says that the game is decided.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it has just been clamped")]
    pub(super) fn evaluate(&self, geometry: &Geometry) -> i32 {
        let points =
            geometry.patterns.weights.evaluate(&self.mover().to_move, &self.other().waiting);
        let limit = i64::from(WINNING - 1);
        points.clamp(-limit, limit) as i32
    }

    /// How promising a move looks, from what it makes and what it takes from the opponent.
    #[inline]
    pub(super) fn priority(&self, square: Square, geometry: &Geometry) -> i32 {
        let [made, _] = geometry.pattern(self.mover().code_at(square)).priority;
        let [_, taken] = geometry.pattern(self.other().code_at(square)).priority;
        i32::from(made) + i32::from(taken)
    }

    /// The score for winning this many plies from now.
    #[inline]
    pub(super) fn win_in(&self, plies: i32) -> i32 {
        WON - self.mark_count - plies
    }

    #[inline]
    pub(super) fn play(&mut self, square: Square, geometry: &mut Geometry) {
        let [mover, other] = self
            .players
            .get_disjoint_mut([self.turn, 1 - self.turn])
            .expect("there are two players");
        for Spot { row, bit } in geometry.places[square.index()] {
            let row = usize::from(row);
            let ours = mover.rows[row];
            let theirs = other.rows[row];
            let off_board = geometry.rows[row].off_board;
            mover.rows[row] |= bit;

            let before = geometry.shapes.of(ours, theirs | off_board);
            let after = geometry.shapes.of(ours | bit, theirs | off_board);
            mover.update_row(geometry, row, before, after);

            let before = geometry.shapes.of(theirs, ours | off_board);
            let after = geometry.shapes.of(theirs, ours | bit | off_board);
            other.update_row(geometry, row, before, after);
        }
        let rotation = if self.turn == X { 0 } else { O_ROTATION };
        self.hash ^= zobrist::code(square.into()).rotate_left(rotation);
        self.empty = self.empty.without(square);
        self.crosses |= (self.turn == X).then_some(square).into();
        self.mark_count += 1;
        self.turn = 1 - self.turn;
    }

    /// If the opponent threatens to make a fork, the only moves that may stop it. They are the
    /// mover's own fours, and the squares in line with every fork where the opponent would make a
    /// four or better.
    pub(super) fn fork_defences(&self, geometry: &Geometry) -> Option<SquareSet> {
        let forks = self.other().exactly(Threat::Fork);
        if forks.is_empty() {
            return None;
        }
        let mut blocks = self.other().at_least(Threat::Four);
        for fork in forks {
            blocks &= geometry.in_line_with(fork);
        }
        Some(blocks | self.mover().at_least(Threat::Four))
    }
}

fn player_index(mark: Mark) -> usize {
    if mark == Mark::X { X } else { O }
}

impl PlayerPatterns {
    /// The squares that make this threat and no greater one.
    #[inline]
    pub(super) fn exactly(&self, threat: Threat) -> SquareSet {
        self.threats[threat as usize]
    }

    /// The squares that make this threat or a greater one.
    #[inline]
    pub(super) fn at_least(&self, threat: Threat) -> SquareSet {
        self.threats[threat as usize..].iter().fold(SquareSet::EMPTY, |all, &squares| all | squares)
    }

    /// Whether some square makes exactly this threat.
    #[inline]
    pub(super) fn can_make(&self, threat: Threat) -> bool {
        !self.exactly(threat).is_empty()
    }

    /// The threat that a mark on this square would make.
    #[inline]
    pub(super) fn threat_at(&self, square: Square, geometry: &Geometry) -> Threat {
        geometry.pattern(self.code_at(square)).threat
    }

    /// The code of the pattern on this square.
    #[inline]
    pub(super) fn code_at(&self, square: Square) -> u16 {
        self.codes[square.index()]
    }

    /// Updates the pattern on each square of a row whose shape differs between `before` and
    /// `after`. Both are packed as [`ShapeTable`](super::shape::ShapeTable) gives them.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a code has four digits below 11")]
    fn update_row(&mut self, geometry: &Geometry, row: usize, before: u64, after: u64) {
        let Lane { squares, direction, .. } = &geometry.rows[row];
        let place_value = PLACE_VALUES[*direction];
        let mut changed = (before ^ after) & ((1 << (BITS_PER_SHAPE * LONGEST_ROW)) - 1);
        let mut to_move = RowDelta::default();
        let mut waiting = RowDelta::default();
        while changed != 0 {
            let at = changed.trailing_zeros() as usize / BITS_PER_SHAPE;
            let shift = at * BITS_PER_SHAPE;
            changed &= !(SHAPE_MASK << shift);
            let old_digit = (before >> shift & SHAPE_MASK) as usize;
            let new_digit = (after >> shift & SHAPE_MASK) as usize;

            let RowSquare { square, as_set } = &squares[at];
            let code = &mut self.codes[square.index()];
            let old = geometry.pattern(*code);
            *code = (usize::from(*code) + new_digit * place_value - old_digit * place_value) as u16;
            let new = geometry.pattern(*code);

            to_move.replace(&old.to_move, &new.to_move);
            waiting.replace(&old.waiting, &new.waiting);
            if old.threat != new.threat {
                self.threats[old.threat as usize] -= *as_set;
                self.threats[new.threat as usize] |= *as_set;
            }
        }
        to_move.apply(&mut self.to_move);
        waiting.apply(&mut self.waiting);
    }
}

#[cfg(test)]
mod tests {
    use ttt_core::Rules;

    use super::*;
    use crate::{Rng, engine::tactical::pattern::PATTERNS};

    /// The moves that leave the player to move with at least this many winning squares.
    fn moves_threatening(position: MnkBoard, count: usize) -> SquareSet {
        position
            .successors()
            .filter(|(_, next)| next.winning_squares(position.turn()).len() >= count)
            .map(|(square, _)| square)
            .collect()
    }

    /// Proofs rely on these sets, so they are compared with what the plain rules say.
    #[test]
    fn fives_fours_forks_and_defences_are_exact() {
        let mut rng = Rng::new(1);
        let mut non_defences = 0;
        for (width, height, line) in
            [(11, 11, 5), (7, 6, 4), (5, 9, 3), (11, 4, 6), (8, 8, 5)].repeat(8)
        {
            let rules = Rules::new(width, height).unwrap().with_line(line).unwrap();
            let mut geometry = Geometry::new(rules, PATTERNS.clone());
            let mut position = MnkBoard::new(rules);
            let mut board = PatternBoard::new(position, &mut geometry);
            while let Some(square) = rng.pick(position.legal_moves()) {
                let mover = position.turn();
                let wins = position.winning_squares(mover);
                assert_eq!(board.mover().exactly(Threat::Five), wins);
                let afresh = PatternBoard::new(position, &mut geometry);
                assert_eq!(board.evaluate(&geometry), afresh.evaluate(&geometry));
                if wins.is_empty() && position.winning_squares(mover.opponent()).is_empty() {
                    assert_eq!(
                        board.mover().at_least(Threat::Four),
                        moves_threatening(position, 1)
                    );
                    assert_eq!(board.mover().exactly(Threat::Fork), moves_threatening(position, 2));
                    let defences = board.fork_defences(&geometry).unwrap_or(position.legal_moves());
                    for square in position.legal_moves() - defences {
                        let next = position.play(square).unwrap();
                        assert!(!moves_threatening(next, 2).is_empty());
                        assert!(next.winning_squares(mover).is_empty());
                        non_defences += 1;
                    }
                }
                position = position.play(square).unwrap();
                board.play(square, &mut geometry);
            }
        }
        assert!(non_defences > 1000, "{non_defences}");
    }
}
