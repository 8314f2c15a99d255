//! Learns by experiment how to get past a game's opening questions, and how to play it.
//!
//! For each dialect, we hold every guess at where the board is drawn, play, and drop each guess
//! that fails to find our move in the output. After a few short games one is left, or none.

// Each module uses only those listed after it.
mod crash;
mod race;
mod search;

mod trial;

mod guess;

use std::time::{Duration, Instant};

use itertools::Itertools;
use ttt_sandbox::{ReadTimeout, RunError, Status};

use self::{crash::crashing, race::try_dialects, search::Openings};
use super::{ConsoleGame, Variant, question::Opening};
use crate::{
    findings::{CheckError, Dialect, LearnError, Players},
    judge::{Prompt, Reader, ScreenText},
};

/// Learning one opening may take this many times the limit on a move, and [`EXTRA_TIME`] more.
const TIMEOUTS: u32 = 4;
const EXTRA_TIME: Duration = Duration::from_secs(20);
/// The most ways through the opening questions that are checked.
const MOST_VARIANTS: usize = 40;

/// Finds each way to a game. The first begins with the `known` replies, and is the only one if those
/// `are_all`. Against the computer, any choice that a question shows may set the level, so each is a
/// variant.
pub fn variants(
    game: ConsoleGame<'_>,
    known: &[String],
    are_all: bool,
) -> Result<Vec<Variant>, CheckError> {
    let mut first = first_variant(game, known, are_all)?;
    if game.players.is_some_and(|players| players != first.players) && !first.is_brief {
        return Err(LearnError::OtherKind(first.players).into());
    }
    first.players = game.players.unwrap_or(first.players);
    let has_levels = first.players == Players::One && !are_all;
    // Each has the number of its replies that are not to be changed, because their other choices
    // are tried from an earlier opening.
    let mut found = vec![(first.clone(), 0)];
    let mut next = 0;
    while has_levels && let Some((Variant { opening, .. }, fixed)) = found.get(next).cloned() {
        for (index, (question, reply)) in opening.0.iter().enumerate().skip(fixed) {
            for other in question.other_games(reply) {
                let start = opening.prefix(index).and(question, other);
                let variant = follow_choice(game, start, &opening, &first);
                let variant = variant.filter(|variant| !has_larger_board(game, variant));
                found.extend(variant.map(|variant| (variant, index + 1)));
                if found.len() > MOST_VARIANTS {
                    return Err(LearnError::TooManyOpenings(MOST_VARIANTS).into());
                }
            }
        }
        next += 1;
    }
    if game.is_out_of_time() {
        return Err(RunError::OutOfTime.into());
    }
    Ok(found.into_iter().map(|(variant, _)| variant).collect())
}

/// Gives a game of the kind that is wanted if it can, and else one of the other kind.
fn first_variant(
    game: ConsoleGame<'_>,
    known: &[String],
    are_all: bool,
) -> Result<Variant, CheckError> {
    let conversation = first_lines(game, known)?;
    let learner = with_time_to_learn(game);
    let wants_two = game.wanted() == Players::Two;
    let mut openings = Openings::after(search::opening_of(learner, known), are_all);
    let mut dialects = Dialect::all();
    let mut other_kind = None;
    // What stands in the way of a verdict on the games that have been found so far.
    let mut learn_error = None;
    while let Some(opening) = openings.next_in(learner) {
        let mut found = try_dialects(learner, &opening, &dialects, false);
        let first_to_a_move = openings.first_to_a_move.as_ref().map(Opening::replies);
        if first_to_a_move == Some(opening.replies()) && !may_share_a_mark(&opening.replies()) {
            found = found.or_else(|| try_dialects(learner, &opening, &dialects, true));
        }
        let Some(found) = found else { continue };
        let dialect = [found.conventions.dialect];
        // The last replies may really have been the first moves of the game.
        let shorter = (known.len()..opening.0.len())
            .filter_map(|length| try_dialects(learner, &opening.prefix(length), &dialect, false))
            .find(|shorter| shorter.players == found.players || found.is_brief);
        let variant = shorter.unwrap_or(found);
        openings.go_no_further_than(&variant.opening);
        if has_larger_board(learner, &variant) {
            learn_error.get_or_insert(LearnError::LargerBoard);
            continue;
        }
        // A program's games all take their moves alike.
        dialects = dialect.to_vec();
        learn_error = Some(LearnError::MissedAGame);
        let questions = || variant.opening.0.iter().map(|(question, _)| question);
        // No other replies can lead to the other kind of game, unless one of these was a choice.
        let has_no_choice = are_all || questions().all(|question| question.asks_for_a_name());
        if variant.players == game.wanted() || has_no_choice {
            return Ok(variant);
        }
        // A game that offers the computer is not a game for two, even if we can't play the computer.
        if wants_two || !questions().any(|question| question.offers_the_computer()) {
            other_kind.get_or_insert(variant);
        }
    }
    // The game that we missed may be the one against the computer.
    other_kind = other_kind.filter(|_| wants_two || !openings.has_missed_a_game());
    let unplayed = openings.first_to_a_move.as_ref().filter(|_| learn_error.is_none());
    if let Some(variant) =
        other_kind.or_else(|| unplayed.and_then(|opening| crashing(learner, opening)))
    {
        return Ok(variant);
    } else if game.is_out_of_time() {
        return Err(RunError::OutOfTime.into());
    }
    let (ran_out_of_time, has_found_a_move) = (learner.is_out_of_time(), unplayed.is_some());
    let not_learned = LearnError::NotLearned { conversation, ran_out_of_time, has_found_a_move };
    Err(learn_error.unwrap_or(not_learned).into())
}

/// Whether our own replies may have given both players one mark, so that one side seems to make every
/// move.
fn may_share_a_mark(replies: &[String]) -> bool {
    !replies.iter().filter(|reply| !reply.is_empty()).all_unique()
        || replies.iter().any(|reply| ["x", "o"].contains(&&*reply.to_lowercase()))
}

/// Looks for a game against the computer after `start`, which differs in its last reply from an
/// opening that we have learned.
fn follow_choice(
    game: ConsoleGame<'_>,
    start: Opening,
    sibling: &Opening,
    known: &Variant,
) -> Option<Variant> {
    let like_sibling = Opening([&start.0[..], &sibling.0[start.0.len()..]].concat());
    let (question, reply) = start.0.last()?;
    let (is_a_level, is_shown) = (question.chooses_a_level(), question.shows(reply));
    let learner = with_time_to_learn(game);
    let mut openings = Openings::after(start, false);
    while let Some(opening) = openings.next_in(learner) {
        if let Some(found) = try_dialects(learner, &opening, &[known.conventions.dialect], false) {
            let has_computer = found.players == Players::One || found.is_brief && is_a_level;
            return has_computer.then_some(Variant { players: Players::One, ..found });
        }
    }
    // A program need not cope with a reply that we only guessed at.
    if !is_shown {
        return None;
    }
    // A level that fails at once can't be learned, so it is played as its sibling is.
    let (_, output) = game.open(&like_sibling.replies()).ok()?;
    let event = Reader::new(&known.conventions).read(&output.text, output.status, None);
    let is_a_game = match event.status {
        Status::Killed => true,
        Status::TimedOut | Status::Exited(1..) => is_a_level,
        _ => event.asks == Some(Prompt::ForMove),
    };
    is_a_game.then(|| Variant { opening: like_sibling, ..known.clone() })
}

fn with_time_to_learn(game: ConsoleGame<'_>) -> ConsoleGame<'_> {
    let limit = Instant::now() + EXTRA_TIME + game.timeout * TIMEOUTS;
    ConsoleGame { deadline: Some(game.deadline.unwrap_or(limit).min(limit)), ..game }
}

/// Whether the board that we have learned is only a corner of a larger one.
fn has_larger_board(game: ConsoleGame<'_>, Variant { opening, conventions, .. }: &Variant) -> bool {
    let limit = ReadTimeout { time: game.timeout.min(Duration::from_secs(5)), ..game.experiment() };
    let reply = game.open(&opening.replies()).and_then(|(mut conversation, mut output)| {
        conversation.skip_pauses(&mut output, limit)?;
        conversation.say(&conventions.dialect.too_high(), limit)
    });
    reply.is_ok_and(|reply| conventions.frame.has_a_fourth_column(&ScreenText::new(&reply.text)))
}

/// Checks that the program starts and asks for something after these replies. Gives the first lines
/// of a conversation, to show if learning fails.
pub fn first_lines(game: ConsoleGame<'_>, replies: &[String]) -> Result<Vec<String>, CheckError> {
    let mut run = game.conversation(Duration::MAX);
    run.open(replies, game.experiment())?;
    if run.status != Status::Waiting {
        let (status, conversation) = (run.status, run.beginning());
        let error = LearnError::NoQuestion { status, conversation, is_confined: game.is_confined };
        return Err(run.session.excuse().map_or(error.into(), CheckError::Run));
    }
    run.say("2", ReadTimeout { is_enough: &|| true, ..game.experiment() })?;
    Ok(run.beginning())
}
