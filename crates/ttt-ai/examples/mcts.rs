//! Monte Carlo tree search, in a match against `perfect`.
//!
//! ```text
//! cargo run --release --example mcts
//! ```

use std::{collections::HashMap, error::Error};

use ttt_ai::{Level, Match, Rng};
use ttt_core::{Board, Outcome, Position, Square};

const PLAYOUTS: u32 = 3000;
const EXPLORATION: f64 = 1.4;

/// The playouts through a position, and their rewards for the player who moved there.
#[derive(Clone, Copy, Default)]
struct Record {
    visits: f64,
    rewards: f64,
}

struct Mcts {
    records: HashMap<Board, Record>,
    rng: Rng,
}

impl Mcts {
    fn choose(&mut self, board: Board) -> Option<Square> {
        self.records.clear();
        for _ in 0..PLAYOUTS {
            self.explore(board);
        }
        let visits = |next| self.record(next).visits;
        let (square, _) =
            board.successors().max_by(|&(_, a), &(_, b)| visits(a).total_cmp(&visits(b)))?;
        Some(square)
    }

    /// Goes down the tree to a new position, plays on at random, and records the outcome on the way
    /// back.
    fn explore(&mut self, board: Board) -> Outcome {
        let visits = self.record(board).visits;
        let promise = |child| self.record(child).upper_bound(visits);
        let outcome = match board.children().max_by(|&a, &b| promise(a).total_cmp(&promise(b))) {
            Some(child) if visits > 0.0 => self.explore(child),
            _ => self.play_out(board),
        };
        let record = self.records.entry(board).or_default();
        record.visits += 1.0;
        record.rewards += f64::from(outcome.reward(!board.turn()));
        outcome
    }

    fn play_out(&mut self, mut board: Board) -> Outcome {
        while let Some(child) = self.rng.pick_from(board.children()) {
            board = child;
        }
        board.outcome().expect("a game with no move left is over")
    }

    fn record(&self, board: Board) -> Record {
        self.records.get(&board).copied().unwrap_or_default()
    }
}

impl Record {
    /// The UCB1 score: the mean reward, plus a bonus that is larger for a move that was seldom
    /// tried.
    fn upper_bound(self, parent_visits: f64) -> f64 {
        if self.visits == 0.0 {
            return f64::INFINITY;
        }
        self.rewards / self.visits + EXPLORATION * (parent_visits.ln() / self.visits).sqrt()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut mcts = Mcts { records: HashMap::new(), rng: Rng::new(1) };
    let mut player = |board| mcts.choose(board);
    let result =
        Match::new(Board::new(), 10).run(&mut player, &mut Level::Perfect, &mut Rng::new(2))?;
    let draws = result.as_x.draws + result.as_o.draws;
    let losses = result.as_x.losses + result.as_o.losses;
    println!("Against perfect: {draws} draws, {losses} losses");
    if losses == 0 { Ok(()) } else { Err("it should not lose".into()) }
}
