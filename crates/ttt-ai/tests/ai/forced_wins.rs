//! Wins in a given number of moves, beside a search that tries every move.

use ttt_ai::{Budget, Judged, Rng, Value, analyze, positions, wins_within};
use ttt_core::{
    Mark, MnkBoard, Outcome, Rules, UltimateRules,
    variant::{Playable, Variant},
};

fn plainly_wins_within(position: impl Judged, winner: Mark, moves: u8) -> bool {
    let is_attacking = position.turn() == winner;
    if position.is_over() || is_attacking && moves == 0 {
        return position.outcome() == Some(Outcome::Won(winner));
    }
    let mut results = position.legal_moves().iter().map(|square| {
        plainly_wins_within(position.play(square).unwrap(), winner, moves - u8::from(is_attacking))
    });
    if is_attacking { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn every_position_of_a_small_board_agrees_with_its_exact_score() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true), Rules::new(4, 3).unwrap()] {
        for board in positions(MnkBoard::new(rules)).unwrap() {
            let Some(score) = analyze(board, &mut Budget::unlimited()).score() else { continue };
            for moves in 0..=4 {
                let is_soon = score.plies().is_some_and(|plies| plies <= 2 * moves);
                let wins = wins_within(board, board.turn(), moves, &mut Budget::unlimited());
                assert_eq!(wins, Some(score.value() == Value::Win && is_soon), "{board} {moves}");
            }
        }
    }
}

#[test]
fn the_ends_of_random_games_agree_with_a_plain_search() {
    let mut rng = Rng::new(1);
    let four = Rules::new(5, 5).unwrap().with_line(4).unwrap();
    let mut results = [0, 0];
    for rules in [Variant::from(four), UltimateRules::USUAL.with_most_boards(true).into()] {
        for _ in 0..12 {
            let next = |position: &_| {
                Playable::play(*position, rng.pick(Playable::legal_moves(*position))?).ok()
            };
            let game: Vec<_> = std::iter::successors(Some(rules.start()), next).collect();
            for &position in game.iter().rev().take(8) {
                let moves = if position.legal_moves().len() > 12 { 2 } else { 3 };
                for winner in [Mark::X, Mark::O] {
                    let wins = plainly_wins_within(position, winner, moves);
                    let found = wins_within(position, winner, moves, &mut Budget::unlimited());
                    assert_eq!(found, Some(wins), "{position} {winner} {moves}");
                    results[usize::from(wins)] += 1;
                }
            }
        }
    }
    assert!(results.iter().all(|&count| count > 50), "{results:?}");
}

#[test]
fn a_budget_that_runs_out_gives_no_answer() {
    let board = MnkBoard::parse("XO./.../...", Rules::CLASSIC).unwrap();
    assert_eq!(wins_within(board, Mark::X, 3, &mut Budget::work(50)), None);
}
