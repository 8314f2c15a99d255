//! What only Ultimate has.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::crossterm::event::{Event, KeyCode};
use ttt_coach::Opponent;
use ttt_core::{Game, Square, UltimateRules, variant::Variant};

use super::window::TestWindow;
use crate::action::Action;

fn ultimate() -> TestWindow {
    TestWindow::new(Opponent::Person, 3, |saved| {
        saved.game = Game::new(Variant::from(UltimateRules::USUAL).start())
    })
}

#[test]
fn ultimate_fits_and_shows_its_rules_its_won_boards_and_where_play_goes() {
    assert_snapshot!("ultimate_start", ultimate().text());
    assert_snapshot!("ultimate", ultimate().press("\n15253<").text());
    assert_snapshot!("ultimate_hint", ultimate().press("\n1525h").text());
}

#[test]
fn in_ultimate_a_click_on_the_wrong_board_is_refused_with_the_reason() {
    let mut window = ultimate().press("\n").click_square(Square::A1);
    assert!(window.moves() == "[E5]" && window.text().contains("A1 is not on the centre board"));
}

#[test]
fn no_size_of_window_harms_ultimate() {
    let mut window = ultimate().press("\n15253");
    for width in (0..130).step_by(7) {
        for height in (0..50).step_by(3) {
            window = window.sized(width, height).glance_at_help();
        }
    }
    assert_eq!(window.screen.controller.game().moves().len(), 6);
}

#[test]
fn in_ultimate_a_digit_after_a_hint_plays_that_cell_and_its_enter_plays_nothing_more() {
    let mut window = ultimate().press("\n3h");
    for key in [KeyCode::Char('3'), KeyCode::Enter] {
        window.send(&Event::Key(key.into()));
    }
    assert_eq!(window.moves(), "[E5, F4, I1]");
}

#[test]
fn a_digit_plays_nothing_on_a_board_that_was_not_yet_shown() {
    let mut window = TestWindow::classic().click(&["menu", "Ultimate", "New game"]);
    window.screen.perform(Action::Play(Square::new(4, 4).unwrap()));
    window.wait(Duration::ZERO);
    window.send(&Event::Key(KeyCode::Char('9').into()));
    assert_eq!(window.moves(), "[E5, D4]");
}

#[test]
fn a_window_too_small_names_a_size_that_will_do_and_its_menu_works() {
    for (width, height) in [(60, 20), (30, 8)] {
        let mut window = ultimate().sized(width, height);
        assert!(window.text().contains("61x15"), "{}", window.text());
        let mut window = window.press("m__");
        assert!(window.text().contains("[Ultimate]"), "{}", window.text());
        assert_eq!(window.press(">\n").screen.controller.rules(), Variant::CLASSIC);
    }
    assert!(!ultimate().sized(61, 15).draw().is_too_small);
}

#[test]
fn the_marks_of_ultimate_grow_with_the_window() {
    assert!(!ultimate().press("\n").text().contains('█'));
    assert!(ultimate().sized(200, 60).press("\n").text().contains('█'));
}
