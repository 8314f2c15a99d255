//! `ttt grade`.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
    slice,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
};

use anyhow::{Context, Result};
use ttt_core::Rules;
use ttt_formats::echo;
use ttt_referee::{Options, Refusal, shutdown, split_first};

use crate::{
    args::GradeArgs,
    io::{Console, Exit, console, progress},
    report::{
        self,
        class::{self, Row},
    },
};

pub fn run(args: &GradeArgs, rules: Rules, out: &mut Console) -> Result<Exit> {
    let options = args.options.for_referee(rules);
    options.validate()?;
    let template = match &args.run {
        Some(run) => split_first(slice::from_ref(run))?,
        None => Vec::new(),
    };
    if let Some(folder) = &args.reports {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", echo::path(folder)))?;
    }
    let rows = check_all(args, &template, &options);
    shutdown::yield_to_signal();

    let have_all_passed = rows
        .iter()
        .all(|row| row.check.as_ref().is_ok_and(|check| check.meets(args.options.require)));
    let mut exit = if have_all_passed { Exit::Done } else { Exit::Negative };
    for (row, file) in rows.iter().zip(&args.files) {
        if let Some(folder) = &args.reports
            && let Err(error) = write_report(folder, file, row, args.options.verbose)
        {
            let file = echo::path(file);
            console::note(format_args!("error: cannot write the report on {file}: {error}"));
            exit = Exit::Unusable;
        }
    }
    let written = if args.json {
        class::write_json(out, &rows)
    } else if args.csv {
        class::write_csv(out, &rows)
    } else {
        class::write_table(out, &rows)
    };
    Ok(exit.once(written)?)
}

/// Checks the files on several threads, and gives a row for each, in the order of the files.
fn check_all(args: &GradeArgs, template: &[OsString], options: &Options) -> Vec<Row> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or(cores, usize::from).min(args.files.len());
    let next_index = &AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    let mut rows = Vec::new();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs) {
            scope.spawn(move || {
                while let index = next_index.fetch_add(1, Ordering::Relaxed)
                    && let Some(file) = args.files.get(index)
                {
                    let check = command_for(file, template)
                        .and_then(|words| ttt_referee::check(&words, options, drop));
                    let row = Row { file: file.to_string_lossy().into_owned(), check };
                    let _ = sender.send((index, row));
                }
            });
        }
        loop {
            progress::count(rows.len() as u64, args.files.len() as u64, "programs");
            match finished.recv_timeout(progress::DELAY) {
                Ok(row) => rows.push(row),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    rows.sort_by_key(|&(index, _)| index);
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Puts the file in place of each `{}` in the words of `--run`, or after them if there is none. The
/// file's name is never split, looked up on the PATH, or taken for an option.
fn command_for(file: &Path, template: &[OsString]) -> Result<Vec<OsString>, Refusal> {
    if !file.exists() {
        return Err(Refusal::new(format!("there is no file `{}`", echo::path(file))));
    }
    let could_be_on_path = template.is_empty() && file.components().count() == 1;
    let could_be_option = file.to_string_lossy().starts_with('-');
    let folder = if could_be_on_path || could_be_option { "." } else { "" };
    let file = Path::new(folder).join(file).into_os_string();

    let mut words: Vec<_> = template.iter().map(|word| fill_in(word, &file)).collect();
    if words == template {
        words.push(file);
    }
    Ok(words)
}

fn fill_in(word: &OsStr, file: &OsStr) -> OsString {
    match word.to_str() {
        Some(text) => text.split("{}").map(OsString::from).collect::<Vec<_>>().join(file),
        None => word.to_owned(),
    }
}

fn write_report(folder: &Path, program: &Path, row: &Row, is_verbose: bool) -> io::Result<()> {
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
    let name = name.trim_start_matches(['.', '_', '-', ' ']);
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        match File::create_new(folder.join(format!("{name}{suffix}.txt"))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            created => return created,
        }
    }
}
