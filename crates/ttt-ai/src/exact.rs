//! Boards small enough to know every position of.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
};

use ttt_core::{Position, Rules, Square};

use crate::{Score, table};

/// 4x3 has 111,973 positions, and the next size up has millions.
const MOST_SQUARES: usize = 12;

/// The board has too many positions to go through them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the board has {0} squares, and the limit for going through every position is {MOST_SQUARES}"
)]
pub struct TooLargeError(usize);

/// Whether every position under these rules has a known score, with its length, whatever the
/// budget. That is so on boards of up to 12 squares.
pub const fn is_exact(rules: Rules) -> bool {
    rules.area() <= MOST_SQUARES
}

pub(crate) fn require(rules: Rules) -> Result<(), TooLargeError> {
    if is_exact(rules) { Ok(()) } else { Err(TooLargeError(rules.area())) }
}

/// Every position that play can reach from `start`, itself included, fewest marks first.
///
/// ```
/// assert_eq!(ttt_ai::positions(ttt_core::Board::new())?.count(), 5478);
/// # Ok::<(), ttt_ai::TooLargeError>(())
/// ```
pub fn positions<P: Position>(start: P) -> Result<impl Iterator<Item = P>, TooLargeError> {
    require(start.rules())?;
    Ok(reachable(start))
}

pub(crate) fn reachable<P: Position>(start: P) -> impl Iterator<Item = P> {
    let deeper = |layer: &BTreeSet<P>| {
        let successors = layer.iter().flat_map(|position| position.successors());
        Some(successors.map(|(_, next)| next).collect()).filter(|_| !layer.is_empty())
    };
    std::iter::successors(Some(BTreeSet::from([start])), deeper).flatten()
}

thread_local! {
    /// The scores found so far on 12-square boards: 1 MB for each set of rules in use.
    static SOLVED: RefCell<HashMap<Rules, Vec<Option<Score>>>> = RefCell::default();
}

/// The score of a position, if its rules are [exact](is_exact).
pub(crate) fn score(position: impl Position) -> Option<Score> {
    let rules = position.rules();
    require(rules).ok()?;
    table::score(position).or_else(|| {
        SOLVED.with_borrow_mut(|solved| {
            let patterns = std::iter::repeat_n(3, rules.area()).product();
            negamax(position, solved.entry(rules).or_insert_with(|| vec![None; patterns]))
        })
    })
}

/// The score of a legal move for the player who makes it, if the rules are [exact](is_exact).
pub(crate) fn score_of(position: impl Position, square: Square) -> Option<Score> {
    score(position.play(square).ok()?).map(Score::for_last_move)
}

fn negamax(position: impl Position, memo: &mut [Option<Score>]) -> Option<Score> {
    let digit = |square| position.get(square).map_or(0, |mark| mark as usize + 1);
    let index = position.rules().squares().iter().fold(0, |index, at| index * 3 + digit(at));
    if memo[index].is_none() {
        let scores = position.successors().filter_map(|(_, next)| negamax(next, memo));
        memo[index] = scores.map(Score::for_last_move).max().or(Score::at_end(position));
    }
    memo[index]
}
