//! A program as it is handed in: a source file, or a folder that holds one program.

mod compiler;
mod folder;
mod java;
mod sources;

use std::{
    ffi::OsString,
    fs, io,
    path::{self, Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;
use ttt_formats::{Limit, decode_to_string, echo, read_document};

use self::sources::Sources;
use crate::{
    invocation::Invocation,
    language::{JAVA, Language, MAIN, OUT, PYTHON, SOURCES},
    process::{Reply, stopwatch::Stopwatch},
    refusal::Refusal,
};

pub enum Built {
    /// The command, and the temporary folder that it needs.
    Program(Invocation, TempDir),
    /// The compiler's message, safe to print.
    Error(Vec<String>),
}

/// Whether this path is a source file or a folder that needs [`build`], and not a program that can
/// run as it is.
pub fn is_source(path: &Path) -> bool {
    let runs_as_it_is = which::which(Path::new(".").join(path)).is_ok()
        && fs::File::open(path)
            .and_then(|mut file| {
                let mut start = [0; 2];
                io::Read::read_exact(&mut file, &mut start).map(|()| start == *b"#!")
            })
            .unwrap_or(false);
    path.is_dir() && which::which_global(path).is_err()
        || path.is_file() && Language::of(path).is_some() && !runs_as_it_is
}

/// Compiles the program if it needs that, in a temporary folder where it will also run.
pub fn build(path: &Path, args: &[OsString], limit: Duration) -> Result<Built, Refusal> {
    let sources = Sources::find(path)?;
    let language = sources.language;
    let folder = folder::create(&["out", "home", "src"]).map_err(cannot_prepare)?;
    let out = folder.path().join("out");
    let home = folder.path().join("home");
    if path.is_dir() {
        folder::copy_small_files(&sources::files_in(path)?, path, &home);
    }

    let mut main = path::absolute(&sources.main).map_err(cannot_prepare)?.into_os_string();
    let mut files: Vec<_> =
        sources.files.iter().map(|(path, _)| Path::new(".").join(path)).collect();
    if *language == JAVA {
        files = java::copy_sources(&sources, &folder.path().join("src")).map_err(cannot_prepare)?;
        let class = sources.files.iter().find_map(|(_, text)| java::main_class(text));
        main = class.unwrap_or_else(|| "Main".to_owned()).into();
    }
    if let Some(compile) = language.compile
        && let Some(message) = compiler::run(&fill_in(compile, &out, &files, &main), &out, limit)?
    {
        if let Some(part) = sources.part_left_out(path, &compiler::undefined_names(&message)) {
            let cause = format!(
                "it does not compile by itself, and {} may be a part of it",
                echo::path(&part)
            );
            return Err(Refusal::new(cause)
                .with_excerpt("The compiler says", message)
                .with_advice(
                    "For a program with several files in one language, name their folder.",
                ));
        }
        let temporary = format!("{}/src/", folder.path().display());
        return Ok(Built::Error(message.iter().map(|line| line.replace(&temporary, "")).collect()));
    }
    let mut words = fill_in(language.run, &out, &files, &main);
    if *language == PYTHON {
        words[0] = real_python(limit).unwrap_or(words[0].clone());
    }
    let invocation = Invocation::new(&[&words, args].concat())?;
    Ok(Built::Program(invocation.for_source(echo::path(path), home), folder))
}

/// The opening answers in the file that is named after a program, with `.answers` added.
pub fn own_answers(words: &[OsString]) -> Result<Option<Vec<String>>, Refusal> {
    let mut programs: Vec<PathBuf> =
        words.iter().map(|word| Path::new(word).components().collect()).collect();
    programs.extend(
        programs
            .first()
            .filter(|it| it.is_dir())
            .and_then(|it| Sources::find(it).ok())
            .map(|it| it.main),
    );
    let mut files = programs.into_iter().map(|mut program| {
        program.as_mut_os_string().push(".answers");
        program
    });
    let Some(path) = files.rfind(|file| file.is_file()) else { return Ok(None) };
    let text = fs::File::open(&path)
        .map_err(Into::into)
        .and_then(read_document)
        .and_then(|it| Ok(decode_to_string(&it)?));
    let text =
        text.map_err(|error| Refusal::new(format!("cannot read {}: {error}", echo::path(&path))))?;
    if text.len() >= Limit::TYPED_LINE.bytes() {
        return Err(Refusal::new(format!(
            "{} is longer than the limit of {}",
            echo::path(&path),
            Limit::TYPED_LINE
        )));
    }
    Ok(Some(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned).collect()))
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn cannot_prepare(error: io::Error) -> Refusal {
    Refusal::new(format!("cannot prepare a temporary folder: {error}"))
}

fn fill_in(command: &str, out: &Path, sources: &[PathBuf], main: &OsString) -> Vec<OsString> {
    let words = command.split(' ').flat_map(|word| match (word, word.strip_prefix(OUT)) {
        (SOURCES, _) => sources.iter().map(OsString::from).collect(),
        (MAIN, _) => vec![main.clone()],
        (_, Some(rest)) => vec![out.join(rest.trim_start_matches('/')).into()],
        _ => vec![word.into()],
    });
    words.collect()
}

/// Finds the real Python interpreter. `python3` is often a script that looks for it, which takes
/// longer than a whole game.
fn real_python(limit: Duration) -> Option<OsString> {
    let words = ["python3", "-I", "-c", "import sys; print(sys.executable)"].map(OsString::from);
    let mut python = Invocation::new(&words).ok()?.start().ok()?;
    match python.receive(&mut Stopwatch::start(), limit) {
        Reply::Line(path) if Path::new(&path).is_file() => Some(path.into()),
        _ => None,
    }
}
