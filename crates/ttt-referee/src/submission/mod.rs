//! A program as it is handed in: a source file, or a folder that holds one program.

mod java;
mod language;
mod sources;

use std::{
    ffi::OsString,
    fs, io,
    path::{self, Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use tempfile::TempDir;
use ttt_formats::{Limit, decode_to_string, echo, read_document};

use self::{
    language::{JAVA, Language, MAIN, OUT, PYTHON, SOURCES},
    sources::Sources,
};
use crate::{
    invocation::Invocation,
    process::{Reply, stopwatch::Stopwatch},
    refusal::Refusal,
    shutdown,
};

/// What a compiler says when a header or a library is not on this machine.
const MISSING_MARKERS: [&str; 4] =
    [": No such file", "' file not found", "cannot find -l", "package javafx"];

/// The temporary folders of all programs, so that a signal can remove them.
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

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
    let folder = new_folder().map_err(cannot_prepare)?;
    let out = folder.path().join("out");
    let home = folder.path().join("home");
    [&out, &home].into_iter().try_for_each(fs::create_dir).map_err(cannot_prepare)?;
    copy_data_files(path, &home);

    let mut main = path::absolute(&sources.main).map_err(cannot_prepare)?.into_os_string();
    let mut files: Vec<_> =
        sources.files.iter().map(|(path, _)| Path::new(".").join(path)).collect();
    if *language == JAVA {
        files = java::copy_sources(&sources, &folder.path().join("src")).map_err(cannot_prepare)?;
        let class = sources.files.iter().find_map(|(_, text)| java::main_class(text));
        main = class.unwrap_or_else(|| "Main".to_owned()).into();
    }
    if let Some(compile) = language.compile
        && let Some(message) = compile_error(&fill_in(compile, &out, &files, &main), limit)?
    {
        if let Some(part) = sources::part_beside(path) {
            let cause = format!(
                "it does not compile by itself, and {} may be a part of it",
                echo::path(&part)
            );
            return Err(Refusal::new(cause)
                .with_excerpt("The compiler says", message)
                .with_advice(
                    "If the program has several files, name the folder that holds them.",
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

fn new_folder() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("ttt-").tempdir()?;
    let mut folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    folders.push(folder.path().to_owned());
    let is_first = folders.len() == 1;
    drop(folders);
    if is_first {
        shutdown::defer(|| {
            let folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
            folders.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
        })?;
    }
    Ok(folder)
}

/// Copies the small files at the top of a program's folder to the folder where it will run, so that
/// it can read them without changing the originals. If `folder` is a single source file, nothing is
/// copied.
fn copy_data_files(folder: &Path, home: &Path) {
    const MOST_FILES: usize = 100;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES) {
        if entry
            .metadata()
            .is_ok_and(|it| it.is_file() && it.len() <= Limit::DOCUMENT.bytes() as u64)
        {
            // If a file that it needs is missing, the program will say so.
            let _ = fs::copy(entry.path(), home.join(entry.file_name()));
        }
    }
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

/// Runs a compiler, and gives its message if it refuses the program.
fn compile_error(words: &[OsString], limit: Duration) -> Result<Option<Vec<String>>, Refusal> {
    let mut compiler = Invocation::new(words)?.start()?;
    let name = words[0].to_string_lossy();
    compiler.close_input();
    let mut stopwatch = Stopwatch::start();
    let started = std::time::Instant::now();
    let status = loop {
        match compiler.receive(&mut stopwatch, limit) {
            Reply::Ended(status) => break status,
            // Output that keeps coming is never a silence, so it needs a limit of its own.
            Reply::Line(_) | Reply::TooLong if started.elapsed() < limit => {}
            _ => {
                return Err(Refusal::new(format!(
                    "the compiler `{name}` did not finish in {} s",
                    limit.as_secs()
                )));
            }
        }
    };
    compiler.finish();
    let message = compiler.stderr();
    let missing = message.iter().find(|line| MISSING_MARKERS.iter().any(|it| line.contains(it)));
    match (status.code(), missing) {
        (Some(0), _) => Ok(None),
        (None, _) => Err(Refusal::new(format!("the compiler `{name}` was killed ({status})"))),
        (_, Some(line)) => {
            Err(Refusal::new(format!("it needs something that is not on this machine: {line}")))
        }
        _ if message.is_empty() => {
            Err(Refusal::new(format!("the compiler `{name}` failed without saying why")))
        }
        _ => Ok(Some(message)),
    }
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
