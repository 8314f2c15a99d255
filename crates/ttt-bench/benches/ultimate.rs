//! Random games of Ultimate, beside those of the `board-game` crate.

use criterion::Criterion;
use ttt_ai::Rng;
use ttt_core::{UltimateBoard, UltimateRules};

pub fn benchmarks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("ultimate");
    let mut rng = Rng::new(1);
    group.bench_function("random-game", |bencher| {
        bencher.iter(|| {
            let mut position = UltimateBoard::new(UltimateRules::USUAL);
            while let Some(next) = rng.pick_from(position.children()) {
                position = next;
            }
            position.outcome()
        })
    });

    #[cfg(feature = "peer")]
    group.bench_function("peer", |bencher| {
        use board_game::{board::Board, games::sttt::STTTBoard};
        use rand::{SeedableRng, rngs::SmallRng};

        let mut rng = SmallRng::seed_from_u64(1);
        bencher.iter(|| {
            let mut position = STTTBoard::default();
            while position.play_random_available_move(&mut rng).is_ok() {}
            position.outcome()
        })
    });
}
