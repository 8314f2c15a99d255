//! Learns by experiment how to get past a game's opening questions, and how to play it.
//!
//! For each dialect, we hold every guess at where the board is drawn, play, and drop each guess
//! that fails to find our move in the output. After a few short games one is left, or none.

// Each module uses only those listed after it.
mod race;
mod search;

mod trial;

mod guess;
mod question;

mod choices;

use std::time::{Duration, Instant};

use ttt_core::Square;
use ttt_sandbox::{Permit, ReadTimeout, Status, transcript};

use self::{
    race::{Learned, try_dialects},
    search::{Opening, Openings},
};
use super::{ConsoleGame, opponent::PlayedProgram};
use crate::{
    findings::{Dialect, Players, Refusal},
    judge::read::{Conventions, Next, Prompt, Reader},
};

/// Learning one opening may take this many times the limit on a move, and [`EXTRA_TIME`] more.
const TIMEOUTS: u32 = 4;
const EXTRA_TIME: Duration = Duration::from_secs(20);
/// The most ways through the opening questions that are checked.
const MOST_VARIANTS: usize = 40;

/// One way through the opening questions to a game.
pub struct GameOnOffer<'a> {
    pub opponent: PlayedProgram<'a>,
    /// Its replies to the questions that are known to choose a level.
    pub level: Vec<String>,
}

/// Finds out how to play the game after the replies that it has.
pub fn with_answers<'a>(
    game: &ConsoleGame<'a>,
    tick: &dyn Fn(),
) -> Result<GameOnOffer<'a>, Refusal> {
    let beginning = first_lines(game)?;
    let learner = with_time_to_learn(game);
    match try_dialects(&learner, &Dialect::all(), tick) {
        Some(learned) if learned.players == game.players => Ok(GameOnOffer {
            opponent: PlayedProgram::new(game.clone(), learned.conventions),
            level: Vec::new(),
        }),
        Some(learned) => Err(Refusal::OtherKind(learned.players)),
        None => Err(not_learned(game, &learner, beginning, true)),
    }
}

/// Finds the replies to the opening questions too. Against the computer, any choice that they show
/// may set its level, so each one that leads to a game is a variant. The first variant begins with the
/// `known` replies.
pub fn variants<'a>(
    game: &ConsoleGame<'a>,
    known: &[String],
    tick: &dyn Fn(),
) -> Result<Vec<GameOnOffer<'a>>, Refusal> {
    let beginning = first_lines(game)?;
    let (first, learned) = first_opening(game, known, beginning, tick)?;
    // Each has the number of its replies that are not to be changed, because their other choices
    // are tried from an earlier opening.
    let mut found = vec![(first, learned.conventions.clone(), 0)];
    let mut next = 0;
    while game.players == Players::One
        && let Some((opening, _, fixed)) = found.get(next).cloned()
    {
        for (index, (question, reply)) in opening.0.iter().enumerate().skip(fixed) {
            for other in question.other_games(reply) {
                let start = opening.branch(index, question, other);
                let variant = follow_choice(game, start, &opening, &learned, tick);
                found.extend(
                    variant.map(|(opening, conventions)| (opening, conventions, index + 1)),
                );
                if found.len() > MOST_VARIANTS {
                    return Err(Refusal::TooManyOpenings(MOST_VARIANTS));
                }
            }
        }
        next += 1;
    }
    if game.is_out_of_time() {
        return Err(Refusal::OutOfTime { positions: 0 });
    }
    let variants = found.into_iter().map(|(opening, conventions, _)| {
        let levels = opening.0.iter().filter(|(question, _)| question.chooses_a_level());
        GameOnOffer {
            opponent: PlayedProgram::new(after(game, &opening), conventions),
            level: levels.map(|(_, reply)| reply.clone()).collect(),
        }
    });
    Ok(variants.collect())
}

fn first_opening(
    game: &ConsoleGame<'_>,
    known: &[String],
    beginning: Vec<String>,
    tick: &dyn Fn(),
) -> Result<(Opening, Learned), Refusal> {
    let learner = with_time_to_learn(game);
    let mut other_kind = None;
    let mut dialects = Dialect::all();
    let mut openings = Openings::after(Opening::of(known, &learner), learner.clone());
    while let Some(mut opening) = openings.next() {
        let learned = try_dialects(&after(&learner, &opening), &dialects, tick)
            .map(|learned| drop_moves(&mut opening, learned, &learner, tick));
        // A program's games all take their moves alike.
        if let Some(learned) = &learned {
            dialects = vec![learned.dialect];
            openings.go_no_further_than(&opening);
        }
        match learned {
            Some(learned) if learned.players == game.players => return Ok((opening, learned)),
            // No other replies can lead to the other kind of game, unless one of these was a choice.
            Some(learned) if opening.0.iter().all(|(question, _)| question.asks_for_a_name()) => {
                return Err(Refusal::OtherKind(learned.players));
            }
            // A game that offers the computer is not a game for two, even if we can't play the computer.
            Some(_)
                if game.players == Players::One
                    && opening.0.iter().any(|(question, _)| question.offers_the_computer()) => {}
            Some(learned) => other_kind = Some(learned.players),
            None => {}
        }
    }
    // The game that we missed may be the one against the computer.
    if game.players == Players::One && openings.has_missed_a_game() {
        other_kind = None;
    }
    let not_learned = || not_learned(game, &learner, beginning, openings.has_found_a_move);
    Err(other_kind.map_or_else(not_learned, Refusal::OtherKind))
}

/// Shortens an opening whose last replies were really the first moves of the game.
fn drop_moves(
    opening: &mut Opening,
    learned: Learned,
    game: &ConsoleGame<'_>,
    tick: &dyn Fn(),
) -> Learned {
    for length in 0..opening.0.len() {
        let shorter = Opening(opening.0[..length].to_vec());
        if let Some(learned) = try_dialects(&after(game, &shorter), &[learned.dialect], tick) {
            *opening = shorter;
            return learned;
        }
    }
    learned
}

/// Looks for a game against the computer after `start`, which differs in its last reply from an
/// opening that we have learned.
fn follow_choice(
    game: &ConsoleGame<'_>,
    start: Opening,
    sibling: &Opening,
    known: &Learned,
    tick: &dyn Fn(),
) -> Option<(Opening, Conventions)> {
    let like_sibling = Opening([&start.0[..], &sibling.0[start.0.len()..]].concat());
    let is_a_level = start.0.last().is_some_and(|(question, _)| question.chooses_a_level());
    let is_shown = start.0.last().is_some_and(|(question, reply)| question.shows(reply));
    let learner = with_time_to_learn(game);
    for opening in Openings::after(start, learner.clone()) {
        if let Some(learned) = try_dialects(&after(&learner, &opening), &[known.dialect], tick) {
            return (learned.players == game.players).then_some((opening, learned.conventions));
        }
    }
    // A program need not cope with a reply that we only guessed at.
    if !is_shown {
        return None;
    }
    // A level that fails at once can't be learned, so it is played as its sibling is.
    let timeout = ReadTimeout::for_experiment(game.timeout);
    let (_, exchange) =
        after(game, &like_sibling).open(Permit::wait(game.timeout), timeout).ok()?;
    let is_a_game = match Reader::new(&known.conventions).read(&exchange).next {
        Next::Asks(prompt) => prompt == Prompt::ForMove,
        Next::Crashes => true,
        Next::TimesOut | Next::Exits(1..) => is_a_level,
        Next::Exits(_) | Next::Floods => false,
    };
    is_a_game.then(|| (like_sibling, known.conventions.clone()))
}

fn after<'a>(game: &ConsoleGame<'a>, opening: &Opening) -> ConsoleGame<'a> {
    ConsoleGame { answers: opening.replies(), ..game.clone() }
}

fn with_time_to_learn<'a>(game: &ConsoleGame<'a>) -> ConsoleGame<'a> {
    let limit = Instant::now() + EXTRA_TIME + game.timeout * TIMEOUTS;
    ConsoleGame { deadline: Some(game.deadline.unwrap_or(limit).min(limit)), ..game.clone() }
}

fn not_learned(
    game: &ConsoleGame<'_>,
    learner: &ConsoleGame<'_>,
    beginning: Vec<String>,
    has_found_a_move: bool,
) -> Refusal {
    if game.is_out_of_time() {
        return Refusal::OutOfTime { positions: 0 };
    }
    Refusal::NotLearned {
        conversation: beginning,
        ran_out_of_time: learner.is_out_of_time(),
        has_found_a_move,
    }
}

/// Checks that the program starts and asks for something. Gives the first lines of a conversation,
/// to show if learning fails.
pub fn first_lines(game: &ConsoleGame<'_>) -> Result<Vec<String>, Refusal> {
    let timeout = ReadTimeout::for_experiment(game.timeout);
    let (mut terminal, opening) = game.open(Permit::wait(Duration::MAX), timeout)?;
    if opening.status != Status::Waiting {
        if let Some(excuse) = terminal.excuse() {
            return Err(excuse.into());
        }
        return Err(Refusal::NoQuestion {
            status: opening.status,
            conversation: transcript::beginning(&[opening]),
            is_confined: game.program.is_confined(),
        });
    }
    let no_wait = ReadTimeout { is_enough: &|_| true, ..timeout };
    let reply = terminal.say(&Dialect::NUMBERS.spell(Square::B1), no_wait)?;
    Ok(transcript::beginning(&[opening, reply]))
}
