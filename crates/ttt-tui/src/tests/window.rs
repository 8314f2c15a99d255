//! A window with no terminal, no other thread and a clock of its own.

use std::time::Duration;

use ratatui::{
    buffer::{Buffer, Cell},
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    layout::Rect,
};
use ttt_ai::{Level, Rng};
use ttt_coach::{Controller, Opponent, ProgressFile, SavedGame};
use ttt_core::{Mark, Rules, Square, variant::Variant};

use crate::{Host, Screen, action::Action, canvas::Targets, keys, timing::ANIMATION, view};

pub const FIRST_EMPTY: Opponent = Opponent::Level { mark: Mark::O, level: Level::FirstEmpty };

pub struct TestWindow {
    pub screen: Screen,
    pub frame: Buffer,
    clock: Duration,
}

impl TestWindow {
    pub fn new(opponent: Opponent, side: u8, change: fn(&mut SavedGame)) -> Self {
        let rules = Variant::from(Rules::new(side, side).unwrap());
        let mut saved = SavedGame::new(rules.start(), opponent);
        change(&mut saved);
        let host = Host {
            describe_fault: ToString::to_string,
            reopen_command: Box::new(|_, _| String::new()),
        };
        let screen = Screen::new(
            Controller::new(saved, None, None, Rng::new(1)),
            host,
            ProgressFile::default(),
            Rng::new(1),
        );
        Self { screen, frame: Buffer::empty(Rect::new(0, 0, 80, 24)), clock: Duration::ZERO }
    }

    pub fn classic() -> Self {
        Self::new(FIRST_EMPTY, 3, |_| {})
    }

    pub fn coached(mut self) -> Self {
        self.screen.controller.is_coached = true;
        self
    }

    pub fn sized(mut self, width: u16, height: u16) -> Self {
        self.frame.resize(Rect::new(0, 0, width, height));
        self
    }

    pub fn draw(&mut self) -> Targets {
        self.frame.reset();
        view::draw(&mut self.frame, &self.screen)
    }

    pub fn send(&mut self, event: &Event) {
        let targets = self.draw();
        keys::handle(&mut self.screen, event, &targets);
    }

    /// Does every job, and then lets this much time pass.
    pub fn wait(&mut self, time: Duration) {
        while let Some(job) = self.screen.job() {
            let controller = &self.screen.controller;
            let computer = controller.computer_to_move().cloned();
            self.screen.receive(job.run(
                controller.game(),
                computer,
                &self.screen.wording(),
                || true,
                drop,
            ));
        }
        self.clock += time;
        self.screen.tick(self.clock);
    }

    pub fn settle(mut self) -> Self {
        (0..8).for_each(|_| self.wait(2 * ANIMATION));
        self
    }

    /// `<`, `>`, `^` and `_` are the arrows.
    pub fn press(mut self, keys: &str) -> Self {
        for key in keys.chars() {
            let code = match key {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                '_' => KeyCode::Down,
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            };
            self.send(&Event::Key(code.into()));
            self = self.settle();
        }
        self
    }

    /// Opens the help and closes it, so that both it and the game are drawn.
    pub fn glance_at_help(mut self) -> Self {
        for key in ['?', 'x'] {
            self.send(&Event::Key(KeyCode::Char(key).into()));
        }
        self
    }

    pub fn play(self, names: &str) -> Self {
        names.split(' ').fold(self, |window, name| window.press(name).press("\n"))
    }

    pub fn click_at(&mut self, column: u16, row: u16) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    /// Clicks where each of these texts last stands on the screen.
    pub fn click(mut self, texts: &[&str]) -> Self {
        for text in texts {
            let screen = self.text();
            let places = screen
                .lines()
                .zip(0..)
                .filter_map(|(line, row)| Some((line.rsplit_once(text)?.0, row)));
            let (before, row) = places.last().unwrap_or_else(|| panic!("no `{text}` in\n{screen}"));
            // Each line of the text begins with a quote.
            self.click_at(u16::try_from(before.chars().count() - 1).unwrap(), row);
            self = self.settle();
        }
        self
    }

    pub fn click_square(mut self, square: Square) -> Self {
        let targets = self.draw();
        let (cell, _) =
            targets.areas.iter().find(|(_, action)| *action == Action::Play(square)).unwrap();
        self.click_at(cell.x, cell.y);
        self.settle()
    }

    pub fn text(&mut self) -> String {
        self.draw();
        let rows = self.frame.content.chunks(self.frame.area.width.into());
        let rows = rows.map(|row| row.iter().map(Cell::symbol).collect::<String>());
        // The quotes keep the spaces at the ends in a snapshot.
        rows.map(|row| ["\"", &row, "\"\n"].concat()).collect()
    }

    pub fn moves(&self) -> String {
        format!("{:?}", self.screen.controller.game().moves())
    }
}
