//! One program of a class that is started by a command, or that is an executable.

use std::{
    ffi::{OsStr, OsString},
    path::{self, Path, PathBuf},
};

use ttt_text::echo;

use super::{
    dir::{BuildDir, BuildSettings, argument},
    java::JVM_OPTIONS,
    script::{Scripting, add_node_modules, gather_imports},
    tool::Tool,
};
use crate::{
    error::{BuildError, RunError, StartError},
    run::{Program, command},
    source::{Language, Submission},
};

pub fn program(
    path: &Path,
    template: &[OsString],
    class: &[PathBuf],
    settings: BuildSettings,
) -> Result<Program, BuildError> {
    let submission = Submission::at(path, class)?;
    let as_typed = Program::typed(&fill_in(template, path))?;
    if !settings.is_confined {
        return Ok(as_typed);
    }
    let dir = BuildDir::new(submission, settings)?;
    let copy = dir.submission.file.as_deref().unwrap_or(Path::new("."));
    let mut words = fill_in(template, copy);
    let first = words.remove(0);
    let mut tool = match template.first() {
        Some(word) if *word == first => Tool::find(word)
            .or_else(|missing| Tool::find(Path::new(".").join(word)).or(Err(missing)))?,
        _ => own_executable(&dir, &as_typed, first.as_ref())?,
    };

    // The other files that the user names, such as a harness, stay where they are.
    for (word, given) in words.iter_mut().zip(template.iter().skip(1)) {
        if word == given
            && Path::new(given).is_file()
            && let Ok(file) = path::absolute(given)
        {
            tool.readable.push(file.clone());
            *word = file.into();
        }
    }
    add_languages(&dir, copy, &mut tool)?;
    let mut program = dir.program(&tool, words)?;
    program.name = as_typed.name;
    program.clock = as_typed.clock;
    Ok(program)
}

/// Puts a file in place of each `{}` in a command, or after the command if it has none. The file's
/// name is never split, looked up on the PATH, or taken for an option.
fn fill_in(template: &[OsString], file: &Path) -> Vec<OsString> {
    let is_the_program = template.first().is_none_or(|first| first == "{}");
    let file = match file.components().count() {
        1 if is_the_program => Path::new(".").join(file).into(),
        _ if file.starts_with(".") || file.has_root() => file.into(),
        _ => argument(file),
    };
    let mut words: Vec<_> = template.iter().map(|word| replace_braces(word, &file)).collect();
    if words == template {
        words.push(file);
    }
    words
}

fn replace_braces(word: &OsStr, file: &OsStr) -> OsString {
    match word.to_str() {
        Some(text) => text.split("{}").map(OsString::from).collect::<Vec<_>>().join(file),
        None => word.to_owned(),
    }
}

/// An executable that is a part of the submission. Each run starts its own copy.
fn own_executable(dir: &BuildDir, as_typed: &Program, copy: &Path) -> Result<Tool, BuildError> {
    if !dir.files().join(copy).is_file() || which::which(&as_typed.executable).is_err() {
        let is_file = as_typed.executable.is_file();
        let reason = if is_file { StartError::NotExecutable } else { StartError::NotFound };
        return Err(RunError::CannotStart {
            program: command::shown(&as_typed.executable),
            reason,
        }
        .into());
    }
    let executable = Path::new(".").join(copy);
    Ok(Tool { name: echo::path(copy), executable, readable: Vec::new(), variables: Vec::new() })
}

/// Gives a command what the languages that we know would need.
fn add_languages(dir: &BuildDir, file: &Path, tool: &mut Tool) -> Result<(), BuildError> {
    if tool.executable.ends_with("java") {
        tool.variables.push(("JAVA_TOOL_OPTIONS", JVM_OPTIONS.join(" ").into()));
    }
    // A script with no extension is most often Python, which a `#!` line finds on the PATH.
    let language = Language::of(file).unwrap_or(Language::Python);
    let Some(scripting) = Scripting::of(language) else { return Ok(()) };
    let Ok(interpreter) = Tool::find(scripting.interpreter) else { return Ok(()) };
    if Language::of(file).is_some() {
        gather_imports(dir, language, &interpreter, &[file.to_owned()])?;
        add_node_modules(dir, language, tool)?;
    }
    if tool.variables.is_empty() {
        tool.readable.extend(interpreter.readable);
        tool.variables = interpreter.variables;
    }
    Ok(())
}
