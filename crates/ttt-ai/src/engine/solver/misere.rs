//! A plain search for misère. There a mark can harm its owner, so the shortcuts of normal play
//! would give wrong answers.

use ttt_core::{Mark, MnkBoard, Outcome, Position, Square};

use super::{
    conclusion::{Conclusion, Effort, FULL_EFFORT},
    transposition::{Fact, ProofTable},
};
use crate::{
    Budget,
    budget::Result,
    engine::zobrist::{self, Key},
};

/// What it costs the budget to look a position up in a large table, and to try one move. Both are
/// estimates. On 5,5,4 a unit came to about 9 ns.
const LOOKUP_WORK: usize = 20;
const TRY_MOVE_WORK: usize = 6;

/// Finds out whether the player to move can force a win. Misère has no cheaper search than the full
/// one, so with less than full effort only a finished game is decided.
pub(super) fn find_win(
    position: MnkBoard,
    effort: Effort,
    table: &ProofTable,
    budget: &mut Budget<'_>,
) -> Result<Conclusion> {
    let zone = position.rules().squares();
    Ok(match position.outcome() {
        Some(Outcome::Won(_)) => Conclusion::Win { square: None, zone },
        Some(Outcome::Draw) => Conclusion::Never,
        None if effort != FULL_EFFORT => Conclusion::NotYet,
        None => match winning_move(position, table, budget)? {
            None => Conclusion::Never,
            square => Conclusion::Win { square, zone },
        },
    })
}

/// A move with which the player to move forces a win, if there is one.
fn winning_move(
    position: MnkBoard,
    table: &ProofTable,
    budget: &mut Budget<'_>,
) -> Result<Option<Square>> {
    budget.visit(LOOKUP_WORK)?;
    let key = Key::of([Mark::X, Mark::O].map(|mark| [zobrist::code(position.marks(mark))]));
    match table.get(key) {
        Some(Fact::Win(square)) => return Ok(square),
        Some(Fact::NoWin) => return Ok(None),
        Some(Fact::NoWinWith(_) | Fact::InProgress) | None => {}
    }
    for (square, next) in position.successors() {
        budget.visit(TRY_MOVE_WORK)?;
        if next.outcome().is_none() && is_lost(next, table, budget)? {
            table.put(key, Fact::Win(Some(square)));
            return Ok(Some(square));
        }
    }
    table.put(key, Fact::NoWin);
    Ok(None)
}

/// Whether every move loses for the player to move.
fn is_lost(position: MnkBoard, table: &ProofTable, budget: &mut Budget<'_>) -> Result<bool> {
    for (_, next) in position.successors() {
        budget.spend(TRY_MOVE_WORK)?;
        let avoids_losing = match next.outcome() {
            Some(outcome) => outcome == Outcome::Draw,
            None => winning_move(next, table, budget)?.is_none(),
        };
        if avoids_losing {
            return Ok(false);
        }
    }
    Ok(true)
}
