//! What each action does to the screen's state.

use std::{mem, path::PathBuf};

use ttt_ai::Level;
use ttt_coach::{Choice, Opponent, Practice, Wording, phrases};
use ttt_core::{
    Game, Mark, Square,
    variant::{Playable, Variant},
};

use super::{
    action::Action,
    menu::{Menu, Rival, Setting},
    state::{Mode, NextGame, Screen},
};

/// The levels that one key steps through, going round from the last to the first. The menu has the others.
const LADDER: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

impl Screen {
    pub(crate) fn perform(&mut self, action: Action) {
        // Whatever has been typed of a name is dropped, unless the action goes on with it.
        let typed = mem::take(&mut self.typed);
        self.notice = None;
        self.more_steps = if action == Action::MoreSteps { self.more_steps + 1 } else { 0 };
        match action {
            Action::Play(square) => self.play(square),
            Action::PlayTyped => self.play_typed(&typed),
            Action::MoveCursor(across, down) => self.move_cursor(across, down),
            Action::Type(character) => self.type_more(typed, character),
            Action::Erase | Action::MoreSteps => {}
            Action::Retry(square) => {
                self.undo();
                self.play(square);
            }
            Action::ReviewAt(wanted) => {
                self.review(if let Mode::Review(shown) = self.mode { shown } else { 1 });
                self.go_to(wanted);
            }
            Action::Hint => self.hint(),
            Action::Undo => self.undo(),
            Action::GoOn => self.thoughts.objection = None,
            Action::ToggleValues => self.shows_values = !self.shows_values,
            Action::NewGame => self.leave_for(self.rematch()),
            Action::ChangeLevel(steps) => self.change_level(steps),
            Action::Save => self.save(),
            Action::Review(number) => self.review(number),
            Action::PlayFromHere => self.play_from_here(),
            Action::OpenMenu => self.open_menu(),
            Action::MoveInMenu(rows) => self.edit_menu(|menu| menu.move_by(rows)),
            Action::ChangeInMenu(steps) => self.edit_menu(|menu| menu.change_by(steps)),
            Action::Puzzles => self.puzzles(self.rules_in_view(), None),
            Action::Set(choice) => self.edit_menu(|menu| menu.choose(choice)),
            Action::AcceptMenu | Action::StartFromMenu => self.accept_menu(action),
            Action::Confirm => {
                if let Mode::Question(next) | Mode::Offer(next) = self.mode.clone() {
                    self.start(*next);
                }
            }
            Action::MoveUp => {
                self.next_level = self.memory.level_to_offer(&self.controller);
                self.preferences = Some(self.next_menu().preferences());
                self.leave_for(self.rematch());
            }
            Action::ToggleCoach => {
                self.controller.is_coached = !self.controller.is_coached;
                self.preferences = Some(self.next_menu().preferences());
            }
            Action::Learn => self.learn(),
            Action::OpenLesson(lesson) => {
                self.practise(|course, file| course.open(lesson, file.get()))
            }
            Action::Choose(Choice::PlayPerfect) => {
                let opponent = Opponent::Level { mark: Mark::O, level: Level::Perfect };
                let game = Game::new(Variant::CLASSIC.start());
                self.leave_for(NextGame { game, opponent, is_replay: false });
            }
            Action::Choose(choice) => {
                self.practise(|practice, file| practice.choose(choice, file.get()))
            }
            Action::Help => self.mode = Mode::Help,
            Action::Back => self.back(),
            Action::Quit => self.has_quit = true,
        }
        self.remember();
    }

    fn rules_in_view(&self) -> Variant {
        if let Mode::Menu(menu) = &self.mode { menu.rules } else { self.controller.rules() }
    }

    pub(crate) fn is_a_persons_turn(&self) -> bool {
        let controller = &self.controller;
        let is_due = !controller.position().is_over() && controller.computer_to_move().is_none();
        self.practice.as_ref().map_or(is_due, Practice::is_asking)
    }

    fn play(&mut self, square: Square) {
        self.cursor = square;
        if !self.is_a_persons_turn() {
            return;
        }
        let position = self.game().position();
        self.notice = phrases::refusal(position, square, &Wording::default());
        if self.notice.is_some() {
            return;
        } else if self.practice.is_some() {
            return self.practise(|practice, _| practice.play(square));
        }
        self.memory.note_move(position, square);
        let saved = self.controller.play(square);
        self.game_changed(saved);
        self.thoughts.wants_coach = self.controller.is_coached;
    }

    fn play_typed(&mut self, typed: &str) {
        match self.square_named(typed) {
            Some(square) => self.play(square),
            None => {
                self.notice = Some(format!("{} is no square on this board.", typed.to_uppercase()))
            }
        }
    }

    fn hint(&mut self) {
        // Unless a digit plays a square, one may follow and make the h part of a name.
        if !self.has_digits() {
            self.typed.push('h');
        }
        if self.waits_for_coach() {
            self.thoughts.shows_better_move = true;
        } else if self.is_a_persons_turn() {
            self.thoughts.wants_hint = self.thoughts.hint.is_none();
        }
    }

    fn undo(&mut self) {
        match self.controller.undo() {
            Ok(false) => self.notice = Some(phrases::cannot_undo(&self.controller).to_owned()),
            saved => self.game_changed(saved.map(drop)),
        }
    }

    fn change_level(&mut self, steps: isize) {
        let Some(level) = self.next_level.or(self.controller.level()) else {
            self.notice = Some("Levels are for games against ttt itself. See the menu.".to_owned());
            return;
        };
        let rung = LADDER.iter().position(|&other| other == level);
        let rung = rung.map_or(0, |rung| (rung + LADDER.len()).wrapping_add_signed(steps));
        self.set_level(LADDER[rung % LADDER.len()]);
    }

    /// Changes the level. If the game is over, the change waits for the next game.
    fn set_level(&mut self, level: Level) {
        self.next_level = None;
        if self.controller.level() == Some(level) {
            return;
        }
        if self.controller.position().is_over() {
            self.next_level = Some(level);
            self.notice = Some(format!("The next game will be against {level}."));
        } else {
            let objection = self.thoughts.objection.take();
            let saved = self.controller.set_level(level);
            self.game_changed(saved);
            self.thoughts.objection = objection;
            self.notice = phrases::caveat(&self.controller).map(str::to_owned);
        }
    }

    fn save(&mut self) {
        let mut names = (1..).map(|number| PathBuf::from(format!("ttt-game-{number}.json")));
        let path = names.find(|path| path.symlink_metadata().is_err()).expect("some name is free");
        self.notice = Some(match self.controller.save_to(&path) {
            Ok(()) => {
                self.save_error = None;
                format!(
                    "Saved. To go on later: {}",
                    (self.host.reopen_command)(&self.controller, &path)
                )
            }
            Err(error) => format!("Sorry, I {error:#}."),
        });
    }

    fn review(&mut self, number: usize) {
        self.thoughts.wanted_move = None;
        match self.controller.game().moves().len() {
            0 => self.notice = Some("There is no move to review yet.".to_owned()),
            last => self.mode = Mode::Review(number.clamp(1, last)),
        }
    }

    fn play_from_here(&mut self) {
        let Mode::Review(shown) = self.mode else { return };
        if !self.controller.can_go_back() {
            return self.undo();
        }
        let mut game = self.controller.game().clone();
        while game.moves().len() >= shown {
            game.undo();
        }
        self.leave_for(NextGame { game, opponent: self.next_menu().opponent(), is_replay: true });
    }

    /// The settings that a new game would have.
    fn next_menu(&self) -> Menu {
        let mut menu = Menu::of(&self.controller);
        if let Some(level) = self.next_level {
            menu.choose(Setting::Rival(Rival::Level(level)));
        }
        menu
    }

    /// The same game again, with the other side starting.
    fn rematch(&self) -> NextGame {
        let rules = self.controller.rules();
        let game = Game::new(rules.with_first(!rules.first()).start());
        NextGame { game, opponent: self.next_menu().opponent(), is_replay: false }
    }

    fn open_menu(&mut self) {
        let mut menu = self.next_menu();
        menu.prove();
        self.mode = Mode::Menu(menu);
    }

    fn edit_menu(&mut self, edit: impl FnOnce(&mut Menu)) {
        if let Mode::Menu(menu) = &mut self.mode {
            edit(menu);
        }
    }

    fn accept_menu(&mut self, action: Action) {
        let Mode::Menu(menu) = &mut self.mode else { return };
        // Enter on an opponent's row also chooses that opponent.
        if let ([rival @ Setting::Rival(_)], Action::AcceptMenu) =
            (&menu.rows()[menu.current_row][..], action)
        {
            menu.choose(*rival);
        }
        let menu = *menu;
        match (menu.rows()[menu.current_row][0], action) {
            (Setting::Course, Action::AcceptMenu) => return self.learn(),
            (Setting::Puzzles, Action::AcceptMenu) => return self.puzzles(menu.rules, None),
            (_, Action::AcceptMenu) if menu.fits(&self.controller) && !self.is_decided() => {
                // The first closes the menu, and the second any practice behind it.
                self.back();
                return self.back();
            }
            _ => {}
        }
        self.controller.is_coached = menu.is_coached;
        self.preferences = Some(menu.preferences());
        let game = Game::new(menu.rules.start());
        self.leave_for(NextGame { game, opponent: menu.opponent(), is_replay: false });
    }

    /// Closes whatever is in front: a dialog, a review, or else the practice. From the menu, this
    /// applies the coach and the level, which are the settings that need no new game.
    fn back(&mut self) {
        match mem::replace(&mut self.mode, Mode::Play) {
            Mode::Menu(menu) => {
                self.controller.is_coached = menu.is_coached;
                if let (Rival::Level(level), Some(_)) = (menu.rival, self.controller.level()) {
                    self.set_level(level);
                }
                self.preferences = Some(self.next_menu().preferences());
            }
            Mode::Play if self.practice.is_some() => self.show(None),
            _ => {}
        }
    }
}
