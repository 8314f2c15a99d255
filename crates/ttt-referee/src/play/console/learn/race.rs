//! Tries many dialects at once, and takes the likeliest one that works.

use std::{
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use ttt_sandbox::{Permit, STACK};

use super::trial::try_dialect;
use crate::{
    findings::{Dialect, Players},
    judge::read::Conventions,
    play::console::ConsoleGame,
};

/// A wrong dialect may send a program into a loop, so we limit two waits to this long. One is the
/// wait for a free core before trying the next dialect. The other is the wait for a likelier
/// dialect to finish, once some dialect has worked.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// How many squares are tried as the first move.
const FIRST_SQUARES: usize = 3;

/// A dialect that works, and what the games in it have shown.
pub struct Learned {
    /// The dialect as it was tried, before it was turned to fit the drawn board.
    pub dialect: Dialect,
    pub conventions: Conventions,
    pub players: Players,
}

/// Looks for the dialect, once the opening questions are answered. The computer may open on the
/// square that we try first, so we try again from other squares.
pub fn try_dialects(
    game: &ConsoleGame<'_>,
    dialects: &[Dialect],
    tick: &dyn Fn(),
) -> Option<Learned> {
    (0..FIRST_SQUARES).find_map(|order| race(game, dialects, order, tick))
}

/// The likeliest dialect that has worked so far.
struct Leader {
    /// Its place among all dialects.
    rank: usize,
    since: Instant,
    learned: Learned,
}

struct Race(Mutex<Option<Leader>>);

impl Race {
    fn leader(&self) -> MutexGuard<'_, Option<Leader>> {
        self.0.lock()
    }

    fn is_lost(&self, rank: usize) -> bool {
        match &*self.leader() {
            Some(leader) => leader.rank < rank || leader.since.elapsed() > LONGEST_WAIT,
            None => false,
        }
    }

    fn finish(&self, rank: usize, learned: Learned) {
        let mut leader = self.leader();
        if leader.as_ref().is_none_or(|leader| rank < leader.rank) {
            *leader = Some(Leader { rank, since: Instant::now(), learned });
        }
    }
}

fn race(
    game: &ConsoleGame<'_>,
    dialects: &[Dialect],
    first_order: usize,
    tick: &dyn Fn(),
) -> Option<Learned> {
    let race = &Race(Mutex::new(None));
    thread::scope(|scope| {
        for (rank, &dialect) in dialects.iter().enumerate() {
            tick();
            let permit = Permit::wait(LONGEST_WAIT);
            if race.is_lost(rank) || game.is_out_of_time() {
                break;
            }
            // If the thread can't be started, this dialect is left out of this round.
            let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                if let Some((conventions, players)) =
                    try_dialect(game, dialect, first_order, permit, &|| race.is_lost(rank))
                {
                    race.finish(rank, Learned { dialect, conventions, players });
                }
            });
        }
    });
    race.leader().take().map(|leader| leader.learned)
}
