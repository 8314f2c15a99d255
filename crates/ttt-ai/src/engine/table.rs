//! The 3x3 game, solved at compile time.
//!
//! Besides the score of each position, the table holds its *traps*. Those are the best moves that
//! give `perfect` the highest chance of beating `medium`.

use ttt_core::{Board, MnkBoard, Outcome, Position, Rules, SquareSet};

use super::packing::unpack_set;
use crate::Score;

/// The plies that `medium` sees. The traps of `perfect` are set for it.
pub(crate) const MEDIUM_DEPTH: u8 = 2;

static NORMAL: Table = Table::build(Solved::LOST);
static MISERE: Table = Table::build(Solved::WON);

/// Chances are whole numbers, and this one stands for certainty. Any number of moves from 1 to 9
/// divides 2520, and a player makes at most five moves, so no division leaves a remainder.
const CERTAIN: u64 = 2520_u64.pow(5);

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

/// The moves that a player ranks highest, of those that it has seen so far. It chooses evenly among
/// them.
struct Favourites {
    rank: i128,
    squares: u16,
    /// The sum, over these moves, of the chance that `perfect` then wins.
    total_chance: u64,
}

impl Favourites {
    const NONE: Self = Self { rank: i128::MIN, squares: 0, total_chance: 0 };

    const fn consider(&mut self, bit_number: usize, rank: i128, chance: u64) {
        if rank > self.rank {
            *self = Self { rank, ..Self::NONE };
        }
        if rank == self.rank {
            self.squares |= 1 << bit_number;
            self.total_chance += chance;
        }
    }

    const fn chance(&self) -> u64 {
        self.total_chance / self.squares.count_ones() as u64
    }
}

/// The positions that have been solved so far.
type Memo = [Option<Solved>; Board::INDICES];

impl Table {
    /// Only `Board` works in `const` code, and it knows nothing of misère. So `after_line` says what
    /// it means for the player to move that the other has completed a line.
    #[expect(clippy::large_stack_arrays, reason = "this runs in the compiler")]
    const fn build(after_line: Solved) -> Self {
        let mut table = Self { scores: [Score::DRAW; Board::INDICES], traps: [0; Board::INDICES] };
        table.solve(Board::new(), after_line, &mut [None; Board::INDICES]);
        table
    }

    const fn solve(&mut self, board: Board, after_line: Solved, memo: &mut Memo) -> Solved {
        let index = board.index();
        if let Some(solved) = memo[index] {
            return solved;
        }
        let solved = match board.outcome() {
            Some(Outcome::Won(_)) => after_line,
            Some(Outcome::Draw) => Solved::DRAWN,
            None => self.solve_moves(board, after_line, memo),
        };
        self.scores[index] = solved.score;
        memo[index] = Some(solved);
        solved
    }

    /// Solves a game that is not over, and stores its traps.
    const fn solve_moves(&mut self, board: Board, after_line: Solved, memo: &mut Memo) -> Solved {
        let (mut perfect, mut medium) = (Favourites::NONE, Favourites::NONE);
        let mut best = Score::LOST;
        let mut at = 0;
        while let Some(square) = Rules::CLASSIC.square(at + 1) {
            if let Ok(next) = board.play(square) {
                let next = self.solve(next, after_line, memo);
                let score = next.score.for_last_move();
                // `perfect` takes the best score, and among equal scores the best chance of winning.
                // So one step of the score outweighs any chance.
                let rank =
                    score.rank() as i128 * (CERTAIN as i128 + 1) + next.medium_to_move as i128;
                perfect.consider(at, rank, next.medium_to_move);
                medium.consider(
                    at,
                    score.within(MEDIUM_DEPTH).rank() as i128,
                    next.perfect_to_move,
                );
                best = if score.rank() > best.rank() { score } else { best };
            }
            at += 1;
        }
        self.traps[board.index()] = perfect.squares;
        Solved { score: best, perfect_to_move: perfect.chance(), medium_to_move: medium.chance() }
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
    Table::find(position).map(|(table, index)| unpack_set(Rules::CLASSIC, table.traps[index]))
}
