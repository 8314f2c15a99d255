//! Proves, without searching the game, that the attacker can complete no line.
//!
//! By the Erdős–Selfridge theorem, a defender who is to move can stop every line if the potentials
//! of the lines add up to less than the potential of a complete one. Pairing brings many more
//! positions under that bound. The defender pairs two squares, and answers a move on either with
//! the other. That stops every line through both squares. The price is that, for all other lines,
//! both squares must be counted as the attacker's.
//!
//! The pairs and the defender's move are found by simulated annealing at a fixed temperature. The
//! annealing starts from the pairs of the previous position, which is usually much like this one.

use ttt_core::SquareSet;

use super::{
    node::{self, COMPLETE_POTENTIAL, OpenLine},
    potentials::{COMPLETE_IN_A_BYTE, MAX_NEEDS, NO_SQUARE, Pair, Potentials, Unstopped},
};
use crate::{Budget, budget::Result, engine::zobrist::SplitMix};

/// A change that adds this much to the total potential is accepted half of the time. On 8,7,5, a
/// value of 16 took an eighth more work.
const TEMPERATURE: u32 = 22;
/// Out of 256 changes, this many give the defender another move, and the others make a pair. On
/// 8,7,5, values of 14 and 56 did about as well.
const DEFENCE_CHANGES: u8 = 28;
/// The number of changes to try is the square of the number of lines, divided by this. On 8,7,5, a
/// divisor of 1 did as well, and 4 took a sixth more work.
const CHANGES_DIVISOR: usize = 2;
/// No proof is given more changes than this. It is a choice, and takes about a millisecond.
const MAX_CHANGES: usize = 10_000;
/// If the lines have more potential than this, no pairing is looked for. It is an estimate of what
/// is far out of a pairing's reach.
const MAX_POTENTIAL: i32 = 4 * COMPLETE_POTENTIAL;

// These three costs are estimates. They are checked together on 8,7,5, where the annealing takes
// most of the time, and a unit came to about 7 ns.
/// What it costs the budget to load one line.
const LOAD_WORK: usize = 8;
/// What it costs to try one change.
const CHANGE_WORK: usize = 10;
/// A change costs one more unit for every so many lines.
const LINES_PER_UNIT: usize = 12;

/// The state of the annealing. Squares are given by their indices throughout.
pub(super) struct Pairing {
    /// Each square's partner, or `NO_SQUARE`. The defender's move is its own partner.
    partners: [u8; NO_SQUARE + 1],
    /// The defender's move.
    defence: usize,
    lines: Vec<Needs>,
    potentials: Potentials,
    unstopped: Vec<Unstopped>,
    /// The total potential of the unstopped lines.
    total: u32,
    random: SplitMix,
}

/// The squares that a line needs. Only the first few of a long line are kept. That is safe, because
/// a shorter line can only help the attacker.
#[derive(Clone, Copy, Default)]
struct Needs {
    squares: [u8; MAX_NEEDS],
    count: u8,
}

/// The total potential of the unstopped lines through each unpaired square.
struct SquarePotentials {
    each: [u32; NO_SQUARE],
    /// The square with the most potential, and how much it has.
    heaviest_square: usize,
    heaviest: u32,
}

impl Pairing {
    pub(super) fn new() -> Self {
        Self {
            partners: [to_byte(NO_SQUARE); NO_SQUARE + 1],
            defence: NO_SQUARE,
            lines: Vec::new(),
            potentials: Potentials::default(),
            unstopped: Vec::new(),
            total: 0,
            random: SplitMix::default(),
        }
    }

    /// Whether the defender, who is to move, is proved to stop all these lines.
    pub(super) fn stops(&mut self, lines: &[OpenLine], budget: &mut Budget<'_>) -> Result<bool> {
        if lines.iter().map(|line| line.potential).sum::<i32>() > MAX_POTENTIAL {
            return Ok(false);
        }
        let max_changes = MAX_CHANGES.min(lines.len().pow(2) / CHANGES_DIVISOR);
        let mut changes = 0;
        self.load(lines);
        let mut is_proved = self.is_under_the_bound();
        while !is_proved && changes < max_changes {
            changes += 1;
            let old_total = self.total;
            is_proved = self.try_change() && self.total <= old_total && self.is_under_the_bound();
        }
        let count = lines.len();
        budget.spend(count * LOAD_WORK + changes * (CHANGE_WORK + count / LINES_PER_UNIT))?;
        Ok(is_proved)
    }

    /// Those of the `squares` on which one more mark of the attacker's would not spoil the proof
    /// that [`stops`](Self::stops) has just found.
    ///
    /// A mark on an unpaired square leaves the pairs whole, and doubles the potential of the lines
    /// through it. That adds the square's potential to the total, and no more than as much again to
    /// the heaviest square.
    pub(super) fn harmless(&self, squares: SquareSet) -> SquareSet {
        let potentials = self.square_potentials();
        let slack = COMPLETE_IN_A_BYTE - self.total - potentials.heaviest;
        squares
            .iter()
            .filter(|square| self.is_unpaired(square.index()))
            .filter(|square| 2 * potentials.each[square.index()] < slack)
            .collect()
    }

    /// Takes one step of the annealing, and returns whether the change was accepted. Some line must
    /// be unstopped.
    #[inline]
    fn try_change(&mut self) -> bool {
        // One draw gives all the random numbers of a step.
        let [a, b, first, second, kind, c, d, _] = self.random.next().to_le_bytes();
        let (choice, tolerance) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        let picked = (usize::from(choice) * self.unstopped.len()) >> u16::BITS;
        let line = self.lines[self.unstopped[picked].line];
        let pair = if kind < DEFENCE_CHANGES || line.count == 1 {
            [line.squares[scale(first, line.count.into())].into(); 2]
        } else {
            self.pick_pair(line, [first, second])
        };
        let total = self.potentials.propose(self.broken_by(pair), pair);
        // A random number has at least n trailing zeros with a chance of 1 in 2^n. So each further
        // `TEMPERATURE` that a change adds halves the chance that it is accepted.
        let is_accepted = total <= self.total + TEMPERATURE * tolerance.trailing_zeros();
        if is_accepted {
            self.accept(pair, total);
        }
        is_accepted
    }

    /// Picks two of a line's squares, by two random bytes.
    #[inline]
    fn pick_pair(&self, line: Needs, dice: [u8; 2]) -> Pair {
        let count = usize::from(line.count);
        // A change that breaks two pairs is seldom accepted, so the first square is an unpaired one
        // if the line has any.
        let mut places = [0; MAX_NEEDS];
        let mut unpaired = 0;
        for (place, &square) in line.squares().iter().enumerate() {
            places[unpaired] = to_byte(place);
            unpaired += usize::from(self.is_unpaired(square.into()));
        }
        let first = match unpaired {
            0 => scale(dice[0], count),
            _ => places[scale(dice[0], unpaired)].into(),
        };
        // The second square is picked from the others, by skipping the place of the first.
        let other = scale(dice[1], count - 1);
        let second = other + usize::from(other >= first);
        [line.squares[first].into(), line.squares[second].into()]
    }

    /// Starts on a new set of lines. It keeps each old pair that stops one of them, and lets the
    /// defender play on the heaviest square.
    fn load(&mut self, lines: &[OpenLine]) {
        self.lines.clear();
        self.lines.extend(lines.iter().map(|line| Needs::of(line.needs)));
        self.potentials.load(self.lines.iter().map(Needs::squares));
        let old_partners =
            std::mem::replace(&mut self.partners, [to_byte(NO_SQUARE); NO_SQUARE + 1]);
        for square in node::needed_squares(lines.iter()) {
            let square = square.index();
            let partner = usize::from(old_partners[square]);
            // Each pair is met twice, and is added from its higher square.
            if partner < square && self.potentials.add([square, partner]) {
                self.link([square, partner]);
            }
        }
        self.potentials.list_unstopped(&mut self.unstopped);
        self.defence = NO_SQUARE;
        let defence = [self.square_potentials().heaviest_square; 2];
        let total = self.potentials.propose(self.broken_by(defence), defence);
        self.accept(defence, total);
    }

    #[inline]
    fn is_unpaired(&self, square: usize) -> bool {
        self.partners[square] == to_byte(NO_SQUARE)
    }

    #[inline]
    fn link(&mut self, [a, b]: Pair) {
        self.partners[a] = to_byte(b);
        self.partners[b] = to_byte(a);
    }

    /// The pairs that a new one would break up. The defender has only one move, so a new move also
    /// replaces the old one. A square with no partner gives a pair of `NO_SQUARE`.
    #[inline]
    fn broken_by(&self, [a, b]: Pair) -> [Pair; 2] {
        let pair_of = |square: usize| match self.partners[square].into() {
            NO_SQUARE => [NO_SQUARE; 2],
            partner => [square, partner],
        };
        [pair_of(a), pair_of(if a == b { self.defence } else { b })]
    }

    /// Makes the pair, which must be the one that was last proposed, and left this total.
    #[inline]
    fn accept(&mut self, pair: Pair, total: u32) {
        self.total = total;
        for &square in self.broken_by(pair).as_flattened() {
            self.partners[square] = to_byte(NO_SQUARE);
        }
        self.link(pair);
        if pair[0] == pair[1] {
            self.defence = pair[0];
        }
        self.potentials.accept();
        self.potentials.list_unstopped(&mut self.unstopped);
    }

    /// Whether the theorem applies. The attacker moves next, and doubles the potential of the lines
    /// through one square, so the total must stay under the bound even after the best such move.
    fn is_under_the_bound(&self) -> bool {
        self.total < COMPLETE_IN_A_BYTE
            && self.total + self.square_potentials().heaviest < COMPLETE_IN_A_BYTE
    }

    #[inline]
    fn square_potentials(&self) -> SquarePotentials {
        let mut sums =
            SquarePotentials { each: [0; NO_SQUARE], heaviest_square: NO_SQUARE, heaviest: 0 };
        for &Unstopped { line, potential } in &self.unstopped {
            for &square in self.lines[line].squares() {
                let square = usize::from(square);
                sums.each[square] += potential * u32::from(self.is_unpaired(square));
                if sums.each[square] > sums.heaviest {
                    sums.heaviest_square = square;
                    sums.heaviest = sums.each[square];
                }
            }
        }
        sums
    }
}

impl Needs {
    fn of(squares: SquareSet) -> Self {
        let mut needs = Self::default();
        for (place, square) in needs.squares.iter_mut().zip(squares) {
            *place = to_byte(square.index());
            needs.count += 1;
        }
        needs
    }

    fn squares(&self) -> &[u8] {
        &self.squares[..self.count.into()]
    }
}

/// Turns a random byte into a number below `limit`.
#[inline]
fn scale(byte: u8, limit: usize) -> usize {
    (usize::from(byte) * limit) >> u8::BITS
}

#[expect(clippy::cast_possible_truncation, reason = "an index is at most 240")]
const fn to_byte(index: usize) -> u8 {
    index as u8
}

/// On real boards the bound has so much slack that even a wrong one gives the right values. So
/// these tests use random lines on a few squares, where a wrong bound shows.
#[cfg(test)]
mod tests {
    use ttt_core::{Rules, Square};

    use super::*;
    use crate::Rng;

    fn attack_wins(lines: &[SquareSet]) -> bool {
        live(lines).iter().any(|square| !defence_holds(&after_attack(lines, square)))
    }

    fn defence_holds(lines: &[SquareSet]) -> bool {
        if lines.contains(&SquareSet::EMPTY) {
            return false;
        }
        lines.is_empty()
            || live(lines).iter().any(|square| !attack_wins(&after_defence(lines, square)))
    }

    fn after_attack(lines: &[SquareSet], square: Square) -> Vec<SquareSet> {
        lines.iter().map(|line| line.without(square)).collect()
    }

    fn after_defence(lines: &[SquareSet], square: Square) -> Vec<SquareSet> {
        lines.iter().copied().filter(|line| !line.contains(square)).collect()
    }

    fn live(lines: &[SquareSet]) -> SquareSet {
        lines.iter().copied().flatten().collect()
    }

    fn stops(pairing: &mut Pairing, needs: &[SquareSet]) -> bool {
        let lines: Vec<_> = needs.iter().copied().map(OpenLine::needing).collect();
        pairing.stops(&lines, &mut Budget::unlimited()).unwrap()
    }

    /// The squares that the random lines are made of.
    fn few_squares() -> SquareSet {
        Rules::CLASSIC.squares().without(Square::B2)
    }

    fn random_lines(rng: &mut Rng, count: usize) -> Vec<SquareSet> {
        (0..count).map(|_| (0..4).filter_map(|_| rng.pick(few_squares())).collect()).collect()
    }

    #[test]
    fn a_pairing_stops_only_what_can_be_stopped() {
        let mut pairing = Pairing::new();
        let mut rng = Rng::new(1);
        let mut found = 0;
        for count in (3..20).cycle().take(10_000) {
            let needs = random_lines(&mut rng, count);
            if stops(&mut pairing, &needs) {
                assert!(defence_holds(&needs), "{needs:?}");
                found += 1;
            }
        }
        assert!((5000..9000).contains(&found), "{found}");
    }

    #[test]
    fn the_defence_still_holds_after_a_mark_on_a_harmless_square() {
        let mut pairing = Pairing::new();
        let mut rng = Rng::new(2);
        let mut found = 0;
        for count in (3..20).cycle().take(10_000) {
            let needs = random_lines(&mut rng, count);
            if stops(&mut pairing, &needs) {
                for square in pairing.harmless(live(&needs)) {
                    assert!(defence_holds(&after_attack(&needs, square)), "{needs:?} {square}");
                    found += 1;
                }
            }
        }
        assert!(found > 5000, "{found}");
    }

    #[test]
    fn lines_longer_than_a_byte_can_weigh_are_stopped() {
        for line in 8..=11 {
            let rules = Rules::new(11, 11).unwrap().with_line(line).unwrap();
            assert!(stops(&mut Pairing::new(), &rules.lines().collect::<Vec<_>>()), "{line}");
        }
    }
}
