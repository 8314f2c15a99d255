//! The opponent, when that is not a person.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use ttt_ai::{Budget, Fault, Level, LevelPlayer, Player, Rng, next_move};
use ttt_core::{Game, Square, variant::VariantPosition};

/// A level or a bot.
pub type BoxedPlayer = Box<dyn Player<VariantPosition> + Send>;

/// A player of this level. If it `is_timed`, it searches for as long as its budget lasts.
pub fn level_player(level: Level, is_timed: bool) -> BoxedPlayer {
    let player = LevelPlayer::new(level);
    Box::new(if is_timed { player.with_whole_budget() } else { player })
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
pub struct Computer {
    pub(super) name: String,
    player: Arc<Mutex<BoxedPlayer>>,
    rng: Arc<Mutex<Rng>>,
    /// How long `perfect` thinks about each move, if not for its fixed work.
    pub(super) think: Option<Duration>,
    /// Whether it keeps the game in its own memory, where no move can be taken back.
    pub(super) remembers: bool,
}

impl Computer {
    /// A bot. One that `remembers` the game can't take a move back.
    pub fn new(name: String, player: BoxedPlayer, remembers: bool, rng: Rng) -> Self {
        let (player, rng) = (Arc::new(player.into()), Arc::new(rng.into()));
        Self { name, player, rng, think: None, remembers }
    }

    pub(super) fn of_level(level: Level, think: Option<Duration>, rng: Rng) -> Self {
        let player = level_player(level, think.is_some());
        Self { think, ..Self::new(level.to_string(), player, false, rng) }
    }

    /// Switches to another level. This makes a new player instead of locking the old one, which
    /// another thread may still be using.
    pub(super) fn set_level(&mut self, level: Level) {
        self.name = level.to_string();
        self.player = Arc::new(level_player(level, self.think.is_some()).into());
    }

    /// Whether a clone is still choosing a move.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.player) > 1
    }

    /// Chooses a move. The search of `perfect` ends once it is no longer wanted. A bot may
    /// take as long as its timeout allows.
    pub fn choose(
        &self,
        game: &Game<VariantPosition>,
        is_wanted: impl Fn() -> bool + Send,
    ) -> Result<Square, Box<Fault<VariantPosition>>> {
        let (mut rng, mut player) = (self.rng.lock(), self.player.lock());
        Ok(next_move(&mut **player, game, &mut budget_for_a_move(self.think, is_wanted), &mut rng)?)
    }
}
