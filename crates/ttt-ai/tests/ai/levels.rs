use std::collections::HashMap;

use ttt_ai::{Budget, Level, Match, Rng, Strategy, Value, advise, advise_within};
use ttt_core::{Board, Mark, MnkBoard, Outcome, Position, Rules, Square, SquareSet};

use crate::reference::{Negamax, empty, late_position, ongoing, rules};

/// A chance of 1, in parts small enough for every chance in the game to be whole.
const ONE: u128 = 2520_u128.pow(9);

fn choices(mut level: Level, position: impl Position) -> SquareSet {
    level.choices(position).unwrap()
}

/// Only the blocks, where the opponent threatens to win and there is no win to take first.
fn blocking(position: MnkBoard, moves: SquareSet) -> SquareSet {
    let threats = position.winning_squares(position.turn().opponent());
    let is_free = threats.is_empty() || !position.winning_squares(position.turn()).is_empty();
    if is_free { moves } else { threats }
}

/// The chance that `mark` wins, when each side chooses evenly among its `moves`.
fn chance(
    position: MnkBoard,
    mark: Mark,
    moves: &mut impl FnMut(MnkBoard) -> SquareSet,
    memo: &mut HashMap<MnkBoard, u128>,
) -> u128 {
    if let Some(outcome) = position.outcome() {
        return ONE * u128::from(outcome == Outcome::Won(mark));
    } else if let Some(&known) = memo.get(&position) {
        return known;
    }
    let squares = moves(position);
    let sum: u128 =
        squares.iter().map(|at| chance(position.play(at).unwrap(), mark, moves, memo)).sum();
    *memo.entry(position).or_insert(sum / squares.len() as u128)
}

/// The chance that `level`, playing `mark`, beats `other`, in lowest terms.
fn odds(level: Level, mark: Mark, other: Level) -> String {
    let mut moves =
        |position: MnkBoard| choices(if position.turn() == mark { level } else { other }, position);
    let parts = chance(empty(3, 3, 3), mark, &mut moves, &mut HashMap::new());
    let mut divisor = ONE;
    let mut rest = parts;
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    format!("{}/{}", parts / divisor, ONE / divisor)
}

#[test]
fn each_level_chooses_as_defined_in_every_position() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true)] {
        let mut negamax = Negamax::default();
        for position in ongoing(rules) {
            let first = position.legal_moves().iter().min_by_key(|at| (at.column(), at.row()));
            for (level, expected) in [
                (Level::FirstEmpty, first.unwrap().into()),
                (Level::Random, position.legal_moves()),
                (Level::Easy, negamax.best(position, 1)),
                (Level::Medium, blocking(position, negamax.best(position, 2))),
                (Level::Hard, blocking(position, negamax.best(position, 4))),
            ] {
                assert_eq!(choices(level, position), expected, "{level} in {position:?}");
                if let Ok(board) = Board::try_from(position) {
                    assert_eq!(choices(level, board), expected);
                }
            }
        }
    }
}

#[test]
fn perfect_takes_exactly_the_best_moves_likeliest_to_beat_medium() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with_misere(true)] {
        let (mut negamax, mut memos) = (Negamax::default(), HashMap::<_, HashMap<_, _>>::new());
        for position in ongoing(rules) {
            let mark = position.turn();
            let mut moves = |at: MnkBoard| {
                choices(if at.turn() == mark { Level::Perfect } else { Level::Medium }, at)
            };
            let mut after = |at| {
                chance(position.play(at).unwrap(), mark, &mut moves, memos.entry(mark).or_default())
            };
            let best = blocking(position, negamax.best(position, 9));
            let top = best.iter().map(&mut after).max();
            let traps: SquareSet = best.iter().filter(|&at| Some(after(at)) == top).collect();
            assert_eq!(choices(Level::Perfect, position), traps, "{position:?}");
        }
    }
}

#[test]
fn the_odds_of_each_level_are_exact() {
    assert_eq!(odds(Level::Perfect, Mark::X, Level::Medium), "89/96");
    assert_eq!(odds(Level::Perfect, Mark::O, Level::Medium), "82/315");
    assert_eq!(odds(Level::Random, Mark::X, Level::Random), "737/1260");
    assert_eq!(odds(Level::Random, Mark::O, Level::Random), "121/420");

    let row = |&level: &Level| {
        let wins = [Mark::X, Mark::O].map(|mark| odds(level, mark, Level::Medium));
        let losses = [Mark::O, Mark::X].map(|mark| odds(Level::Medium, mark, level));
        format!("| `{level}` | {} | {} | {} | {} |\n", wins[0], losses[0], wins[1], losses[1])
    };
    insta::assert_snapshot!(Level::ALL.iter().map(row).collect::<String>());
}

#[test]
fn beyond_3x3_a_level_keeps_some_of_the_moves_that_its_sight_allows() {
    let mut rng = Rng::new(1);
    for rules in [rules(4, 3, 3), rules(4, 4, 3), rules(5, 5, 4), rules(4, 4, 3).with_misere(true)]
    {
        for _ in 0..40 {
            let position = late_position(rules, 8, &mut rng);
            let mut negamax = Negamax::default();
            assert_eq!(choices(Level::Easy, position), negamax.best(position, 1), "{position:?}");
            for (level, sight) in [(Level::Medium, 2), (Level::Hard, 4), (Level::Perfect, 4)] {
                let chosen = choices(level, position);
                let allowed = blocking(position, negamax.best(position, sight));
                assert!(!chosen.is_empty() && chosen.is_subset(allowed), "{level} in {position:?}");
            }
            let value = crate::reference::value(negamax.position(position));
            let advice = advise(position);
            assert_eq!(advice.score().map(ttt_ai::Score::value), Some(value), "{position:?}");
            assert!(
                advice
                    .choices()
                    .iter()
                    .all(|at| crate::reference::value(negamax.square(position, at)) == value)
            );
        }
    }
}

#[test]
fn move_ordering_favours_the_centre_and_in_misere_the_corners() {
    let squares =
        |names: &str| names.split(' ').map(|name| name.parse::<Square>().unwrap()).collect();
    assert_eq!(choices(Level::Medium, empty(7, 7, 5)), squares("D4"));
    assert_eq!(
        choices(Level::Medium, MnkBoard::new(rules(5, 5, 3).with_misere(true))),
        squares("A1 E1 A5 E5")
    );
}

#[test]
fn extending_a_line_comes_before_blocking_its_mirror_image() {
    // Only rows are long enough to be lines here.
    let race = MnkBoard::parse("..XX.../......./..OO...", rules(7, 3, 5)).unwrap();
    let chosen = choices(Level::Medium, race);
    assert!(!chosen.is_empty() && chosen.iter().all(|square| square.row() == 0), "{chosen:?}");
}

#[test]
fn perfect_finds_a_threat_sequence_that_hard_cannot_see() {
    let position: MnkBoard =
        "OXXX......./......XX.../....X....../....X....../.........../.........../\
                              .........../.........../.........../..O...O..../O...O...O.O"
            .parse()
            .unwrap();
    assert_eq!(
        advise(position).score().map(|score| (score.value(), score.plies())),
        Some((Value::Win, None))
    );
    let mut game = position;
    while game.outcome().is_none() {
        let level = if game.turn() == position.turn() { Level::Perfect } else { Level::Hard };
        game = game.play(choices(level, game).first().unwrap()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(Mark::X)));
}

#[test]
fn advice_that_is_not_proved_says_so() {
    let advice = advise_within(empty(11, 11, 5), &mut Budget::work(2_000_000));
    assert!(advice.score().is_none() && advice.choices().contains("F6".parse().unwrap()));
}

#[test]
fn a_seed_repeats_a_match_and_the_players_swap_sides() {
    let play = |seed| {
        let mut first = Level::Medium;
        let mut second = Level::Random;
        let mut told = Vec::new();
        let games = Match::new(Board::new(), 101).with_progress(|played| told.push(played));
        let result = games.run(&mut first, &mut second, &mut Rng::new(seed));
        assert!(told.into_iter().eq(1..=101));
        result.unwrap()
    };
    let result = play(1);
    assert_eq!((result.as_x.games(), result.as_o.games()), (51, 50));
    assert!(result.as_x.wins > 35 && result.as_o.wins > 25);
    assert!(result == play(1) && result != play(2));
}

#[test]
fn a_match_ends_at_a_fault_and_says_whose() {
    let mut first = Level::FirstEmpty;
    let mut second = |_: Board| Square::C3;
    let error =
        Match::new(Board::new(), 5).run(&mut first, &mut second, &mut Rng::new(1)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the second player failed in game 1, in X../X../..O: C3 is taken"
    );
}

#[test]
fn chance_is_even() {
    let (mut rng, mut counts) = (Rng::new(1), HashMap::<_, u32>::new());
    (0..90_000).for_each(|_| *counts.entry(rng.pick(Board::new().legal_moves())).or_default() += 1);
    assert!(counts.len() == 9 && counts.values().all(|count| count.abs_diff(10_000) < 400));
    assert_eq!(rng.pick(SquareSet::EMPTY), None);
}

#[test]
fn levels_read_back_from_their_names() {
    assert!(Level::ALL.iter().all(|level| level.to_string().to_uppercase().parse() == Ok(*level)));
    assert!("perfet".parse::<Level>().is_err());
}

#[test]
fn on_a_large_board_perfect_opens_in_the_centre_and_then_varies_its_moves() {
    let mut position = empty(11, 11, 5);
    assert_eq!(choices(Level::Perfect, position), "F6".parse::<Square>().unwrap().into());
    for square in ["F6", "E5"] {
        position = position.play(square.parse().unwrap()).unwrap();
        assert!(choices(Level::Perfect, position).len() > 1);
    }
}
