//! The opponent, when that is not a person.

use std::sync::{Arc, Mutex, PoisonError};

use ttt_ai::{Budget, Fault, Level, Rng, advise_within, choose};
use ttt_core::{MnkBoard, Square};
use ttt_referee::Player;

/// A level or a bot, with its random number generator. Clones share both, so that another thread
/// can ask for a move.
#[derive(Clone)]
pub struct Computer {
    pub name: String,
    player: Arc<Mutex<Player>>,
    rng: Arc<Mutex<Rng>>,
}

impl Computer {
    pub(super) fn new(player: Player, rng: Rng) -> Self {
        Self {
            name: player.to_string(),
            player: Arc::new(player.into()),
            rng: Arc::new(rng.into()),
        }
    }

    /// Switches to another level. This makes a new player instead of locking the old one, which
    /// another thread may still be using.
    pub(super) fn set_level(&mut self, level: Level) {
        self.name = level.to_string();
        self.player = Arc::new(Player::Level(level).into());
    }

    /// Chooses a move. `budget` can cut short the search of `perfect`. A bot ignores it, and may
    /// take as long as its timeout allows.
    pub fn choose(
        &self,
        position: MnkBoard,
        mut budget: Budget<'_>,
    ) -> Result<Square, Box<Fault<MnkBoard>>> {
        let rng = &mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match &mut *self.player.lock().unwrap_or_else(PoisonError::into_inner) {
            Player::Level(Level::Perfect) => {
                let choices = advise_within(position, &mut budget).choices();
                choose(&mut |_| choices, position, rng)?
            }
            player => choose(player, position, rng)?,
        })
    }
}
