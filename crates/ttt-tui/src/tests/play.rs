//! Playing an m,n,k game, with the menu and the coach.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::{
    crossterm::event::{Event, KeyCode},
    style::Color,
};
use ttt_ai::Level;
use ttt_coach::{Letters, Opponent};
use ttt_core::{Mark, Square};

use super::window::{FIRST_EMPTY, TestWindow};
use crate::{
    action::Action,
    canvas::Targets,
    keys, theme,
    timing::{ANIMATION, REPLY_DELAY},
};

#[test]
fn each_view_at_80x24() {
    assert_snapshot!("start", TestWindow::classic().text());
    assert_snapshot!("hint_and_values", TestWindow::classic().press("52hv").text());
    assert_snapshot!("won", TestWindow::classic().press("528").text());
    assert_snapshot!("review", TestWindow::classic().press("528r").text());
    let mut blunder = TestWindow::new(Opponent::Person, 11, |_| {}).play("f5 f6 g5 g4 e5 d5 H5");
    blunder.screen.controller.is_coached = true;
    let mut blunder = blunder.play("k11");
    assert_snapshot!("menu", TestWindow::classic().press("m").text());
    assert_snapshot!("blunder", blunder.text());
    assert_snapshot!("help", TestWindow::classic().press("?").text());
    assert_snapshot!(
        "coach",
        TestWindow::new(Opponent::Person, 3, |_| {}).coached().press("12").text()
    );
    assert_snapshot!("seven", TestWindow::new(FIRST_EMPTY, 7, |_| {}).press(" > ").text());
    assert_snapshot!("gomoku", TestWindow::new(FIRST_EMPTY, 15, |_| {}).press(" > ^").text());
}

#[test]
fn other_windows() {
    assert_snapshot!("large", TestWindow::classic().sized(150, 45).press("52").text());
    assert_snapshot!("narrow", TestWindow::classic().sized(32, 24).press("5").text());
}

#[test]
fn no_size_of_window_does_harm() {
    for side in [3, 15] {
        let mut window = TestWindow::new(FIRST_EMPTY, side, |_| {}).press(" ");
        let small = (0..90).step_by(3).flat_map(|width| (0..28).map(move |height| (width, height)));
        let long = [0, 1, 9, 30].into_iter().flat_map(|side| [(400, side), (side, 150)]);
        for (width, height) in small.chain(long).chain([(400, 150)]) {
            window = window.sized(width, height).glance_at_help();
        }
        assert_eq!(window.screen.controller.game().moves().len(), 2);
    }
}

#[test]
fn a_window_too_small_says_so_and_takes_no_move() {
    let mut window = TestWindow::classic().sized(20, 5).press("5");
    assert!(window.text().contains("Too small"));
    assert_eq!(window.moves(), "[]");
}

#[test]
fn a_click_plays_the_square_under_it_and_nothing_else() {
    let mut window = TestWindow::new(Opponent::Person, 3, |saved| saved.letters = Letters::Rows);
    for (x, y) in [(0, 0), (79, 23), (u16::MAX, u16::MAX), (5, 20)] {
        window.click_at(x, y);
    }
    assert_eq!(window.moves(), "[C1]");
}

#[test]
fn a_game_can_be_set_up_played_and_studied_with_the_mouse_alone() {
    let window =
        TestWindow::classic().click(&["menu", "two players", " 4x4", "3 [4]", "on  ", "New game"]);
    let mut window =
        [Square::A1, Square::A3, Square::B1].into_iter().fold(window, TestWindow::click_square);
    assert_eq!(window.screen.controller.rules().to_string(), "4x4 board, 3 in a row");
    assert!(window.screen.controller.is_coached && window.text().contains("O to move"));
    let window = window.click(&["O A3", "Play from here", "Yes, leave"]);
    assert_eq!(window.moves(), "[A1]");
}

#[test]
fn a_typed_name_plays_that_square_or_none() {
    for side in [3, 7, 11, 15] {
        for letter in ('a'..='o')
            .chain('A'..='O')
            .filter(|letter| side == 15 || letter.to_ascii_lowercase() < 'l')
        {
            for number in [1, 3, 8, 11, 15, 111] {
                let name = format!("{letter}{number}");
                let mut window = TestWindow::new(Opponent::Person, side, |_| {});
                for key in name.chars().map(KeyCode::Char).chain([KeyCode::Enter]) {
                    keys::handle(&mut window.screen, &Event::Key(key.into()), &Targets::default());
                }
                let square = name
                    .parse::<Square>()
                    .ok()
                    .filter(|square| square.column() < side && square.row() < side);
                // On 3x3, an h asks for a hint, and a digit after it stands alone.
                if side > 3 || !letter.eq_ignore_ascii_case(&'h') {
                    assert_eq!(
                        window.screen.controller.game().moves(),
                        Vec::from_iter(square),
                        "{name}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_letter_that_is_also_a_column_is_a_command_only_with_enter() {
    let gomoku = || TestWindow::new(FIRST_EMPTY, 15, |_| {});
    let window = gomoku().play("l12 m1 n9");
    assert_eq!(window.moves(), "[L12, A1, M1, A2, N9, A3]");
    assert_eq!(window.screen.controller.level(), Some(Level::FirstEmpty));
    assert!(gomoku().press("m").text().contains("Or press Enter for the menu."));
    assert!(gomoku().press("m\n").text().contains("[gomoku]"));
}

#[test]
fn the_reply_comes_a_moment_later_unless_a_key_skips_the_wait() {
    for skips in [false, true] {
        let mut window = TestWindow::classic();
        window.screen.perform(Action::Play(Square::B2));
        window.wait(REPLY_DELAY / 2);
        assert_eq!(window.moves(), "[B2]");
        if skips {
            window.send(&Event::Key(KeyCode::Left.into()))
        } else {
            window.wait(REPLY_DELAY / 2)
        }
        assert_eq!(
            (window.moves().as_str(), window.screen.time_to_next_tick()),
            ("[B2, A1]", None)
        );
    }
}

#[test]
fn the_end_of_a_game_is_animated_and_then_the_screen_is_idle() {
    let mut window = TestWindow::classic().press("52");
    window.screen.perform(Action::Play(Square::B3));
    window.wait(ANIMATION / 4);
    let early = window.text();
    assert!(window.screen.time_to_next_tick().is_some());
    window.wait(ANIMATION);
    assert!(window.text() != early && window.screen.time_to_next_tick().is_none());
}

#[test]
fn the_computer_waits_while_the_coach_objects() {
    let mut window = stopped_by_the_coach();
    assert!(window.moves() == "[A1, B1]" && window.text().contains("Coach"));
    let mut window = window.press("\n");
    assert!(window.moves() == "[A1, B1, A2]" && !window.text().contains("Coach"));
}

#[test]
fn an_unfinished_game_is_left_only_after_a_question() {
    assert_eq!(TestWindow::classic().press("5nn").moves(), "[B2, A1]");
    let next = TestWindow::classic().press("5ny");
    assert!(next.moves() == "[A1]" && next.screen.controller.is_computer(Mark::O));
}

#[test]
fn a_game_with_no_line_left_says_so_and_offers_a_new_one() {
    let mut window = TestWindow::new(Opponent::Person, 3, |_| {}).press("12354786");
    assert!(window.text().contains("No line can be made"));
    assert_eq!(window.click(&["New game"]).moves(), "[]");
}

#[test]
fn arrows_and_digits_go_by_the_drawing() {
    let flipped = TestWindow::new(Opponent::Person, 3, |saved| saved.letters = Letters::Rows);
    assert_eq!(flipped.press(">>> 7").moves(), "[B3, C1]");
}

#[test]
fn pasted_text_and_unknown_keys_do_nothing() {
    let mut window = TestWindow::classic().press("é0#");
    window.send(&Event::Paste("5 q".to_owned()));
    assert_eq!(window.text(), TestWindow::classic().text());
}

#[test]
fn the_score_follows_new_games_and_an_undone_ending() {
    assert!(TestWindow::classic().press("528").text().contains("you 1, me 0"));
    assert!(TestWindow::classic().press("528u").text().contains("you 0, me 0"));
    assert!(TestWindow::classic().press("528n23").text().contains("you 1, me 1"));
}

#[test]
fn a_new_level_is_one_key_away_and_leaves_a_finished_game_as_it_was() {
    let level = |keys| TestWindow::classic().press(keys).screen.controller.level().unwrap();
    assert_eq!(["l", "ll", "llL"].map(level), [Level::Easy, Level::Medium, Level::Easy]);
    assert_eq!(["528l", "528ln"].map(level), [Level::FirstEmpty, Level::Easy]);
}

#[test]
fn undo_calls_off_the_computers_move() {
    let mut window = TestWindow::classic();
    window.screen.perform(Action::Play(Square::B2));
    window.wait(Duration::ZERO);
    assert!(window.screen.time_to_next_tick().is_some() && window.text().contains("Thinking"));
    assert_eq!(window.press("u").moves(), "[]");
}

#[test]
fn without_colour_the_winning_line_still_stands_out() {
    let mut window = TestWindow::classic().press("528");
    assert!(window.text().contains('┣'));
    theme::remove_color(&mut window.frame);
    assert!(window.frame.content().iter().all(|cell| cell.fg == Color::Reset));
}

fn stopped_by_the_coach() -> TestWindow {
    let opponent = Opponent::Level { mark: Mark::X, level: Level::FirstEmpty };
    TestWindow::new(opponent, 3, |_| {}).coached().settle().press("2")
}

#[test]
fn going_on_takes_the_coachs_hint_off_the_board() {
    let mut window = stopped_by_the_coach().press("h");
    assert!(window.text().contains("Go on (Enter)"));
    window.screen.perform(Action::GoOn);
    assert!(!window.text().contains('★'));
}

#[test]
fn while_the_coach_waits_a_hint_works_and_its_star_is_played_in_place_of_the_move() {
    let mut window = stopped_by_the_coach().press("h");
    assert!(window.text().contains("Hint: ★ B2"));
    assert_eq!(window.click(&["★ here"]).moves(), "[A1, B2, A2]");
}

#[test]
fn the_menu_gives_5x5_four_in_a_row_and_says_which_choices_are_drawn() {
    let mut window = TestWindow::classic().click(&["menu", " 5x5"]);
    assert!(window.text().contains("[4]"));
    assert!(window.click(&[" 4x4"]).text().contains("a draw with best play"));
}
