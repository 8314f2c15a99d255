//! The words and the patterns that the simulated students are too few to cover.

use std::collections::BTreeSet;

use ttt_core::{Board, Mark, Outcome, Position, Square, SquareSet};

use super::{
    cast::Cast,
    claim::{Certainty, claims},
    pattern::patterns,
    picture::GLYPHS,
    record::{Closing, Ending},
};
use crate::findings::Pattern;

/// The players of a game in which Ann is player 1 and Bob is player 2, unless the computer plays.
fn cast(computer: Option<Mark>) -> Cast {
    let prompts = ["Player 1 (Ann) to move", "Player 2 (Bob) to move"];
    let ending = Ending {
        is_early: false,
        outcome: None,
        is_assumed: false,
        words: Vec::new(),
        closing: Closing::Exits(0),
        computer,
        first_drawn_as: Some(Mark::X),
        prompts: prompts
            .map(|line| BTreeSet::from_iter(computer.is_none().then(|| vec![line.to_owned()]))),
    };
    Cast::of(&ending, GLYPHS[0])
}

fn outcomes(line: &str, cast: &Cast) -> Vec<Outcome> {
    let sure = claims(line, cast).into_iter().filter(|claim| claim.certainty > Certainty::Faint);
    sure.map(|claim| claim.outcome).collect()
}

#[test]
fn a_winner_may_be_named_in_many_ways() {
    for line in [
        "O wins!",
        "*** Player o has won the game, well done ***",
        "Game over. The winner is: O",
        "Game over O wins",
        "X loses",
        "Congratulations! Player 2 wins!",
        "Congratulations O, you win!",
        "Player 2, you are the winner",
        "Player2 (Bob) wins against Ann in 6 moves",
        "Sorry X, Bob won.",
        "O jogador 2 venceu",
        "O jogador X perdeu",
        "¡Gana O!",
        "Le joueur 2 a gagné",
        "Spieler O hat gewonnen",
        "Победил игрок 2",
        "玩家O获胜！",
        "Xの負けです",
        "O가 이겼습니다",
        "खिलाड़ी O जीता",
        "O kazandı",
    ] {
        assert_eq!(outcomes(line, &cast(None)), [Outcome::Won(Mark::O)], "{line}");
    }
}

#[test]
fn scores_questions_and_hedges_claim_nothing() {
    for line in [
        "X wins: 3",
        "Player 1 wins: 1",
        "Player 1 wins 1",
        "Wins: 1",
        "Tie: 0",
        "Draw.....0",
        "3. Draw",
        "Draw?",
        "You win!",
        "If X wins, O pays",
        "X didn't win",
        "The loser O starts next",
        "X has a line. You lose!",
    ] {
        assert_eq!(outcomes(line, &cast(None)), [], "{line}");
    }
}

#[test]
fn the_computer_may_speak_of_itself_and_of_the_person() {
    let cast = cast(Some(Mark::O));
    for line in ["Computer: You win!", "[AI] I lose", "Has ganado", "Gegen den Computer gewonnen"] {
        assert_eq!(outcomes(line, &cast), [Outcome::Won(Mark::X)], "{line}");
    }
    for line in ["Computer: I win!", "Winner: computer", "Sorry, you lose!", "电脑获胜"] {
        assert_eq!(outcomes(line, &cast), [Outcome::Won(Mark::O)], "{line}");
    }
    for line in [
        "You can't win",
        "Next time, I win",
        "I never lose",
        "You made me lose!",
        "My victory over you",
        "你赢了电脑",
    ] {
        assert_eq!(outcomes(line, &cast), [], "{line}");
    }
}

/// The patterns of a program that fails in just the finished positions that `fails` picks.
fn patterns_of(fails: impl Fn(Board) -> bool) -> Vec<Pattern> {
    let positions = ttt_ai::positions(Board::new()).unwrap();
    let ends = positions.filter(|position| position.is_over());
    let (failing, passing): (Vec<_>, Vec<_>) = ends.partition(|&position| fails(position));
    patterns(&failing, &passing)
}

#[test]
fn a_missed_line_is_named() {
    let line = SquareSet::from([Square::C1, Square::B2, Square::A3]);
    assert_eq!(patterns_of(|end| end.completed_lines().eq([line])), [Pattern::Lines(vec![line])]);
}

#[test]
fn a_fault_on_every_full_board_is_of_the_ninth_move_and_of_draws() {
    assert_eq!(patterns_of(|end| end.move_count() == 9), [Pattern::NinthMove, Pattern::Draws]);
}

#[test]
fn a_fault_in_one_players_wins_is_named() {
    assert_eq!(
        patterns_of(|end| end.outcome() == Some(Outcome::Won(Mark::O))),
        [Pattern::WinsOf(Mark::O)]
    );
}

#[test]
fn failures_with_nothing_in_common_have_no_pattern() {
    assert_eq!(patterns_of(|end| end.get(Square::B1) == Some(Mark::O)), []);
}
