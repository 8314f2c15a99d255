//! The report on a broken bot.

use std::{
    fmt::Display,
    io::{self, Write},
};

use ttt_ai::{Fault, Verdict};
use ttt_core::Position;
use ttt_formats::Style;
use ttt_referee::{Cause, Failure, Kind};

use super::words;
use crate::io::Console;

pub fn write(
    out: &mut Console,
    player: &impl Display,
    fault: &Fault<impl Position>,
) -> io::Result<()> {
    let position = fault.position;
    let failure = Failure::of(fault);
    let summary = match failure.kind {
        Kind::Timeout => "gave no answer in time (timeout)",
        Kind::Crash => "ended without an answer (crash)",
        Kind::Unreadable => "gave an unreadable answer",
        _ => "gave an illegal answer",
    };
    writeln!(out, "{}: {player} {summary}\n{}", Verdict::Broken, words::rules(position.rules()))?;
    let drawing = out.grid().with_labels(true).draw(position);
    writeln!(out, "Asked `{position} {}`, {}.\n{drawing}", position.turn(), failure.what)?;
    // A crashed program's own error message is more useful than our advice.
    let explains_itself = failure.cause == Cause::Ended && !failure.stderr.is_empty();
    let mut paragraphs = Vec::new();
    if !explains_itself {
        paragraphs.push(words::wrap(&advice(failure.cause)));
    }
    paragraphs
        .extend(failure.misuse.map(|misuse| words::wrap(&misuse.advice().replace('\n', " "))));
    if !failure.stderr.is_empty() {
        paragraphs.push("The end of its stderr:".to_owned());
    }
    if !paragraphs.is_empty() {
        writeln!(out, "{}", paragraphs.join("\n\n"))?;
    }
    write!(out, "{}", words::indented(&failure.stderr))
}

pub fn advice(cause: Cause) -> String {
    let advice = match cause {
        Cause::Unflushed => {
            "Likely cause: its output is not flushed, as the answer came once its input was closed. \
             Answer each line as it comes, end the answer with a newline, and flush: \
             print(square, flush=True) in Python, System.out.flush() in Java, fflush(stdout) in C."
        }
        Cause::Slow => "It may be stuck in a loop. If it is only slow, raise --timeout.",
        Cause::NoResult => "It must return a (row, column), a number or a name.",
        Cause::OutOfTime
        | Cause::BadCall
        | Cause::CannotLoad
        | Cause::WrongType
        | Cause::NotStarted => "",
        Cause::Stuck => {
            "It may be stuck in a loop, or it may not flush its output after each answer. \
             If it is only slow, raise --timeout."
        }
        Cause::NotReading => {
            "Likely cause: it never reads its input. Read one line before each answer."
        }
        Cause::Ended => "It must read a line and print a square before it ends.",
        Cause::DebugText => {
            "Likely cause: debug text on stdout. Print one line for each question, with only the \
             square on it, and send everything else to stderr."
        }
        Cause::NoSquare => {
            "Likely cause: it found no move in this position. It must always print an empty square."
        }
        Cause::Pair => "Print a name such as B2, or say with --squares which number is the row.",
        Cause::Numbering(Style::From0) => {
            "Likely cause: it counts squares from 0. Add 1 to its answers, or give --zero-based."
        }
        Cause::Numbering(Style::From1) => {
            "Likely cause: it counts squares from 1. Give --squares from-1, and no --zero-based."
        }
        Cause::Numbering(style) => {
            return format!(
                "Likely cause: it numbers the squares in another way. Give --squares {style}."
            );
        }
        Cause::CountsSlashes => {
            "Likely cause: it counts the slashes as squares. Remove them from the position first."
        }
        Cause::RowsFromZero => "Likely cause: it counts rows from 0. The top row is 1, as in A1.",
        Cause::Transposed => {
            "Likely cause: it mixes up rows and columns. The letter is the column, and the number the row."
        }
        Cause::WrongSquare => {
            "It must choose an empty square. A1 is the top left, the letter is the column, and \
             numbers count in reading order."
        }
    };
    advice.to_owned()
}
