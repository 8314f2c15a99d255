//! The report on a broken bot.

use std::{
    fmt::Display,
    io::{self, Write},
};

use ttt_ai::{Fault, Verdict};
use ttt_core::Position;
use ttt_formats::Style;
use ttt_referee::{Cause, Failure, Kind, Misuse};

use super::words;
use crate::io::Console;

pub fn write(
    out: &mut Console,
    player: &impl Display,
    fault: &Fault<impl Position>,
) -> io::Result<()> {
    let position = fault.position;
    let failure = Failure::of(fault);
    let is_console = failure.cause == Cause::Shown;
    let summary = match failure.kind {
        Kind::Timeout => "gave no answer in time (timeout)",
        Kind::Crash => "ended without an answer (crash)",
        Kind::Illegal if is_console => "made an illegal move",
        Kind::Illegal => "gave an illegal answer",
        Kind::Unreadable => "gave an unreadable answer",
        Kind::PlayedOn => "goes on after a line is made (played-on)",
        Kind::EndedEarly => "stops before the game is decided (ended-early)",
    };
    writeln!(out, "{}: {player} {summary}\n{}", Verdict::Broken, words::rules(position.rules()))?;
    let drawing = out.grid().with_labels(true).draw(position);
    let question = if is_console {
        format!("In `{position}`")
    } else {
        format!("Asked `{position} {}`", position.turn())
    };
    writeln!(out, "{question}, {}.\n{drawing}", failure.what)?;
    // What a crashed program says for itself is better than any guess of ours.
    let explains_itself = is_console || failure.cause == Cause::Ended && !failure.stderr.is_empty();
    let mut paragraphs = Vec::new();
    if !explains_itself {
        paragraphs.push(words::wrap(&advice(failure.cause)));
    }
    paragraphs.extend(failure.misuse.map(|it| words::wrap(misuse(it))));
    if !failure.stderr.is_empty() {
        let source = if is_console { "the conversation" } else { "its stderr" };
        paragraphs.push(format!("The end of {source}:"));
    }
    if !paragraphs.is_empty() {
        writeln!(out, "{}", paragraphs.join("\n\n"))?;
    }
    failure.stderr.iter().try_for_each(|line| writeln!(out, "{}", format!("  {line}").trim_end()))
}

fn misuse(misuse: Misuse) -> &'static str {
    match misuse {
        Misuse::NoBot => {
            "If it is a console game, check it with --console. If it is a Python file of functions, \
             name one with --call."
        }
        Misuse::WrongCall => {
            "See that it gets the board that it expects: `board` has rows, `cells` is flat, and an \
             empty square is None unless --cells says otherwise, as in --cells \"X,O, \". If it returns \
             a score too, pick the move out, as in --call \"minimax(board)[1]\"."
        }
    }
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
        Cause::BadCall | Cause::Shown => "",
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
