//! What an audit finds.

use std::fmt;

use ttt_core::{Board, Game, Mark, Position, Square};

use super::grading::is_misplay;
use crate::{Fault, Tally};

/// How many misplays a report keeps. It is more than the 142,231 positions that a board of 12
/// squares can have.
const MAX_MISPLAYS: usize = 150_000;

/// What an [`Audit`](crate::Audit) makes of a strategy. Better verdicts are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Verdict {
    /// It failed to give a legal move.
    Broken,
    /// It can lose a game that it need not have lost.
    Beatable,
    /// It never loses such a game, but some answer gave away a win or a draw.
    Unbeatable,
    /// No answer gave anything away.
    Perfect,
}

/// An answer that gave away a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Misplay<P = Board> {
    /// The position that the strategy was asked about.
    pub position: P,
    /// What it played there.
    pub square: Square,
}

/// A game that a strategy loses by a misplay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Loss<P: Position = Board> {
    /// The side that it played.
    pub mark: Mark,
    /// The whole game.
    pub game: Game<P>,
}

/// What an [`Audit`](crate::Audit) found. After a fault, it holds what was found until then.
///
/// It prints as a few lines: the verdict, and the fault, the losing game or the first misplay.
#[derive(Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Report<P: Position = Board> {
    /// How many positions the strategy was asked about.
    pub positions: usize,
    /// A misplay for each position that had one, those with the fewest marks first. Beyond 12
    /// squares there can be millions, and only the first 150,000 are kept.
    pub misplays: Vec<Misplay<P>>,
    /// How many positions had a misplay.
    pub misplay_count: usize,
    /// The number of positions in which it might play a winning move that is not the quickest.
    pub slow_wins: usize,
    /// Every game that it can play as X, if that side was checked to the end.
    pub as_x: Option<Tally>,
    /// Every game that it can play as O, if that side was checked to the end.
    pub as_o: Option<Tally>,
    /// A side that was checked, and that loses from the starting position if its opponent plays
    /// best.
    pub lost_from_start: Option<Mark>,
    /// A shortest game that it loses by a misplay.
    pub shortest_loss: Option<Loss<P>>,
    /// This is set if the answers are only a sample, so that the verdict is no proof. It says how
    /// often a question was repeated in the positions where the answers vary. It is 1 for a
    /// [record](crate::Audit::run_recorded) that lacks some positions.
    pub samples: Option<u32>,
    /// The failure that ended the audit.
    pub fault: Option<Fault<P>>,
}

impl<P: Position> Report<P> {
    pub(crate) const fn new() -> Self {
        Self {
            positions: 0,
            misplays: Vec::new(),
            misplay_count: 0,
            slow_wins: 0,
            as_x: None,
            as_o: None,
            lost_from_start: None,
            shortest_loss: None,
            samples: None,
            fault: None,
        }
    }

    /// Counts and stores a misplay. The list may grow to twice its limit, so that it is seldom
    /// sorted.
    pub(super) fn add_misplay(&mut self, misplay: Misplay<P>) {
        if self.misplays.len() == 2 * MAX_MISPLAYS {
            self.keep_earliest_misplays();
        }
        self.misplays.push(misplay);
        self.misplay_count += 1;
    }

    pub(super) fn keep_earliest_misplays(&mut self) {
        self.misplays.sort_by_key(|misplay| misplay.position.move_count());
        self.misplays.truncate(MAX_MISPLAYS);
    }

    /// The misplay to print: the strategy's last one in the losing game, or else the earliest of
    /// all.
    fn misplay_to_show(&self) -> Option<Misplay<P>> {
        let Some(Loss { mark, game }) = &self.shortest_loss else {
            return self.misplays.first().copied();
        };
        game.history()
            .filter(|&(position, square)| position.turn() == *mark && is_misplay(position, square))
            .map(|(position, square)| Misplay { position, square })
            .last()
    }

    /// The findings in one word. Where a side is lost from the start, losing is held against a
    /// strategy only if it had been handed a draw or a win first.
    pub fn verdict(&self) -> Verdict {
        if self.fault.is_some() {
            Verdict::Broken
        } else if self.shortest_loss.is_some() {
            Verdict::Beatable
        } else if self.misplays.is_empty() {
            Verdict::Perfect
        } else {
            Verdict::Unbeatable
        }
    }
}

impl<P: Position> fmt::Display for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.verdict();
        let misplays = self.misplay_count;
        let sample = if self.samples.is_some() { " (a sample)" } else { "" };
        write!(f, "{verdict}: misplays {misplays} of {} positions{sample}", self.positions)?;
        if let Some(fault) = &self.fault {
            write!(f, "\nfails {fault}")?;
        }
        if let Some(Loss { mark, game }) = &self.shortest_loss {
            write!(f, "\nloses as {mark}: {game}, ending in {}", game.position())?;
        }
        if let Some(Misplay { position, square }) = self.misplay_to_show() {
            write!(f, "\nmisplays {position} with {square}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_too_many_misplays_the_earliest_are_kept_and_all_are_counted() {
        let mut report = Report::new();
        let early = Board::new();
        let late = early.play(Square::A1).unwrap();
        for position in std::iter::repeat_n(late, 3 * MAX_MISPLAYS).chain([early]) {
            report.add_misplay(Misplay { position, square: Square::B1 });
            assert!(report.misplays.len() <= 2 * MAX_MISPLAYS);
        }
        report.keep_earliest_misplays();
        assert_eq!((report.misplays.len(), report.misplays[0].position), (MAX_MISPLAYS, early));
        assert_eq!(report.misplay_count, 3 * MAX_MISPLAYS + 1);
    }
}
