//! Every benchmark, through the public interfaces. `cargo xtask bench` turns them into ratios.

mod board;
#[cfg(feature = "peer")]
mod peer;
mod program;
mod search;
mod ultimate;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    board::benchmarks(&mut criterion);
    ultimate::benchmarks(&mut criterion);
    search::benchmarks(&mut criterion);
    #[cfg(feature = "peer")]
    peer::benchmarks(&mut criterion);
    program::benchmarks(&mut criterion);
}
