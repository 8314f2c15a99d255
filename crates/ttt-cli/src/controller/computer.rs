//! The opponent, when that is not a person.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use ttt_ai::{Budget, Fault, Level, LevelPlayer, Player, Rng, next_move};
use ttt_core::{
    Game, Mark, Square,
    variant::{Playable, VariantPosition},
};

pub type BoxedPlayer<P> = Box<dyn Player<P> + Send>;

/// What the controller needs to know of a game, besides its rules.
pub trait Hosted: Playable<Rules: Serialize> {
    /// The earliest version of the saved game that can hold a game from this position.
    fn saved_version(self) -> u64;

    fn player(level: Level) -> BoxedPlayer<Self>;
}

impl Hosted for VariantPosition {
    fn saved_version(self) -> u64 {
        if self.turn() == Mark::X { 1 } else { 2 }
    }

    fn player(level: Level) -> BoxedPlayer<Self> {
        Box::new(LevelPlayer::new(level))
    }
}

/// A level or a bot, with its random number generator. Clones share both, so that another thread
/// can ask for a move.
#[derive(Clone)]
pub struct Computer<P = VariantPosition> {
    pub name: String,
    player: Arc<Mutex<BoxedPlayer<P>>>,
    rng: Arc<Mutex<Rng>>,
}

impl<P: Hosted> Computer<P> {
    pub(super) fn new(name: String, player: BoxedPlayer<P>, rng: Rng) -> Self {
        Self { name, player: Arc::new(player.into()), rng: Arc::new(rng.into()) }
    }

    /// Switches to another level. This makes a new player instead of locking the old one, which
    /// another thread may still be using.
    pub(super) fn set_level(&mut self, level: Level) {
        self.name = level.to_string();
        self.player = Arc::new(P::player(level).into());
    }

    /// Chooses a move. `budget` can cut short the search of `perfect`. A bot ignores it, and may
    /// take as long as its timeout allows.
    pub fn choose(&self, game: &Game<P>, mut budget: Budget<'_>) -> Result<Square, Box<Fault<P>>> {
        let rng = &mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner);
        let player = &mut **self.player.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(next_move(player, game, &mut budget, rng)?)
    }
}
