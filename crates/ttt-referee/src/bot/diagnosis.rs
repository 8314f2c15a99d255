//! Finds the likely cause of a bad reply, by running small experiments on the bot.

use std::time::{Duration, Instant};

use ttt_core::{MnkBoard, Position, Square};
use ttt_formats::{Form, Limit, Spelling, SquareError, Style, Written, echo};

use super::{
    function,
    protocol::{Bot, RunState},
};
use crate::{
    failure::{Cause, Failure, Kind, Misuse},
    process::{Reply, stopwatch::Stopwatch},
};

/// How long to wait for output that is already on its way.
const OUTPUT_DELAY: Duration = Duration::from_millis(300);
/// How long a trial game may take.
const TRIAL_TIME: Duration = Duration::from_secs(5);
/// What programs print when their search finds no move.
const NO_MOVE_WORDS: [&str; 5] = ["None", "null", "nil", "undefined", "-1"];

/// Describes a reply that was no legal move.
pub fn diagnose(bot: &mut Bot, position: MnkBoard, reply: &Reply) -> Failure {
    let (kind, what) = describe(bot, position, reply);
    if let Reply::Ended(_) = reply {
        bot.process.finish();
    }
    let answer = if let Reply::Line(text) = reply { Some(echo::long(text)) } else { None };
    let printed_more = answer.is_some()
        && matches!(bot.process.receive(&mut Stopwatch::start(), OUTPUT_DELAY), Reply::Line(_));
    // This is read before the experiments, because they can add to it.
    let stderr = bot.process.stderr();

    let is_function = bot.invocation.is_function();
    let mut cause = match reply {
        Reply::Line(_) if printed_more => Cause::DebugText,
        Reply::Line(text) => cause_of_bad_answer(bot, position, text),
        Reply::TooLong => Cause::DebugText,
        Reply::Silence if is_function => Cause::Slow,
        Reply::Silence => cause_of_silence(bot, position),
        Reply::Unread => Cause::NotReading,
        Reply::Ended(status) => match status.code().filter(|_| is_function) {
            Some(function::BAD_CALL) => Cause::BadCall,
            Some(function::CANNOT_LOAD) => Cause::CannotLoad,
            Some(function::WRONG_TYPE) if !bot.has_played => Cause::WrongType,
            _ => Cause::Ended,
        },
    };
    if is_function && matches!(cause, Cause::DebugText | Cause::NoSquare) {
        cause = Cause::NoResult;
    }
    bot.state = RunState::Faulted;
    let misuse = possible_misuse(bot, cause, &stderr);
    Failure { kind, what, cause, answer, stderr, misuse }
}

/// Gives the kind of fault, and what the bot did in words.
fn describe(bot: &Bot, position: MnkBoard, reply: &Reply) -> (Kind, String) {
    match reply {
        Reply::Line(text) => describe_answer(text, bot.protocol.read(text, position.rules())),
        Reply::TooLong => (
            Kind::Unreadable,
            format!("it printed a line longer than the limit of {}", Limit::TYPED_LINE),
        ),
        Reply::Silence => {
            let seconds = bot.protocol.timeout.as_secs_f64();
            (Kind::Timeout, format!("it printed no line in {seconds} s"))
        }
        Reply::Unread => (Kind::Timeout, "it had yet to read the questions before".to_owned()),
        Reply::Ended(status) if bot.invocation.is_function() && status.code().is_some() => {
            (Kind::Crash, "it raised an exception".to_owned())
        }
        Reply::Ended(status) => (Kind::Crash, format!("it ended ({status})")),
    }
}

fn describe_answer(text: &str, square: Result<Square, SquareError>) -> (Kind, String) {
    let answered = match text.trim() {
        "" => "it answered with an empty line".to_owned(),
        text => format!("it answered `{}`", echo::short(text)),
    };
    match square {
        Ok(square) => (Kind::Illegal, format!("{answered}, but {square} is taken")),
        Err(error @ SquareError::OffBoard) => (Kind::Illegal, format!("{answered}, which {error}")),
        Err(error) => (Kind::Unreadable, format!("{answered}, which {error}")),
    }
}

/// A program that has never given a legal move may be a kind of program that needs other flags.
fn possible_misuse(bot: &Bot, cause: Cause, stderr: &[String]) -> Option<Misuse> {
    if bot.has_played {
        return None;
    }
    match cause {
        Cause::NoResult | Cause::WrongSquare | Cause::WrongType | Cause::Ended
            if bot.invocation.is_function() =>
        {
            Some(Misuse::WrongCall)
        }
        Cause::DebugText | Cause::Stuck => Some(Misuse::NoBot),
        Cause::Ended if stderr.is_empty() || bot.invocation.names_a_file() => Some(Misuse::NoBot),
        _ => None,
    }
}

/// Closes the bot's input so that it ends. If its answer was in a buffer, the answer then arrives.
fn cause_of_silence(bot: &mut Bot, position: MnkBoard) -> Cause {
    bot.process.close_input();
    match bot.process.receive(&mut Stopwatch::start(), OUTPUT_DELAY) {
        Reply::Line(text) if bot.protocol.read(&text, position.rules()).is_ok() => Cause::Unflushed,
        _ => Cause::Stuck,
    }
}

/// Looks for another way to read the bot's answers, under which they are all legal.
fn cause_of_bad_answer(bot: &mut Bot, position: MnkBoard, text: &str) -> Cause {
    if NO_MOVE_WORDS.contains(&text.trim()) {
        return Cause::NoSquare;
    }
    let written = match Written::parse(text) {
        Ok(written) => written,
        Err(SquareError::OffBoard) => return Cause::WrongSquare,
        Err(_) => return Cause::DebugText,
    };
    let expected = bot.protocol.spelling_of(written, position.rules());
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
fn other_spellings(expected: Option<Spelling>, position: MnkBoard) -> Vec<(Spelling, Cause)> {
    let styles = Style::ALL.into_iter();
    let styles = styles.filter(|&style| style != Style::Numpad || position.rules().is_3x3());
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
fn play_answer(position: MnkBoard, text: &str, spelling: Spelling) -> Option<MnkBoard> {
    position.play(spelling.read(Written::parse(text).ok()?, position.rules())?).ok()
}

/// Has the bot play both sides of a new game, and says whether every move is legal in this
/// spelling. If the game takes longer than [`TRIAL_TIME`], only the moves up to then count.
fn plays_a_game(bot: &mut Bot, position: MnkBoard, spelling: Spelling) -> bool {
    let started = Instant::now();
    let mut trial = MnkBoard::new(position.rules());
    while !trial.is_over() && started.elapsed() < TRIAL_TIME {
        let Ok(Reply::Line(text)) = bot.ask(trial) else { return false };
        let Some(next) = play_answer(trial, &text, spelling) else { return false };
        trial = next;
    }
    true
}
