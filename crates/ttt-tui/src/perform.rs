//! What each action does to the screen's state.

use std::{mem, path::PathBuf};

use ttt_ai::Level;
use ttt_coach::{Choice, Opponent, Practice, Wording, phrases};
use ttt_core::{
    Mark, Square,
    variant::{Playable, Variant},
};

use super::{
    action::Action,
    memory::{LADDER, Preferences},
    menu::step,
    state::{Menu, Mode, NextGame, Screen},
};

impl Screen {
    pub(crate) fn perform(&mut self, action: Action) {
        // Whatever has been typed of a name is dropped, unless the action goes on with it.
        let typed = mem::take(&mut self.typed);
        self.notice = None;
        let more_steps = mem::take(&mut self.thoughts.more_steps);
        match action {
            Action::Play(square) => self.play(square),
            Action::PlayTyped => match self.square_named(&typed) {
                Some(square) => self.play(square),
                None => self.say(format!("{} is no square on this board.", typed.to_uppercase())),
            },
            Action::MoveCursor(across, down) => self.move_cursor(across, down),
            Action::Type(character) => self.type_more(typed, character),
            Action::Erase => {}
            Action::MoreSteps => self.thoughts.more_steps = more_steps + 1,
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
            Action::GoOn => (self.thoughts.objection, self.thoughts.hint) = (None, None),
            Action::ToggleValues => self.shows_values = !self.shows_values,
            Action::NewGame => self.rematch(),
            Action::ChangeLevel(steps) => self.change_level(steps),
            Action::Save => self.save(),
            Action::Review(number) => self.review(number),
            Action::PlayFromHere => self.play_from_here(),
            Action::OpenMenu => self.open_menu(),
            Action::ShowMenu(menu) => self.show_menu(menu),
            Action::AcceptMenu => self.accept_menu(),
            Action::StartFromMenu => self.start_from_menu(),
            Action::Confirm => {
                if let Mode::Question(next) | Mode::Offer(next) = self.mode.clone() {
                    self.start(*next);
                }
            }
            Action::MoveUp => {
                self.next_level = self.memory.level_to_offer(&self.controller);
                self.prefer(self.controller.rules(), self.next_opponent());
                self.rematch();
            }
            Action::ToggleCoach => {
                self.controller.is_coached = !self.controller.is_coached;
                self.prefer(self.controller.rules(), self.next_opponent());
            }
            Action::Learn => self.learn(),
            Action::Puzzles(rules) => self.puzzles(rules, None),
            Action::OpenLesson(lesson) => {
                self.practise(|course, file| course.open(lesson, file.get()))
            }
            Action::Choose(Choice::PlayPerfect) => {
                let opponent = Opponent::Level { mark: Mark::O, level: Level::Perfect };
                self.new_game(Variant::CLASSIC, opponent);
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
        // The worker would take the same job twice in a row for one that is still running.
        if !self.unchecked.contains(&(position, square)) {
            self.unchecked.push((position, square));
        }
        let saved = self.controller.play(square);
        self.game_changed(saved);
        self.thoughts.wants_coach = self.controller.is_coached;
    }

    fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    fn hint(&mut self) {
        // Unless a digit plays a square, one may follow and make the h part of a name.
        if !self.has_digits() {
            self.typed.push('h');
        }
        if self.waits_for_coach() {
            self.thoughts.hint = self.thoughts.objection.as_ref().map(|it| it.hint.clone());
        } else if self.is_a_persons_turn() {
            self.thoughts.wants_hint = self.thoughts.hint.is_none();
        }
    }

    fn undo(&mut self) {
        match self.controller.undo() {
            Ok(false) => self.say(phrases::cannot_undo(&self.controller)),
            saved => self.game_changed(saved.map(drop)),
        }
    }

    fn change_level(&mut self, steps: isize) {
        let Some(level) = self.next_level.or(self.controller.level()) else {
            return self.say("Levels are for games against ttt itself. See the menu.");
        };
        let rung = LADDER.iter().position(|&other| other == level);
        self.set_level(LADDER[rung.map_or(0, |rung| step(rung, steps, LADDER.len()))]);
    }

    /// Changes the level. If the game is over, the change waits for the next game.
    fn set_level(&mut self, level: Level) {
        self.next_level = None;
        if self.controller.level() == Some(level) {
            return;
        }
        if self.controller.position().is_over() {
            self.next_level = Some(level);
            self.say(format!("The next game will be against {level}."));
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
                let command = (self.host.reopen_command)(&self.controller, &path);
                format!("Saved. To go on later: {command}")
            }
            Err(error) => format!("Sorry, I {error:#}."),
        });
    }

    fn review(&mut self, number: usize) {
        self.thoughts.wanted_move = None;
        match self.controller.game().moves().len() {
            0 => self.say("There is no move to review yet."),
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
        self.leave_for(NextGame { game, opponent: self.next_opponent(), is_replay: true });
    }

    fn next_opponent(&self) -> Opponent {
        match (self.controller.opponent(), self.next_level) {
            (Opponent::Level { mark, .. }, Some(level)) => Opponent::Level { mark, level },
            (opponent, _) => opponent,
        }
    }

    /// Starts the same game again, with the other side moving first.
    fn rematch(&mut self) {
        let rules = self.controller.rules();
        self.new_game(rules.with_first(!rules.first()), self.next_opponent());
    }

    /// Has the next run begin with these choices, and with the coach as it now is.
    fn prefer(&mut self, rules: Variant, opponent: Opponent) {
        let (rules, coach) = (rules.with_first(Mark::X), self.controller.is_coached);
        self.preferences = Some(Preferences { rules, opponent, coach });
    }

    fn open_menu(&mut self) {
        let menu = Menu {
            rules: self.controller.rules(),
            opponent: self.next_opponent(),
            computers_mark: self.controller.opponent().mark().unwrap_or(Mark::O),
            is_coached: self.controller.is_coached,
            is_drawn: false,
            has_bot: self.controller.has_bot(),
            current_row: 0,
        };
        let current_row = menu.rows().iter().position(|row| row.chosen.is_some()).unwrap_or(0);
        self.show_menu(Menu { current_row, ..menu });
    }

    fn show_menu(&mut self, mut menu: Menu) {
        if !matches!(self.mode, Mode::Menu(shown) if shown.rules == menu.rules) {
            menu.is_drawn = ttt_coach::is_drawn(menu.rules);
        }
        self.mode = Mode::Menu(menu);
    }

    fn accept_menu(&mut self) {
        // Enter on a row with one choice also makes that choice, which may lead out of the menu.
        if let Mode::Menu(menu) = self.mode
            && let [(_, action)] = menu.rows()[menu.current_row].choices[..]
        {
            self.perform(action);
        }
        let Mode::Menu(menu) = self.mode else { return };
        // The present game can go on with another level, or with another choice of coach.
        let kind = |opponent: Opponent| (opponent.mark(), opponent.level().is_some());
        let is_same_kind = kind(menu.opponent) == kind(self.controller.opponent());
        if !is_same_kind || menu.rules != self.controller.rules() || self.is_decided() {
            return self.start_from_menu();
        }
        // The first closes the menu, and the second any practice behind it.
        self.back();
        self.back();
    }

    fn start_from_menu(&mut self) {
        let Mode::Menu(menu) = self.mode else { return };
        self.controller.is_coached = menu.is_coached;
        self.prefer(menu.rules, menu.opponent);
        self.new_game(menu.rules, menu.opponent);
    }

    /// Closes whatever is in front: a dialog, a review, or else the practice. From the menu, this
    /// applies the coach and the level, which are the settings that need no new game.
    fn back(&mut self) {
        match mem::replace(&mut self.mode, Mode::Play) {
            Mode::Menu(menu) => {
                self.controller.is_coached = menu.is_coached;
                if let (Some(level), Some(_)) = (menu.opponent.level(), self.controller.level()) {
                    self.set_level(level);
                }
                self.prefer(self.controller.rules(), self.next_opponent());
            }
            Mode::Play if self.practice.is_some() => self.show(None),
            _ => {}
        }
    }
}
