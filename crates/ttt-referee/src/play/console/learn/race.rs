//! Tries many dialects at once, and takes the likeliest one that works.

use std::{
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use ttt_core::Symmetry;

use super::trial::Attempt;
use crate::{
    findings::Dialect,
    play::console::{ConsoleGame, Variant, pool::spawn, question::Opening},
};

/// A wrong dialect may send a program into a loop, so we limit two waits to this long. One is the
/// wait for a free core before trying the next dialect. The other is the wait for a likelier
/// dialect to finish, once some dialect has worked.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// How many squares are tried as the first move.
const FIRST_SQUARES: usize = 3;

/// Looks for the dialect, once the opening questions are answered. The computer may open on the
/// square that we try first, so we try again from other squares.
pub fn try_dialects(
    game: ConsoleGame<'_>,
    opening: &Opening,
    dialects: &[Dialect],
    is_one_sided: bool,
) -> Option<Variant> {
    (0..FIRST_SQUARES).find_map(|first_order| {
        // The likeliest dialect that has worked so far has its rank, and the time when it did.
        let leader = &Mutex::new(None::<(usize, Instant, Variant)>);
        let is_lost = |rank| match *leader.lock() {
            Some((best, since, _)) => best < rank || since.elapsed() > LONGEST_WAIT,
            None => false,
        };
        thread::scope(|scope| {
            for (rank, dialect) in dialects.iter().enumerate() {
                // Which way round the board is drawn is found out afresh.
                let dialect = dialect.turned(Symmetry::Identity);
                let conversation = game.conversation(LONGEST_WAIT);
                if is_lost(rank) || game.is_out_of_time() {
                    break;
                }
                // If the thread can't be started, this dialect is left out of this round.
                let _ = spawn(scope, game.at_once, move || {
                    let is_cancelled = &|| is_lost(rank);
                    let attempt = Attempt { game, opening, dialect, is_one_sided, is_cancelled };
                    let Some(variant) = attempt.run(conversation, first_order) else { return };
                    let mut leader = leader.lock();
                    if leader.as_ref().is_none_or(|&(best, ..)| rank < best) {
                        *leader = Some((rank, Instant::now(), variant));
                    }
                });
            }
        });
        leader.lock().take().map(|(.., variant)| variant)
    })
}
