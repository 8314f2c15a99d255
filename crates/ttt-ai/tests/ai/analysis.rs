use ttt_ai::{Budget, Rng, Score, Tactic, Value, analyze, best_line, positions, review, tactics};
use ttt_core::{Board, Game, MnkBoard, Outcome, Position, Rules, SquareSet};

use crate::reference::{Negamax, empty, late_position, ongoing, points, rules, value};

#[test]
fn every_score_on_the_small_boards_agrees_with_negamax() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true), rules(4, 3, 3)] {
        let mut negamax = Negamax::default();
        for position in ongoing(rules) {
            let analysis = analyze(position, &mut Budget::work(0));
            assert_eq!(analysis.score().and_then(points), Some(negamax.position(position)));
            assert_eq!(analysis.best(), negamax.best(position, 12));
            for (square, score) in analysis.moves() {
                assert_eq!(score.and_then(points), Some(negamax.square(position, square)));
            }
        }
    }
}

#[test]
fn on_larger_boards_all_that_is_stated_is_true_whatever_the_budget() {
    let mut rng = Rng::new(3);
    let mut unknown = 0;
    for rules in [rules(4, 4, 3), rules(5, 5, 4), rules(4, 4, 3).with_misere(true)] {
        for _ in 0..25 {
            let position = late_position(rules, 9, &mut rng);
            let mut negamax = Negamax::default();
            for work in [0, 4_500, 5_000, 6_000, 9_000, u64::MAX] {
                let analysis = analyze(position, &mut Budget::work(work));
                let moves = analysis
                    .moves()
                    .map(|(square, score)| (score, negamax.square(position, square)));
                let mut stated: Vec<_> = moves.collect();
                stated.push((analysis.score(), negamax.position(position)));
                for (score, truth) in stated {
                    assert!(score.is_some() || work < u64::MAX, "{position:?}");
                    assert!(
                        score.is_none_or(|score| score.value() == value(truth)),
                        "{position:?}"
                    );
                    assert!(
                        score.and_then(points).is_none_or(|points| points == truth),
                        "{position:?}"
                    );
                    unknown += usize::from(score.is_none());
                }
                let keeps = |at| {
                    Some(value(negamax.square(position, at))) == analysis.score().map(Score::value)
                };
                assert!(analysis.best().iter().all(keeps));
                assert_eq!(analysis.best().is_empty(), analysis.score().is_none());
            }
        }
    }
    assert!(unknown > 100);
}

#[test]
fn a_hard_move_does_not_starve_the_value() {
    let analysis = analyze(empty(8, 8, 4), &mut Budget::work(30_000_000));
    assert_eq!(analysis.score().map(Score::value), Some(Value::Win));
    assert!(analysis.moves().any(|(_, score)| score.is_none()));
}

#[test]
fn a_best_line_is_as_long_as_the_score_says_and_ends_in_the_win() {
    let mut rng = Rng::new(4);
    let large: Vec<_> = (0..30).map(|_| late_position(rules(6, 6, 4), 28, &mut rng)).collect();
    let small = ongoing(Rules::CLASSIC).chain(ongoing(Rules::CLASSIC.with_misere(true)));
    for position in small.chain(large) {
        let score = ttt_ai::solve(position, &mut Budget::unlimited()).unwrap().score;
        let line = best_line(position, &mut Budget::unlimited());
        let end = line
            .as_ref()
            .map(|line| line.iter().fold(position, |at, &square| at.play(square).unwrap()));
        let winner =
            [Some(position.turn().opponent()), None, Some(position.turn())][score.value() as usize];
        assert_eq!(end.and_then(Position::outcome), winner.map(Outcome::Won), "{position:?}");
        assert!(score.plies().is_none_or(|plies| line.unwrap().len() == usize::from(plies)));
    }
}

#[test]
fn tactics_say_what_each_move_does() {
    for position in ongoing(Rules::CLASSIC) {
        let mover = position.turn();
        let other = position.turn().opponent();
        for (square, next) in position.successors() {
            let threats = next.winning_squares(mover);
            let mut expected = Vec::new();
            if matches!(next.outcome(), Some(Outcome::Won(_))) {
                expected.push("win");
            } else {
                expected
                    .extend(position.winning_squares(other).contains(square).then_some("block"));
                expected.extend([None, Some("threat"), Some("fork")][threats.len().min(2)]);
            }
            let found = tactics(position, square);
            assert_eq!(found.iter().map(|tactic| tactic.name()).collect::<Vec<_>>(), expected);
            assert!(found.into_iter().all(|tactic| match tactic {
                Tactic::Win(line) => next.completed_lines().any(|made| made == line),
                Tactic::Block(line) => line - position.marks(other) == square.into(),
                Tactic::Fork(squares) => squares == threats,
                Tactic::Threat(square) => SquareSet::from(square) == threats,
                _ => false,
            }));
        }
    }
    for position in ongoing(Rules::CLASSIC.with_misere(true)) {
        assert!(position.legal_moves().iter().all(|square| tactics(position, square).is_empty()));
    }
}

fn game(start: MnkBoard, moves: &str) -> Game<MnkBoard> {
    let mut game = Game::new(start);
    moves.split(' ').for_each(|name| game.play(name.parse().unwrap()).unwrap());
    game
}

#[test]
fn a_review_marks_each_move_that_gave_something_away() {
    use Value::{Draw, Loss, Win};
    let reviewed = review(&game(empty(3, 3, 3), "A1 B1 C3 C1 B2"), &mut Budget::unlimited());
    let seen =
        reviewed.iter().map(|m| (m.before().unwrap(), m.after().unwrap(), m.is_mistake().unwrap()));
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [
            (Draw, Draw, false),
            (Draw, Loss, true),
            (Win, Draw, true),
            (Draw, Loss, true),
            (Win, Win, false)
        ]
    );
}

#[test]
fn a_review_out_of_budget_judges_the_ending_and_not_the_opening() {
    let game = game(empty(11, 11, 5), "F6 F7 G6 G7 H6 H7 I6 A1 J6");
    let reviewed = review(&game, &mut Budget::work(20_000_000));
    assert_eq!((reviewed[0].before(), reviewed[0].is_mistake()), (None, None));
    assert!(ttt_ai::lost_after(&reviewed).is_some_and(|number| number % 2 == 0 && number <= 6));
    assert_eq!((reviewed[5].after(), reviewed[8].is_mistake()), (Some(Value::Loss), Some(false)));
}

#[test]
fn positions_are_listed_once_each_within_the_limit() {
    assert_eq!(positions(empty(3, 4, 3)).unwrap().count(), 111_973);
    let refusal = positions(empty(3, 6, 3)).err().unwrap().to_string();
    assert!(refusal.contains("18") && refusal.contains("16"));
}

#[test]
fn a_game_that_o_begins_has_the_same_values_with_the_marks_swapped() {
    use ttt_core::Mark::{O, X};
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true), Rules::new(4, 3).unwrap()] {
        for position in ttt_ai::positions(MnkBoard::new(rules)).unwrap().take(6000) {
            let swapped =
                MnkBoard::from_marks(rules.with_first(O), position.marks(O), position.marks(X))
                    .unwrap();
            assert_eq!(swapped.turn(), position.turn().opponent());
            let moves =
                |position| analyze(position, &mut Budget::unlimited()).moves().collect::<Vec<_>>();
            assert_eq!(moves(swapped), moves(position));
        }
    }
}

#[test]
fn up_to_sixteen_squares_every_move_has_its_exact_length_with_no_budget() {
    let mut rng = ttt_ai::Rng::new(3);
    for (width, height, line) in [(4, 4, 4), (4, 4, 3), (5, 3, 4), (3, 5, 3), (5, 3, 5)] {
        for misere in [false, true] {
            let rules = rules(width, height, line).with_misere(misere);
            let mut negamax = Negamax::default();
            // Each further empty square triples the work of negamax, so few positions have many.
            for left in (3..=9).cycle().take(84).chain([10, 10, 11, 11]) {
                let position = crate::reference::late_position(rules, left, &mut rng);
                for (square, score) in analyze(position, &mut Budget::work(0)).moves() {
                    assert_eq!(
                        points(score.unwrap()),
                        Some(negamax.square(position, square)),
                        "{position:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_hint_names_the_open_three_that_it_stops() {
    let position = game(empty(11, 11, 5), "F6 F7 G6 G8 H6").position();
    let hint = ttt_ai::hint(position, &mut Budget::work(3_000_000)).unwrap();
    let squares = ["E6", "I6"].map(|name| name.parse().unwrap()).into();
    let stop = hint.recommended().tactics()[0];
    assert!(
        matches!(stop, Tactic::StopFork { squares: at, is_open_three: true, .. } if at == squares),
        "{stop:?}"
    );
}

#[test]
fn a_draw_is_dead_exactly_where_no_play_makes_a_line() {
    fn some_play_makes_one(board: Board) -> bool {
        board.completed_lines().next().is_some()
            || board.successors().any(|(_, next)| some_play_makes_one(next))
    }
    for board in ttt_ai::positions(Board::new()).unwrap() {
        assert_eq!(ttt_ai::is_dead_draw(board), !some_play_makes_one(board), "{board}");
    }
}

fn on_eleven(moves: &str) -> Game<MnkBoard> {
    let mut game = Game::new(MnkBoard::new(Rules::new(11, 11).unwrap()));
    for name in moves.split(' ') {
        game.play(name.parse().unwrap()).unwrap();
    }
    game
}

#[test]
fn an_unblocked_four_is_a_blunder_and_the_block_is_named() {
    let moves =
        ttt_ai::review(&on_eleven("F5 F6 G5 G4 E5 D5 H5 K11"), &mut Budget::work(20_000_000));
    let last = ttt_ai::blunders(&moves, &mut Budget::unlimited()).pop().unwrap();
    assert!(!moves[0].is_blunder() && moves[7].is_blunder());
    assert_eq!((last.number(), last.alternative().square().to_string()), (8, "I5".to_owned()));
    assert_eq!(last.alternative().score(), None);
}

#[test]
fn an_estimate_has_only_moves_that_are_not_refuted() {
    let position = on_eleven("F6 F7 G6 G8 H6").position();
    let analysis = ttt_ai::analyze(position, &mut Budget::work(2_000_000));
    let estimate = ttt_ai::estimate(&analysis, &mut Budget::work(5_000_000)).unwrap();
    let mut names: Vec<_> = estimate.candidates().iter().map(ToString::to_string).collect();
    names.sort();
    assert_eq!(names, ["E6", "I6"]);
}

/// X has an open three, and with no time the analysis can refute none of the moves that ignore it.
#[test]
fn an_estimate_leaves_out_moves_that_its_own_search_refutes() {
    let position = on_eleven("F6 F7 G6 G8 H6").position();
    let analysis = ttt_ai::analyze(position, &mut Budget::work(0));
    assert!(analysis.moves().all(|(_, score)| score.is_none()));
    let estimate = ttt_ai::estimate(&analysis, &mut Budget::unlimited()).unwrap();
    assert!(estimate.candidates().len() <= 2, "{:?}", estimate.candidates());
}
