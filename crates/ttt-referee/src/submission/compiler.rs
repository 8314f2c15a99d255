//! Runs a compiler within limits, and tells the author's errors from this machine's.

use std::{
    ffi::OsString,
    path::Path,
    time::{Duration, Instant},
};

use crate::{
    invocation::Invocation,
    process::{Reply, stopwatch::Stopwatch},
    refusal::Refusal,
};

/// A shell script that runs its arguments with at most 1 GiB of memory, and with their temporary
/// files in the folder `$0`. Safe Rust has no way to set such a limit on a child.
const WITH_LIMITS: &str = r#"ulimit -d 1048576 2>/dev/null; export TMPDIR="$0"; exec "$@""#;
/// What a compiler says when a header or a library is not on this machine.
const MISSING_MARKERS: [&str; 4] =
    [": No such file", "' file not found", "cannot find -l", "package javafx"];
/// What it says when it runs out of memory.
const MEMORY_MARKERS: [&str; 3] = ["out of memory", "memory exhausted", "OutOfMemoryError"];
/// What a linker, or `javac`, puts before a name that is defined nowhere.
const UNDEFINED_MARKERS: [&str; 2] = ["undefined reference to", "symbol:"];

/// Runs a compiler, and gives its message if it refuses the program.
pub fn run(
    words: &[OsString],
    scratch: &Path,
    limit: Duration,
) -> Result<Option<Vec<String>>, Refusal> {
    let name = words[0].to_string_lossy();
    if which::which_global(&words[0]).is_err() {
        return Err(Refusal::new(format!("the compiler `{name}` is not installed")));
    }
    let shell = ["/bin/sh".into(), "-c".into(), WITH_LIMITS.into(), scratch.into()];
    let mut compiler = Invocation::new(&[&shell, words].concat())?.start()?;
    compiler.close_input();
    let mut stopwatch = Stopwatch::start();
    let started = Instant::now();
    let status = loop {
        match compiler.receive(&mut stopwatch, limit) {
            Reply::Ended(status) => break status,
            // Output that keeps coming is never a silence, so it needs a limit of its own.
            Reply::Line(_) | Reply::TooLong if started.elapsed() < limit => {}
            _ => {
                let seconds = limit.as_secs();
                return Err(Refusal::new(format!(
                    "the compiler `{name}` did not finish in {seconds} s"
                )));
            }
        }
    };
    compiler.finish();
    let message = compiler.stderr();
    let cause = if status.success() {
        return Ok(None);
    } else if status.code().is_none() {
        format!("the compiler `{name}` was killed ({status})")
    } else if message.is_empty() {
        format!("the compiler `{name}` failed without saying why")
    } else if line_with(&message, &MEMORY_MARKERS).is_some() {
        format!("the compiler `{name}` ran out of memory")
    } else if let Some(line) = line_with(&message, &MISSING_MARKERS) {
        format!("it needs something that is not on this machine: {line}")
    } else {
        return Ok(Some(message));
    };
    Err(Refusal::new(cause))
}

fn line_with<'a>(message: &'a [String], markers: &[&str]) -> Option<&'a String> {
    message.iter().find(|line| markers.iter().any(|marker| line.contains(marker)))
}

/// The functions and classes that a compiler's message says are defined nowhere.
pub fn undefined_names(message: &[String]) -> Vec<&str> {
    let mut names = Vec::new();
    for line in message {
        if let Some((_, rest)) = UNDEFINED_MARKERS.iter().find_map(|it| line.split_once(it)) {
            let name = rest.split('(').next().unwrap_or(rest);
            let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            names.extend(words.rev().find(|word| !word.is_empty()));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    #[test]
    fn undefined_names_are_found_in_c_cpp_and_java() {
        let message = [
            "main.c:(.text+0x9): undefined reference to `draw_board'",
            "main.cpp:(.text+0x9): undefined reference to `Board::draw(int)'",
            "  symbol:   class Board",
            "main.c:3:1: error: expected ';'",
        ];
        let message = message.map(str::to_owned);
        assert_eq!(super::undefined_names(&message), ["draw_board", "draw", "Board"]);
    }
}
