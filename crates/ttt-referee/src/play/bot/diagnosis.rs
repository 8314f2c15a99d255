//! Finds the likely cause of a bad reply, by running small experiments on the bot.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use itertools::Itertools;
use ttt_core::variant::{Playable, VariantPosition};
use ttt_formats::{Form, Spelling, SquareError, Style, Written};
use ttt_sandbox::{Reply, Stopwatch};
use ttt_text::echo;

use super::{Bot, question, score::returns_scores};
use crate::{
    findings::{BadReply, BotFault, CallError, Cause, CheckError, ProtocolKind},
    function,
};

/// How long to wait for output that is already on its way.
const OUTPUT_DELAY: Duration = Duration::from_millis(300);
/// How long a trial game may take.
const TRIAL_TIME: Duration = Duration::from_secs(5);
/// What programs print when their search finds no move.
const NO_MOVE_WORDS: [&str; 5] = ["None", "null", "nil", "undefined", "-1"];

/// Describes a reply that was no legal move. The error is a reason not to blame the bot for it.
pub fn diagnose(
    bot: &mut Bot,
    position: VariantPosition,
    reply: &Reply,
) -> Result<BotFault, CheckError> {
    if let Reply::Ended(_) = reply {
        bot.process.finish();
        if let Some(excuse) = bot.process.excuse() {
            return Err(excuse.into());
        }
    }
    let printed_more = matches!(reply, Reply::Line(_))
        && matches!(bot.process.receive(&mut Stopwatch::start(), OUTPUT_DELAY), Reply::Line(_));
    // These are taken before the experiments, which would add to them.
    let stderr = bot.process.stderr();
    let earlier_questions = bot.asked.iter().dropping_back(1).copied().map(question).collect();

    let (protocol, is_function) = (bot.protocol.kind, bot.protocol.is_function);
    let cause = match reply {
        Reply::Line(_) if protocol == ProtocolKind::Codingame => Cause::NotListed,
        Reply::Line(_) if protocol == ProtocolKind::Gomocup => Cause::NoCoordinates,
        Reply::Line(text) if !printed_more => cause_of_bad_answer(bot, position, text),
        Reply::Line(_) | Reply::TooLong => Cause::DebugText,
        Reply::Silence if is_function => Cause::SlowFunction,
        Reply::Silence => cause_of_silence(bot, position),
        Reply::Unread => Cause::NotReading,
        Reply::Ended(_) => Cause::Ended,
    };
    let lists_moves = match position {
        VariantPosition::Mnk(_) => false,
        VariantPosition::Ultimate(_) => true,
    };
    let cause = match cause {
        Cause::DebugText | Cause::NoMove if is_function => Cause::NoResult,
        Cause::WrongSquare if lists_moves => Cause::NotListed,
        cause => cause,
    };
    if is_function && let Some(excuse) = function_excuse(bot, position, reply, cause, &stderr) {
        return Err(excuse.into());
    }
    let is_plain = protocol == ProtocolKind::Ttt && !is_function && !lists_moves;
    Ok(BotFault {
        position,
        protocol,
        reply: bad_reply(bot, position, reply),
        cause,
        may_be_no_bot: is_plain && !bot.has_played && may_be_no_bot(bot, cause, &stderr),
        stderr,
        earlier_questions,
        answers_alone: false,
    })
}

fn bad_reply(bot: &Bot, position: VariantPosition, reply: &Reply) -> BadReply {
    let is_function = bot.protocol.is_function;
    match reply {
        Reply::Line(text) => match bot.protocol.read(text, position.grid()) {
            Ok(square) => {
                let error = position.play(square).expect_err("a legal move is no fault");
                BadReply::Illegal(echo::long(text), error)
            }
            Err(error) => BadReply::NoSquare(echo::long(text), error),
        },
        Reply::TooLong => BadReply::LongLine,
        Reply::Silence => BadReply::Silent(bot.protocol.timeout),
        Reply::Unread => BadReply::Unread,
        Reply::Ended(status) if is_function && status.code().is_some() => BadReply::Raised,
        Reply::Ended(status) => BadReply::Ended(*status),
    }
}

/// A sound function fails if it is loaded or called in a way that its author did not mean.
fn function_excuse(
    bot: &mut Bot,
    position: VariantPosition,
    reply: &Reply,
    cause: Cause,
    stderr: &[String],
) -> Option<CallError> {
    let last_words = stderr.last().map_or("", String::as_str);
    let is_no_move = matches!(cause, Cause::NoResult | Cause::WrongSquare);
    match reply {
        Reply::Ended(status) => function::excuse(*status, last_words, bot.has_played),
        Reply::Line(_) if returns_scores(bot, position.grid()) => Some(CallError::ReturnsScore),
        Reply::Line(text) if !bot.has_played && is_no_move => {
            Some(CallError::WrongBoard(echo::short(text)))
        }
        _ => None,
    }
}

/// Whether a program that has never given a legal move may be a console game or a file of
/// functions.
fn may_be_no_bot(bot: &Bot, cause: Cause, stderr: &[String]) -> bool {
    let names_a_file = bot.program.args.iter().any(|arg| Path::new(arg).is_file());
    matches!(cause, Cause::DebugText | Cause::Stuck)
        || cause == Cause::Ended && (stderr.is_empty() || names_a_file)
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
        return Cause::NoMove;
    }
    let written = match Written::parse(text) {
        Ok(written) => written,
        Err(SquareError::OffBoard) => return Cause::WrongSquare,
        Err(_) => return Cause::DebugText,
    };
    let expected = bot.protocol.spelling_of(written, position.grid());
    // These are the spellings that it might be using, likeliest first.
    let styles = Style::all().filter(|style| style.fits(position.grid()));
    let mut others = styles.map(|style| (style.spelling(), Cause::Numbering(style))).collect_vec();
    if let Ok(expected) = expected {
        others.push((expected.transposed(), Cause::Transposed));
        let with_slashes = Spelling::new(Form::NumberWithSlashes, expected.base());
        others.push((with_slashes, Cause::CountsSlashes));
    }
    others.push((Spelling::new(Form::Name, 0), Cause::RowsFromZero));
    for (spelling, cause) in others {
        if play(position, text, spelling).is_some() && plays_a_game(bot, position, spelling) {
            return cause;
        }
    }
    if expected == Err(SquareError::Pair) { Cause::Pair } else { Cause::WrongSquare }
}

/// The position after an answer, if the answer is a legal move in this spelling.
fn play(position: VariantPosition, text: &str, spelling: Spelling) -> Option<VariantPosition> {
    position.play(spelling.read(Written::parse(text).ok()?, position.grid())?).ok()
}

/// Has the bot play both sides of a new game, and says whether every move is legal in this
/// spelling. If the game takes longer than [`TRIAL_TIME`], only the moves up to then count.
fn plays_a_game(bot: &mut Bot, position: VariantPosition, spelling: Spelling) -> bool {
    let started = Instant::now();
    let mut trial = position.rules().start();
    while !trial.is_over() && started.elapsed() < TRIAL_TIME {
        let Ok(Reply::Line(text)) = bot.ask(trial) else { return false };
        let Some(next) = play(trial, &text, spelling) else { return false };
        trial = next;
    }
    true
}
