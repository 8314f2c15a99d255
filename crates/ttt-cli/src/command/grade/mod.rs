//! `ttt grade`.

mod reports;

use std::{
    fs,
    io::{ErrorKind, Write},
    mem,
    ops::ControlFlow::Continue,
    path::Path,
    slice, thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use parking_lot::Mutex;
use ttt_core::Rules;
use ttt_referee::{Class, Student, check_student};
use ttt_sandbox::{Given, shutdown, split_first};
use ttt_text::echo;

use super::pool;
use crate::{
    args::GradeArgs,
    io::{Console, Exit, console, progress},
    report::check::{
        class::{self, ClassRow, ClassTable, TableFormat},
        refusal::NoVerdict,
    },
};

/// The table so far, if it is to be printed only at the end. A signal prints it on stderr.
static UNPRINTED: Mutex<String> = Mutex::new(String::new());

fn print_unprinted() {
    let table = mem::take(&mut *UNPRINTED.lock());
    if !table.is_empty() {
        console::note(format_args!("Stopped early. These were checked:\n{}", table.trim_end()));
    }
}

/// What one row is about.
#[derive(Clone, Copy)]
enum Entry<'a> {
    File(&'a Path),
    Student(&'a Student),
}

pub fn run(args: &GradeArgs, rules: Rules, out: &mut Console) -> Result<Exit> {
    let options = args.options.for_referee(rules);
    options.validate_for_a_class().map_err(NoVerdict::from)?;
    let command = args.run.as_ref().map(|run| split_first(slice::from_ref(run)));
    let command = &command.transpose()?.unwrap_or_default();
    let class = args.class.as_deref().map(|path| Class::open(path, args.reports.as_deref()));
    let class = class.transpose().map_err(NoVerdict::from)?;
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
    let students = class.iter().flat_map(|class| &class.students);
    let of_files = files.iter().map(|file| Entry::File(file));
    let entries = chain(of_files, students.clone().map(Entry::Student)).collect_vec();
    let mut names = class::names_of(&files);
    names.extend(students.map(|student| student.name.clone()));
    // No program may read the others that are being graded, or the download.
    let private = &files.iter().chain(&args.class).cloned().collect_vec();
    let format = match (args.json, args.csv) {
        (true, _) => TableFormat::Json,
        (_, true) => TableFormat::Csv,
        _ if class.is_some() => TableFormat::Summary,
        _ => TableFormat::Text,
    };
    let points = args.options.points.as_ref();
    let mut table = ClassTable::new(format, &options.interface, points.is_some(), &names);
    let mut written = table.write_header(out).and_then(|()| out.flush());
    shutdown::defer(print_unprinted)?;
    let mut exit = Exit::Done;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or(cores, usize::from).min(entries.len());
    let check = |(): &mut (), (entry, name)| {
        let (id, checked) = match entry {
            Entry::File(path) => {
                let given = Given::Graded { path, command, class: private };
                (String::new(), ttt_referee::check(given, &options, drop))
            }
            Entry::Student(student) => {
                (student.id.clone(), check_student(student, &private[0], command, &options))
            }
        };
        Continue((entry, ClassRow::new(name, id, checked, rules, points)))
    };
    let report = |(entry, mut row): (_, ClassRow)| {
        shutdown::yield_to_signal();
        if exit == Exit::Done && !row.check.meets(args.options.require) {
            exit = Exit::Negative;
        }
        let write = |folder| reports::write(folder, entry, &row, &args.options);
        match args.reports.as_deref().map(write) {
            Some(Ok(path)) => row.report = Some(path.to_string_lossy().into_owned()),
            Some(Err(error)) => {
                let name = echo::whole(&row.name);
                let is_full = error.kind() == ErrorKind::StorageFull;
                let error = if is_full { "the disk is full".to_owned() } else { error.to_string() };
                console::note(format_args!("error: cannot write the report on {name}: {error}"));
                exit = Exit::Unusable;
            }
            None => {}
        }
        if written.is_ok() {
            written = table.write_row(out, &row).and_then(|()| out.flush());
            *UNPRINTED.lock() = table.summary();
        }
    };
    let started = Instant::now();
    let progress = |done| show_progress(done, entries.len() as u64, started.elapsed());
    pool::run(vec![(); jobs], entries.iter().copied().zip(names), check, report, progress)?;
    let rest = mem::take(&mut *UNPRINTED.lock());
    Ok(exit.after_writing(written.and_then(|()| write!(out, "{rest}")))?)
}

fn show_progress(done: u64, total: u64, elapsed: Duration) {
    let left = (elapsed.as_secs() * (total - done)).checked_div(done);
    let left = left.map(|seconds| format!(", with about {} min left", seconds / 60 + 1));
    progress::show(format_args!("Checked {done} of {total} programs{}", left.unwrap_or_default()));
}
