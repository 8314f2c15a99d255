use std::collections::{HashMap, HashSet};

use ttt_ai::{Audit, Level, Loss, Strategy, StrategyError, Tally, Verdict};
use ttt_core::{Board, Mark, MnkBoard, Position, Rules, Square, SquareSet};

use crate::reference::{Negamax, empty, ongoing, value};

fn classic() -> Audit {
    Audit::new(Board::new()).unwrap()
}

/// Win, else block, else the centre, a corner, an edge.
fn textbook(board: Board) -> Square {
    let urgent = [board.turn(), board.turn().opponent()].map(|mark| board.winning_squares(mark));
    let favourites =
        [5, 1, 3, 7, 9, 2, 4, 6, 8].map(|number| Rules::CLASSIC.square(number).unwrap());
    urgent.into_iter().flatten().chain(favourites).find(|&at| board.get(at).is_none()).unwrap()
}

#[test]
fn perfect_never_loses_whichever_move_it_takes() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true)] {
        let report = Audit::new(MnkBoard::new(rules))
            .unwrap()
            .with_all_positions(true)
            .run(&mut Level::Perfect);
        assert_eq!(
            (report.verdict(), report.positions, report.slow_wins),
            (Verdict::Perfect, 4520, 0)
        );
        assert_eq!((report.as_x.unwrap().losses, report.as_o.unwrap().losses), (0, 0));
    }
}

#[test]
fn random_plays_every_game_there_is() {
    let report = classic().run(&mut Board::legal_moves);
    let counts = |tally: Tally| [tally.wins, tally.draws, tally.losses];
    assert_eq!(report.as_x.map(counts), Some([131_184, 46_080, 77_904]));
    assert_eq!(report.as_o.map(counts), Some([77_904, 46_080, 131_184]));
    let Loss { mark, game, .. } = report.shortest_loss.unwrap();
    assert_eq!((mark, game.moves().len(), report.lost_from_start), (Mark::O, 5, None));
    assert!(report.misplays.is_sorted_by_key(|misplay| 9 - misplay.position.legal_moves().len()));
}

#[test]
fn the_textbook_bot_falls_to_a_fork_and_is_asked_nothing_twice() {
    let mut asked = HashSet::new();
    let report = classic().run(&mut |board: Board| {
        assert!(asked.insert(board));
        textbook(board)
    });
    assert_eq!((report.verdict(), report.positions), (Verdict::Beatable, asked.len()));
    let Loss { mark, game, .. } = report.shortest_loss.unwrap();
    assert_eq!((mark, game.moves().len()), (Mark::O, 7));
    assert!(
        game.history().all(|(board, square)| board.turn() != mark || square == textbook(board))
    );
}

#[test]
fn one_side_can_be_checked_alone() {
    let report = classic().only_as(Mark::X).with_all_positions(true).run(&mut textbook);
    let as_x = ongoing(Rules::CLASSIC).filter(|position| position.turn() == Mark::X).count();
    assert_eq!((report.as_x.is_some(), report.as_o, report.positions), (true, None, as_x));
}

#[test]
fn wrong_is_kept_apart_from_slow() {
    let mut negamax = Negamax::default();
    let mut audit = |rank: fn(i32) -> i32| {
        let mut misplays = 0;
        let mut slow_wins = 0;
        let report = classic().with_all_positions(true).run(&mut |board: Board| {
            let best = negamax.position(board.into());
            let moves = board.legal_moves().iter().map(|at| (at, negamax.square(board.into(), at)));
            let (square, points) = moves.max_by_key(|&(_, points)| rank(points)).unwrap();
            misplays += usize::from(value(points) < value(best));
            slow_wins += usize::from(0 < points && points < best);
            square
        });
        assert_eq!((report.misplays.len(), report.slow_wins), (misplays, slow_wins));
        (report.verdict(), misplays > 0, slow_wins > 0)
    };
    assert_eq!(
        audit(|points| if points > 0 { 200 - points } else { points }),
        (Verdict::Perfect, false, true)
    );
    assert_eq!(
        audit(|points| if points == 0 { 200 } else { points }),
        (Verdict::Unbeatable, true, false)
    );
}

#[test]
fn a_side_that_is_lost_from_the_start_is_judged_by_its_misplays() {
    let audit = Audit::new(empty(4, 3, 3)).unwrap().only_as(Mark::O);
    let report = audit.run(&mut Level::Perfect);
    assert_eq!((report.verdict(), report.lost_from_start), (Verdict::Perfect, Some(Mark::O)));
    assert!(report.as_o.unwrap().losses > 0);

    let report = audit.run(&mut Level::FirstEmpty);
    let Loss { game, .. } = report.shortest_loss.as_ref().unwrap();
    assert!(
        game.history().any(|(position, _)| report.misplays.iter().any(|m| m.position == position))
    );
}

#[test]
fn each_kind_of_fault_breaks_a_strategy() {
    struct Gives(fn() -> Result<SquareSet, StrategyError>);
    impl Strategy for Gives {
        fn choices(&mut self, _: Board) -> Result<SquareSet, StrategyError> {
            self.0()
        }
    }
    for (strategy, fault) in [
        (Gives(|| Ok(SquareSet::EMPTY)), "no square was chosen"),
        (Gives(|| Ok(Square::B2.into())), "B2 is taken"),
        (Gives(|| Ok([Square::A1, "D1".parse().unwrap()].into())), "D1 is off the board"),
        (Gives(|| Err(StrategyError::other("no network"))), "no network"),
    ] {
        let report = classic().run(&mut (Box::new(strategy) as Box<dyn Strategy>));
        assert_eq!(report.verdict().to_string(), "broken");
        assert_eq!(report.fault.unwrap().error.to_string(), fault);
    }
}

/// A bot that plays perfectly, except that when it is asked for the second time how to answer a
/// first move on A1, it plays B1, which loses.
fn unsteady() -> impl FnMut(Board) -> Square {
    let corner = Board::new().play(Square::A1).unwrap();
    let mut times_asked = 0;
    move |board| {
        times_asked += u32::from(board == corner);
        if board == corner && times_asked == 2 { Square::B1 } else { steady(board) }
    }
}

/// A bot that plays perfectly, and always gives the same answer.
fn steady(board: Board) -> Square {
    Level::Perfect.choices(board).unwrap().first().unwrap()
}

#[test]
fn sampling_a_steady_strategy_is_a_proof() {
    let report = classic().sample(&mut steady, None);
    assert_eq!((report.verdict(), report.samples), (Verdict::Perfect, None));
}

#[test]
fn sampling_finds_a_loss_that_a_single_question_misses() {
    assert_eq!(classic().run(&mut unsteady()).verdict(), Verdict::Perfect);
    let report = classic().sample(&mut unsteady(), None);
    assert_eq!((report.verdict(), report.samples), (Verdict::Beatable, Some(20)));
}

#[test]
fn a_fixed_sample_asks_about_each_position_that_often_and_at_least_once() {
    for (samples, expected) in [(0, 1), (1, 1), (5, 5)] {
        let mut times_asked = HashMap::<Board, u32>::new();
        let report = classic().sample(
            &mut |board: Board| {
                *times_asked.entry(board).or_default() += 1;
                steady(board)
            },
            Some(samples),
        );
        assert_eq!((report.samples, report.positions), (Some(expected), times_asked.len()));
        assert!(times_asked.values().all(|&times| times == expected));
    }
}

#[test]
fn a_fault_on_a_repeated_question_is_reported() {
    let mut asked = HashSet::new();
    let report =
        classic().sample(&mut |board: Board| asked.insert(board).then(|| steady(board)), None);
    assert_eq!(report.verdict(), Verdict::Broken);
}

#[test]
fn a_complete_record_gives_the_same_report_as_asking() {
    let recorded = classic().run_recorded(|board| textbook(board).into());
    assert_eq!(format!("{recorded:?}"), format!("{:?}", classic().run(&mut textbook)));
}

#[test]
fn a_record_with_a_gap_is_only_a_sample() {
    let report = classic().only_as(Mark::X).run_recorded(|board| {
        if board == Board::new() { Square::B2.into() } else { SquareSet::EMPTY }
    });
    assert_eq!((report.samples, report.positions), (Some(1), 1));
    assert_eq!(report.as_x.map(Tally::games), Some(0));
}

#[test]
fn illegal_moves_in_a_record_are_ignored() {
    let report = classic()
        .run_recorded(|board| (Rules::CLASSIC.squares() - board.legal_moves()).with(steady(board)));
    assert_eq!((report.verdict(), report.samples), (Verdict::Perfect, None));
}

#[test]
fn a_report_prints_its_losing_game() {
    let report = classic().run(&mut |board: Board| board.legal_moves().first());
    assert_eq!(
        report.to_string().lines().nth(1),
        Some("loses as O: A2 A1 B2 B1 C2, ending in OO./XXX/...")
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_report_serializes_with_its_losing_game() {
    let report = serde_json::to_value(classic().only_as(Mark::O).run(&mut textbook)).unwrap();
    assert_eq!(report["as_o"], serde_json::json!({"wins": 350, "draws": 127, "losses": 12}));
    assert_eq!(report["shortest_loss"]["game"]["moves"].as_array().unwrap().len(), 7);
}
