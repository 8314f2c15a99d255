//! Measures how well hints, the coach and reviews judge gomoku, in games that the weights were not
//! fitted to.

use std::time::Instant;

use rayon::prelude::*;
use ttt_ai::{Budget, Level, Rng, advise_within, choose, coach, opening, review};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Rules};

const OPENING_MOVES: usize = 4;
/// The work for each move of the games for calibration, which is that of a review's glance.
const QUICK_WORK: u64 = 12_000_000;
/// The work for a review, which is what the full screen allows.
const REVIEW_WORK: u64 = 700_000_000;

fn main() {
    calibration(200);
    lost_games(20);
    good_moves(4);
}

fn start(seed: u64, moves: usize) -> (Game<MnkBoard>, Rng) {
    let mut rng = Rng::new(seed);
    let empty = MnkBoard::new(Rules::GOMOKU);
    (opening(empty, moves, &mut rng).expect("no game is so short"), rng)
}

/// Whether the game is over, or has so little room left that it is as good as drawn.
fn is_settled(game: &Game<MnkBoard>) -> bool {
    game.position().is_over() || game.moves().len() >= 120
}

fn play(game: &mut Game<MnkBoard>, mut level: Level, rng: &mut Rng) {
    let square = choose(&mut level, game.position(), rng).expect("a level moves");
    game.play(square).expect("it is legal");
}

fn coach_objects(game: &Game<MnkBoard>) -> bool {
    coach(game, &mut Budget::unlimited()).is_some()
}

/// Runs a job, and gives its result and the seconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (job(), started.elapsed().as_secs_f64())
}

/// Each estimated chance in a game, with the points that its player then took.
fn estimates(seed: u64) -> Vec<(f64, f64)> {
    let (mut game, mut rng) = start(seed, OPENING_MOVES);
    let mut chances = Vec::new();
    while !is_settled(&game) {
        let advice = advise_within(game.position(), &mut Budget::work(QUICK_WORK));
        if !advice.chance().is_proved() {
            chances.push((advice.chance().share(), game.position().turn()));
        }
        game.play(rng.pick(advice.choices()).expect("the game goes on")).expect("it is legal");
    }
    let outcome = game.position().outcome().unwrap_or(Outcome::Draw);
    let points = |mark| f64::from(outcome.reward(mark) + 1) / 2.0;
    chances.into_iter().map(|(chance, mark)| (chance, points(mark))).collect()
}

fn calibration(games: u64) {
    let estimates: Vec<_> = (100..100 + games).into_par_iter().flat_map_iter(estimates).collect();
    for fifth in 1..=5 {
        let is_inside = |chance: f64| (0.0..1.0).contains(&(chance * 5.0 - f64::from(fifth - 1)));
        let inside = estimates.iter().filter(|&&(chance, _)| is_inside(chance));
        let (count, chance, points) = inside
            .fold((0.0, 0.0, 0.0), |sums, one| (sums.0 + 1.0, sums.1 + one.0, sums.2 + one.1));
        let (chance, points) = (chance / count, points / count);
        println!(
            "Fifth {fifth}: {count} estimates of {chance:.2} on average took {points:.2} of the points."
        );
    }
}

/// If `medium` loses this game as X, whether the coach spoke before its last move.
fn is_warned_in_time(seed: u64) -> Option<bool> {
    let (mut game, mut rng) = start(seed, 0);
    let mut warned_at = None;
    while !game.position().is_over() {
        let is_x = game.position().turn() == Mark::X;
        play(&mut game, if is_x { Level::Medium } else { Level::Perfect }, &mut rng);
        if is_x && warned_at.is_none() && coach_objects(&game) {
            warned_at = Some(game.moves().len());
        }
    }
    let is_in_time = warned_at.is_some_and(|number| number + 1 < game.moves().len());
    (game.position().outcome() == Some(Outcome::Won(Mark::O))).then_some(is_in_time)
}

fn lost_games(games: u64) {
    let lost: Vec<_> = (1000..1000 + games).into_par_iter().filter_map(is_warned_in_time).collect();
    let (in_time, lost) = (lost.iter().filter(|&&is_in_time| is_in_time).count(), lost.len());
    println!(
        "The coach spoke before X's last move in {in_time} of the {lost} games that medium lost."
    );
}

fn good_moves(games: u64) {
    let follow_hints = |seed| {
        let (mut game, mut rng) = start(seed, OPENING_MOVES);
        let mut coached = Vec::new();
        while !is_settled(&game) {
            play(&mut game, Level::Perfect, &mut rng);
            coached.push(timed(|| coach_objects(&game)));
        }
        (coached, timed(|| review(&game, &mut Budget::work(REVIEW_WORK))))
    };
    let (coached, reviews): (Vec<_>, Vec<_>) =
        (2000..2000 + games).into_par_iter().map(follow_hints).unzip();
    let coached = coached.concat();
    let (hints, objections) =
        (coached.len(), coached.iter().filter(|(objects, _)| *objects).count());
    let reviewed = reviews.iter().flat_map(|(moves, _)| &moves[OPENING_MOVES..]);
    let blunders = reviewed.filter(|reviewed| reviewed.is_blunder()).count();
    println!(
        "Of {hints} hints, the coach objected to {objections}, and a review called {blunders} blunders."
    );
    let delay = coached.iter().map(|&(_, seconds)| seconds).fold(0.0, f64::max);
    let longest = reviews.iter().map(|&(_, seconds)| seconds).fold(0.0, f64::max);
    println!("The coach took {delay:.2} s at most, and a review {longest:.1} s.");
}
