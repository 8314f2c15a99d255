//! A game in progress: its players, and playing, undoing and saving.

mod computer;
mod save_file;
mod saved;

use std::{path::Path, time::Duration};

use anyhow::Result;
use ttt_ai::{Level, Rng};
use ttt_core::{
    Game, Mark, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_render::Grid;

pub use self::{
    computer::{BoxedPlayer, Computer, budget_for_a_move, level_player},
    save_file::SaveFile,
    saved::{Letters, Opponent, SavedGame},
};

/// A game in progress.
pub struct Controller {
    /// The whole state of the game, in the form in which it is saved.
    state: SavedGame,
    /// The computer when the opponent is a built-in level. It is unused in other games.
    level_player: Computer,
    bot: Option<Computer>,
    file: Option<SaveFile>,
    /// Whether the coach speaks after a bad move.
    pub is_coached: bool,
}

impl Controller {
    /// Goes on with a game. A level thinks for `think`, or else for its fixed work.
    pub fn new(state: SavedGame, bot: Option<Computer>, think: Option<Duration>, rng: Rng) -> Self {
        let level_player =
            Computer::of_level(state.opponent.level().unwrap_or_default(), think, rng);
        Self { state, level_player, bot, file: None, is_coached: false }
    }

    /// Applies this game's drawing options to `grid`.
    pub fn style(&self, grid: Grid) -> Grid {
        match self.rules() {
            Variant::Ultimate(_) => grid.with_labels(true),
            Variant::Mnk(rules) => grid
                .with_numbers(self.is_two_players())
                .with_labels(self.state.labels || !rules.is_3x3())
                .with_flip(self.state.letters == Letters::Rows),
        }
    }

    /// All that is saved of the game.
    pub fn saved(&self) -> &SavedGame {
        &self.state
    }

    /// The moves so far.
    pub fn game(&self) -> &Game<VariantPosition> {
        &self.state.game
    }

    /// The position after the last move.
    pub fn position(&self) -> VariantPosition {
        self.game().position()
    }

    /// The rules of this game.
    pub fn rules(&self) -> Variant {
        self.position().rules()
    }

    /// Whether two people are playing.
    pub fn is_two_players(&self) -> bool {
        self.state.opponent == Opponent::Person
    }

    /// The computer's level, unless the opponent is a person or a bot.
    pub fn level(&self) -> Option<Level> {
        self.state.opponent.level()
    }

    /// Whether the computer plays this mark.
    pub fn is_computer(&self, mark: Mark) -> bool {
        self.state.opponent.mark() == Some(mark)
    }

    /// The computer, if the game is waiting for its move.
    pub fn computer_to_move(&self) -> Option<&Computer> {
        let position = self.position();
        let is_its_turn = position.outcome().is_none() && self.is_computer(position.turn());
        self.computer().filter(|_| is_its_turn)
    }

    fn computer(&self) -> Option<&Computer> {
        match self.state.opponent {
            Opponent::Person => None,
            Opponent::Level { .. } => Some(&self.level_player),
            Opponent::Bot { .. } => self.bot.as_ref(),
        }
    }

    /// Who the person plays against.
    pub fn opponent(&self) -> Opponent {
        self.state.opponent
    }

    /// How long a level thinks, if not for its fixed work.
    pub fn think(&self) -> Option<Duration> {
        self.level_player.think
    }

    /// Whether there is a bot to play against.
    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    /// Plays a legal move for whoever's turn it is. If saving fails, the move still stands.
    pub fn play(&mut self, square: Square) -> Result<()> {
        self.state.game.play(square)?;
        self.save()
    }

    /// Takes back a person's last move and any reply, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        let Some(kept) = self.index_of_last_human_move().filter(|_| self.can_go_back()) else {
            return Ok(false);
        };
        while self.game().moves().len() > kept {
            self.state.game.undo();
        }
        self.save()?;
        Ok(true)
    }

    /// Whether the opponent lets moves be taken back.
    pub fn can_go_back(&self) -> bool {
        self.computer().is_none_or(|computer| !computer.remembers)
    }

    /// Whether a person has made a move in this game.
    pub fn has_human_moved(&self) -> bool {
        self.index_of_last_human_move().is_some()
    }

    /// Goes on with this game against another level.
    pub fn set_level(&mut self, new: Level) -> Result<()> {
        if let Opponent::Level { level, .. } = &mut self.state.opponent {
            *level = new;
            self.level_player.set_level(new);
        }
        self.save()
    }

    /// Replaces this game with another. Saving stops, so that the new game does not overwrite the
    /// old one's file.
    pub fn start(&mut self, game: Game<VariantPosition>, opponent: Opponent) {
        if let Opponent::Level { level, .. } = opponent {
            self.level_player.set_level(level);
        }
        self.state = SavedGame { game, opponent, ..self.state };
        self.file = None;
    }

    /// Saves to a new file, now and after every move.
    pub fn save_to(&mut self, path: &Path) -> Result<()> {
        self.file = Some(SaveFile::create(path, &self.state, self.file.as_ref())?);
        Ok(())
    }

    /// Saves to this file after every move.
    pub fn keep_saving(&mut self, file: SaveFile) {
        self.file = Some(file);
    }

    /// The file that the game is saved to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| &*file.path)
    }

    /// The name of the level or the bot.
    pub fn opponents_name(&self) -> Option<&str> {
        self.computer().map(|computer| computer.name.as_str())
    }

    fn index_of_last_human_move(&self) -> Option<usize> {
        let turns: Vec<Mark> = self.game().history().map(|(before, _)| before.turn()).collect();
        turns.into_iter().rposition(|mark| !self.is_computer(mark))
    }

    fn save(&mut self) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.replace(&self.state))
    }
}
