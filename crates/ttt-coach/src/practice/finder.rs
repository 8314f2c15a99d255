//! Finds puzzles in seeded games, and in a person's own.

use std::collections::HashSet;

use ttt_ai::{Budget, Level, LevelPlayer, Rng, next_move, wins_within};
use ttt_core::{
    Game, Square,
    variant::{Playable, Variant, VariantPosition},
};

use super::exercise::{Exercise, Goal, LONGEST_WIN};

/// The search for one puzzle ends after this many games or this much work, which takes a few seconds.
const MOST_GAMES: u32 = 2000;
const SEARCH_WORK: u64 = 400_000_000;
/// A position that needs more work than this is passed over, since another is cheaper to find.
const POSITION_WORK: u64 = 15_000_000;
/// After this many games without a puzzle, half of the moves are random. Careful play gives the most
/// natural puzzles, but on some boards nobody ever wins with it.
const CAREFUL_GAMES: u32 = 20;

/// Finds puzzles that all differ.
pub struct PuzzleFinder {
    rules: Variant,
    rng: Rng,
    found: HashSet<VariantPosition>,
}

impl PuzzleFinder {
    /// The same seed gives the same puzzles.
    pub fn new(rules: Variant, rng: Rng) -> Self {
        Self { rules, rng, found: HashSet::new() }
    }

    /// A new position whose quickest win takes exactly this many moves, from 1 to [`LONGEST_WIN`].
    /// It gives up when `is_wanted` returns `false`, or when it has looked for long enough.
    pub fn find(&mut self, win_in: u8, is_wanted: impl Fn() -> bool + Sync) -> Option<Exercise> {
        let mut work_left = SEARCH_WORK;
        for games in 0..MOST_GAMES {
            let game = self.play_game(f64::from(games) / f64::from(games + CAREFUL_GAMES));
            let mut positions: Vec<_> = game.history().map(|(position, _)| position).collect();
            // Short wins are found near the end, so this goes back until it has left them behind.
            let mut tries_left = 2 * win_in + 1;
            while tries_left > 0
                && let Some(position) = positions.pop()
            {
                let budget = &mut Budget::while_true(|_| is_wanted()).with_work(POSITION_WORK);
                let has_quicker_win = wins_within(position, position.turn(), win_in - 1, budget);
                if has_quicker_win == Some(false)
                    && let Some(puzzle) = Exercise::new(position, Goal::WinIn(win_in), budget)
                    && puzzle.solutions() != position.legal_moves()
                    && self.found.insert(position)
                {
                    return Some(puzzle);
                }
                tries_left -= u8::from(has_quicker_win != Some(true));
                work_left = work_left.checked_sub(budget.spent()).filter(|_| is_wanted())?;
            }
        }
        None
    }

    /// A game between two players like `medium`, in which this share of the moves is random.
    fn play_game(&mut self, carelessness: f64) -> Game<VariantPosition> {
        let mut game = Game::new(self.rules.start());
        while !game.position().is_over() {
            let level =
                if self.rng.fraction() < carelessness { Level::Random } else { Level::Medium };
            let budget = &mut Budget::unlimited();
            let square = next_move(&mut LevelPlayer::new(level), &game, budget, &mut self.rng);
            game.play(square.expect("a level has a move")).expect("a level's move is legal");
        }
        game
    }
}

/// Whether it is proved that there was a short win, and that this move does not keep one.
pub fn misses_a_win(position: VariantPosition, square: Square, budget: Budget<'_>) -> bool {
    let (mover, budget) = (position.turn(), &mut budget.with_work(POSITION_WORK));
    let next = position.play(square).expect("the move is legal");
    (1..=LONGEST_WIN).any(|moves| wins_within(position, mover, moves, budget) == Some(true))
        && wins_within(next, mover, LONGEST_WIN - 1, budget) == Some(false)
}
