//! A position that knows the windows and the threats on every empty square. A move changes only
//! those of the squares in line with it.

use ttt_core::{Mark, MnkBoard, Position, Square, SquareSet};

use super::{
    geometry::{Geometry, Neighbour},
    window::{FIVE, LineWindow, Shape, Threat, summary},
};
use crate::engine::{points::WON, zobrist};

/// The Zobrist code of a square is rotated by this many bits to make a different one for O.
const O_ROTATION: u32 = 31;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WindowBoard {
    /// Each square's window in each direction. X is the first player in them.
    windows: [[LineWindow; 4]; Square::INDICES],
    /// For each square and player, the total strength of those four windows.
    strengths: [[u16; 2]; Square::INDICES],
    threats: [Threats; 2],
    pub(super) marks: [SquareSet; 2],
    pub(super) empty: SquareSet,
    /// The empty squares that share a line with a mark. The network sees no others.
    pub(super) live: SquareSet,
    pub(super) turn: Mark,
    pub(super) mark_count: i32,
    /// The Zobrist hash of the marks.
    pub(super) hash: u64,
}

/// For each kind of threat, the squares where one player would make it and no greater one.
#[derive(Clone, Copy, Default)]
pub(super) struct Threats([SquareSet; Threat::KINDS]);

impl WindowBoard {
    /// The empty board.
    pub(super) fn new(geometry: &Geometry) -> Self {
        let mut board = Self {
            windows: [[0; 4]; Square::INDICES],
            strengths: [[0; 2]; Square::INDICES],
            threats: Default::default(),
            marks: Default::default(),
            empty: geometry.rules.squares(),
            live: SquareSet::EMPTY,
            turn: Mark::X,
            mark_count: 0,
            hash: 0,
        };
        for square in board.empty {
            for direction in 0..4 {
                let window = match geometry.rules.line() {
                    FIVE => geometry.empty_windows(square)[usize::from(direction)],
                    _ => board.summarize(square, direction, geometry),
                };
                board.set_window(square, direction, window, geometry);
            }
        }
        board
    }

    /// Puts a position on the empty board.
    pub(super) fn with_marks(mut self, position: MnkBoard, geometry: &Geometry) -> Self {
        for mark in [Mark::X, Mark::O] {
            for square in position.marks(mark) {
                self.turn = mark;
                self.play(square, geometry);
            }
        }
        self.turn = position.turn();
        self
    }

    /// The threats that the player to move can make.
    #[inline]
    pub(super) fn mover(&self) -> &Threats {
        &self.threats[self.turn as usize]
    }

    /// Those that the other player could make.
    #[inline]
    pub(super) fn other(&self) -> &Threats {
        &self.threats[!self.turn as usize]
    }

    /// The threat that a mark would make on a square.
    #[inline]
    pub(super) fn threat_at(&self, mark: Mark, square: Square) -> Threat {
        Threat::of(self.strengths[square.index()][mark as usize])
    }

    /// The windows of a square, with the player to move as the first player.
    #[inline]
    pub(super) fn windows(&self, square: Square) -> [LineWindow; 4] {
        const LOW_BITS: u64 = u64::MAX / 3;
        // All four are swapped at once, and by no branch.
        let [a, b, c, d] = self.windows[square.index()].map(u64::from);
        let all = a | b << 16 | c << 32 | d << 48;
        let marks = (all ^ all >> 1) & (LOW_BITS * self.turn as u64);
        let all = all ^ (3 * marks);
        #[expect(clippy::cast_possible_truncation, reason = "that picks one of the four")]
        [0, 16, 32, 48].map(|shift| (all >> shift) as LineWindow)
    }

    /// The score for winning this many plies from now.
    #[inline]
    pub(super) fn win_in(&self, plies: i32) -> i32 {
        WON - self.mark_count - plies
    }

    #[inline(always)]
    pub(super) fn play(&mut self, square: Square, geometry: &Geometry) {
        let mover = self.turn;
        self.marks[mover as usize] |= square.into();
        self.empty -= square.into();
        self.live = (self.live | geometry.in_line_with(square)) & self.empty;
        if geometry.rules.line() == FIVE {
            // It is quicker to update the squares that are taken too than to tell them apart.
            for &Neighbour { square: near, direction, shift, .. } in geometry.neighbours(square) {
                let window = self.windows[near.index()][usize::from(direction) % 4];
                let mark = (mover as LineWindow + 1) << shift;
                self.set_window(near, direction, window | mark, geometry);
            }
        } else {
            for &Neighbour { square: near, direction, .. } in geometry.neighbours(square) {
                if self.empty.contains(near) {
                    let window = self.summarize(near, direction, geometry);
                    self.set_window(near, direction, window, geometry);
                }
            }
        }
        for squares in self.threats.iter_mut().flat_map(|threats| &mut threats.0) {
            *squares &= self.empty;
        }
        self.hash ^= zobrist::code(square.into()).rotate_left(O_ROTATION * mover as u32);
        self.mark_count += 1;
        self.turn = !mover;
    }

    /// Replaces one window of a square, and updates the threats there.
    #[inline(always)]
    fn set_window(
        &mut self,
        square: Square,
        direction: u8,
        window: LineWindow,
        geometry: &Geometry,
    ) {
        let slot = &mut self.windows[square.index()][usize::from(direction) % 4];
        let old = std::mem::replace(slot, window);
        let [old, new] = [old, window].map(|window| geometry.strengths[usize::from(window)]);
        if old == new {
            return;
        }
        for player in 0..2 {
            let strength = &mut self.strengths[square.index()][player];
            let before = Threat::of(*strength);
            *strength = *strength + u16::from(new[player]) - u16::from(old[player]);
            let after = Threat::of(*strength);
            if before != after {
                self.threats[player].0[before as usize] -= square.into();
                self.threats[player].0[after as usize] |= square.into();
            }
        }
    }

    /// What stands for a window if the line length is not five.
    fn summarize(&self, square: Square, direction: u8, geometry: &Geometry) -> LineWindow {
        let length = geometry.rules.line();
        let (mut on_board, mut marks) = (1 << (length - 1), [0; 2]);
        for near in geometry.neighbours(square).iter().filter(|near| near.direction == direction) {
            let place = (length - 1).saturating_add_signed(near.steps);
            on_board |= 1 << place;
            for (bits, squares) in marks.iter_mut().zip(&self.marks) {
                *bits |= u32::from(squares.contains(near.square)) << place;
            }
        }
        summary(
            [0, 1].map(|player| Shape::of(marks[player], marks[1 - player] | !on_board, length)),
        )
    }

    /// If the opponent threatens to make a fork, the only moves that may stop it. They are the
    /// mover's own fours, and the squares in line with every fork where the opponent would make a
    /// four or better.
    #[inline]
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

impl Threats {
    /// The squares that make this threat and no greater one.
    #[inline]
    pub(super) fn exactly(&self, threat: Threat) -> SquareSet {
        self.0[threat as usize]
    }

    /// The squares that make this threat or a greater one.
    #[inline]
    pub(super) fn at_least(&self, threat: Threat) -> SquareSet {
        self.0[threat as usize..].iter().fold(SquareSet::EMPTY, |all, &squares| all | squares)
    }

    /// Whether some square makes exactly this threat.
    #[inline]
    pub(super) fn can_make(&self, threat: Threat) -> bool {
        !self.exactly(threat).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use ttt_core::Rules;

    use super::*;
    use crate::Rng;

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
            [(15, 15, 5), (7, 6, 4), (5, 9, 3), (15, 4, 6), (8, 8, 5), (3, 15, 9)].repeat(5)
        {
            let rules = Rules::new(width, height).unwrap().with_line(line).unwrap();
            let geometry = Geometry::new(rules);
            let mut position = MnkBoard::new(rules);
            let mut board = WindowBoard::new(&geometry).with_marks(position, &geometry);
            while let Some(square) = rng.pick(position.legal_moves()) {
                let mover = position.turn();
                let wins = position.winning_squares(mover);
                assert_eq!(board.mover().exactly(Threat::Five), wins);
                let afresh = WindowBoard::new(&geometry).with_marks(position, &geometry);
                assert!(board.live.iter().all(|at| board.windows(at) == afresh.windows(at)));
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
                board.play(square, &geometry);
            }
        }
        assert!(non_defences > 1000, "{non_defences}");
    }
}
