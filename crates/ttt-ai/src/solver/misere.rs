//! Plain search for misère, where a mark can harm its owner and so no shortcut is sound.

use ttt_core::{Mark, MnkBoard, Outcome, Position, Square};

use super::{
    Effort, FULL_EFFORT, Finding,
    cache::{Cache, Key, Known},
};
use crate::{Budget, budget::Exhausted};

/// The work of a look-up in a large table, and of trying one move.
const LOOKUP_WORK: usize = 20;
const MOVE_WORK: usize = 6;

/// Whether the player to move can force a win. There is no cheaper search than the full one.
pub(super) fn ask(
    position: MnkBoard,
    effort: Effort,
    cache: &mut Cache,
    budget: &mut Budget<'_>,
) -> Result<Finding, Exhausted> {
    let zone = position.rules().squares();
    Ok(match position.outcome() {
        Some(Outcome::Won(_)) => Finding::Win { square: None, zone },
        Some(Outcome::Draw) => Finding::Never,
        None if effort != FULL_EFFORT => Finding::NotYet,
        None => match winning_move(position, cache, budget)? {
            None => Finding::Never,
            square => Finding::Win { square, zone },
        },
    })
}

fn winning_move(
    position: MnkBoard,
    cache: &mut Cache,
    budget: &mut Budget<'_>,
) -> Result<Option<Square>, Exhausted> {
    budget.visit(LOOKUP_WORK)?;
    let key = Key::of([[position.marks(Mark::X)], [position.marks(Mark::O)]]);
    match cache.get(key) {
        Some(Known::WinsAt(square)) => return Ok(Some(square)),
        Some(Known::FailsWith(_)) => return Ok(None),
        None => {}
    }
    for (square, next) in position.successors() {
        budget.visit(MOVE_WORK)?;
        if next.outcome().is_none() && is_lost(next, cache, budget)? {
            cache.put(key, Known::WinsAt(square));
            return Ok(Some(square));
        }
    }
    cache.put(key, Known::FailsWith(FULL_EFFORT));
    Ok(None)
}

fn is_lost(
    position: MnkBoard,
    cache: &mut Cache,
    budget: &mut Budget<'_>,
) -> Result<bool, Exhausted> {
    for (_, next) in position.successors() {
        budget.spend(MOVE_WORK)?;
        let holds = match next.outcome() {
            Some(outcome) => outcome == Outcome::Draw,
            None => winning_move(next, cache, budget)?.is_none(),
        };
        if holds {
            return Ok(false);
        }
    }
    Ok(true)
}
