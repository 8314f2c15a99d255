//! The endless series of puzzles on the screen.

use ttt_ai::{Budget, Rng};
use ttt_core::variant::{Variant, VariantPosition};

use super::{exercise::Exercise, finder::PuzzleFinder};
use crate::Progress;

/// After each of these numbers of solved puzzles, the wins take one move more.
const STEPS_UP: [u32; 3] = [3, 10, 20];
/// The work for proving a missed win again. It is chosen to take a second at most.
const MISSED_WIN_WORK: u64 = 120_000_000;

/// Says which puzzle to find, and holds the next one while another is being solved.
pub struct Puzzles {
    /// The length of every win, if the person chose one.
    win_in: Option<u8>,
    rng: Rng,
    /// The positions that have been asked for or set, so that a missed win comes back only once.
    seen: Vec<VariantPosition>,
    /// The search for the next puzzle, until it has ended.
    pub request: Option<PuzzleRequest>,
    pub next: Option<Exercise>,
}

/// All that another thread needs to find one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleRequest {
    rules: Variant,
    win_in: Option<u8>,
    /// How many puzzles have been solved, which says how long a win to try first.
    solved: u32,
    missed_win: Option<VariantPosition>,
    seed: u64,
}

impl Puzzles {
    pub fn new(win_in: Option<u8>, rng: Rng) -> Self {
        Self { win_in, rng, seen: Vec::new(), request: None, next: None }
    }

    /// Gives the next puzzle if it has been found, and asks for another.
    pub fn take(&mut self, rules: Variant, progress: &Progress) -> Option<Exercise> {
        let puzzle = self.next.take();
        self.seen.extend(puzzle.map(|puzzle| puzzle.position()));
        if self.request.is_none() {
            let missed_win = progress.missed_wins(rules).find(|win| !self.seen.contains(win));
            self.seen.extend(missed_win);
            // The puzzle that is now set counts, since it will most likely be solved.
            let solved = progress.puzzles_solved(rules).saturating_add(puzzle.is_some().into());
            let (win_in, seed) = (self.win_in, self.rng.fraction().to_bits());
            self.request = Some(PuzzleRequest { rules, win_in, solved, missed_win, seed });
        }
        puzzle
    }
}

impl PuzzleRequest {
    /// Unless a length was chosen, it tries shorter wins if it finds none as long as it should.
    pub fn find(self, is_wanted: impl Fn() -> bool + Sync) -> Option<Exercise> {
        let longest = STEPS_UP.iter().fold(1, |moves, &step| moves + u8::from(self.solved >= step));
        let lengths = self.win_in.map_or(1..=longest, |moves| moves..=moves);
        let budget = &mut Budget::while_true(|_| is_wanted()).with_work(MISSED_WIN_WORK);
        let missed = self.missed_win.and_then(|position| Exercise::quickest_win(position, budget));
        let mut finder = PuzzleFinder::new(self.rules, Rng::new(self.seed));
        missed
            .filter(|missed| self.win_in.is_none() || missed.win_in() == self.win_in)
            .or_else(|| lengths.rev().find_map(|moves| finder.find(moves, &is_wanted)))
    }
}
