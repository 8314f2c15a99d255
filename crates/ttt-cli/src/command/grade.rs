//! `ttt grade`.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    slice,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use ttt_core::Rules;
use ttt_formats::echo;
use ttt_referee::{Check, Given, Options, Refusal, shutdown, split_first};

use crate::{
    args::GradeArgs,
    io::{Console, Exit, console, progress},
    report::{
        self,
        class::{self, ClassRow, ClassTable, TableFormat},
        refusal::NoVerdict,
    },
};

/// The longest name of a report's file, before its number and extension are added.
const MOST_NAME_BYTES: usize = 200;

pub fn run(args: &GradeArgs, rules: Rules, out: &mut Console) -> Result<Exit> {
    let options = args.options.for_referee(rules);
    options.validate_for_a_class().map_err(NoVerdict::from)?;
    let template = match &args.run {
        Some(run) => split_first(slice::from_ref(run)).map_err(NoVerdict::from)?,
        None => Vec::new(),
    };
    if let Some(folder) = &args.reports {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", echo::path(folder)))?;
    }
    // A shell's `*` also matches `game.py.answers`, which holds the replies for `game.py` and is
    // not a program.
    let mut files = args.files.clone();
    files.retain(|file| {
        file.extension() != Some("answers".as_ref()) || !file.with_extension("").exists()
    });
    let names = class::names_of(&files);
    let format = match (args.json, args.csv) {
        (true, _) => TableFormat::Json,
        (_, true) => TableFormat::Csv,
        _ => TableFormat::Text,
    };
    let table = ClassTable::new(format, &options, &names);
    let mut written = table.write_header(out).and_then(|()| out.flush());
    let mut exit = Exit::Done;
    let jobs = args
        .jobs
        .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
    check_all(&files, jobs, &template, &options, |index, check| {
        shutdown::yield_to_signal();
        let row = ClassRow { file: names[index].clone(), check: check.map_err(NoVerdict::from) };
        if exit == Exit::Done
            && !row.check.as_ref().is_ok_and(|check| check.meets(args.options.require))
        {
            exit = Exit::Negative;
        }
        if let Some(folder) = &args.reports
            && let Err(error) = write_report(folder, &files[index], &row, args.options.verbose)
        {
            let file = echo::path(&files[index]);
            console::note(format_args!("error: cannot write the report on {file}: {error}"));
            exit = Exit::Unusable;
        }
        if written.is_ok() {
            written = table.write_row(out, &row).and_then(|()| out.flush());
        }
    });
    Ok(exit.after_writing(written)?)
}

/// Checks the files on several threads. `report` gets each result, with the index of its file, as
/// soon as that file and those before it are done.
fn check_all(
    files: &[PathBuf],
    jobs: usize,
    command: &[OsString],
    options: &Options,
    mut report: impl FnMut(usize, Result<Check, Refusal>),
) {
    let next_index = &AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    let started = Instant::now();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(files.len())) {
            scope.spawn(move || {
                while let index = next_index.fetch_add(1, Ordering::Relaxed)
                    && let Some(path) = files.get(index)
                {
                    let given = Given::Graded { path, command, class: files };
                    let _ = sender.send((index, ttt_referee::check(given, options, drop)));
                }
            });
        }
        let mut waiting = BTreeMap::new();
        let mut reported = 0;
        while reported < files.len() {
            show_progress(reported + waiting.len(), files.len(), started.elapsed());
            match finished.recv_timeout(progress::DELAY) {
                Ok((index, check)) => drop(waiting.insert(index, check)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            while let Some(check) = waiting.remove(&reported) {
                report(reported, check);
                reported += 1;
            }
        }
    });
}

fn show_progress(done: usize, total: usize, elapsed: Duration) {
    let left = (elapsed.as_secs() * (total - done) as u64).checked_div(done as u64);
    let left = left.map(|seconds| format!(", with about {} min left", seconds / 60 + 1));
    progress::show(format_args!("Checked {done} of {total} programs{}", left.unwrap_or_default()));
}

fn write_report(folder: &Path, program: &Path, row: &ClassRow, is_verbose: bool) -> io::Result<()> {
    let mut out = Console::to_file(create_report_file(folder, program)?);
    match &row.check {
        Ok(check) => report::audit::write(&mut out, check, is_verbose)?,
        Err(refusal) => writeln!(out, "{}: {refusal}", class::UNCHECKED)?,
    }
    out.flush()
}

/// Makes a new file that is named after the program's whole path, with a number if that is taken.
fn create_report_file(folder: &Path, program: &Path) -> io::Result<File> {
    let name =
        echo::path(program).replace(|c: char| !c.is_alphanumeric() && !"._- ".contains(c), "_");
    // File systems limit a name by its bytes. The end of a path tells more than its start.
    let start = (name.len().saturating_sub(MOST_NAME_BYTES)..name.len())
        .find(|&at| name.is_char_boundary(at));
    let name = name[start.unwrap_or(0)..].trim_start_matches(['.', '_', '-', ' ']);
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        match File::create_new(folder.join(format!("{name}{suffix}.txt"))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            created => return created,
        }
    }
}
