//! Solving empty boards, with the set-up included, and finding puzzles.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use ttt_ai::{Budget, Rng, Value, advise, advise_within, solve};
use ttt_coach::{LONGEST_WIN, PuzzleFinder};
use ttt_core::{
    MnkBoard, Rules, UltimateRules,
    variant::{Playable, Variant},
};

pub fn benchmarks(criterion: &mut Criterion) {
    solving(criterion);
    puzzles(criterion, "gomoku-puzzle", Rules::GOMOKU.into());
    puzzles(criterion, "ultimate-puzzle", UltimateRules::USUAL.into());
}

/// The hardest kind of puzzle, beside a move by `perfect` early in a game.
fn puzzles(criterion: &mut Criterion, name: &str, rules: Variant) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let mut finder = PuzzleFinder::new(rules, Rng::new(1));
    group.bench_function("find", |bencher| {
        bencher.iter(|| finder.find(LONGEST_WIN, || true).unwrap())
    });
    let first = advise_within(rules.start(), &mut Budget::work(0)).choices().first().unwrap();
    let position = rules.start().play(first).unwrap();
    group.bench_function("move", |bencher| bencher.iter(|| advise(black_box(position))));
}

fn solving(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (side, line, value) in [(6, 4, Value::Win), (7, 5, Value::Draw)] {
        let start = MnkBoard::new(Rules::new(side, side).unwrap().with_line(line).unwrap());
        group.bench_function(format!("{side},{side},{line}"), |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    solve(black_box(start), &mut Budget::unlimited()).unwrap().score.value(),
                    value
                )
            });
        });
    }
}
