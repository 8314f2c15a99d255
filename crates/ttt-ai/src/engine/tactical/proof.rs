//! Proves a win by threat-space search. The attacker plays what the alpha-beta search suggests, and
//! the defender tries every move that is not certain to lose to a threat already made.
//!
//! In each method, `ply` says which of the search's positions is meant.

use std::collections::HashSet;

use ttt_core::{Mark, Square, SquareSet};

use super::{
    search::{AlphaBeta, ONE_PLY},
    window::Threat,
};
use crate::engine::points::{WINNING, Window};
use crate::{Budget, budget::Result};

/// The positions that are proved to be won for the player to move. They are kept whole, since two
/// positions can have the same hash.
pub(super) type KnownWins = HashSet<([SquareSet; 2], Mark)>;

/// How many proved positions are kept. They take about 20 MiB.
const MAX_KNOWN_WINS: usize = 1 << 17;

/// One proof in progress.
pub(super) struct ThreatProof<'a, 'n, 'b> {
    pub(super) search: &'a mut AlphaBeta<'n>,
    pub(super) known_wins: &'a mut KnownWins,
    /// This limits how deep the search may look for the attacker's moves.
    pub(super) plies: i32,
    pub(super) budget: &'a mut Budget<'b>,
}

impl ThreatProof<'_, '_, '_> {
    /// Whether the player to move is proved to win with this move, which must not itself end the
    /// game.
    pub(super) fn wins_with(&mut self, ply: usize, square: Square) -> Result<bool> {
        self.search.play(ply, square, self.budget)?;
        let board = &self.search.boards[ply + 1];
        let threats = board.other().exactly(Threat::Five);
        let defences = if threats.is_empty() {
            board.fork_defences(&self.search.geometry).unwrap_or(board.empty)
        } else {
            threats
        };
        Ok(!board.empty.is_empty() && self.loses_with(ply + 1, defences)?)
    }

    /// Whether the player to move is proved to lose with each of these moves.
    pub(super) fn loses_with(&mut self, ply: usize, squares: SquareSet) -> Result<bool> {
        if self.search.boards[ply].mover().can_make(Threat::Five) {
            return Ok(false);
        }
        for square in squares {
            self.search.play(ply, square, self.budget)?;
            if !self.wins(ply + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the player to move is proved to win.
    fn wins(&mut self, ply: usize) -> Result<bool> {
        let board = &self.search.boards[ply];
        let id = (board.marks, board.turn);
        let forced_block = board.other().exactly(Threat::Five).first();
        if board.mover().can_make(Threat::Five)
            || (board.mover().can_make(Threat::Fork) && forced_block.is_none())
            || self.known_wins.contains(&id)
        {
            return Ok(true);
        }
        let square = match forced_block {
            Some(block) => Some(block),
            None => self.suggest_win(ply)?,
        };
        let Some(square) = square else { return Ok(false) };
        let wins = self.wins_with(ply, square)?;
        if wins {
            if self.known_wins.len() == MAX_KNOWN_WINS {
                self.known_wins.clear();
            }
            self.known_wins.insert(id);
        }
        Ok(wins)
    }

    /// A move that the alpha-beta search believes to win, found by searching ever deeper.
    fn suggest_win(&mut self, ply: usize) -> Result<Option<Square>> {
        for plies in 0..=self.plies + 2 {
            if self.search.search(ply, plies * ONE_PLY, Window::FULL, self.budget)? >= WINNING {
                return Ok(self.search.hash_move(ply));
            }
        }
        Ok(None)
    }
}
