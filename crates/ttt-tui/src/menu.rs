//! The settings in the menu, and the choices for each.

use ttt_ai::Level;
use ttt_coach::{Controller, Opponent};
use ttt_core::{Mark, variant::Variant};
use ttt_formats::PartialRules;

use super::preferences::Preferences;

/// The sides of the square boards that are offered.
const SIDES: [u8; 6] = [3, 4, 5, 7, 9, 15];
const LONGEST_LINE: u8 = 6;

/// The kind of opponent. Unlike [`Opponent`], it does not include a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Level(Level),
    Person,
    Bot,
}

/// One value of one setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Rival(Rival),
    Mark(Mark),
    Board(u8, u8),
    Line(u8),
    Misere(bool),
    Ultimate,
    MostBoards(bool),
    Coach(bool),
    /// These two are not kept. They lead away from the game.
    Course,
    Puzzles,
}

#[derive(Clone, Copy)]
pub struct Menu {
    pub rival: Rival,
    /// The person's mark, in a game against the computer.
    mark: Mark,
    pub rules: Variant,
    pub is_coached: bool,
    /// Whether these rules are proved to give a draw with best play.
    pub is_drawn: bool,
    has_bot: bool,
    /// The index of the row that the keys act on.
    pub current_row: usize,
}

impl Menu {
    /// The settings of the present game.
    pub fn of(controller: &Controller) -> Self {
        let rival = match controller.opponent() {
            Opponent::Person => Rival::Person,
            Opponent::Level { level, .. } => Rival::Level(level),
            Opponent::Bot { .. } => Rival::Bot,
        };
        let mut menu = Self {
            rival,
            mark: controller.opponent().mark().map_or(Mark::X, Mark::opponent),
            rules: controller.rules(),
            is_coached: controller.is_coached,
            is_drawn: false,
            has_bot: controller.has_bot(),
            current_row: 0,
        };
        menu.choose(Setting::Rival(rival));
        menu
    }

    pub const fn opponent(&self) -> Opponent {
        let mark = self.mark.opponent();
        match self.rival {
            Rival::Level(level) => Opponent::Level { mark, level },
            Rival::Person => Opponent::Person,
            Rival::Bot => Opponent::Bot { mark },
        }
    }

    /// Whether the present game can go on with these settings. Its level and its coach can change.
    pub fn fits(&self, controller: &Controller) -> bool {
        let is_same_kind = match (self.opponent(), controller.opponent()) {
            (Opponent::Level { mark: new, .. }, Opponent::Level { mark: old, .. }) => new == old,
            (new, old) => new == old,
        };
        is_same_kind && self.rules == controller.rules()
    }

    /// The choices on each row. Each opponent has a row of its own.
    pub fn rows(&self) -> Vec<Vec<Setting>> {
        let levels = [
            Level::Random,
            Level::Easy,
            Level::Medium,
            Level::Hard,
            Level::Perfect,
            Level::FirstEmpty,
        ];
        let others = [Rival::Person].into_iter().chain(self.has_bot.then_some(Rival::Bot));
        let rivals = levels.into_iter().map(Rival::Level).chain(others);
        let mut rows: Vec<_> = rivals.map(|rival| vec![Setting::Rival(rival)]).collect();

        let grid = self.rules.grid();
        let mut boards = SIDES.map(|side| Setting::Board(side, side)).to_vec();
        boards.push(Setting::Ultimate);
        if !boards.iter().any(|&board| self.is_chosen(board)) {
            boards.push(Setting::Board(grid.width(), grid.height()));
        }
        rows.extend([[Mark::X, Mark::O].map(Setting::Mark).to_vec(), boards]);
        match self.rules {
            Variant::Mnk(rules) => {
                let longest = rules.width().max(rules.height()).min(LONGEST_LINE).max(rules.line());
                rows.push((3..=longest).map(Setting::Line).collect());
                rows.push([false, true].map(Setting::Misere).to_vec());
            }
            Variant::Ultimate(_) => rows.push([false, true].map(Setting::MostBoards).to_vec()),
        }
        rows.push([false, true].map(Setting::Coach).to_vec());
        rows.extend([vec![Setting::Course], vec![Setting::Puzzles]]);
        rows
    }

    pub fn is_chosen(&self, choice: Setting) -> bool {
        let rules = PartialRules::from(self.rules);
        match choice {
            Setting::Rival(rival) => rival == self.rival,
            Setting::Mark(mark) => mark == self.mark,
            Setting::Board(width, height) => rules.board == Some((width, height)),
            Setting::Line(line) => rules.line == Some(line),
            Setting::Misere(is_on) => is_on == rules.misere,
            Setting::Ultimate => rules.ultimate,
            Setting::MostBoards(is_on) => is_on == rules.most_boards,
            Setting::Coach(is_on) => is_on == self.is_coached,
            Setting::Course | Setting::Puzzles => false,
        }
    }

    pub fn choose(&mut self, choice: Setting) {
        let mut rules = PartialRules::from(self.rules);
        let plain = PartialRules { first: rules.first, ..PartialRules::default() };
        match choice {
            _ if self.is_chosen(choice) => {}
            Setting::Rival(rival) => self.rival = rival,
            Setting::Mark(mark) => self.mark = mark,
            Setting::Board(width, height) => {
                // Five in a row on 5x5 is never made against anyone who blocks.
                let line = ((width, height) == (5, 5)).then_some(4);
                rules = PartialRules {
                    board: Some((width, height)),
                    line,
                    misere: rules.misere,
                    ..plain
                };
            }
            Setting::Line(line) => rules.line = Some(line),
            Setting::Misere(is_on) => rules.misere = is_on,
            Setting::Ultimate => rules = PartialRules { ultimate: true, ..plain },
            Setting::MostBoards(is_on) => rules.most_boards = is_on,
            Setting::Coach(is_on) => self.is_coached = is_on,
            Setting::Course | Setting::Puzzles => {}
        }
        if let Ok(rules) = rules.variant()
            && rules != self.rules
        {
            self.rules = rules;
            self.prove();
        }
        self.current_row = self.rows().iter().position(|row| row.contains(&choice)).unwrap_or(0);
    }

    pub fn prove(&mut self) {
        self.is_drawn = ttt_coach::is_drawn(self.rules);
    }

    pub fn preferences(&self) -> Preferences {
        Preferences {
            rules: self.rules.with_first(Mark::X),
            opponent: self.opponent(),
            coach: self.is_coached,
        }
    }

    pub fn move_by(&mut self, rows: isize) {
        let count = self.rows().len();
        self.current_row = (self.current_row + count).wrapping_add_signed(rows) % count;
    }

    /// Picks the choice that is this far from the chosen one, on the current row.
    pub fn change_by(&mut self, steps: isize) {
        let choices = &self.rows()[self.current_row];
        let chosen = choices.iter().position(|&choice| self.is_chosen(choice)).unwrap_or(0);
        self.choose(choices[(chosen + choices.len()).wrapping_add_signed(steps) % choices.len()]);
    }
}
