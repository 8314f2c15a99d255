//! Choosing a move, and solving empty boards with the set-up included.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode};
use ttt_ai::{Budget, Level, Rng, Value, choose, solve};
use ttt_core::{Board, MnkBoard, Rules};

pub fn benchmarks(criterion: &mut Criterion) {
    let mut rng = Rng::new(1);
    criterion.benchmark_group("move").bench_function("perfect", |bencher| {
        bencher.iter(|| choose(&mut Level::Perfect, black_box(Board::new()), &mut rng).unwrap());
    });

    solving(
        criterion,
        "solve",
        Duration::from_secs(3),
        [(6, 6, 4, Value::Win), (7, 7, 5, Value::Draw)],
    );
    let sizes =
        (6..=11).flat_map(|width| (5..=11).map(move |height| (width, height, 4, Value::Win)));
    solving(criterion, "line-4", Duration::from_millis(500), sizes);
}

fn solving(
    criterion: &mut Criterion,
    name: &str,
    time: Duration,
    boards: impl IntoIterator<Item = (u8, u8, u8, Value)>,
) {
    let mut group = criterion.benchmark_group(name);
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .warm_up_time(time / 5)
        .measurement_time(time);
    for (width, height, line, value) in boards {
        let start = MnkBoard::new(Rules::new(width, height).unwrap().with_line(line).unwrap());
        group.bench_function(format!("{width},{height},{line}"), |bencher| {
            bencher.iter(|| {
                let solution = solve(black_box(start), &mut Budget::unlimited()).unwrap();
                assert_eq!(solution.score.value(), value);
            });
        });
    }
}
