//! Turns what the user named into programs that are ready to start.
//!
//! Source code is left to its own tools to read. The compiler says which files have a `main`, and the interpreter
//! says what a file imports.

// Each module uses only those listed after it.
mod command;

mod java;
mod native;
mod script;

mod dir;

mod tool;

mod interpreter;

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use ttt_text::echo;

use self::{dir::BuildDir, interpreter::Interpreter};
use crate::{
    error::BuildError,
    run::{Program, command::name_of},
    source::{Language, Submission, is_unit_test, read_text, unsupported},
};

pub use self::{
    dir::{BuildSettings, Candidate},
    interpreter::PYTHON_COMMAND,
    script::python_module,
};

/// A program, as the user gave it.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// A level, a command, or a source file or a folder, and then its arguments.
    Typed(&'a [OsString]),
    /// One program of a class.
    Graded {
        /// Its file or folder.
        path: &'a Path,
        /// The command that starts it, with `{}` for its path. This may be empty.
        command: &'a [OsString],
        /// The paths of all the programs in the class.
        class: &'a [PathBuf],
    },
}

impl Given<'_> {
    /// The source file or the folder that is to be built, and the arguments for it.
    pub fn source(&self) -> Option<(&Path, &[OsString])> {
        let (path, args) = match *self {
            Self::Typed([first, args @ ..]) => (Path::new(first), args),
            Self::Graded { path, command: [], .. } => (path, &[][..]),
            _ => return None,
        };
        // `java Game` is a command, even beside a folder called `java`.
        let is_folder = path.is_dir() && (args.is_empty() || which::which_global(path).is_err());
        (is_folder || path.is_file() && Language::of(path).is_some()).then_some((path, args))
    }

    /// The paths of all the programs that are being graded.
    pub fn class(&self) -> &[PathBuf] {
        match self {
            Self::Typed(_) => &[],
            Self::Graded { class, .. } => class,
        }
    }
}

/// Each program that may be the one that is meant. There is at least one.
pub fn candidates(given: Given<'_>, settings: BuildSettings) -> Result<Vec<Candidate>, BuildError> {
    if let Some((path, args)) = given.source() {
        let dir = BuildDir::new(Submission::at(path, given.class())?, settings)?;
        let words = [&[path.into()], args].concat();
        let mut candidates = build(&dir)?;
        for program in candidates.iter_mut().flat_map(|candidate| &mut candidate.built) {
            program.name = if args.is_empty() { echo::path(path) } else { name_of(&words) };
            program.add_args(args);
        }
        return Ok(candidates);
    }
    let path = match given {
        Given::Typed([path, ..]) => Path::new(path),
        Given::Graded { path, command: [], .. } => path,
        _ => Path::new(""),
    };
    // A script may say in its `#!` line how to run it.
    let is_script = || read_text(path).is_ok_and(|text| text.starts_with("#!"));
    if let Some(error) = unsupported(path).filter(|_| path.is_file() && !is_script()) {
        return Err(error);
    }
    let program = match given {
        Given::Typed(words) => Program::typed(words)?,
        Given::Graded { path, command, class } => command::program(path, command, class, settings)?,
    };
    Ok(vec![Candidate { main: PathBuf::new(), built: Ok(program) }])
}

/// Unit tests are left out, unless there is no program without them.
fn build(dir: &BuildDir) -> Result<Vec<Candidate>, BuildError> {
    let sources = dir.submission.sources()?;
    let mut candidates = build_sources(dir, sources.iter().filter(|file| !is_unit_test(file)));
    if candidates.is_empty() && sources.iter().any(|file| is_unit_test(file)) {
        candidates = build_sources(dir, sources.iter());
    }
    if candidates.is_empty() {
        let errors = dir.submission.files()?.into_iter().filter_map(|file| unsupported(&file));
        let likeliest = errors.min_by_key(|error| matches!(error, BuildError::Run(_)));
        return Err(likeliest.unwrap_or(BuildError::NoProgram));
    }
    Ok(candidates)
}

fn build_sources<'a>(dir: &BuildDir, sources: impl Iterator<Item = &'a PathBuf>) -> Vec<Candidate> {
    let mut by_language = BTreeMap::<_, Vec<_>>::new();
    for file in sources {
        // C is linked with C++, so the two are built together.
        let language = Language::of(file).filter(|&known| known != Language::C);
        by_language.entry(language.unwrap_or(Language::Cpp)).or_default().push(file.clone());
    }
    let build = |(language, files): (Language, Vec<PathBuf>)| {
        let built = match Interpreter::of(language) {
            Some(interpreter) => script::build(dir, &interpreter, &files),
            None if language == Language::Java => java::build(dir, &files),
            None => native::build(dir, &files),
        };
        // A language that can't be built here may not be the one that the game is written in.
        built.unwrap_or_else(|error| vec![Candidate { main: files[0].clone(), built: Err(error) }])
    };
    by_language.into_iter().flat_map(build).collect()
}
