//! Recognises a game that crashes on every first move, and so never draws one.

use ttt_core::{Rules, Square};
use ttt_sandbox::{Output, Status, error_report};

use crate::{
    findings::{Dialect, Players},
    judge::{Conventions, Frame, Lattice, prompt},
    play::console::{ConsoleGame, Variant, question::Opening},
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
pub fn crashing(game: ConsoleGame<'_>, opening: &Opening) -> Option<Variant> {
    let reply_to = |text: String| {
        let (mut conversation, output) = game.open(&opening.replies()).ok()?;
        (output.status == Status::Waiting)
            .then(|| conversation.say(&text, game.experiment()).ok())?
    };
    let is_a_crash =
        |reply: &Output| reply.status == Status::Killed || error_report::is_in(&reply.text);
    let crash_on = |dialect: &Dialect, square| reply_to(dialect.spell(square)).filter(is_a_crash);
    let is_its_own = |crash: &Output| OWN_ERRORS.iter().any(|error| crash.text.contains(error));
    let always_crashes = Dialect::all().iter().all(|any| crash_on(any, Square::B2).is_some());
    let dialect = Dialect::all().into_iter().find(|dialect| {
        let crashes = Rules::CLASSIC.squares().iter().map(|square| crash_on(dialect, square));
        crashes.collect::<Option<Vec<_>>>().is_some_and(|crashes| {
            always_crashes && crashes.iter().all(is_its_own)
                || reply_to(dialect.too_high()).is_some_and(|reply| reply.status == Status::Waiting)
        })
    })?;
    let (_, output) = game.open(&opening.replies()).ok()?;
    // This lattice has no marks, so no board is ever found on it.
    let lattice = Lattice { down: 1, across: 1, ..Lattice::default() };
    let mut conventions = Conventions::new(dialect, Frame::of(lattice, &[]));
    conventions.prompts.insert(prompt(&output.text));
    Some(Variant { opening: opening.clone(), conventions, players: Players::Two, is_brief: true })
}
