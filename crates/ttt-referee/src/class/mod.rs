//! Sorts a download into its students.

pub mod answers;
mod archive;
mod export;
mod student;

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use ttt_sandbox::{BuildError, TempFolder, extension, is_authors};

use self::{
    answers::answers_file,
    archive::{Allowance, is_archive, unpack},
    export::{ExportName, canvas, moodle},
};
use crate::findings::Refusal;

pub use self::student::{Student, Work};

/// What a whole download may hold when it is unpacked.
const CLASS_MEBIBYTES: u64 = 2048;
const CLASS_FILES: usize = 100_000;
/// How many folders or zips may be wrapped round a class.
const MOST_WRAPPERS: usize = 8;

/// A class as it was downloaded.
#[derive(Debug)]
pub struct Class {
    /// Its students, in the order of their names.
    pub students: Vec<Student>,
    /// The unpacked download, which must last as long as its students do.
    _folder: TempFolder,
}

impl Class {
    /// Opens a zip or a folder. `reports` is the folder for reports, which is no student's.
    pub fn open(path: &Path, reports: Option<&Path>) -> Result<Self, Refusal> {
        let folder = TempFolder::new()?;
        let allowance = &mut Allowance::new(CLASS_MEBIBYTES, CLASS_FILES);
        let reports = reports.and_then(|folder| folder.canonicalize().ok());
        let mut open = |path: &Path, name: &Path, place: &str| {
            if path.is_dir() {
                let mut entries = entries_of(path)?;
                entries.retain(|entry| reports.is_none() || entry.canonicalize().ok() != reports);
                return Ok(entries);
            }
            folder.create_folder(place.as_ref())?;
            unpack(path, name, &folder, place.as_ref(), allowance)?;
            entries_of(&folder.path().join(place))
        };
        let mut entries = open(path, path, "0")?;
        for level in 1..=MOST_WRAPPERS {
            let Some(wrapper) = wrapper_among(&entries) else { break };
            entries = open(wrapper, name_of(wrapper).as_ref(), &level.to_string())?;
        }
        if entries.is_empty() {
            return Err(Refusal::NoStudents(path.to_owned()));
        }
        Ok(Self { students: students_of(entries), _folder: folder })
    }
}

/// What is at the top of a folder, apart from files of answers.
fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let entries =
        fs::read_dir(folder).map_err(|error| BuildError::unreadable(folder, error))?.flatten();
    let entries = entries.filter(|entry| is_authors(entry.file_name().as_ref()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    let answers: Vec<_> = paths.iter().map(|path| answers_file(path)).collect();
    paths.retain(|path| !answers.contains(path));
    paths.sort();
    Ok(paths)
}

/// The one folder or zip that holds all the students, if there is one. A note or a list of marks may
/// stand beside it.
fn wrapper_among(entries: &[PathBuf]) -> Option<&Path> {
    let is_a_note = |path: &&PathBuf| {
        path.is_file()
            && (name_of(path).to_lowercase().starts_with("readme") || extension(path) == "csv")
    };
    let [only] = entries.iter().filter(|path| !is_a_note(path)).collect::<Vec<_>>()[..] else {
        return None;
    };
    let name = name_of(only);
    let is_a_student = moodle(&name).is_some() || only.is_file() && canvas(&name).is_some();
    ((only.is_dir() || is_archive(only)) && !only.is_symlink() && !is_a_student).then_some(only)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn students_of(entries: Vec<PathBuf>) -> Vec<Student> {
    // Canvas gives each file a number of its own. Names that share one only look like its names.
    let names: Vec<_> = entries.iter().map(|entry| name_of(entry)).collect();
    let mut numbers = HashSet::new();
    let is_from_canvas = names
        .iter()
        .filter_map(|name| canvas(name))
        .all(|name| name.number.is_empty() || numbers.insert(name.number));
    let mut students = BTreeMap::new();
    for entry in entries {
        let whole = name_of(&entry);
        let from_moodle = moodle(&whole);
        let feedback_folder = from_moodle.as_ref().map(|ExportName { student, id, .. }| {
            let last = if whole.ends_with("_file") { "" } else { "_" };
            format!("{student}_{id}_assignsubmission_file{last}")
        });
        let from_canvas = canvas(&whole).filter(|_| is_from_canvas && entry.is_file());
        let ExportName { student, id, original, .. } =
            from_moodle.or(from_canvas).unwrap_or(ExportName {
                student: &whole,
                id: "",
                number: "",
                original: if entry.is_dir() { "" } else { &whole },
            });
        // Without an id, two names that are not Unicode could look alike.
        let key = (student.to_lowercase(), id.to_owned(), id.is_empty().then(|| entry.clone()));
        let student = students.entry(key).or_insert_with(|| Student {
            name: student.to_owned(),
            id: id.to_owned(),
            feedback_folder,
            parts: Vec::new(),
        });
        student.parts.push((entry, original.into()));
    }
    students.into_values().collect()
}
