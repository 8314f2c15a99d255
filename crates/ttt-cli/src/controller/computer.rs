//! The opponent, when that is not a person.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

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

    /// A player of this level. If it `is_timed`, it searches for as long as its budget lasts.
    fn player(level: Level, is_timed: bool) -> BoxedPlayer<Self>;
}

impl Hosted for VariantPosition {
    fn saved_version(self) -> u64 {
        match self {
            Self::Mnk(_) if self.turn() == Mark::X => 1,
            Self::Mnk(_) => 2,
            Self::Ultimate(_) => 3,
        }
    }

    fn player(level: Level, is_timed: bool) -> BoxedPlayer<Self> {
        let player = LevelPlayer::new(level);
        Box::new(if is_timed { player.with_whole_budget() } else { player })
    }
}

/// The budget of a move that begins now. It ends after `think`, or once it is no longer wanted.
pub fn budget_for_a_move<'a>(
    think: Option<Duration>,
    is_wanted: impl Fn() -> bool + Send + 'a,
) -> Budget<'a> {
    let deadline = think.map(|think| Instant::now() + think);
    Budget::while_true(move |_| {
        is_wanted() && deadline.is_none_or(|deadline| Instant::now() < deadline)
    })
}

/// A level or a bot, with its random number generator. Clones share both, so that another thread
/// can ask for a move.
#[derive(Clone)]
pub struct Computer<P = VariantPosition> {
    pub name: String,
    player: Arc<Mutex<BoxedPlayer<P>>>,
    rng: Arc<Mutex<Rng>>,
    /// How long `perfect` thinks about each move, if not for its fixed work.
    pub think: Option<Duration>,
}

impl<P: Hosted> Computer<P> {
    pub(super) fn new(
        name: String,
        player: BoxedPlayer<P>,
        rng: Rng,
        think: Option<Duration>,
    ) -> Self {
        Self { name, player: Arc::new(player.into()), rng: Arc::new(rng.into()), think }
    }

    /// Switches to another level. This makes a new player instead of locking the old one, which
    /// another thread may still be using.
    pub(super) fn set_level(&mut self, level: Level) {
        self.name = level.to_string();
        self.player = Arc::new(P::player(level, self.think.is_some()).into());
    }

    /// Chooses a move. The search of `perfect` ends once it is no longer wanted. A bot may
    /// take as long as its timeout allows.
    pub fn choose(
        &self,
        game: &Game<P>,
        is_wanted: impl Fn() -> bool + Send,
    ) -> Result<Square, Box<Fault<P>>> {
        let rng = &mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner);
        let player = &mut **self.player.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(next_move(player, game, &mut budget_for_a_move(self.think, is_wanted), rng)?)
    }
}
