//! The 3x3 game, solved at compile time.
//!
//! Besides the score of each position, the table holds its *traps*. Those are the best moves that
//! give `perfect` the highest chance of beating `medium`.

use ttt_core::{Board, MnkBoard, Outcome, Position, Rules, SquareSet};

use crate::Score;

/// The plies that `medium` sees. The traps of `perfect` are set for it.
pub(crate) const MEDIUM_DEPTH: u8 = 2;

static NORMAL: Table = Table::build(RuleSet::Normal);
static MISERE: Table = Table::build(RuleSet::Misere);

/// Chances are whole numbers, and this one stands for certainty. Any number of moves from 1 to 9
/// divides 2520, and a player makes at most five moves, so no division leaves a remainder.
const CERTAIN: u64 = 2520_u64.pow(5);

#[derive(Clone, Copy)]
enum RuleSet {
    Normal,
    Misere,
}

/// Both arrays are indexed by [`Board::index`].
struct Table {
    scores: [Score; Board::INDICES],
    /// The traps of each position, with a bit for each square in reading order.
    traps: [u16; Board::INDICES],
}

/// What is known of a position when `perfect` plays `medium`.
#[derive(Clone, Copy)]
struct Solved {
    score: Score,
    /// The chance that `perfect` wins, if it is to move.
    perfect_to_move: u64,
    /// The chance that `perfect` wins, if `medium` is to move.
    medium_to_move: u64,
}

impl Solved {
    /// The finished games, as the player who would move next sees them.
    const WON: Self = Self { score: Score::WON, perfect_to_move: CERTAIN, medium_to_move: 0 };
    const LOST: Self = Self { score: Score::LOST, perfect_to_move: 0, medium_to_move: CERTAIN };
    const DRAWN: Self = Self { score: Score::DRAW, perfect_to_move: 0, medium_to_move: 0 };
}

/// The moves that `perfect` prefers, of those that it has seen so far. It takes the best score, and
/// among equal scores the best chance of winning.
struct PerfectMoves {
    score: Score,
    chance: u64,
    squares: u16,
}

impl PerfectMoves {
    /// Considers the move on the square with this bit, which leads to `next`.
    const fn consider(&mut self, square: u16, next: Solved) {
        let score = next.score.for_last_move();
        let chance = next.medium_to_move;
        let is_tied = score.rank() == self.score.rank();
        if score.rank() > self.score.rank() || (is_tied && chance > self.chance) {
            *self = Self { score, chance, squares: square };
        } else if is_tied && chance == self.chance {
            self.squares |= square;
        }
    }
}

/// The moves that look best to `medium`, of those that it has seen so far. It chooses evenly among
/// them.
struct MediumMoves {
    /// The rank of their score, as far as `medium` can see.
    rank: i8,
    /// The sum, over these moves, of the chance that `perfect` then wins.
    total_chance: u64,
    count: u64,
}

impl MediumMoves {
    /// Considers the move that leads to `next`.
    const fn consider(&mut self, next: Solved) {
        let rank = next.score.for_last_move().within(MEDIUM_DEPTH).rank();
        if rank > self.rank {
            *self = Self { rank, total_chance: next.perfect_to_move, count: 1 };
        } else if rank == self.rank {
            self.total_chance += next.perfect_to_move;
            self.count += 1;
        }
    }
}

/// The positions that have been solved so far.
type Memo = [Option<Solved>; Board::INDICES];

impl Table {
    #[expect(clippy::large_stack_arrays, reason = "this runs in the compiler")]
    const fn build(variant: RuleSet) -> Self {
        let mut table = Self { scores: [Score::DRAW; Board::INDICES], traps: [0; Board::INDICES] };
        table.solve(Board::new(), variant, &mut [None; Board::INDICES]);
        table
    }

    const fn solve(&mut self, board: Board, variant: RuleSet, memo: &mut Memo) -> Solved {
        let index = board.index();
        if let Some(solved) = memo[index] {
            return solved;
        }
        // Only `Board` works in `const` code, and it knows nothing of misère. It calls a game won
        // by whoever completed a line, so for misère that result is reversed here.
        let solved = match (board.outcome(), variant) {
            (Some(Outcome::Won(_)), RuleSet::Misere) => Solved::WON,
            (Some(Outcome::Won(_)), RuleSet::Normal) => Solved::LOST,
            (Some(Outcome::Draw), _) => Solved::DRAWN,
            (None, _) => self.solve_moves(board, variant, memo),
        };
        self.scores[index] = solved.score;
        memo[index] = Some(solved);
        solved
    }

    /// Solves a game that is not over, and stores its traps.
    const fn solve_moves(&mut self, board: Board, variant: RuleSet, memo: &mut Memo) -> Solved {
        let mut perfect = PerfectMoves { score: Score::LOST, chance: 0, squares: 0 };
        let mut medium = MediumMoves { rank: i8::MIN, total_chance: 0, count: 0 };
        let mut bit_number = 0;
        while let Some(square) = Rules::CLASSIC.square(bit_number + 1) {
            if let Ok(next) = board.play(square) {
                let next = self.solve(next, variant, memo);
                perfect.consider(1 << bit_number, next);
                medium.consider(next);
            }
            bit_number += 1;
        }
        self.traps[board.index()] = perfect.squares;
        Solved {
            score: perfect.score,
            perfect_to_move: perfect.chance,
            medium_to_move: medium.total_chance / medium.count,
        }
    }

    /// The table for a 3x3 position, and the position's place in it.
    #[inline]
    fn find(position: impl Position) -> Option<(&'static Self, usize)> {
        let rules = position.rules();
        let classic = if rules == Rules::CLASSIC {
            position.into()
        } else if rules.is_3x3() {
            // The tables call whoever moves first X.
            let x = position.marks(rules.first());
            let o = position.marks(rules.first().opponent());
            MnkBoard::from_marks(Rules::CLASSIC, x, o).ok()?
        } else {
            return None;
        };
        let table = if rules.is_misere() { &MISERE } else { &NORMAL };
        Some((table, Board::try_from(classic).ok()?.index()))
    }
}

/// The score of a 3x3 position.
pub(crate) fn score(position: impl Position) -> Option<Score> {
    Table::find(position).map(|(table, index)| table.scores[index])
}

/// The best moves in a 3x3 position that give the best chance of beating `medium`.
#[inline]
pub(crate) fn traps(position: impl Position) -> Option<SquareSet> {
    let (table, index) = Table::find(position)?;
    let traps = table.traps[index];
    (1..=Rules::CLASSIC.area())
        .filter(|number| traps >> (number - 1) & 1 == 1)
        .map(|number| Rules::CLASSIC.square(number))
        .collect()
}
