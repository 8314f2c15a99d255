//! The screen as it is drawn after keys and clicks, with each job done on the spot.

use insta::assert_snapshot;
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    style::{Color, Modifier},
};
use ttt_ai::{Budget, Level, Rng};
use ttt_core::{Mark, Square};
use ttt_formats::PartialRules;
use ttt_referee::Protocol;

use super::{job::Job, keys, layout::Layout, state::Screen, theme::Theme, view};
use crate::controller::{Controller, Letters, Opponent, Setup, Start};

const FIRST_EMPTY: Opponent = Opponent::Level { mark: Mark::O, level: Level::FirstEmpty };

struct Window {
    screen: Screen,
    terminal: Terminal<TestBackend>,
    theme: Theme,
}

impl Window {
    fn new(opponent: Opponent, side: u8, change: fn(&mut Setup)) -> Self {
        let mut setup = Setup {
            start: Start::New { opponent, save: None },
            bot: None,
            protocol: Protocol::default(),
            labels: false,
            letters: None,
            is_coached: false,
            is_full_screen: true,
        };
        change(&mut setup);
        let rules = PartialRules { board: Some((side, side)), ..PartialRules::default() };
        let screen = Screen::new(Controller::new(&setup, rules, Rng::new(1), drop).unwrap());
        Self {
            screen,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            theme: Theme::new(true),
        }
    }

    fn classic() -> Self {
        Self::new(FIRST_EMPTY, 3, |_| {})
    }

    fn sized(mut self, width: u16, height: u16) -> Self {
        self.terminal.backend_mut().resize(width, height);
        self
    }

    fn draw(&mut self) -> Option<Layout> {
        let mut layout = None;
        self.terminal.draw(|frame| layout = view::draw(frame, &self.screen, self.theme)).unwrap();
        layout
    }

    fn send(&mut self, event: &Event) {
        let layout = self.draw();
        keys::handle(&mut self.screen, event, layout.as_ref());
    }

    /// `<`, `>`, `^` and `_` are the arrows.
    fn press(mut self, keys: &str) -> Self {
        for key in keys.chars() {
            let code = match key {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                '_' => KeyCode::Down,
                _ => KeyCode::Char(key),
            };
            self.send(&Event::Key(code.into()));
            while let Some(job) = self.screen.job() {
                let controller = &self.screen.controller;
                let computer = controller.computer_to_move().cloned();
                self.screen.receive(job.run(controller.game(), computer, Budget::unlimited()));
            }
        }
        self
    }

    fn click(&mut self, column: u16, row: u16) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn text(&mut self) -> String {
        self.draw();
        self.terminal.backend().to_string()
    }

    fn moves(&self) -> String {
        format!("{:?}", self.screen.controller.game().moves())
    }
}

#[test]
fn each_view_at_80x24() {
    assert_snapshot!("start", Window::classic().text());
    assert_snapshot!("hint_and_values", Window::classic().press("52hv").text());
    assert_snapshot!("won", Window::classic().press("528").text());
    assert_snapshot!("review", Window::classic().press("528r>>>").text());
    assert_snapshot!("help", Window::classic().press("?").text());
    assert_snapshot!(
        "coach",
        Window::new(Opponent::Person, 3, |it| it.is_coached = true).press("12").text()
    );
    assert_snapshot!("seven", Window::new(FIRST_EMPTY, 7, |_| {}).press(" > ").text());
    assert_snapshot!("eleven", Window::new(FIRST_EMPTY, 11, |_| {}).press(" > ^").text());
}

#[test]
fn other_windows() {
    assert_snapshot!("large", Window::classic().sized(150, 45).press("52").text());
    assert_snapshot!("narrow", Window::classic().sized(32, 24).press("5").text());
}

#[test]
fn no_size_of_window_does_harm() {
    for side in [3, 11] {
        let mut window = Window::new(FIRST_EMPTY, side, |_| {}).press(" ");
        for width in (0..90).step_by(3).chain([400]) {
            for height in (0..28).chain([150]) {
                window = window.sized(width, height).press("?x");
            }
        }
        assert_eq!(window.screen.controller.game().moves().len(), 2);
    }
}

#[test]
fn a_window_too_small_says_so_and_takes_no_move() {
    let mut window = Window::classic().sized(20, 5).press("5");
    assert!(window.text().contains("Too small"));
    assert_eq!(window.moves(), "[]");
}

#[test]
fn a_click_plays_the_square_under_it_and_nothing_else() {
    for flip in [(|_| {}) as fn(&mut Setup), |setup| setup.letters = Some(Letters::Rows)] {
        let mut window = Window::new(Opponent::Person, 3, flip);
        let layout = window.draw().unwrap();
        let cell = layout.cell(Square::C1);
        assert_eq!(cell.x == layout.board.x, layout.cells.is_flipped);
        for (x, y) in [(0, 0), (79, 23), (u16::MAX, u16::MAX), (cell.x, cell.y)] {
            window.click(x, y);
        }
        assert_eq!(window.moves(), "[C1]");
    }
}

#[test]
fn arrows_and_digits_go_by_the_drawing() {
    let flipped = Window::new(Opponent::Person, 3, |setup| setup.letters = Some(Letters::Rows));
    assert_eq!(flipped.press(">>> 7").moves(), "[B3, C1]");
}

#[test]
fn pasted_text_and_unknown_keys_do_nothing() {
    let mut window = Window::classic().press("zé0");
    window.send(&Event::Paste("5 q".to_owned()));
    assert_eq!(window.text(), Window::classic().text());
}

#[test]
fn the_score_follows_new_games_and_an_undone_ending() {
    assert!(Window::classic().press("528").text().contains("you 1, me 0"));
    assert!(Window::classic().press("528u").text().contains("you 0, me 0"));
    assert!(Window::classic().press("528n23").text().contains("you 1, me 1"));
}

#[test]
fn the_other_side_starts_a_new_game() {
    assert_eq!(Window::classic().press("5n").moves(), "[A1]");
    assert_eq!(Window::classic().press("5nn").moves(), "[]");
}

#[test]
fn the_levels_come_round() {
    assert_eq!(Window::classic().press("l").screen.controller.level(), Some(Level::Random));
    assert_eq!(
        Window::classic().press("llllll").screen.controller.level(),
        Some(Level::FirstEmpty)
    );
}

#[test]
fn undo_calls_off_the_computers_move() {
    let mut window = Window::classic();
    window.screen.play(Square::B2);
    assert!(window.screen.job() == Some(Job::Move) && window.text().contains("Thinking"));
    assert_eq!(window.press("u").moves(), "[]");
}

#[test]
fn without_colour_the_winning_line_still_stands_out() {
    let mut window = Window { theme: Theme::new(false), ..Window::classic() }.press("528");
    let layout = window.draw().unwrap();
    let buffer = window.terminal.backend().buffer();
    let is_filled =
        |square| buffer[layout.cell(square).as_position()].modifier.contains(Modifier::REVERSED);
    assert!(buffer.content().iter().all(|cell| cell.fg == Color::Reset));
    assert_eq!([Square::B1, Square::B3, Square::A1].map(is_filled), [true, true, false]);
}
