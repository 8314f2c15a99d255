//! Recognises a game that crashes on every first move, and so never draws one.

use ttt_core::{Rules, Square};
use ttt_sandbox::{Output, Status, error_report};

use super::trial::Learned;
use crate::{
    findings::{Dialect, Players},
    judge::read::Conventions,
    play::console::ConsoleGame,
};

/// No mistake in what is typed leads to one of these errors.
const OWN_ERRORS: [&str; 6] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "TypeError",
    "ReferenceError",
    "NullPointerException",
];

/// Looks for a dialect in which every square crashes the program. That could also be its answer to a
/// dialect that it does not speak. So it must refuse a square off the board, or else crash in every
/// dialect, and in this one with an error of its own.
pub fn crashing(game: &ConsoleGame<'_>, players: Players) -> Option<Learned> {
    let reply_to = |text: &str| {
        let mut conversation = game.conversation(game.timeout);
        conversation.open(&game.answers, game.experiment()).ok()?;
        (conversation.status == Status::Waiting)
            .then(|| conversation.say(text, game.experiment()).ok())?
    };
    let is_a_crash =
        |reply: &Output| reply.status == Status::Killed || error_report::is_in(&reply.text);
    let always_crashes = Dialect::all().iter().all(|dialect| {
        reply_to(&dialect.spell(Square::B2)).is_some_and(|reply| is_a_crash(&reply))
    });
    let dialect = Dialect::all().into_iter().find(|dialect| {
        let mut has_own_error = always_crashes;
        let crashes_on = |square| {
            reply_to(&dialect.spell(square)).is_some_and(|reply| {
                has_own_error &= OWN_ERRORS.iter().any(|error| reply.text.contains(error));
                is_a_crash(&reply)
            })
        };
        Rules::CLASSIC.squares().iter().all(crashes_on)
            && (has_own_error
                || reply_to(&dialect.off_the_board(1))
                    .is_some_and(|reply| reply.status == Status::Waiting))
    })?;
    let opening = game.conversation(game.timeout).open(&game.answers, game.experiment()).ok()?;
    let conventions = Conventions::without_a_board(dialect, &opening.text);
    Some(Learned { dialect, conventions, players, is_brief: true })
}
