//! Finds the likely cause of a bad reply, by running small experiments on the bot.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use ttt_core::variant::{Playable, VariantPosition};
use ttt_formats::{Form, Spelling, SquareError, Style, Written};
use ttt_sandbox::{Reply, Stopwatch};
use ttt_text::echo;

use super::{
    protocol::{Bot, RunState},
    score::returns_scores,
};
use crate::{
    findings::{BadReply, BotFault, CallError, Cause, CheckError, ProtocolKind},
    function::{load_problem, suggests_wrong_board},
};

/// How long to wait for output that is already on its way.
const OUTPUT_DELAY: Duration = Duration::from_millis(300);
/// How long a trial game may take.
const TRIAL_TIME: Duration = Duration::from_secs(5);
/// What programs print when their search finds no move.
const NO_MOVE_WORDS: [&str; 5] = ["None", "null", "nil", "undefined", "-1"];

/// Describes a reply that was no legal move.
pub fn diagnose(bot: &mut Bot, position: VariantPosition, reply: &Reply) -> BotFault {
    if let Reply::Ended(_) = reply {
        bot.process.finish();
    }
    let printed_more = matches!(reply, Reply::Line(_))
        && matches!(bot.process.receive(&mut Stopwatch::start(), OUTPUT_DELAY), Reply::Line(_));
    // These are taken before the experiments, which would add to them.
    let stderr = bot.process.stderr();
    let asked = bot.asked.clone();
    let outside_cause = if matches!(reply, Reply::Ended(_)) { bot.process.excuse() } else { None };

    let (protocol, is_function) = (bot.protocol.kind, bot.protocol.is_function);
    let cause = match reply {
        Reply::Line(_) if protocol == ProtocolKind::Codingame => Cause::NotListed,
        Reply::Line(_) if protocol == ProtocolKind::Gomocup => Cause::NoCoordinates,
        Reply::Line(text) if !printed_more => cause_of_bad_answer(bot, position, text),
        Reply::Line(_) | Reply::TooLong => Cause::DebugText,
        Reply::Silence if is_function => Cause::Slow,
        Reply::Silence => cause_of_silence(bot, position),
        Reply::Unread => Cause::NotReading,
        Reply::Ended(_) => Cause::Ended,
    };
    let lists_moves = match position {
        VariantPosition::Mnk(_) => false,
        VariantPosition::Ultimate(_) => true,
    };
    let cause = match cause {
        Cause::DebugText | Cause::NoSquare if is_function => Cause::NoResult,
        Cause::WrongSquare if lists_moves => Cause::NotListed,
        cause => cause,
    };
    let excuse = match outside_cause {
        None if is_function => {
            excuse_for_a_function(bot, position, reply, cause, &stderr).map(CheckError::Call)
        }
        excuse => excuse.map(CheckError::from),
    };
    bot.state = RunState::Faulted;
    bot.asked = asked;
    let may_be_no_bot = protocol == ProtocolKind::Ttt
        && !is_function
        && !lists_moves
        && !bot.has_played
        && may_be_no_bot(bot, cause, &stderr);
    BotFault {
        protocol,
        reply: bad_reply(bot, position, reply),
        cause,
        stderr,
        may_be_no_bot,
        excuse,
    }
}

fn bad_reply(bot: &Bot, position: VariantPosition, reply: &Reply) -> BadReply {
    match reply {
        Reply::Line(text) => {
            BadReply::Answered(echo::long(text), bot.protocol.read(text, position.grid()))
        }
        Reply::TooLong => BadReply::LongLine,
        Reply::Silence => BadReply::Silent(bot.protocol.timeout),
        Reply::Unread => BadReply::Unread,
        Reply::Ended(status) if bot.protocol.is_function && status.code().is_some() => {
            BadReply::Raised
        }
        Reply::Ended(status) => BadReply::Ended(*status),
    }
}

/// A sound function fails if it is loaded or called in a way that its author did not mean.
fn excuse_for_a_function(
    bot: &mut Bot,
    position: VariantPosition,
    reply: &Reply,
    cause: Cause,
    stderr: &[String],
) -> Option<CallError> {
    let last_words = stderr.last().cloned().unwrap_or_default();
    match reply {
        Reply::Ended(status) if suggests_wrong_board(*status) && !bot.has_played => {
            Some(CallError::WrongBoard(last_words))
        }
        Reply::Ended(status) => load_problem(*status, &last_words),
        Reply::Line(_) if returns_scores(bot, position.grid()) => Some(CallError::ReturnsScore),
        Reply::Line(text)
            if !bot.has_played && matches!(cause, Cause::NoResult | Cause::WrongSquare) =>
        {
            Some(CallError::WrongBoard(echo::short(text)))
        }
        _ => None,
    }
}

/// Whether a program that has never given a legal move may be a console game or a file of
/// functions.
fn may_be_no_bot(bot: &Bot, cause: Cause, stderr: &[String]) -> bool {
    match cause {
        Cause::DebugText | Cause::Stuck => true,
        Cause::Ended => {
            let names_a_file = bot.program.args.iter().any(|arg| Path::new(arg).is_file());
            stderr.is_empty() || names_a_file
        }
        _ => false,
    }
}

/// Closes the bot's input so that it ends. If its answer was in a buffer, the answer then arrives.
fn cause_of_silence(bot: &mut Bot, position: VariantPosition) -> Cause {
    bot.process.close_input();
    match bot.process.receive(&mut Stopwatch::start(), OUTPUT_DELAY) {
        Reply::Line(text) if bot.protocol.read(&text, position.grid()).is_ok() => Cause::Unflushed,
        _ => Cause::Stuck,
    }
}

/// Looks for another way to read the bot's answers, under which they are all legal.
fn cause_of_bad_answer(bot: &mut Bot, position: VariantPosition, text: &str) -> Cause {
    if NO_MOVE_WORDS.contains(&text.trim()) {
        return Cause::NoSquare;
    }
    let written = match Written::parse(text) {
        Ok(written) => written,
        Err(SquareError::OffBoard) => return Cause::WrongSquare,
        Err(_) => return Cause::DebugText,
    };
    let expected = bot.protocol.spelling_of(written, position.grid());
    for (spelling, cause) in other_spellings(expected.ok(), position) {
        if play_answer(position, text, spelling).is_some() && plays_a_game(bot, position, spelling)
        {
            return cause;
        }
    }
    if expected == Err(SquareError::Pair) { Cause::Pair } else { Cause::WrongSquare }
}

/// The spellings that a bot might be using in place of the `expected` one, likeliest first, each
/// with the cause to report if it is.
fn other_spellings(
    expected: Option<Spelling>,
    position: VariantPosition,
) -> Vec<(Spelling, Cause)> {
    let styles = Style::all().filter(|style| style.fits(position.grid()));
    let mut spellings: Vec<_> =
        styles.map(|style| (style.spelling(), Cause::Numbering(style))).collect();
    if let Some(expected) = expected {
        spellings.push((expected.transposed(), Cause::Transposed));
        let with_slashes = Spelling::new(Form::NumberWithSlashes, expected.base());
        spellings.push((with_slashes, Cause::CountsSlashes));
    }
    spellings.push((Spelling::new(Form::Name, 0), Cause::RowsFromZero));
    spellings
}

/// The position after an answer, if the answer is a legal move in this spelling.
fn play_answer(
    position: VariantPosition,
    text: &str,
    spelling: Spelling,
) -> Option<VariantPosition> {
    position.play(spelling.read(Written::parse(text).ok()?, position.grid())?).ok()
}

/// Has the bot play both sides of a new game, and says whether every move is legal in this
/// spelling. If the game takes longer than [`TRIAL_TIME`], only the moves up to then count.
fn plays_a_game(bot: &mut Bot, position: VariantPosition, spelling: Spelling) -> bool {
    let started = Instant::now();
    let mut trial = position.rules().start();
    while !trial.is_over() && started.elapsed() < TRIAL_TIME {
        let Ok(Reply::Line(text)) = bot.ask(trial) else { return false };
        let Some(next) = play_answer(trial, &text, spelling) else { return false };
        trial = next;
    }
    true
}
