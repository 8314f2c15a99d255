//! Leaving one game for another.

use ttt_coach::{Opponent, Results, phrases};
use ttt_core::{Game, variant::Variant};
use ttt_text::echo;

use super::state::{Mode, NextGame, Screen};

impl Screen {
    /// Puts the game that was last left unfinished on the board, and asks whether to continue it.
    pub fn offer_to_continue(&mut self) {
        let Some(saved) = self.memory.take_up_unfinished() else { return };
        let (game, opponent) = (self.controller.game().clone(), self.controller.opponent());
        self.start(NextGame { game: saved.game, opponent: saved.opponent, is_replay: false });
        self.mode = Mode::Offer(Box::new(NextGame { game, opponent, is_replay: false }));
    }

    /// Starts a game from the empty board, but asks first if that would lose something.
    pub(crate) fn new_game(&mut self, rules: Variant, opponent: Opponent) {
        self.leave_for(NextGame { game: Game::new(rules.start()), opponent, is_replay: false });
    }

    /// Starts another game, but asks first if that would lose something.
    pub(crate) fn leave_for(&mut self, next: NextGame) {
        if self.unfinished_game().is_some() || self.save_error.is_some() {
            self.mode = Mode::Question(Box::new(next));
        } else {
            self.start(next);
        }
    }

    pub(crate) fn start(&mut self, NextGame { game, opponent, is_replay }: NextGame) {
        let mut kept_in = self.controller.file().map(echo::path);
        if let Some(error) = self.save_error.take() {
            self.lost_save = Some(error);
            kept_in = None;
        }
        self.memory.leave_game();
        if self.controller.is_two_players() != (opponent == Opponent::Person) {
            self.memory.other_results = Results::default();
        }
        self.previous_game = Some(self.last_game().clone());
        self.next_level = None;
        self.is_replay = is_replay;
        self.controller.start(game, opponent);
        self.show(None);
        self.game_changed(Ok(()));
        let kept =
            kept_in.map(|file| format!("{file} keeps the last game. This one is not saved."));
        self.notice = kept.or(phrases::caveat(&self.controller).map(str::to_owned));
    }
}
