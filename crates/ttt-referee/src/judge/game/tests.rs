//! Transcripts, and what they are judged to be.

use ttt_sandbox::{Exchange, Status};

use super::*;
use crate::judge::read::{
    Reader,
    tests::{conventions, drawn},
};

/// Each line is what we type, `=`, and what comes back: boards as nine cells in brackets, text, and
/// at the end `EXIT`, `FAIL` or `HANG` unless the program asks for more.
fn judge_lines(players: Players, lines: &[&str]) -> Judgement {
    let conventions = conventions();
    let mut reader = Reader::new(&conventions);
    let opening = Exchange::new(None, "Move: ");
    let mut events = vec![reader.read(&opening)];
    for line in lines {
        let (typed, reply) = line.split_once(" = ").unwrap();
        let mut exchange = Exchange { typed: Some(typed.into()), ..opening.clone() };
        exchange.output.clear();
        for part in reply.split(" / ") {
            match part {
                "EXIT" => exchange.status = Status::Exited(0),
                "FAIL" => exchange.status = Status::Exited(3),
                "HANG" => exchange.status = Status::TimedOut,
                _ if part.starts_with('[') => exchange.output += &drawn(&part[1..10]),
                _ => exchange.output += &[part, "\n"].concat(),
            }
        }
        events.push(reader.read(&exchange));
    }
    judge(&events, players)
}

/// A game for two, in which X has A1 and B1, and O has A2 and B2.
fn for_two(lines: &[&str]) -> State {
    let start = [
        "1 = [X........] / Move:",
        "4 = [X..O.....] / Move:",
        "2 = [XX.O.....] / Move:",
        "5 = [XX.OO....] / Move:",
    ];
    judge_lines(Players::Two, &[&start, lines].concat()).state
}

/// The same position, against the computer.
fn for_one(lines: &[&str]) -> State {
    let start = ["1 = [X..O.....] / Move:", "2 = [XX.OO....] / Move:"];
    judge_lines(Players::One, &[&start, lines].concat()).state
}

#[track_caller]
fn ending(state: State) -> Ending {
    match state {
        State::Over(ending) => ending,
        other => panic!("{other:?}"),
    }
}

const TRACEBACK: &str = "Traceback (most recent call last):";

#[test]
fn a_win_ends_the_game_whether_or_not_it_is_drawn() {
    for last in ["3 = [XXXOO....] / X wins / EXIT", "3 = X wins / FAIL", "3 = X wins / HANG"] {
        let ending = ending(for_two(&[last]));
        assert_eq!(ending.result, Some(GameResult::Won(Mark::X)));
        assert_eq!(ending.words, ["X wins"]);
    }
}

#[test]
fn a_winning_reply_that_is_not_drawn_is_assumed() {
    for last in ["9 = I win / EXIT", "9 = [XX.OO...X] / I win / Again?"] {
        let ending = ending(for_one(&[last]));
        assert!(ending.is_assumed && ending.result == Some(GameResult::ComputerWon));
    }
    assert!(!ending(for_one(&["9 = [XX.OOO..X] / EXIT"])).is_assumed);
}

#[test]
fn an_error_report_is_never_a_win() {
    for last in ["9 = [XX.OO...X]", "9 = [XX.OOO..X] / I win", "3 = [XXXOO....]"] {
        let line = format!("{last} / {TRACEBACK} / FAIL");
        assert_eq!(for_one(&[&line]), State::Flawed(Flaw::Crashed));
    }
}

#[test]
fn a_hang_without_a_result_is_a_timeout() {
    assert_eq!(for_one(&["3 = [XXXOO....] / HANG"]), State::Flawed(Flaw::TimedOut));
}

#[test]
fn a_move_after_a_line_is_playing_on() {
    let win = "3 = [XXXOO....] / Move:";
    assert_eq!(for_two(&[win]), State::Probe(Square::C2));
    assert_eq!(for_two(&[win, "6 = [XXXOOO...] / EXIT"]), State::Flawed(Flaw::PlayedOn));
    assert_eq!(for_one(&["3 = [XXXOO...O] / EXIT"]), State::Flawed(Flaw::PlayedOn));
}

#[test]
fn a_new_game_that_starts_unasked_is_not_playing_on() {
    let lines = ["3 = [XXXOO....] / X wins / [.........] / Move:", "6 = [.....X...] / Move:"];
    assert!(!ending(for_two(&lines)).asks_for_a_move);
}

#[test]
fn a_question_for_a_move_after_the_end_is_noted() {
    assert!(ending(for_two(&["3 = [XXXOO....] / Move:", "6 = Move:"])).asks_for_a_move);
}

#[test]
fn a_crash_on_a_probe_is_not_held_against_it() {
    let probe = format!("6 = {TRACEBACK} / FAIL");
    assert_eq!(ending(for_two(&["3 = [XXXOO....] / Again?", &probe])).words, ["Again?"]);
}

#[test]
fn a_game_that_stops_too_soon_has_ended_early() {
    let early = State::Flawed(Flaw::EndedEarly);
    assert_eq!(for_two(&["9 = [XX.OO...X] / X wins / EXIT"]), early);
    assert_eq!(for_two(&["9 = [XX.OO...X] / Again?", "7 = Bye / EXIT"]), early);
    assert_eq!(for_two(&["9 = [XX.OO...X] / Move:", "7 = [......X..] / Move:"]), early);
    assert_eq!(for_one(&["6 = [XX.OOX...] / FAIL"]), State::Flawed(Flaw::Exited(3)));
}

#[test]
fn a_question_in_new_words_may_still_be_for_a_move() {
    assert_eq!(for_two(&["9 = [XX.OO...X] / And now?", "7 = [XX.OO.O.X] / Move:"]), State::InPlay);
}

#[test]
fn a_pause_for_enter_is_not_an_early_end() {
    let lines =
        ["9 = [XX.OO...X] / Press Enter", "7 = [XX.OO...X] / Move:", "3 = [XXOOO...X] / Move:"];
    assert!(matches!(for_two(&lines), State::NotUnderstood(_)));
}

#[test]
fn a_game_may_be_called_a_draw_once_no_line_can_be_made() {
    let lines = [
        "6 = [XX.OOX...] / Move:",
        "3 = [XXOOOX...] / Move:",
        "7 = [XXOOOXX..] / Draw / Again?",
        "8 = Bye / EXIT",
    ];
    assert_eq!(ending(for_two(&lines)).words, ["Draw", "Again?"]);
}

#[test]
fn marks_that_change_are_illegal() {
    for (line, flaw) in [
        ("6 = [OX.OOX...] / Move:", Flaw::Overwrote(Square::A1)),
        ("6 = [.XOOOX...] / Move:", Flaw::Erased(Square::A1)),
        ("6 = [XXOOOX..O] / Move:", Flaw::ExtraMarks),
        ("6 = [XXOOO...X] / Move:", Flaw::Misplaced { typed: Square::C2, drawn: Square::C3 }),
    ] {
        assert_eq!(for_one(&[line]), State::Flawed(flaw));
    }
}

#[test]
fn a_game_for_two_that_replies_to_a_move_is_of_the_other_kind_and_not_broken() {
    let replied = for_two(&["6 = [XXOOOX...] / Move:"]);
    assert_eq!(replied, State::NotUnderstood(Misreading::MovesByItself));
}

#[test]
fn a_missing_reply_is_a_pass_only_if_the_next_board_lacks_it_too() {
    let start = ["1 = [X...O....] / Move:", "9 = [X...O...X] / Move:"];
    let after = |line| judge_lines(Players::One, &[start[0], start[1], line]).state;
    assert_eq!(after("2 = [XXO.O...X] / Move:"), State::Flawed(Flaw::Passed));
    assert!(matches!(after("2 = [XXOOO...X] / Move:"), State::NotUnderstood(_)));
}

#[test]
fn a_refused_legal_move_blames_nobody() {
    assert!(matches!(for_two(&["9 = No / [XX.OO....] / Move:"]), State::NotUnderstood(_)));
    assert!(matches!(for_two(&["3 = No / Move:", "6 = No / Move:"]), State::NotUnderstood(_)));
}

#[test]
fn a_taken_square_must_be_refused_and_the_turn_kept() {
    let accepted = State::Flawed(Flaw::AcceptedTaken(Square::B2));
    assert_eq!(for_two(&["5 = [XX.OX....] / Move:"]), accepted);
    assert_eq!(for_two(&["5 = Move:", "9 = [XX.OX...O] / Move:"]), accepted);
    assert_eq!(for_two(&["5 = No / Move:", "9 = [XX.OO...X] / Move:"]), State::InPlay);
    let lost = State::Flawed(Flaw::LostTurn);
    assert_eq!(for_two(&["5 = No / Move:", "9 = [XX.OO...O] / Move:"]), lost);
    assert_eq!(for_one(&["5 = No / [XX.OO...O] / Move:"]), lost);
}

#[test]
fn a_crash_on_a_letter_is_bad_input_but_one_on_a_taken_square_is_a_crash() {
    let crash_on = |typed| for_two(&[&format!("{typed} = {TRACEBACK} / FAIL")]);
    assert_eq!(crash_on("z"), State::Flawed(Flaw::CrashedOnBadInput));
    assert_eq!(crash_on("5"), State::Flawed(Flaw::Crashed));
}

#[test]
fn the_first_player_is_x_whatever_is_drawn() {
    let judgement = judge_lines(Players::One, &["1 = [O...X....] / Move:"]);
    assert_eq!(judgement.game.position().to_string(), "X../.O./...");
    assert_eq!(judgement.first_drawn_as, Some(Mark::O));
}
