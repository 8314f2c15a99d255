//! Writes each program's full report to a new file.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use ttt_referee::Student;
use ttt_text::echo;

use super::Entry;
use crate::{
    args::CheckOptions,
    io::Console,
    report::check::{class::ClassRow, program},
};

/// The longest name of a report's file, before its number and extension are added.
const MOST_NAME_BYTES: usize = 200;

/// Gives the path of the report.
pub fn write(
    folder: &Path,
    entry: Entry<'_>,
    row: &ClassRow,
    options: &CheckOptions,
) -> io::Result<PathBuf> {
    let (path, file) = match entry {
        Entry::File(path) => create(folder, &echo::path(path))?,
        Entry::Student(Student { feedback_folder: Some(name), .. }) => {
            fs::create_dir_all(folder.join(name))?;
            create(&folder.join(name), "report")?
        }
        Entry::Student(_) => {
            create(folder, format!("{}_{}", row.name, row.id).trim_end_matches('_'))?
        }
    };
    let mut out = Console::to_file(file);
    let written = match &row.refusal {
        None => program::write(&mut out, &row.check, options.points.as_ref(), options.verbose),
        Some(refusal) => writeln!(out, "{}: {refusal}", program::verdict(&row.check)),
    };
    // A report that is empty or cut short would pass for a whole one.
    written.and_then(|()| out.flush()).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}

/// Makes a new file with a plain form of this name, and a number if that is taken.
fn create(folder: &Path, name: &str) -> io::Result<(PathBuf, File)> {
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"._- ".contains(c), "_");
    // File systems limit a name by its bytes. The end of a path tells more than its start.
    let mut kept = name.len().saturating_sub(MOST_NAME_BYTES)..name.len();
    let start = kept.find(|&at| name.is_char_boundary(at));
    let name = name[start.unwrap_or(0)..].trim_start_matches(['.', '_', '-', ' ']);
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{name}{suffix}.txt"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            created => return Ok((path, created?)),
        }
    }
}
