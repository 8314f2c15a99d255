//! Going into the course and the puzzles, and out again.

use ttt_ai::Rng;
use ttt_coach::{Lesson, Page, Practice, ProgressFile};
use ttt_core::variant::Variant;

use super::state::{Mode, Screen, centre};

impl Screen {
    /// Opens the course, at its first lesson that is not yet passed.
    pub fn learn(&mut self) {
        let rng = self.new_rng();
        self.show(Some(Practice::course(self.memory.file.get(), rng)));
    }

    /// Opens puzzles that get harder, or that all take `win_in` moves.
    pub fn puzzles(&mut self, rules: Variant, win_in: Option<u8>) {
        let rng = self.new_rng();
        self.show(Some(Practice::puzzles(rules, win_in, self.memory.file.get(), rng)));
    }

    fn new_rng(&mut self) -> Rng {
        Rng::new(self.rng.fraction().to_bits())
    }

    /// Shows this practice, or else the game.
    pub(crate) fn show(&mut self, practice: Option<Practice>) {
        (self.practice, self.mode, self.notice) = (practice, Mode::Play, None);
        self.is_cursor_hidden = self.practice.is_some();
        self.cursor = centre(self.game().start().grid());
        self.follow_the_play();
    }

    /// Makes a change to the practice, if there is any.
    pub(crate) fn practise(&mut self, change: impl FnOnce(&mut Practice, &mut ProgressFile)) {
        let Some(practice) = &mut self.practice else { return };
        let before = practice.game().position();
        change(practice, &mut self.memory.file);
        if practice.game().position() != before {
            self.changed_at = Some(self.now);
            self.is_cursor_hidden = true;
            self.follow_the_play();
        }
    }

    /// The lesson, in the course.
    pub(crate) fn lesson(&self) -> Option<Lesson> {
        self.practice.as_ref()?.lesson()
    }

    /// What the practice shows, if there is any.
    pub(crate) fn page(&self) -> Option<Page> {
        Some(self.practice.as_ref()?.page(self.memory.file.get(), &self.wording()))
    }
}
