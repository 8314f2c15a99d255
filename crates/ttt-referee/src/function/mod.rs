//! A function in a Python file, which a small adapter turns into a bot.

use std::{ffi::OsString, path::Path, process::ExitStatus};

use ttt_sandbox::{
    BuildError, BuildSettings, Given, PYTHON_COMMAND, Program, RunError, Submission, extension,
    python_module,
};
use ttt_text::echo;

use crate::findings::{CallError, CheckError};

const ADAPTER: &str = include_str!("adapter.py");
/// Runs the adapter, which is its first argument. Any Python can run this much.
const LOADER: &str = "import sys
if sys.version_info < (3, 8): sys.exit(75)
exec(sys.argv.pop(1))";

const NOT_PYTHON: &str = "it is not a Python file";

/// The program that answers a bot's questions by evaluating `expression`. `cells` has the values
/// for X, O and an empty square, with commas between them.
pub fn program(
    given: Given<'_>,
    expression: &str,
    cells: &str,
    settings: BuildSettings,
) -> Result<Program, CheckError> {
    let (interpreter, file) = interpreter_and_file(given)?;
    let submission = Submission::at(file, given.class())?;
    match extension(file).as_str() {
        _ if file.is_dir() => {}
        "py" | "pyw" | "" => {}
        "ipynb" => {
            return Err(not_loaded("it is a notebook; save its code as a Python file").into());
        }
        _ => return Err(not_loaded(NOT_PYTHON).into()),
    }
    let default = [OsString::from(PYTHON_COMMAND)];
    let mut words = if interpreter.is_empty() { &default } else { interpreter }.to_vec();
    words.extend(["-c", LOADER, ADAPTER, expression, cells].map(OsString::from));

    let mut program = python_module(&words, submission, settings).map_err(|error| match error {
        BuildError::NoProgram => CheckError::Call(not_loaded(NOT_PYTHON)),
        error => error.into(),
    })?;
    program.name = format!("{} in {}", echo::short(expression), echo::path(file));
    Ok(program)
}

/// The file is the first word that is named like one, and the words before it start Python.
fn interpreter_and_file(given: Given<'_>) -> Result<(&[OsString], &Path), CheckError> {
    match given {
        Given::Graded { path, command, .. } => {
            let end = command.iter().position(|word| word == "{}").unwrap_or(command.len());
            Ok((&command[..end], path))
        }
        Given::Typed(words) => {
            let last = words.len().checked_sub(1).ok_or(RunError::EmptyCommand)?;
            let is_python = |word: &OsString| ["py", "pyw"].contains(&&*extension(word.as_ref()));
            let index = words.iter().position(is_python).unwrap_or(last);
            Ok((&words[..index], words[index].as_ref()))
        }
    }
}

/// Reads the way that the adapter ended. Its last words are the details. An error of a kind that a
/// board of the wrong type causes is excused only if the function has never played.
pub fn excuse(status: ExitStatus, last_words: &str, has_played: bool) -> Option<CallError> {
    match status.code()? {
        73 => Some(CallError::NotYetDefined(last_words.to_owned())),
        74 => Some(not_loaded("it is written for Python 2")),
        75 => Some(not_loaded("that needs Python 3.8 or later")),
        76 => Some(not_loaded(last_words)),
        77 if !has_played => Some(CallError::WrongBoard(last_words.to_owned())),
        78 => Some(CallError::Expression(last_words.to_owned())),
        _ => None,
    }
}

fn not_loaded(reason: &str) -> CallError {
    CallError::NotLoaded(reason.to_owned())
}
