//! The course, the puzzles and what is remembered.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::crossterm::event::{Event, KeyCode};
use ttt_ai::{Budget, Level};
use ttt_coach::Annotation;
use ttt_core::{Square, variant::Playable};

use super::window::{FIRST_EMPTY, TestWindow};
use crate::action::Action;

impl TestWindow {
    /// The window of a later run, which has the same progress.
    fn next_run(mut self) -> Self {
        let mut next = Self::classic();
        next.screen.memory.file = std::mem::take(&mut self.screen.memory.file);
        next.screen.offer_to_continue();
        next
    }

    /// Clicks a square that the rules allow, as a pupil who has learned them would.
    fn follow_the_rules(self) -> Self {
        let (position, wording) = (self.screen.game().position(), self.screen.wording());
        let hint = Annotation::of_hint(position, &wording, &mut Budget::unlimited()).unwrap();
        self.click_square(hint.star.unwrap())
    }
}

#[test]
fn the_course_is_reached_from_the_first_screen_and_finished_with_the_mouse() {
    let mut window = TestWindow::classic().click(&["Learn never to lose"]);
    assert_snapshot!("example", window.text());
    for _ in 0..200 {
        if window.text().contains("Play the best level") {
            break;
        }
        let is_asking = window.screen.is_a_persons_turn();
        window = if is_asking { window.follow_the_rules() } else { window.click(&["Next"]) };
    }
    assert_snapshot!("passed", window.text());
    assert!(window.click(&["Play the best level"]).text().contains("Level perfect"));
}

#[test]
fn the_course_and_the_puzzles_are_in_the_menu_and_leave_the_game_as_it_was() {
    let mut course = TestWindow::classic().press("5m_______\n");
    assert!(course.text().contains("Rule 1"));
    let mut puzzles = course.click(&["menu", "puzzles"]);
    assert!(puzzles.text().contains("Win in 1 move"));
    assert!(puzzles.press("p").text().contains("2 O A1"));
}

#[test]
fn a_wrong_answer_appears_move_by_move_and_enter_does_not_skip_its_explanation() {
    let mut window = TestWindow::classic().click(&["Learn never", "5 Centre", "★", "Next"]);
    window.screen.perform(Action::Play(Square::B1));
    window.wait(Duration::ZERO);
    assert!(window.text().contains("Watch what happens"));
    for moves in 1..=6 {
        assert_eq!(window.screen.game().moves().len(), moves);
        window.send(&Event::Key(KeyCode::Enter.into()));
        if window.screen.game().position().is_over() {
            break;
        }
    }
    assert_snapshot!("wrong_answer", window.settle().text());
}

#[test]
fn naming_a_square_in_column_h_does_not_give_a_puzzle_away() {
    let mut window = TestWindow::new(FIRST_EMPTY, 15, |_| {}).click(&["Puzzles"]).press("h");
    assert!(window.text().contains("Or press Enter for a hint.") && !window.text().contains('★'));
    assert_snapshot!("gomoku_puzzle", window.press("\n").text());
}

#[test]
fn a_missed_win_comes_back_as_a_puzzle_even_if_it_was_taken_back() {
    let mut window = TestWindow::classic().press("529u").next_run().press("n").click(&["Puzzles"]);
    assert_eq!(window.screen.game().position().to_string(), "OX./OX./...");
    assert!(window.text().contains("missed this one"));
}

#[test]
fn an_unfinished_game_is_offered_until_it_is_finished_or_declined() {
    let offered = || TestWindow::classic().press("5").next_run();
    assert_snapshot!("offer", offered().text());
    assert_eq!(offered().click(&["Continue"]).moves(), "[B2, A1]");
    assert_eq!(offered().next_run().moves(), "[B2, A1]");
    assert_eq!(offered().press("n").next_run().moves(), "[]");
    assert_eq!(offered().press("\n28").next_run().moves(), "[]");
}

#[test]
fn a_game_that_was_drawn_in_another_way_is_not_offered_once_it_is_declined() {
    let labelled = TestWindow::new(FIRST_EMPTY, 3, |saved| saved.labels = true).press("5");
    assert_eq!(labelled.next_run().press("n").next_run().moves(), "[]");
}

#[test]
fn the_score_lasts_and_three_wins_in_a_row_bring_the_next_level() {
    let two = TestWindow::classic().press("528").next_run().press("528");
    let mut window = two.next_run();
    assert!(window.text().contains("you 2, me 0") && !window.text().contains("ready for"));
    let mut window = window.press("528").click(&["Yes"]);
    assert_eq!(window.screen.controller.level(), Some(Level::Easy));
    assert!(window.text().contains("you 0, me 0"));
}

#[test]
fn the_coach_is_turned_on_from_the_first_screen() {
    assert!(TestWindow::classic().click(&["Coach: off"]).screen.controller.is_coached);
}
