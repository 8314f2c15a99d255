//! Learns a game's conventions by experiment.
//!
//! For each dialect, we hold every guess at where the board is drawn, play, and drop each guess
//! that fails to find our move in the output. After a few short games one is left, or none.

mod search;
mod trial;

mod guess;
mod opening;

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use ttt_core::Square;
use ttt_formats::Limit;

use self::{
    search::Openings,
    trial::{ORDERS, try_dialect},
};
use super::{
    gate::Permit,
    play::Opponent,
    read::Conventions,
    terminal::{Patience, Terminal},
    transcript::{self, Pause},
};
use crate::{
    console_game::{ConsoleGame, Players},
    dialect::Dialect,
    invocation::Invocation,
    process::STACK,
    refusal::Refusal,
};

/// Learning may take this many times `--timeout`, and [`EXTRA_TIME`] more.
const TIMEOUTS: u32 = 4;
const EXTRA_TIME: Duration = Duration::from_secs(20);
/// A wrong dialect may send a program into a loop, so we limit two waits to this long. One is the
/// wait for a free core before trying the next dialect. The other is the wait for a likelier
/// dialect to finish, once some dialect has worked.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

const ADVICE: &str = "If it asks questions before the game, give each reply in order with --answer, as in\n--answer Ada --answer 1. It must draw the board as the game goes on.";

/// Finds out how to play the program. `tick` is called now and then, to show progress.
pub fn learn<'a>(program: &ConsoleGame<'a>, tick: &dyn Fn()) -> Result<Opponent<'a>, Refusal> {
    let name = program.invocation;
    let beginning = first_lines(program)?;
    let limit = Instant::now() + EXTRA_TIME + program.timeout * TIMEOUTS;
    let deadline = Some(program.deadline.map_or(limit, |deadline| deadline.min(limit)));
    let learner = ConsoleGame { deadline, ..program.clone() };
    let searched = (!program.has_given_answers).then(|| Openings::new(learner.clone()));
    let given = program.has_given_answers.then(|| program.answers.clone());

    let mut other_kind = None;
    for answers in given.into_iter().chain(searched.into_iter().flatten()) {
        let learner = ConsoleGame { answers, ..learner.clone() };
        match learn_after_answers(&learner, tick) {
            Some(found) if found.players == program.players => {
                let program = ConsoleGame { answers: learner.answers, ..program.clone() };
                return Ok(Opponent::new(program, found.conventions));
            }
            // This game began without any answers, so no other answers can lead to the other kind.
            Some(found) if learner.answers.is_empty() => {
                return Err(wrong_kind(name, found.players));
            }
            found => other_kind = other_kind.or(found.map(|found| found.players)),
        }
    }
    if let Some(players) = other_kind {
        return Err(wrong_kind(name, players));
    }
    let in_time = if program.is_out_of_time() {
        " in the time for the check (--time)"
    } else if learner.is_out_of_time() {
        " in time (it may hang)"
    } else {
        ""
    };
    Err(Refusal::new(format!("no way was found{in_time} to play `{name}` and read its board"))
        .with_excerpt("It begins", beginning)
        .with_advice(ADVICE))
}

fn wrong_kind(name: &Invocation, players: Players) -> Refusal {
    Refusal::new(match players {
        Players::Two => format!("`{name}` is a game for two people; check it with --two-players"),
        Players::One => format!(
            "`{name}` is a game against the computer; check it with --console, and not --two-players"
        ),
    })
}

/// Looks for the dialect once the opening questions are answered. The computer may open on the
/// square that we try first, so against it we try again from other squares.
fn learn_after_answers(program: &ConsoleGame<'_>, tick: &dyn Fn()) -> Option<Found> {
    let orders = if program.players == Players::One { ORDERS.len() - 1 } else { 1 };
    (0..orders).find_map(|order| try_dialects(program, order, tick))
}

/// Checks that the program starts and asks for something. Gives the first lines of a conversation,
/// to show if learning fails.
fn first_lines(program: &ConsoleGame<'_>) -> Result<Vec<String>, Refusal> {
    let patience = Patience::for_experiment(program.timeout);
    let (mut terminal, opening) = Terminal::open(program, Permit::wait(Duration::MAX), patience)?;
    let what = match opening.pause {
        // The cause may be this machine's, such as a newer Python than the program was written for.
        Pause::Exited(1..) | Pause::Killed => {
            let name = program.invocation;
            return Err(Refusal::new(format!(
                "`{name}` ended with an error before it asked for a move"
            ))
            .with_excerpt("", transcript::beginning(&[opening])));
        }
        Pause::Asks => {
            let impatience = Patience { is_enough: &|_| true, ..patience };
            let reply = terminal.say(&Dialect::NUMBERS.spell(Square::B1), impatience)?;
            return Ok(transcript::beginning(&[opening, reply]));
        }
        Pause::Exited(_) => "ended".to_owned(),
        Pause::Flood => format!("printed more than the limit of {}", Limit::DOCUMENT),
        Pause::Timeout => "ran out of time (--timeout)".to_owned(),
    };
    Err(Refusal::new(format!("`{}` {what} before it asked for a move", program.invocation))
        .with_excerpt("", transcript::beginning(&[opening]))
        .with_advice(ADVICE))
}

/// The likeliest dialect that has worked so far.
struct Found {
    /// Its place among all dialects.
    rank: usize,
    when: Instant,
    conventions: Conventions,
    players: Players,
}

/// The dialects that are being tried at once.
struct Race {
    found: Mutex<Option<Found>>,
}

impl Race {
    fn found(&self) -> MutexGuard<'_, Option<Found>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_lost(&self, rank: usize) -> bool {
        self.found().as_ref().is_some_and(|it| it.rank < rank || it.when.elapsed() > LONGEST_WAIT)
    }

    fn finish(&self, rank: usize, conventions: Conventions, players: Players) {
        let mut found = self.found();
        if found.as_ref().is_none_or(|found| rank < found.rank) {
            *found = Some(Found { rank, when: Instant::now(), conventions, players });
        }
    }
}

fn try_dialects(program: &ConsoleGame<'_>, first_order: usize, tick: &dyn Fn()) -> Option<Found> {
    let race = &Race { found: Mutex::new(None) };
    thread::scope(|scope| {
        for (rank, dialect) in Dialect::all().into_iter().enumerate() {
            tick();
            let permit = Permit::wait(LONGEST_WAIT);
            if race.is_lost(rank) || program.is_out_of_time() {
                break;
            }
            // If the thread can't be started, this dialect is left out of this round.
            let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                if let Some((conventions, players)) =
                    try_dialect(program, dialect, first_order, permit, &|| race.is_lost(rank))
                {
                    race.finish(rank, conventions, players);
                }
            });
        }
    });
    race.found().take()
}
