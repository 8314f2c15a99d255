//! A game in progress: its players, and playing, undoing and saving. It knows nothing of terminals.

mod computer;
mod save_file;
pub mod saved;
mod setup;
#[cfg(test)]
mod tests;

use std::{path::Path, time::Duration};

use anyhow::Result;
use ttt_ai::Level;
use ttt_core::{Game, Mark, Square, variant::VariantPosition};
use ttt_render::Grid;

pub use self::{
    computer::{BoxedPlayer, Computer, Hosted, budget_for_a_move},
    saved::{Letters, Opponent},
    setup::{Setup, Start},
};
use self::{save_file::SaveFile, saved::SavedGame};

pub struct Controller<P = VariantPosition> {
    /// The whole state of the game, in the form in which it is saved.
    state: SavedGame<P>,
    /// The computer when the opponent is a built-in level. It is unused in other games.
    level_player: Computer<P>,
    /// The bot that the command line named, if it named one.
    bot: Option<Computer<P>>,
    file: Option<SaveFile>,
    pub is_coached: bool,
    pub uses_sandbox: bool,
    /// Whether the bot keeps the game in its own memory, where no move can be taken back.
    bot_remembers: bool,
}

impl Controller {
    /// Applies this game's drawing options to `grid`.
    pub fn style(&self, grid: Grid) -> Grid {
        if self.position().ultimate().is_some() {
            return grid.with_labels(true);
        }
        grid.with_numbers(self.is_two_players())
            .with_labels(self.state.labels || !self.rules().grid().is_3x3())
            .with_flip(self.state.letters == Letters::Rows)
    }
}

impl<P: Hosted> Controller<P> {
    pub fn game(&self) -> &Game<P> {
        &self.state.game
    }

    pub fn position(&self) -> P {
        self.game().position()
    }

    pub fn rules(&self) -> P::Rules {
        self.position().rules()
    }

    pub fn is_two_players(&self) -> bool {
        self.state.opponent == Opponent::Person
    }

    /// The computer's level, unless the opponent is a person or a bot.
    pub fn level(&self) -> Option<Level> {
        match self.state.opponent {
            Opponent::Level { level, .. } => Some(level),
            _ => None,
        }
    }

    pub fn is_computer(&self, mark: Mark) -> bool {
        self.state.opponent.mark() == Some(mark)
    }

    /// The computer, if the game is waiting for its move.
    pub fn computer_to_move(&self) -> Option<&Computer<P>> {
        let position = self.position();
        let is_its_turn = position.outcome().is_none() && self.is_computer(position.turn());
        self.computer().filter(|_| is_its_turn)
    }

    fn computer(&self) -> Option<&Computer<P>> {
        match self.state.opponent {
            Opponent::Person => None,
            Opponent::Level { .. } => Some(&self.level_player),
            Opponent::Bot { .. } => self.bot.as_ref(),
        }
    }

    pub fn opponent(&self) -> Opponent {
        self.state.opponent
    }

    pub fn think(&self) -> Option<Duration> {
        self.level_player.think
    }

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

    pub fn can_go_back(&self) -> bool {
        !(self.bot_remembers && matches!(self.state.opponent, Opponent::Bot { .. }))
    }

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
    pub fn start(&mut self, game: Game<P>, opponent: Opponent) {
        if let Opponent::Level { level, .. } = opponent {
            self.level_player.set_level(level);
        }
        self.state = self.state.next(game, opponent);
        self.file = None;
    }

    /// Saves to a new file, now and after every move.
    pub fn save_to(&mut self, path: &Path) -> Result<()> {
        self.file = Some(SaveFile::create(path, &self.state)?);
        Ok(())
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    pub fn opponents_name(&self) -> Option<&str> {
        self.computer().map(|computer| computer.name.as_str())
    }

    fn index_of_last_human_move(&self) -> Option<usize> {
        let turns: Vec<Mark> = self.game().history().map(|(before, _)| before.turn()).collect();
        turns.into_iter().rposition(|mark| !self.is_computer(mark))
    }

    fn save(&mut self) -> Result<()> {
        match &mut self.file {
            Some(file) => file.replace(&self.state),
            None => Ok(()),
        }
    }
}
