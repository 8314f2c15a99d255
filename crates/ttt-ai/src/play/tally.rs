//! Wins, draws and losses.

use ttt_core::{Mark, Outcome};

/// Games counted by how they ended for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Tally {
    /// The number of games in all.
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts this many games that `player` played to the same outcome.
    pub(crate) fn add(&mut self, player: Mark, outcome: Outcome, games: u64) {
        match outcome {
            Outcome::Won(winner) if winner == player => self.wins += games,
            Outcome::Won(_) => self.losses += games,
            Outcome::Draw => self.draws += games,
        }
    }
}
