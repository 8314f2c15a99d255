//! Going through a game.

use std::sync::Mutex;

use ttt_ai::Budget;
use ttt_coach::{Opponent, Review};
use ttt_core::{Square, variant::Playable};

use super::window::TestWindow;
use crate::{action::Action, jobs::Job};

#[test]
fn a_review_finds_the_mistake_and_plays_on_from_before_it() {
    let window = TestWindow::classic().press("528r\tu");
    assert_eq!(window.moves(), "[B2, A1, B1, A2, B3]");
    assert_eq!(
        window.press("p").screen.controller.game().moves()[..3],
        [Square::B2, Square::A1, Square::B1]
    );
}

#[test]
fn a_lost_game_is_reviewed_from_its_turning_point_and_a_click_on_the_chart_goes_to_that_move() {
    let mut window =
        TestWindow::new(Opponent::Person, 11, |_| {}).play("F6 E5 A1 E6 A11 E7 K1 E8 K11 E4");
    // The screen's own review would spend seconds on the first moves, which can't be proved.
    let moves = ttt_ai::review(window.screen.game(), &mut Budget::work(50_000_000));
    let review = Review::new(moves, &window.screen.wording(), &mut Budget::unlimited());
    window.screen.thoughts.review = Some(review);
    let mut window = window.press("r");
    assert!(window.text().contains("Turning point: A1"), "{}", window.text());
    let targets = window.draw();
    let (bar, _) = targets.areas.iter().find(|(_, action)| *action == Action::Review(9)).unwrap();
    window.click_at(bar.x, bar.y);
    assert!(bar.height > 1 && window.text().contains("move 9 of 10"));
}

#[test]
fn a_review_against_the_computer_opens_at_your_own_worst_move_and_counts_the_bad_ones() {
    // X lets a win go with its second move, and wins all the same.
    let mut window = TestWindow::classic().press("1859r");
    let text = window.text();
    assert!(text.contains("Your worst move: X") && text.contains("Bad moves: X 1, O"), "{text}");
    assert!(window.press("t").text().contains("Turning point: "));
}

#[test]
fn a_review_shows_every_chance_and_its_progress_before_it_is_done() {
    let mut window = TestWindow::new(Opponent::Person, 11, |_| {}).play("F6 E5 G6 G5");
    window.screen.perform(Action::Review(1));
    let first = Mutex::new(None);
    let (game, wording) = (window.screen.controller.game(), window.screen.wording());
    let keep_first = |answer| _ = first.lock().unwrap().get_or_insert(answer);
    _ = Job::Review.run(game, None, &wording, || first.lock().unwrap().is_none(), keep_first);
    window.screen.receive(first.into_inner().unwrap().unwrap());
    let moves = &window.screen.thoughts.review.as_ref().unwrap().moves;
    assert!(moves.iter().all(|played| played.chance().is_some()));
    let text = window.text();
    assert!(
        text.contains("Going over the game… 0%") && text.contains("X's chance: about"),
        "{text}"
    );
    assert_eq!(window.screen.job(), Some(Job::Review));
}

#[test]
fn a_replay_does_not_count_in_the_score() {
    let mut window = TestWindow::classic().press("528r>>>>p8");
    assert!(window.screen.controller.position().is_over() && window.text().contains("you 1, me 0"));
}
