use ttt_core::{Board, Mark, Position};

use crate::{Fault, Rng, Strategy, Tally};

/// How the first player of a match did, on each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Its games as X.
    pub as_x: Tally,
    /// Its games as O.
    pub as_o: Tally,
}

/// A fault that ended a match.
#[derive(Debug, thiserror::Error)]
#[error("player {} failed in game {game}, {fault}", player + 1)]
#[non_exhaustive]
pub struct MatchError<P: Position = Board> {
    /// Who failed: 0 for the first player, 1 for the second.
    pub player: usize,
    /// The game that it failed in, counting from 1.
    pub game: u64,
    /// What it did.
    pub fault: Fault<P>,
}

/// Plays `games` games from `start`. The first player is X in the odd ones.
///
/// `progress` is told how many games have ended, after each.
///
/// ```
/// use ttt_ai::{Level, Rng, play_match, ttt_core::Board};
///
/// let (mut first, mut second) = (Level::Perfect, Level::Random);
/// let result = play_match(Board::new(), &mut first, &mut second, 100, &mut Rng::new(1), |_| {})?;
/// assert_eq!((result.as_x.games(), result.as_x.losses, result.as_o.losses), (50, 0, 0));
/// # Ok::<(), ttt_ai::MatchError>(())
/// ```
pub fn play_match<P: Position>(
    start: P,
    first: &mut (impl Strategy<P> + ?Sized),
    second: &mut (impl Strategy<P> + ?Sized),
    games: u64,
    rng: &mut Rng,
    mut progress: impl FnMut(u64),
) -> Result<MatchResult, MatchError<P>> {
    let mut result = MatchResult::default();
    for game in 1..=games {
        let (mark, tally) = match game % 2 {
            1 => (Mark::X, &mut result.as_x),
            _ => (Mark::O, &mut result.as_o),
        };
        let mut position = start;
        let outcome = loop {
            if let Some(outcome) = position.outcome() {
                break outcome;
            }
            let player = usize::from(position.turn() != mark);
            let chosen = if player == 0 {
                first.choose(position, rng)
            } else {
                second.choose(position, rng)
            };
            let next = chosen.and_then(|square| {
                position.play(square).map_err(|error| Fault { position, error: error.into() })
            });
            position = next.map_err(|fault| MatchError { player, game, fault })?;
        };
        tally.add(mark, outcome, 1);
        progress(game);
    }
    Ok(result)
}
