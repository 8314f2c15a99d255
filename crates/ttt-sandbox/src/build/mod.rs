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

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use ttt_text::echo;

use self::dir::BuildDir;
use crate::{
    error::BuildError,
    run::Program,
    source::{Language, Submission},
};

pub use self::{
    dir::{BuildSettings, Built, Candidate},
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

/// Each program that may be the one that is meant. Only a folder can hold more than one.
pub fn candidates(given: Given<'_>, settings: BuildSettings) -> Result<Vec<Candidate>, BuildError> {
    if let Some((path, args)) = given.source() {
        let mut candidates =
            build(&BuildDir::new(Submission::at(path, given.class())?, settings)?)?;
        for candidate in &mut candidates {
            if let Built::Program(program) = &mut candidate.built {
                program.name = echo::path(path);
                program.add_args(args);
            }
        }
        return Ok(candidates);
    }
    let program = match given {
        Given::Typed(words) => Program::typed(words)?,
        Given::Graded { path, command, class } => command::program(path, command, class, settings)?,
    };
    Ok(vec![Candidate { main: PathBuf::new(), built: Built::Program(program) }])
}

fn build(dir: &BuildDir) -> Result<Vec<Candidate>, BuildError> {
    let sources = dir.submission.sources()?;
    let written_in = |languages: &[Language]| -> Vec<PathBuf> {
        let is_wanted =
            |file: &&PathBuf| languages.iter().any(|&known| Language::of(file) == Some(known));
        sources.iter().filter(is_wanted).cloned().collect()
    };
    let mut candidates = Vec::new();
    for languages in [
        &[Language::Python][..],
        &[Language::JavaScript],
        &[Language::Ruby],
        &[Language::Java],
        &[Language::C, Language::Cpp],
    ] {
        let files = written_in(languages);
        let Some(first) = files.first() else { continue };
        let built = match languages[0] {
            Language::Java => java::build(dir, &files),
            Language::C | Language::Cpp => native::build(dir, &files),
            language => script::build(dir, language, &files),
        };
        // A language that can't be built here may not be the one that the game is written in.
        candidates.extend(built.unwrap_or_else(|error| {
            vec![Candidate { main: first.clone(), built: Built::Refused(error) }]
        }));
    }
    Ok(candidates)
}
