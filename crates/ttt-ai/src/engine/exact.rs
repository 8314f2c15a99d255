//! Exact scores on boards that are small enough to have a table entry for every position.
//!
//! A position is solved by alpha-beta when it is first asked about. The bounds that the search
//! finds for the positions on its way are kept, so that many questions cost little more than one.

use std::{
    cmp::Reverse,
    sync::{Mutex, PoisonError},
};

use ttt_core::{Position, Rules, Square};

use super::{
    packing::{self, pack, pack_set},
    table,
};
use crate::Score;

/// 4x4 has nearly ten million positions, and the next size up has ten times as many.
const MAX_SQUARES: usize = 16;
/// The most memory that the bounds take, for all rules together. 4x4 needs 41 MiB.
const MAX_BYTES: usize = 100 << 20;
/// The potential of a complete line. Each square that a line still needs halves its potential.
const FULL_LINE: u32 = 1 << MAX_SQUARES;
/// More than the size of any result, as [`SmallBoard`] defines it.
const RESULT_LIMIT: i8 = 7;

/// The board has too many positions to go through them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the board has {0} squares, and the limit for going through every position is {MAX_SQUARES}"
)]
pub struct TooLargeError(usize);

/// Whether every position under these rules has a known score, with its length, whatever the
/// budget. That is true up to 16 squares, a limit that may rise.
///
/// Beyond 3x3, what has been solved is kept for all threads to use, in at most 100 MiB.
pub const fn is_fully_solved(rules: Rules) -> bool {
    rules.area() <= MAX_SQUARES
}

/// Fails unless these rules are [fully solved](is_fully_solved).
pub(crate) fn require(rules: Rules) -> Result<(), TooLargeError> {
    if is_fully_solved(rules) { Ok(()) } else { Err(TooLargeError(rules.area())) }
}

/// The score of a finished game, or of any position whose rules are [fully solved](is_fully_solved).
pub(crate) fn score(position: impl Position) -> Option<Score> {
    table::score(position).or_else(|| Score::at_end(position)).or_else(|| {
        require(position.rules()).ok()?;
        let [mover, other] = pack(position, position.turn());
        Some(with_board(position.rules(), |board| board.score(mover, other)))
    })
}

/// The same for a legal move, and the player who makes it.
pub(crate) fn score_of(position: impl Position, square: Square) -> Option<Score> {
    score(position.play(square).ok()?).map(Score::for_last_move)
}

/// Calls `ask` with the shared table for these rules. If a new table has to be made, the oldest
/// ones are dropped to stay within [`MAX_BYTES`].
fn with_board<T>(rules: Rules, ask: impl FnOnce(&mut SmallBoard) -> T) -> T {
    static ALL: Mutex<Vec<SmallBoard>> = Mutex::new(Vec::new());
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    // Positions are kept by who is to move, so it doesn't matter who began.
    let rules = rules.with_first(Rules::CLASSIC.first());
    let at = all.iter().position(|board| board.rules == rules).unwrap_or_else(|| {
        all.push(SmallBoard::new(rules));
        while all.iter().map(|board| board.bounds.len()).sum::<usize>() > MAX_BYTES {
            all.remove(0);
        }
        all.len() - 1
    });
    ask(&mut all[at])
}

/// What is known about the positions under one set of rules. A position is given as two packed
/// sets: the marks of the player to move, and those of the other player.
///
/// The search works with *results*. A result is 0 for a draw, positive if the player to move wins,
/// and negative if that player loses. Its size is one more than half the number of squares that are
/// empty when the game ends. So a quicker win is greater, a result fits in four bits, and going
/// from one position to the next changes only its sign.
struct SmallBoard {
    rules: Rules,
    lines: Vec<u16>,
    /// The bit of each square, with the most promising square first.
    order: Vec<u16>,
    /// The [`ResultRange`] of each position, packed into a byte. Zero means that nothing is known,
    /// so memory for positions that are never searched is never touched, and costs nothing.
    bounds: Vec<u8>,
}

/// The lowest and the highest result that a position may have.
#[derive(Clone, Copy)]
struct ResultRange {
    lower: i8,
    upper: i8,
}

impl ResultRange {
    fn exactly(result: i8) -> Self {
        Self { lower: result, upper: result }
    }

    /// Each half of the byte says how far one bound has moved in from [`RESULT_LIMIT`].
    fn to_byte(self) -> u8 {
        (self.lower + RESULT_LIMIT).cast_unsigned()
            | (RESULT_LIMIT - self.upper).cast_unsigned() << 4
    }

    fn from_byte(byte: u8) -> Self {
        Self {
            lower: (byte & 0xf).cast_signed() - RESULT_LIMIT,
            upper: RESULT_LIMIT - (byte >> 4).cast_signed(),
        }
    }

    fn intersection(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// What a search between `alpha` and `beta` should return, if this range already decides that.
    fn answer(self, alpha: i8, beta: i8) -> Option<i8> {
        if self.lower >= beta {
            Some(self.lower)
        } else if self.lower >= self.upper || self.upper <= alpha {
            Some(self.upper)
        } else {
            None
        }
    }
}

impl SmallBoard {
    fn new(rules: Rules) -> Self {
        let lines: Vec<u16> = rules.lines().map(|line| pack_set(rules, line)).collect();
        // A square on more lines is more promising, except in misère.
        let mut order: Vec<u16> = (0..rules.area()).map(|at| 1 << at).collect();
        order
            .sort_by_key(|square| Reverse(lines.iter().filter(|&line| line & square != 0).count()));
        if rules.is_misere() {
            order.reverse();
        }
        Self { rules, lines, order, bounds: vec![0; packing::table_len(rules)] }
    }

    /// The score of a game that is not over.
    fn score(&mut self, mover: u16, other: u16) -> Score {
        let result = self.search(mover, other, -RESULT_LIMIT, RESULT_LIMIT);
        if result == 0 {
            return Score::DRAW;
        }
        // The result leaves two possible lengths, and who makes the last move decides between them.
        let longer = (self.empty_count(mover, other) - 2 * (result.abs() - 1)).unsigned_abs();
        let mover_moves_last = (result > 0) != self.rules.is_misere();
        let plies = if (longer % 2 == 1) == mover_moves_last { longer } else { longer - 1 };
        if result > 0 { Score::win_in(plies) } else { Score::loss_in(plies) }
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are at most 16")]
    fn empty_count(&self, mover: u16, other: u16) -> i8 {
        self.order.len() as i8 - (mover | other).count_ones() as i8
    }

    /// The result if it lies between `alpha` and `beta`, and otherwise a bound beyond one of them.
    fn search(&mut self, mover: u16, other: u16, alpha: i8, beta: i8) -> i8 {
        let (range, moves) = self.outlook(mover, other);
        if let Some(result) = range.answer(alpha, beta) {
            return result;
        }
        let index = packing::index([mover, other]);
        let mut range = range.intersection(ResultRange::from_byte(self.bounds[index]));
        if let Some(result) = range.answer(alpha, beta) {
            return result;
        }
        let alpha = alpha.max(range.lower);
        let beta = beta.min(range.upper);
        let mut best = range.lower;
        for at in 0..self.order.len() {
            let square = self.order[at];
            if best < beta && moves & square != 0 {
                best = best.max(-self.search(other, mover | square, -beta, -alpha.max(best)));
            }
        }
        if best > alpha {
            range.lower = best;
        }
        if best < beta {
            range.upper = best;
        }
        self.bounds[index] = range.to_byte();
        best
    }

    /// What the lines of a position show without any search, and the moves that are worth searching.
    fn outlook(&self, mover: u16, other: u16) -> (ResultRange, u16) {
        let empty = self.empty_count(mover, other);
        let moves = !(mover | other);
        let (completions, our_potential) = self.line_summary(mover, other);
        let (threats, their_potential) = self.line_summary(other, mover);
        if self.rules.is_misere() {
            // A player with no open line can't lose.
            let lower = if our_potential == 0 { 0 } else { -win_after(1, empty) };
            let upper = if their_potential == 0 { 0 } else { win_after(2, empty) };
            (ResultRange { lower, upper }, moves & !completions)
        } else if completions != 0 {
            (ResultRange::exactly(win_after(1, empty)), 0)
        } else if threats.count_ones() > 1 {
            (ResultRange::exactly(-win_after(2, empty)), 0)
        } else {
            // By the Erdős–Selfridge theorem, lines with so little potential can all be stopped.
            let lower = if their_potential < FULL_LINE { 0 } else { -win_after(4, empty) };
            let upper = if our_potential < FULL_LINE / 2 { 0 } else { win_after(3, empty) };
            (ResultRange { lower, upper }, if threats == 0 { moves } else { threats })
        }
    }

    /// The squares where the player with the marks in `own` would complete a line, and the total
    /// potential of that player's open lines, which are those with none of the `other` marks.
    fn line_summary(&self, own: u16, other: u16) -> (u16, u32) {
        let mut completions = 0;
        let mut potential = 0;
        for &line in &self.lines {
            let needs = line & !own;
            let is_open = line & other == 0;
            let needs_one = needs & needs.wrapping_sub(1) == 0;
            completions |= if is_open && needs_one { needs } else { 0 };
            potential += if is_open { FULL_LINE >> needs.count_ones() } else { 0 };
        }
        (completions, potential)
    }
}

/// The result of winning after this many plies, or of a draw if too few squares are `empty` for
/// that.
fn win_after(plies: i8, empty: i8) -> i8 {
    if plies > empty { 0 } else { (empty - plies) / 2 + 1 }
}
