//! Chances, turning points and the coach.

use ttt_ai::{
    Budget, Rng, Score, Slip, Value, advise, advise_within, coach, opening, review, slips, solve,
    turning_point,
};
use ttt_core::{Board, Game, Mark, MnkBoard, Outcome, Position, Rules};

fn gomoku(moves: &str) -> Game<MnkBoard> {
    let mut game = Game::new(MnkBoard::new(Rules::new(11, 11).unwrap()));
    moves.split(' ').for_each(|square| game.play(square.parse().unwrap()).unwrap());
    game
}

#[test]
fn every_lost_classic_game_turns_on_a_mistake_of_the_loser_and_has_exact_chances() {
    let mut rng = Rng::new(3);
    for _ in 0..2000 {
        let mut game = Game::new(Board::new());
        while let Some(square) = rng.pick(game.position().legal_moves()) {
            game.play(square).unwrap();
        }
        let moves = review(&game, &mut Budget::unlimited());
        assert!(moves.iter().all(|played| played.chance() == played.after().map(Into::into)));
        let turn = turning_point(&moves).map(|number| &moves[number - 1]);
        let loser = game.position().outcome().and_then(Outcome::winner).map(Mark::opponent);
        assert_eq!(turn.map(|played| played.analysis().position().turn()), loser, "{game}");
        assert!(turn.is_none_or(|played| played.is_mistake() == Some(true) && played.better().is_some()));
    }
}

#[test]
fn the_coach_speaks_of_a_win_that_was_passed_over_even_if_the_game_is_still_won() {
    let game: Game = "B2 B1 A1 A2 C1".parse().unwrap();
    let slip = coach(&game, &mut Budget::unlimited()).unwrap();
    assert!(matches!(slip, Slip::Setback(_)));
    assert_eq!(slip.better().to_string(), "C3 completes a line.");
}

#[test]
fn the_coach_misses_no_forced_win_that_a_hint_finds() {
    let hint = advise(gomoku("F6 E5 G6 G5 H6 E6 I6 J6").position());
    let slip = coach(&gomoku("F6 E5 G6 G5 H6 E6 I6 J6 F5"), &mut Budget::unlimited()).unwrap();
    assert!(hint.chance().is_proved() && hint.choices().contains(slip.better().square()));
}

#[test]
fn with_four_in_a_row_a_hint_finds_a_win_that_begins_far_from_every_mark() {
    let mut position = MnkBoard::new(Rules::new(9, 9).unwrap().with_line(4).unwrap());
    for square in ["I1", "A7"] {
        position = position.play(square.parse().unwrap()).unwrap();
    }
    assert_eq!(advise(position).score().map(Score::value), Some(Value::Win));
}

#[test]
fn a_corner_is_a_worse_first_move_than_the_centre() {
    let reply = |square| advise_within(gomoku(square).position(), &mut Budget::work(10_000_000));
    let [centre, corner] = ["F6", "A1"].map(|square| reply(square).chance());
    assert!(!centre.is_proved() && corner.percent() > centre.percent() + 10, "{centre}, {corner}");
}

#[test]
fn a_game_that_was_thrown_away_on_a_large_board_has_a_turning_point_that_is_explained() {
    let game = gomoku("F6 E5 G6 G5 H6 E6 I6 J6 F5 E4 E7 F4 E3 H4 G4 G3 I5 D6 C7 H2");
    let moves = review(&game, &mut Budget::work(250_000_000));
    let number = turning_point(&moves).unwrap();
    let slips = slips(&moves, &mut Budget::unlimited());
    let slip = slips.iter().find(|slip| slip.number() == number).unwrap();
    assert_eq!(
        (slip.played().position().turn(), Some(slip.better().square())),
        (Mark::X, moves[number - 1].better())
    );
}

#[test]
fn an_opening_is_fair_and_never_ends_the_game() {
    let mut rng = Rng::new(1);
    for moves in 1..9 {
        let game = opening(Board::new(), moves, &mut rng).unwrap();
        let value = solve(game.position(), &mut Budget::unlimited()).unwrap().score.value();
        assert_eq!((game.moves().len(), value), (moves, Value::Draw));
    }
    assert_eq!(opening(Board::new(), 9, &mut rng), None);
}
