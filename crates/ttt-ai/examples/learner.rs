//! Q-learning by self-play, and then an audit of what was learned.
//!
//! ```text
//! cargo run --release --example learner
//! ```

use std::error::Error;

use ttt_ai::{Audit, Rng, Verdict};
use ttt_core::{Board, Position, Rules, Square};

const GAMES: u32 = 20_000;
/// How far a value moves toward each new estimate.
const RATE: f64 = 0.5;
/// What a reward is multiplied by for each move that it lies in the future.
const DISCOUNT: f64 = 0.9;
/// The share of moves that are made at random.
const EXPLORATION: f64 = 0.5;

/// For each position and square, the reward that the mover expects.
struct Learner(Vec<[f64; 9]>);

impl Learner {
    /// Where a move's value is kept. Turned and mirrored positions share theirs.
    fn place(board: Board, square: Square) -> (usize, usize) {
        let image = board.canonical_symmetry().apply(square, Rules::CLASSIC);
        let index = image.and_then(|square| Rules::CLASSIC.index_of(square));
        (board.canonical().index(), index.expect("the square is on the board"))
    }

    fn value(&self, board: Board, square: Square) -> f64 {
        let (position, index) = Self::place(board, square);
        self.0[position][index]
    }

    fn best(&self, board: Board) -> Option<Square> {
        let values = board.legal_moves().iter().map(|square| (square, self.value(board, square)));
        values.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(square, _)| square)
    }

    fn play_itself(&mut self, rng: &mut Rng) -> Result<(), Box<dyn Error>> {
        let mut board = Board::new();
        while !board.is_over() {
            let chosen = if rng.fraction() < EXPLORATION {
                rng.pick(board.legal_moves())
            } else {
                self.best(board)
            };
            let square = chosen.ok_or("there is no move")?;
            let next = board.play(square)?;
            // What is good for the opponent, who moves next, is as bad for us.
            let estimate = match next.outcome() {
                Some(outcome) => outcome.reward(board.turn()).into(),
                None => -DISCOUNT * self.best(next).map_or(0.0, |reply| self.value(next, reply)),
            };
            let (position, index) = Self::place(board, square);
            self.0[position][index] += RATE * (estimate - self.0[position][index]);
            board = next;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut learner = Learner(vec![[0.0; 9]; Board::INDICES]);
    let mut rng = Rng::new(1);
    for _ in 0..GAMES {
        learner.play_itself(&mut rng)?;
    }
    let report = Audit::new(Board::new())?.run(&mut |board| learner.best(board));
    println!("After {GAMES} games against itself, it is\n{}", report.verdict());
    if report.verdict() >= Verdict::Unbeatable { Ok(()) } else { Err(report.to_string().into()) }
}
