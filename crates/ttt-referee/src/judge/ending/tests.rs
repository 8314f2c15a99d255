//! The endings of many games, and which of them are wrong.

use ttt_core::{Game, MnkBoard, Rules};

use super::{cast::Cast, *};
use crate::judge::{
    game::{Closing, State},
    picture::GLYPHS,
};

/// The ending of a game between Ann, who is player 1, and Bob.
fn ending(result: GameResult, words: &[&str]) -> Ending {
    Ending {
        result: Some(result),
        is_assumed: false,
        words: words.iter().map(|&line| line.to_owned()).collect(),
        names: [["1", "ann"], ["2", "bob"]].map(|names| names.map(str::to_owned).to_vec()),
        asks_for_a_move: false,
        closing: Closing::Exits(0),
    }
}

fn judgement(computer: Option<Mark>) -> Judgement {
    let game = Game::new(MnkBoard::new(Rules::CLASSIC));
    Judgement { game, computer, first_drawn_as: Some(Mark::X), length: 1, state: State::InPlay }
}

pub fn cast(computer: Option<Mark>) -> Cast {
    Cast::of(&judgement(computer), &ending(DRAW, &[]), GLYPHS[0])
}

const X: GameResult = GameResult::Won(Mark::X);
const O: GameResult = GameResult::Won(Mark::O);
const DRAW: GameResult = GameResult::Draw;

/// Each group is a number of games, their result and their words. Gives how many are flawed.
fn count_flaws(groups: &[(usize, GameResult, &[&str])]) -> usize {
    let judgement = judgement(None);
    let games =
        groups.iter().flat_map(|&(count, result, words)| vec![ending(result, words); count]);
    let games: Vec<_> = games.collect();
    let endings = Endings::new(games.iter().map(|ending| (&judgement, ending)), GLYPHS[0]);
    endings.flaws().into_iter().flatten().count()
}

#[test]
fn a_win_that_gets_the_words_of_a_draw_is_wrong_in_any_language() {
    let groups: [(_, _, &[_]); 4] = [
        (16, X, &["Sieg: X", "Nochmal?"]),
        (30, X, &["Keiner", "Nochmal?"]),
        (16, O, &["Sieg: O", "Nochmal?"]),
        (16, DRAW, &["Keiner", "Nochmal?"]),
    ];
    assert_eq!(count_flaws(&groups), 30);
}

#[test]
fn winners_that_are_sometimes_swapped_are_wrong() {
    let groups: [(_, _, &[_]); 4] =
        [(200, X, &["Gana X"]), (9, X, &["Gana O"]), (100, O, &["Gana O"]), (8, O, &["Gana X"])];
    assert_eq!(count_flaws(&groups), 17);
}

#[test]
fn a_draw_that_is_always_given_to_one_player_is_wrong() {
    assert_eq!(count_flaws(&[(9, X, &["Gana X"]), (9, O, &["Gana O"]), (7, DRAW, &["Gana X"])]), 7);
}

#[test]
fn english_shows_a_winner_who_is_always_the_wrong_one() {
    assert_eq!(count_flaws(&[(9, X, &["O wins"]), (8, O, &["X wins"]), (7, DRAW, &["Tie"])]), 17);
}

#[test]
fn harmless_habits_are_no_flaw() {
    let naming_the_loser: [(_, _, &[_]); 3] =
        [(9, X, &["o loses"]), (9, O, &["x loses"]), (9, DRAW, &["nobody wins"])];
    let remarking_on_a_full_board: [(_, _, &[_]); 3] =
        [(9, X, &["Gana X"]), (9, X, &["Lleno", "Gana X"]), (9, DRAW, &["Lleno"])];
    let drawing_lots_for_names: [(_, _, &[_]); 4] =
        [(60, X, &["Eva!"]), (50, X, &["Max!"]), (55, O, &["Eva!"]), (65, O, &["Max!"])];
    let one_odd_ending: [(_, _, &[_]); 3] =
        [(40, X, &["Gewonnen"]), (2, X, &["Wie bitte?"]), (20, O, &["Gewonnen"])];
    assert_eq!(count_flaws(&one_odd_ending), 0);
    assert_eq!(count_flaws(&naming_the_loser), 0);
    assert_eq!(count_flaws(&remarking_on_a_full_board), 0);
    assert_eq!(count_flaws(&drawing_lots_for_names), 0);
}

#[test]
fn a_question_for_a_move_is_a_flaw_only_if_other_games_end_without_it() {
    let judgement = judgement(None);
    let asking = Ending { asks_for_a_move: true, ..ending(DRAW, &[]) };
    let won = ending(X, &["X wins"]);
    let flaws = |games: [&Ending; 2]| {
        Endings::new(games.map(|ending| (&judgement, ending)), GLYPHS[0]).flaws()
    };
    assert_eq!(flaws([&asking, &won]), [Some(Flaw::AskedForAMove), None]);
    assert_eq!(flaws([&asking, &asking]), [None, None]);
}

#[test]
fn one_player_who_is_named_whoever_wins_is_wrong_in_any_language() {
    let groups: [(_, _, &[_]); 3] =
        [(9, X, &["Zorp 2"]), (6, O, &["Zorp 2"]), (7, DRAW, &["Blip"])];
    assert_eq!(count_flaws(&groups), 9);
}

#[test]
fn a_rare_wrong_name_is_found_even_if_the_loser_is_meant() {
    let groups: [(_, _, &[_]); 3] =
        [(30, X, &["Zorp O"]), (2, X, &["Zorp X"]), (3, O, &["Zorp X"])];
    assert_eq!(count_flaws(&groups), 2);
}

#[test]
fn unknown_words_that_always_name_the_loser_are_doubtful() {
    let judgement = judgement(None);
    let doubts = |after_x, after_o| {
        let games = [ending(X, &[after_x]), ending(O, &[after_o])];
        Endings::new(games.iter().map(|ending| (&judgement, ending)), GLYPHS[0]).doubtful_words()
    };
    assert_eq!(
        doubts("Zorp O", "Zorp X"),
        [(Mark::X, "Zorp O".into()), (Mark::O, "Zorp X".into())]
    );
    assert_eq!(doubts("Zorp X", "Zorp O"), []);
    assert_eq!(doubts("Pierde O", "Pierde X"), []);
}

#[test]
fn an_unseen_last_move_is_believed_only_if_the_game_ends_as_others_do() {
    let judgement = judgement(Some(Mark::O));
    let flaw = |usual, closing, words| {
        let seen = Ending { closing: usual, ..ending(DRAW, &["Tie"]) };
        let unseen = Ending { is_assumed: true, closing, ..ending(GameResult::ComputerWon, words) };
        Endings::new([(&judgement, &unseen), (&judgement, &seen)], GLYPHS[0]).flaws().remove(0)
    };
    let exits = Closing::Exits;
    assert_eq!(flaw(exits(0), exits(0), &["Hah"]), None);
    assert_eq!(flaw(exits(3), exits(3), &["Hah"]), None);
    assert_eq!(flaw(Closing::Hangs, Closing::Hangs, &["Hah"]), None);
    assert_eq!(flaw(exits(0), exits(3), &["Hah"]), Some(Flaw::Exited(3)));
    assert_eq!(flaw(exits(0), Closing::Hangs, &["Hah"]), Some(Flaw::TimedOut));
    assert_eq!(flaw(exits(0), exits(0), &["Error: bad index"]), Some(Flaw::Crashed));
    assert_eq!(flaw(exits(0), exits(0), &[]), Some(Flaw::EndedEarly));
}

#[test]
fn a_name_may_follow_on_the_next_line() {
    let drum_roll = "And the winner is...";
    assert_eq!(count_flaws(&[(9, X, &[drum_roll, "* O *"]), (9, O, &[drum_roll, "* X *"])]), 18);
    assert_eq!(count_flaws(&[(9, X, &[drum_roll, "* X *"]), (9, O, &[drum_roll, "* O *"])]), 0);
}

#[test]
fn a_scoreboard_that_gives_the_point_to_the_loser_is_doubted() {
    let judgement = judgement(None);
    let doubts = |x_won: &[&str], o_won: &[&str]| {
        let games = [ending(X, x_won), ending(O, o_won)];
        Endings::new(games.iter().map(|game| (&judgement, game)), GLYPHS[0]).doubtful_words().len()
    };
    let [to_x, to_o] = [["Player 1: 1", "Player 2: 0"], ["Player 1: 0", "Player 2: 1"]];
    assert_eq!([doubts(&to_x, &to_o), doubts(&to_o, &to_x)], [0, 2]);
}
