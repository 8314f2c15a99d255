//! The engine for Ultimate, against a plain search.

use ttt_ai::{Budget, Level, LevelPlayer, Match, Rng, Value, analyze, hint, solve};
use ttt_core::{UltimateBoard, UltimateRules, variant::Variant};

fn plain_value(position: &UltimateBoard) -> i8 {
    if let Some(outcome) = position.outcome() {
        return outcome.reward(position.turn());
    }
    let mut best = -1;
    for next in position.children() {
        best = best.max(-plain_value(&next));
        if best == 1 {
            break;
        }
    }
    best
}

/// Positions of random games with at most this many empty cells on the open boards.
fn late_positions(cells: u32, games: u64) -> impl Iterator<Item = UltimateBoard> {
    (0..games).filter_map(move |seed| {
        let mut rng = Rng::new(seed);
        let start = UltimateBoard::new(UltimateRules::USUAL.with_most_boards(seed % 2 == 0));
        let open = |position: &UltimateBoard| -> u32 {
            let boards = (0..9).filter(|board| position.closed_boards() >> board & 1 == 0);
            boards.map(|board| position.empty_cells(board).count_ones()).sum()
        };
        let mut positions =
            std::iter::successors(Some(start), |position| rng.pick_from(position.children()));
        positions.find(|position| open(position) <= cells && position.outcome().is_none())
    })
}

#[test]
fn every_late_move_gets_the_value_that_a_plain_search_gives() {
    let mut seen = Vec::new();
    for position in late_positions(11, 150) {
        for (square, score) in analyze(position, &mut Budget::unlimited()).moves() {
            let expected = match plain_value(&position.play(square).unwrap()) {
                1 => Value::Loss,
                0 => Value::Draw,
                _ => Value::Win,
            };
            assert_eq!(score.unwrap().value(), expected, "{square} in {position:?}");
            seen.push(expected);
        }
    }
    assert!([Value::Loss, Value::Draw, Value::Win].iter().all(|value| seen.contains(value)));
}

#[test]
fn a_proved_move_keeps_its_value_further_from_the_end() {
    for position in late_positions(24, 40) {
        let solution = solve(position, &mut Budget::unlimited()).unwrap();
        let next = position.play(solution.square.unwrap()).unwrap();
        let reply = solve(next, &mut Budget::unlimited()).unwrap();
        assert_eq!(reply.score.value(), -solution.score.value(), "{position:?}");
    }
}

#[test]
fn each_level_clearly_beats_the_one_below() {
    for [weaker, stronger] in
        [[Level::Random, Level::Easy], [Level::Easy, Level::Medium], [Level::Medium, Level::Hard]]
    {
        let games = Match::new(Variant::Ultimate(UltimateRules::USUAL).start(), 100);
        let result = games
            .run(&mut LevelPlayer::new(stronger), &mut LevelPlayer::new(weaker), &mut Rng::new(1))
            .unwrap();
        let half_points =
            2 * (result.as_x.wins + result.as_o.wins) + result.as_x.draws + result.as_o.draws;
        assert!(half_points >= 150, "{stronger} took {half_points} of 200");
    }
}

#[test]
fn a_hint_speaks_of_where_it_sends_the_opponent() {
    let hint =
        hint(UltimateBoard::new(UltimateRules::USUAL), &mut Budget::work(1_000_000)).unwrap();
    assert!(hint.recommended().to_string().contains("sends the opponent to the"));
}
