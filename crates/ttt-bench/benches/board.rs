//! The classic board: win detection, the whole tree, and random games.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
};

use criterion::{Criterion, Throughput};
use ttt_ai::Rng;
use ttt_core::{Board, Mark, Outcome, Position, Rules};

/// The positions are repeated in this many orders, so that the branch predictor can't learn them.
const SHUFFLES: u32 = 16;

type Cells = [Option<Mark>; 9];

fn textbook_winner(cells: &Cells) -> Option<Mark> {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    LINES
        .iter()
        .find_map(|&[a, b, c]| cells[a].filter(|_| cells[a] == cells[b] && cells[b] == cells[c]))
}

fn shuffled_positions() -> Vec<Board> {
    let shuffled = |round| {
        let mut boards: Vec<_> = ttt_ai::positions(Board::new()).unwrap().collect();
        boards.sort_by_cached_key(|board| {
            let mut hasher = DefaultHasher::new();
            (round, board).hash(&mut hasher);
            hasher.finish()
        });
        boards
    };
    (0..SHUFFLES).flat_map(shuffled).collect()
}

fn games(board: Board) -> u32 {
    match board.outcome() {
        Some(_) => 1,
        None => board.children().map(games).sum(),
    }
}

fn random_game(rng: &mut Rng) -> Option<Outcome> {
    let mut board = Board::new();
    while let Some(next) = rng.pick_from(board.children()) {
        board = next;
    }
    board.outcome()
}

pub fn benchmarks(criterion: &mut Criterion) {
    let boards = shuffled_positions();
    let cells =
        |board: &Board| std::array::from_fn(|at| board.get(Rules::CLASSIC.square_at_index(at)?));
    let arrays: Vec<Cells> = boards.iter().map(cells).collect();
    // Counting one player's wins makes both sides work out who won.
    let is_won = |board: &&Board| board.outcome() == Some(Outcome::Won(Mark::X));
    let by_board = || black_box(&boards).iter().filter(is_won).count();
    let by_array = || {
        black_box(&arrays).iter().filter(|cells| textbook_winner(cells) == Some(Mark::X)).count()
    };
    assert_eq!(by_board(), by_array());

    let mut group = criterion.benchmark_group("win");
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("board", |bencher| bencher.iter(by_board));
    group.bench_function("array", |bencher| bencher.iter(by_array));
    group.finish();

    criterion
        .bench_function("whole-tree", |bencher| bencher.iter(|| games(black_box(Board::new()))));
    let mut rng = Rng::new(1);
    criterion.bench_function("random-game", |bencher| bencher.iter(|| random_game(&mut rng)));
}
