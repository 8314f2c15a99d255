//! The `minimax` crate solving 6x6 with four in a row, given bitboards and its best settings. It is
//! a general search that knows nothing of this game, so it is only a baseline.

use criterion::{BatchSize, Criterion, SamplingMode};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

/// `LINE` in a row on a square board. Each row is eight bits, so that no run wraps round.
#[derive(Clone, Copy, Default)]
struct Mnk<const SIDE: u8, const LINE: u8> {
    to_move: u64,
    just_moved: u64,
}

impl<const SIDE: u8, const LINE: u8> Mnk<SIDE, LINE> {
    /// The bits of the squares, nearest the centre first, and then zeros.
    const CENTRE_FIRST: [u64; 64] = {
        let mut order = [0; 64];
        let mut count = 0;
        let mut step = 0_u32;
        while count < SIDE as usize * SIDE as usize {
            let distance = step / 64;
            let row = step / 8 % 8;
            let column = step % 8;
            let down = (2 * row + 1).abs_diff(SIDE as u32);
            let across = (2 * column + 1).abs_diff(SIDE as u32);
            if row < SIDE as u32
                && column < SIDE as u32
                && down * down + across * across == distance
            {
                order[count] = 1 << (step % 64);
                count += 1;
            }
            step += 1;
        }
        order
    };
}

impl<const SIDE: u8, const LINE: u8> Game for Mnk<SIDE, LINE> {
    type S = Self;
    type M = u8;

    fn generate_moves(state: &Self, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            let taken = state.to_move | state.just_moved;
            moves.extend(
                (0..SIDE * SIDE).filter(|&at| Self::CENTRE_FIRST[usize::from(at)] & taken == 0),
            );
        }
        winner
    }

    fn apply(state: &mut Self, at: u8) -> Option<Self> {
        let just_moved = state.to_move | Self::CENTRE_FIRST[usize::from(at)];
        Some(Self { to_move: state.just_moved, just_moved })
    }

    fn get_winner(state: &Self) -> Option<Winner> {
        let runs = |stride: u8| (1..LINE).fold(state.just_moved, |runs, _| runs & runs >> stride);
        if runs(1) | runs(7) | runs(8) | runs(9) != 0 {
            return Some(Winner::PlayerJustMoved);
        }
        ((state.to_move | state.just_moved).count_ones() == u32::from(SIDE * SIDE))
            .then_some(Winner::Draw)
    }

    fn zobrist_hash(state: &Self) -> u64 {
        let mix = |bits: u64| {
            let spread = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            spread ^ spread >> 32
        };
        mix(mix(mix(state.to_move)) ^ state.just_moved)
    }
}

/// Only finished games have a value.
impl<const SIDE: u8, const LINE: u8> Evaluator for Mnk<SIDE, LINE> {
    type G = Self;

    fn evaluate(&self, _: &Self) -> Evaluation {
        0
    }
}

fn iterative<const SIDE: u8, const LINE: u8>(
    table_bytes: usize,
) -> IterativeSearch<Mnk<SIDE, LINE>> {
    let options = IterativeOptions::new().with_table_byte_size(table_bytes);
    let mut search =
        IterativeSearch::new(Mnk::default(), options.with_mtdf().with_double_step_increment());
    search.set_max_depth(SIDE * SIDE);
    search
}

pub fn benchmarks(criterion: &mut Criterion) {
    // Making its table is not timed.
    let mut group = criterion.benchmark_group("solve-peer");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function("6,6,4", |bencher| {
        let solve = |search: &mut IterativeSearch<Mnk<6, 4>>| {
            search.choose_move(&Mnk::default());
            assert!(search.root_value() > 0);
        };
        bencher.iter_batched_ref(|| iterative(256 << 20), solve, BatchSize::PerIteration);
    });
}
