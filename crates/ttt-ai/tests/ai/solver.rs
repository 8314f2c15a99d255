use ttt_ai::{Budget, Rng, Value, solve};
use ttt_core::{Mark, MnkBoard, Position, Rules, SquareSet};

use crate::reference::{Negamax, empty, late_position, ongoing, rules, value};

fn assert_solves(position: MnkBoard, negamax: &mut Negamax) -> Value {
    let solution = solve(position, &mut Budget::unlimited()).unwrap();
    let expected = value(negamax.position(position));
    assert_eq!(solution.score.value(), expected, "{position:?}");
    assert_eq!(value(negamax.square(position, solution.square.unwrap())), expected, "{position:?}");
    expected
}

#[test]
fn the_empty_boards_have_their_published_values() {
    let draws = [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5), (7, 4, 4)];
    let wins = [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4), (8, 8, 4), (11, 6, 4), (11, 11, 4)];
    for (sizes, expected, reply) in
        [(&draws[..], Value::Draw, Value::Draw), (&wins, Value::Win, Value::Loss)]
    {
        for &(width, height, line) in sizes {
            let start = empty(width, height, line);
            let solution = solve(start, &mut Budget::unlimited()).unwrap();
            assert_eq!(solution.score.value(), expected, "{start:?}");
            let next = start.play(solution.square.unwrap()).unwrap();
            assert_eq!(solve(next, &mut Budget::unlimited()).unwrap().score.value(), reply);
        }
    }
}

/// Node counts repeat exactly, so they show a shortcut that has stopped working without timing it.
#[test]
fn proofs_stay_small() {
    for (start, most) in
        [(empty(6, 6, 4), 1_000), (empty(5, 5, 4), 13_000), (empty(7, 7, 5), 50_000)]
    {
        let mut budget = Budget::unlimited();
        solve(start, &mut budget).unwrap();
        assert!(budget.nodes() < most, "{start:?}: {budget:?}");
    }
}

#[test]
fn late_positions_of_many_shapes_agree_with_negamax() {
    let shapes = [
        (4, 4, 3),
        (4, 4, 4),
        (3, 5, 4),
        (5, 4, 4),
        (5, 5, 4),
        (7, 3, 4),
        (6, 6, 4),
        (6, 6, 5),
        (11, 3, 5),
        (8, 7, 5),
    ];
    let mut rng = Rng::new(1);
    let mut values = Vec::new();
    for (width, height, line) in shapes {
        for (misere, count) in [(false, 60), (true, 10)] {
            for left in (1..=10).cycle().take(count) {
                let position =
                    late_position(rules(width, height, line).with_misere(misere), left, &mut rng);
                values.push(assert_solves(position, &mut Negamax::default()));
            }
        }
    }
    for value in [Value::Win, Value::Draw, Value::Loss] {
        assert!(values.iter().filter(|&&seen| seen == value).count() > 50, "few of {value}");
    }
}

/// Roomy positions are too large for negamax, but a value must agree with those one move on, which
/// the search reaches by other paths and prunes in other ways.
#[test]
fn open_positions_agree_with_their_successors() {
    let mut rng = Rng::new(2);
    for (rules, left) in
        [(rules(5, 5, 4), 20), (rules(6, 5, 4), 23), (rules(6, 6, 4), 26), (rules(7, 7, 5), 27)]
    {
        for _ in 0..25 {
            let position = late_position(rules, left, &mut rng);
            let value = |position| solve(position, &mut Budget::unlimited()).unwrap().score.value();
            let reply = position.successors().map(|(_, next)| value(next)).min();
            let expected = [Value::Win, Value::Draw, Value::Loss][reply.unwrap() as usize];
            assert_eq!(value(position), expected, "{position:?}");
        }
    }
}

#[test]
fn what_is_not_proved_is_not_stated() {
    for rules in [rules(11, 11, 5), rules(6, 6, 4).with_misere(true)] {
        assert_eq!(solve(MnkBoard::new(rules), &mut Budget::work(1_000_000)), None);
    }
    let answers: Vec<_> =
        (0..40).map(|step| solve(empty(6, 5, 4), &mut Budget::work(step * 5000))).collect();
    assert!(answers[0].is_none() && answers[39].is_some());
    assert!(answers.iter().flatten().all(|solution| solution.score.value() == Value::Win));
}

#[test]
fn the_caller_sees_progress_and_can_stop_the_search() {
    let mut seen = Vec::new();
    let mut budget = Budget::while_true(|nodes| {
        seen.push(nodes);
        seen.len() < 5
    });
    assert_eq!(solve(empty(11, 11, 5), &mut budget), None);
    drop(budget);
    assert!(seen.len() == 5 && seen.is_sorted_by(|a, b| a + 10 < *b), "{seen:?}");
}

#[test]
fn small_boards_and_finished_games_need_no_budget() {
    let mut negamax = Negamax::default();
    for position in ongoing(Rules::CLASSIC) {
        assert_solves(position, &mut negamax);
    }
    assert!(solve(empty(4, 3, 3), &mut Budget::work(0)).is_some());
    let line: SquareSet = rules(5, 5, 3).lines().next().unwrap();
    let others = ["A5", "C5"].map(|name| name.parse().unwrap()).into();
    let won = MnkBoard::from_marks(rules(5, 5, 3), line, others).unwrap();
    let solution = solve(won, &mut Budget::work(0)).unwrap();
    assert_eq!((won.turn(), solution.score.value(), solution.square), (Mark::O, Value::Loss, None));
}

#[test]
fn short_wins_have_their_length_and_a_lost_player_still_blocks() {
    let solved = |text| {
        let position = MnkBoard::parse(text, rules(5, 5, 4)).unwrap();
        let solution = solve(position, &mut Budget::unlimited()).unwrap();
        (solution.score.value(), solution.score.plies(), solution.square.unwrap().to_string())
    };
    assert_eq!(solved("XXX../OO.../O..../...../....."), (Value::Win, Some(1), "D1".to_owned()));
    assert_eq!(solved(".OXX./...X./...../.OXX./.OO.."), (Value::Loss, None, "D3".to_owned()));
}

/// A move takes a fixed amount of work, so work must track time: a node costs about its lines.
#[test]
fn a_node_with_more_lines_costs_more_work() {
    let nodes = |side| {
        let mut budget = Budget::work(500_000);
        assert_eq!(solve(empty(side, side, 5), &mut budget), None);
        budget.nodes()
    };
    // 10x10 has 192 lines, and 11x11 has 252. On smaller boards the work goes on pairings.
    assert!(nodes(10) > nodes(11) * 5 / 4, "{} and {}", nodes(10), nodes(11));
}

#[test]
fn threads_change_no_value() {
    // Threads start only once a budget has done some work, so each budget is used for every position.
    let mut alone = Budget::unlimited();
    let mut threaded = Budget::unlimited().with_threads(3);
    let mut rng = Rng::new(4);
    let mut positions = vec![empty(7, 4, 4)];
    for (rules, left) in [
        (rules(7, 4, 4), 24),
        (rules(5, 5, 4), 22),
        (rules(7, 7, 5), 40),
        (rules(6, 5, 4), 10),
        (rules(9, 3, 4), 11),
    ] {
        positions.extend((0..20).map(|_| late_position(rules, left, &mut rng)));
    }
    for position in positions {
        let expected = solve(position, &mut alone).unwrap().score.value();
        assert_eq!(solve(position, &mut threaded).unwrap().score.value(), expected, "{position:?}");
        if position.legal_moves().len() < 12 {
            assert_eq!(value(Negamax::default().position(position)), expected, "{position:?}");
        }
    }
    // On one thread the node count repeats exactly, so equal counts would mean that no other thread
    // had searched anything.
    assert_ne!(threaded.nodes(), alone.nodes());
}

#[test]
fn a_win_by_open_threes_is_proved_on_the_largest_board() {
    let moves = "F6 A1 G6 K1 G5 A11".split(' ').map(|name| name.parse().unwrap());
    let position = moves.fold(empty(11, 11, 5), |position, square| position.play(square).unwrap());
    assert_eq!(solve(position, &mut Budget::work(20_000_000)).unwrap().score.value(), Value::Win);
}
