use std::collections::HashSet;

use ttt_core::{Board, Outcome, Position};

use super::{
    choices::choices_in,
    question::Question,
    script::{KEY_GAMES, OTHER_GAMES},
};
use crate::{
    findings::Players,
    judge::{Script, Step},
};

fn replies(question: &str) -> String {
    let lines: Vec<_> = question.lines().map(str::to_owned).collect();
    choices_in(&lines).into_iter().map(|choice| choice.reply).collect::<Vec<_>>().join(" ")
}

#[test]
fn choices_are_found_however_they_are_shown() {
    for (question, expected) in [
        ("1. Facil  2. Imposible", "1 2"),
        ("| 1 - Easy |\n| 2 - Hard |\n> ", "1 2"),
        ("1 Easy\n2 Hard\nChoose (1-2):", "1 2"),
        ("Easy (1), Medium (2) or Hard (3)?", "1 2 3"),
        ("Level (1 easy, 2 hard):", "1 2"),
        ("Level (1-Easy, 2-Hard):", "1 2"),
        ("Press 1 for easy, 2 for hard", "1 2"),
        ("1. Single Player 2. Two Player", "1 2"),
        ("a) Easy\nb) Hard", "a b"),
        ("[E]asy or [H]ard?", "E H"),
        ("Easy or hard? (E/H)", "E H"),
        ("Level from 1 to 3:", "1 2 3"),
        ("Depth (1-100):", "1 100"),
        ("Type 'baby' or 'boss':", "baby boss"),
        ("Alone: type \"S\"\nTogether: type \"M\"\nEnter:", "S M"),
        ("Choose easy, medium, or hard:", "easy medium hard"),
        ("Nivel [suave, duro]\n>", "suave duro"),
        ("Do you want X or O?", "X O"),
        ("Press C to let me start, or just Enter to start yourself:", "C "),
    ] {
        assert_eq!(replies(question), expected, "{question}");
    }
}

#[test]
fn a_question_that_ends_in_a_key_leaves_the_menu_its_labels() {
    let menu = ["1. Friend", "2. Computer", "3. Quit"].map(str::to_owned);
    for keys in ["1, 2 or 3:", "(1, 2 ou 3) :", "(1, 2, 3)", "(1 or 2 or 3):", "[1-3]"] {
        let lines = [&menu[..], &[format!("Enter {keys}")]].concat();
        assert_eq!(choices_in(&lines), choices_in(&menu), "{keys}");
    }
}

#[test]
fn boards_and_players_are_no_choices() {
    for question in [
        "1 | 2 | 3\n4 | 5 | 6",
        "[1] [2] [3]",
        "Player 1: X  Player 2: O\nReady?",
        "You are 'X'\nI am 'O'\nReady?",
    ] {
        assert_eq!(replies(question), "", "{question}");
    }
}

fn first_reply(output: &str, players: Players) -> String {
    Question::new(output).shown_replies(players).remove(0)
}

#[test]
fn a_menu_is_answered_for_the_kind_of_game_that_is_wanted() {
    let menu = "1. Rules\n2. Play with a friend\n3. Play against the computer\nChoose: ";
    assert_eq!([Players::Two, Players::One].map(|kind| first_reply(menu, kind)), ["2", "3"]);
    let question = "Play against the computer? (y/n) ";
    assert_eq!([Players::Two, Players::One].map(|kind| first_reply(question, kind)), ["n", "y"]);
}

#[test]
fn the_strongest_level_is_tried_first() {
    assert_eq!(first_reply("1) Easy  2) Hard  3) Impossible\n> ", Players::One), "3");
}

#[test]
fn the_other_games_are_the_other_levels_and_not_other_rules_or_the_way_out() {
    let menu = Question::new("1. Facil\n2. Duro\n3. Ultimate\n4. Board of 4x4\n5. Quit\n> ");
    assert_eq!(menu.other_games("1"), ["2"]);
}

#[test]
fn the_other_levels_are_found_behind_keycaps_and_in_a_menu_that_cannot_be_read() {
    assert_eq!(
        Question::new("1\u{fe0f}\u{20e3} Soft\n2\u{fe0f}\u{20e3} Tough\n> ")
            .shown_replies(Players::One),
        ["1", "2"]
    );
    assert_eq!(Question::new("Soft <1>\nTough <2>\nWell? ").other_games("1"), ["2"]);
}

#[test]
fn two_players_get_two_marks() {
    assert_eq!(Question::new("Your symbol? ").guesses(Players::Two, &["X".to_owned()])[0], "O");
}

#[test]
fn two_players_get_two_names() {
    assert_eq!(Question::new("Name? ").guesses(Players::Two, &["Ada".to_owned()])[0], "Max");
}

/// Every position of each game, in order.
fn positions_of(games: &[Script]) -> Vec<Board> {
    let mut positions = Vec::new();
    for Script { steps, .. } in games {
        positions.push(Board::new());
        for step in steps {
            let Step::Play(square) = step else { panic!("{step:?} is no move") };
            positions.push(positions.last().unwrap().play(*square).unwrap());
        }
    }
    positions
}

#[test]
fn the_key_games_have_every_line_at_every_length_and_every_drawn_board() {
    let positions = positions_of(&KEY_GAMES);
    let single_lines = positions.iter().filter(|end| end.completed_lines().count() == 1);
    let kinds = single_lines.map(|end| (end.completed_lines().next(), end.move_count()));
    assert_eq!(kinds.collect::<HashSet<_>>().len(), 8 * 5);
    let draws = positions.iter().filter(|end| end.outcome() == Some(Outcome::Draw));
    assert_eq!(draws.collect::<HashSet<_>>().len(), 16);
    assert!(KEY_GAMES.len() <= 100);
}

#[test]
fn all_the_games_together_reach_every_position() {
    let games = [&KEY_GAMES[..], &OTHER_GAMES[..]].concat();
    assert_eq!(positions_of(&games).into_iter().collect::<HashSet<_>>().len(), 5478);
    assert!(games.len() < 1700, "{}", games.len());
}
