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
    run::{Program, command::name_of},
    source::{Language, Submission, is_named_as_a_test, read_text, unsupported},
};

pub use self::{
    dir::{BuildSettings, Candidate},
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
        let mut candidates =
            build(&BuildDir::new(Submission::at(path, given.class())?, settings)?)?;
        for candidate in &mut candidates {
            if let Ok(program) = &mut candidate.built {
                program.name = if args.is_empty() {
                    echo::path(path)
                } else {
                    name_of(&[&[path.into()], args].concat())
                };
                program.add_args(args);
            }
        }
        return Ok(candidates);
    }
    let path = match given {
        Given::Typed([path, ..]) => Path::new(path),
        Given::Graded { path, command: [], .. } => path,
        _ => Path::new(""),
    };
    if let Some(error) = unsupported(path).filter(|_| is_plain_source(path)) {
        return Err(error);
    }
    let program = match given {
        Given::Typed(words) => Program::typed(words)?,
        Given::Graded { path, command, class } => command::program(path, command, class, settings)?,
    };
    Ok(vec![Candidate { main: PathBuf::new(), built: Ok(program) }])
}

/// Whether this is a file that does not say how to run it, as a script does in its `#!` line.
fn is_plain_source(file: &Path) -> bool {
    file.is_file() && !read_text(file).is_ok_and(|text| text.starts_with("#!"))
}

/// Unit tests are left out, unless there is no program without them.
fn build(dir: &BuildDir) -> Result<Vec<Candidate>, BuildError> {
    let sources = dir.submission.sources()?;
    let mut without_tests = sources.clone();
    without_tests.retain(|file| !is_named_as_a_test(file));
    let mut candidates = build_sources(dir, &without_tests);
    if candidates.is_empty() && without_tests.len() < sources.len() {
        candidates = build_sources(dir, &sources);
    }
    if candidates.is_empty() {
        let errors = dir.submission.files()?.into_iter().filter_map(|file| unsupported(&file));
        let likeliest = errors.min_by_key(|error| matches!(error, BuildError::Run(_)));
        return Err(likeliest.unwrap_or(BuildError::NoProgram));
    }
    Ok(candidates)
}

fn build_sources(dir: &BuildDir, sources: &[PathBuf]) -> Vec<Candidate> {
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
        let unbuilt = |error| vec![Candidate { main: first.clone(), built: Err(error) }];
        candidates.extend(built.unwrap_or_else(unbuilt));
    }
    candidates
}
