//! One program of a class that is started by a command, or that is an executable.

use std::{
    ffi::{OsStr, OsString},
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

use super::{
    dir::{BuildDir, BuildSettings, argument},
    interpreter::Interpreter,
    java::JVM_OPTIONS,
    script::{add_node_modules, gather_imports},
    tool::Tool,
};
use crate::{
    error::BuildError,
    run::Program,
    source::{Language, Submission, beginning_of},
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
    Ok(Program { name: as_typed.name, clock: as_typed.clock, ..dir.program(&tool.with(words))? })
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
    let fill = |word: &OsString| match word.to_str() {
        Some(text) => text.split("{}").map(OsStr::new).collect::<Vec<_>>().join(file.as_os_str()),
        None => word.clone(),
    };
    let mut words: Vec<_> = template.iter().map(fill).collect();
    if words == template {
        words.push(file);
    }
    words
}

/// An executable that is a part of the submission. Each run starts its own copy.
fn own_executable(dir: &BuildDir, as_typed: &Program, copy: &Path) -> Result<Tool, BuildError> {
    if !dir.files.join(copy).is_file() || which::which(&as_typed.executable).is_err() {
        let is_file = as_typed.executable.is_file();
        let error = if is_file { ErrorKind::PermissionDenied } else { ErrorKind::NotFound };
        return Err(as_typed.cannot_start(&error.into()).into());
    }
    Ok(Tool { executable: Path::new(".").join(copy), ..Tool::default() })
}

/// Gives a command what the languages that we know would need.
fn add_languages(dir: &BuildDir, file: &Path, tool: &mut Tool) -> Result<(), BuildError> {
    let is_java = tool.executable.is_absolute() && tool.executable.ends_with("java");
    if is_java {
        *tool = tool.with(JVM_OPTIONS);
    }
    // A script with no extension is most often Python, which a `#!` line finds on the PATH.
    let is_a_script = || !beginning_of(&dir.files.join(file)).contains('\0');
    let language = Language::of(file).or_else(|| is_a_script().then_some(Language::Python));
    let Some(language) = language else { return Ok(()) };
    let Some(interpreter) = Interpreter::of(language) else { return Ok(()) };
    let Ok(usual) = Tool::find(interpreter.command) else { return Ok(()) };
    if Language::of(file).is_some() {
        gather_imports(dir, &interpreter, &usual, &[file.to_owned()])?;
    }
    if tool.variable.is_none() && !is_java {
        tool.readable.extend(usual.readable);
        (tool.variable, tool.modules) = (usual.variable, usual.modules);
    }
    add_node_modules(dir, language, tool)
}
