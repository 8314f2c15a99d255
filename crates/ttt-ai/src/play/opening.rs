//! Random openings, which keep the games of a match from repeating.

use ttt_core::Game;

use crate::{
    Budget, Judged, Rng,
    engine::{Goal, Judge},
};

/// An opening is fair if each side's chance is within this many percentage points of a half.
const FAIR_MARGIN: u8 = 15;
/// How many openings are tried, and the work of judging each.
const MOST_TRIES: usize = 200;
const JUDGING_WORK: u64 = 3_000_000;

/// A game of this many random moves, after which neither side is far ahead. If no such game is
/// found, it is the fairest of those that were tried, or `None` if they were all over by then.
pub fn opening<P: Judged>(start: P, moves: usize, rng: &mut Rng) -> Option<Game<P>> {
    let budget = &mut Budget::unlimited();
    let mut judge = Judge::new(budget);
    let mut fairest: Option<(u8, Game<P>)> = None;
    for _ in 0..MOST_TRIES {
        let mut game = Game::new(start);
        while game.moves().len() < moves
            && let Some(square) = rng.pick(game.position().legal_moves())
        {
            game.play(square).ok()?;
        }
        if game.position().is_over() {
            continue;
        }
        let chance = judge.search(game.position(), Goal::Glance, JUDGING_WORK).chance();
        let lead = chance.percent().abs_diff(50);
        if lead <= FAIR_MARGIN {
            return Some(game);
        } else if fairest.as_ref().is_none_or(|(least, _)| lead < *least) {
            fairest = Some((lead, game));
        }
    }
    fairest.map(|(_, game)| game)
}
