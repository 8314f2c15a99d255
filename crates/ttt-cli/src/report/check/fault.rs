//! The report on a broken bot.

use std::{
    fmt::Display,
    io::{self, Write},
};

use itertools::Itertools;
use ttt_ai::{Fault, Verdict};
use ttt_coach::phrases;
use ttt_core::variant::{Playable, VariantPosition};
use ttt_formats::Style;
use ttt_referee::{BadReply, BotFault, Cause, Kind, ProtocolKind, question};
use ttt_text::words;

use super::refusal::NoVerdict;
use crate::{io::Console, report::unread};

const NO_BOT: &str = "If it is a console game, check it with --console or --two-players. If it is a \
    Python file of functions, name one with --call.";

/// A bot that was stopped by something outside it, such as the sandbox, is not called broken.
pub fn refuse_if_excused(
    player: &impl Display,
    fault: &Fault<VariantPosition>,
) -> anyhow::Result<()> {
    let Err(excuse) = BotFault::of(fault) else { return Ok(()) };
    Err(anyhow::Error::new(NoVerdict::from(excuse)).context(format!("{player} could not go on")))
}

/// The whole report on a bot that broke in a game or a match.
pub fn write(
    out: &mut Console,
    player: &impl Display,
    fault: &Fault<VariantPosition>,
) -> io::Result<()> {
    let fault = BotFault::of(fault).map_err(io::Error::other)?;
    let rules = phrases::rules(fault.position.rules());
    writeln!(out, "{}: {player} {}\n{rules}", Verdict::Broken, summary(&fault))?;
    write_details(out, &fault)
}

/// What the bot did, as the end of a sentence that begins with its name.
pub const fn summary(fault: &BotFault) -> &'static str {
    match fault.kind() {
        Kind::Timeout => "gave no answer in time (timeout)",
        Kind::Crash => "ended without an answer (crash)",
        Kind::Unreadable => "gave an unreadable answer",
        _ => "gave an illegal answer",
    }
}

/// Says what the bot did, as in ``it answered `B2`, but B2 is taken``.
fn describe(reply: &BadReply) -> String {
    match reply {
        BadReply::NoSquare(_, error) => format!("{reply}, which {}", unread::square(*error)),
        _ => reply.to_string(),
    }
}

pub fn write_details(out: &mut Console, fault: &BotFault) -> io::Result<()> {
    let BotFault { position, reply, cause, stderr, .. } = fault;
    let drawing = out.grid().with_labels(true).draw(*position);
    let asked = match position {
        _ if fault.protocol == ProtocolKind::Gomocup => format!("to move as {}", position.turn()),
        VariantPosition::Mnk(_) => format!("`{}`", question(*position)),
        VariantPosition::Ultimate(_) => format!("to move as {} in\n`{position}`", position.turn()),
    };
    writeln!(out, "Asked {asked}, {}.\n{drawing}", describe(reply))?;
    let alone = format!(
        "When it was started again and asked only this, it gave a legal move. So the fault depends \
         on chance, or on the {} before it, which --json lists.",
        words::count(fault.earlier_questions.len(), "question")
    );
    let paragraphs = [
        // A crashed program's own error message is more useful than our advice.
        (*cause != Cause::Ended || stderr.is_empty()).then(|| words::wrap(&advice(*cause))),
        fault.may_be_no_bot.then(|| words::wrap(NO_BOT)),
        fault.answers_alone.then(|| words::wrap(&alone)),
        (!stderr.is_empty()).then(|| "The end of its stderr:".to_owned()),
    ];
    write!(out, "{}\n{}", paragraphs.iter().flatten().join("\n\n"), words::indented(stderr))
}

/// A fault in two sentences, for the full screen.
pub fn in_brief(fault: &Fault<VariantPosition>) -> String {
    match BotFault::of(fault) {
        Ok(fault) => format!("Asked to move, {}. {}", describe(&fault.reply), advice(fault.cause)),
        Err(excuse) => format!("It could not go on: {}.", NoVerdict::from(excuse).cause),
    }
}

fn advice(cause: Cause) -> String {
    match cause {
        Cause::SlowFunction | Cause::Stuck => {
            format!("{cause} If it is only slow, raise --timeout.")
        }
        Cause::Pair => format!("{cause}, or say with --squares which number is the row."),
        Cause::Numbering(Style::From0) => {
            "Likely cause: it counts squares from 0. Add 1 to its answers, or give --zero-based."
                .into()
        }
        Cause::Numbering(Style::From1) => {
            "Likely cause: it counts squares from 1. Give --squares from-1, and no --zero-based."
                .into()
        }
        Cause::Numbering(style) => format!("{cause} Give --squares {style}."),
        _ => cause.to_string(),
    }
}
