//! A position as the solver sees it, which is only the lines that each side can still complete.
//!
//! Squares that lie on no such line are forgotten, so positions that differ only on those squares
//! have the same key.

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

use crate::engine::{
    open_lines,
    symmetries::Symmetries,
    zobrist::{self, Key},
};

/// The potential of a complete line. Each square that a line still needs halves its potential.
pub(super) const COMPLETE_POTENTIAL: i32 = 1 << LONGEST_LINE;
/// The longest line that the rules allow.
const LONGEST_LINE: u8 = 15;
// A longer line would have a potential of 0, and would be mistaken for one that is already blocked.
const _: () = assert!(Rules::new(LONGEST_LINE + 1, 3).is_err());
const _: () = assert!(Rules::new(3, LONGEST_LINE + 1).is_err());

/// A line with none of the opponent's marks on it.
#[derive(Clone, Copy)]
pub(super) struct OpenLine {
    /// The empty squares of the line.
    pub(super) needs: SquareSet,
    pub(super) potential: i32,
    /// The Zobrist code of `needs`.
    code: u64,
}

impl OpenLine {
    pub(super) fn needing(needs: SquareSet) -> Self {
        Self { needs, potential: COMPLETE_POTENTIAL >> needs.len(), code: zobrist::code(needs) }
    }
}

/// One player's open lines.
#[derive(Default)]
pub(super) struct OpenLines {
    pub(super) lines: Vec<OpenLine>,
    /// The squares that complete a line.
    pub(super) wins: SquareSet,
    /// The squares that make a threat, because they are on a line that needs only two.
    pub(super) threats: SquareSet,
}

impl OpenLines {
    /// Updates the lines for a new mark of this player's in `own` and one of the opponent's in
    /// `other`. Either set may be empty.
    #[inline]
    fn update(&mut self, own: SquareSet, other: SquareSet) {
        let mut wins = SquareSet::EMPTY;
        let mut threats = SquareSet::EMPTY;
        let own_code = zobrist::code(own);
        self.lines.retain_mut(|line| {
            if !line.needs.is_disjoint(other) {
                return false;
            }
            if !line.needs.is_disjoint(own) {
                line.needs -= own;
                line.potential *= 2;
                line.code ^= own_code;
            }
            if line.potential == COMPLETE_POTENTIAL / 4 {
                threats |= line.needs;
            } else if line.potential == COMPLETE_POTENTIAL / 2 {
                wins |= line.needs;
            }
            true
        });
        self.wins = wins;
        self.threats = threats;
    }

    /// The squares that make two different threats at once.
    pub(super) fn forks(&self) -> SquareSet {
        let mut seen = SquareSet::EMPTY;
        let mut forks = SquareSet::EMPTY;
        for line in self.needing_two() {
            forks |= seen & line.needs;
            seen |= line.needs;
        }
        // Two lines can need the very same two squares, and those make only one threat.
        forks.iter().filter(|&square| self.wins_after(square).len() > 1).collect()
    }

    /// The squares that would complete a line after a mark on `square`.
    pub(super) fn wins_after(&self, square: Square) -> SquareSet {
        needed_squares(self.needing_two().filter(|line| line.needs.contains(square)))
            .without(square)
    }

    fn needing_two(&self) -> impl Iterator<Item = &OpenLine> {
        self.lines.iter().filter(|line| line.potential == COMPLETE_POTENTIAL / 4)
    }
}

/// Every square that any of these lines needs.
pub(super) fn needed_squares<'a>(lines: impl Iterator<Item = &'a OpenLine>) -> SquareSet {
    lines.fold(SquareSet::EMPTY, |all, line| all | line.needs)
}

/// A position in the search. Nodes are overwritten and not made anew, to reuse their memory.
#[derive(Default)]
pub(super) struct Node {
    pub(super) attacker: OpenLines,
    pub(super) defender: OpenLines,
    /// The squares where the attacker is proved to have no win even with one more mark. They are
    /// known only once a pairing is found for this node.
    pub(super) harmless: SquareSet,
    symmetries: Symmetries,
}

impl Node {
    /// Makes this node stand for `position`, with the player to move as the attacker.
    pub(super) fn set(&mut self, position: MnkBoard, lines: &[SquareSet]) {
        let mover = position.turn();
        for (side, player) in [(&mut self.attacker, mover), (&mut self.defender, !mover)] {
            let open = open_lines(lines.iter().copied(), position, player);
            side.lines.clear();
            side.lines.extend(open.map(OpenLine::needing));
            side.update(SquareSet::EMPTY, SquareSet::EMPTY);
        }
        self.harmless = SquareSet::EMPTY;
        self.symmetries = Symmetries::of(position);
    }

    /// Makes this node stand for `before` plus a move by the attacker, the defender, or both.
    #[inline]
    pub(super) fn set_after(
        &mut self,
        before: &Self,
        attack: Option<Square>,
        defence: Option<Square>,
    ) {
        let attacks = SquareSet::from_iter(attack);
        let defences = SquareSet::from_iter(defence);
        self.attacker.lines.clone_from(&before.attacker.lines);
        self.defender.lines.clone_from(&before.defender.lines);
        self.attacker.update(attacks, defences);
        self.defender.update(defences, attacks);
        self.harmless = SquareSet::EMPTY;
        self.symmetries =
            attack.into_iter().chain(defence).fold(before.symmetries, Symmetries::after);
    }

    /// The number of open lines. The cost of looking at a node is in proportion to it.
    pub(super) fn line_count(&self) -> usize {
        self.attacker.lines.len() + self.defender.lines.len()
    }

    pub(super) fn key(&self) -> Key {
        Key::of(
            [&self.attacker, &self.defender].map(|side| side.lines.iter().map(|line| line.code)),
        )
    }

    /// The squares on an open line. A mark anywhere else amounts to passing, which is never better.
    pub(super) fn live_squares(&self) -> SquareSet {
        needed_squares(self.lines())
    }

    /// The moves that may still succeed after a move on `square` has failed.
    ///
    /// The mirror images of `square` are left out. So is any square that it dominates, meaning that
    /// every line through that square also goes through `square`. A strategy that began on such a
    /// square would work just as well with the two swapped.
    pub(super) fn alternatives_to(&self, square: Square) -> SquareSet {
        needed_squares(self.lines().filter(|line| !line.needs.contains(square)))
            - self.symmetries.images(square)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &OpenLine> {
        self.attacker.lines.iter().chain(&self.defender.lines)
    }
}
