//! Sorts a download into its students.

// Each module uses only those listed after it.
mod student;

mod entry;
mod export;

use std::{collections::BTreeMap, path::Path};

use ttt_sandbox::{RunError, TempFolder, extension};

use self::{
    entry::{Content, Entry, explain, is_zip, list_folder, list_zip},
    export::ExportName,
};
use crate::findings::{CheckError, DownloadError};

pub use self::student::{Student, Work};

/// The largest zip that may hold a class within another.
const WRAPPED_MEBIBYTES: u64 = 2048;
/// How many folders or zips may be wrapped round a class.
const MOST_WRAPPERS: usize = 8;

/// A class as it was downloaded.
#[derive(Debug)]
pub struct Class {
    /// Its students, in the order of their names.
    pub students: Vec<Student>,
    /// The zips that were wrapped in others, which must last as long as their students do.
    _folder: TempFolder,
}

impl Class {
    /// Opens a zip or a folder. `reports` is the folder for reports, which is no student's.
    pub fn open(path: &Path, reports: Option<&Path>) -> Result<Self, CheckError> {
        let folder = TempFolder::new().map_err(RunError::from)?;
        let reports = reports.and_then(|folder| folder.canonicalize().ok());
        let mut entries = if path.is_dir() {
            list_folder(path, reports.as_deref())?
        } else {
            list_zip(path, path)?
        };
        for level in 0..MOST_WRAPPERS {
            // macOS keeps the attributes of each file in another, whose name begins like this.
            entries.retain(|entry| !is_a_file(entry) || !entry.path[0].starts_with("._"));
            let Some(wrapper) = wrapper_among(&entries) else { break };
            entries.retain(|entry| entry.path[0] == wrapper);
            if let [only] = &entries[..]
                && is_a_file(only)
            {
                let (name, copy) = (Path::new(&wrapper), folder.path().join(level.to_string()));
                let unpacked = only.content.unpack(&folder, &copy, WRAPPED_MEBIBYTES << 20);
                let size = unpacked.map_err(|error| explain(name, error))?;
                size.ok_or(DownloadError::TooLarge(WRAPPED_MEBIBYTES))?;
                entries = list_zip(&copy, name)?;
            } else {
                entries.retain_mut(|entry| {
                    entry.path.remove(0);
                    !entry.path.is_empty()
                });
            }
        }
        if entries.is_empty() {
            return Err(DownloadError::NoStudents(path.to_owned()).into());
        }
        Ok(Self { students: students_of(entries), _folder: folder })
    }
}

/// Whether an entry is a file at the top, and not a folder or in one.
fn is_a_file(entry: &Entry) -> bool {
    entry.path.len() == 1 && !matches!(entry.content, Content::Folder)
}

/// The name of the one folder or zip that holds all the students, if there is one. A note or a list
/// of marks may stand beside it.
fn wrapper_among(entries: &[Entry]) -> Option<String> {
    let is_a_note =
        |name: &str| name.to_lowercase().starts_with("readme") || extension(name.as_ref()) == "csv";
    let mut others = entries.iter().filter(|entry| !is_a_file(entry) || !is_a_note(&entry.path[0]));
    let first = others.next()?;
    let name = &first.path[0];
    let is_a_student = ExportName::parse(name, is_a_file(first)).is_some();
    let can_wrap = !is_a_file(first) || is_zip(name) && !matches!(first.content, Content::Link(_));
    (can_wrap && !is_a_student && others.all(|other| other.path[0] == *name)).then(|| name.clone())
}

fn students_of(entries: Vec<Entry>) -> Vec<Student> {
    let tops: BTreeMap<_, _> =
        entries.iter().map(|entry| (entry.path[0].clone(), is_a_file(entry))).collect();
    // A file of answers belongs to whoever has the file or the folder that it is named after.
    let answered = |name: &str| {
        let (owner, _) = tops.get_key_value(name.strip_suffix(".answers")?)?;
        (tops[name] && !owner.ends_with(".answers")).then_some(owner.as_str())
    };
    let names = tops.iter().filter(|(name, _)| answered(name).is_none());
    let exports = export::parse_all(names.map(|(name, &is_file)| (name.as_str(), is_file)));

    let mut students = BTreeMap::new();
    for mut entry in entries {
        let top = entry.path.remove(0);
        entry.follow_link();
        let export = &exports[answered(&top).unwrap_or(&top)];
        let key = (export.student.to_lowercase(), export.student, export.id, export.platform);
        let student = students.entry(key).or_insert_with(|| Student {
            name: export.student.to_owned(),
            id: export.id.to_owned(),
            feedback_folder: export.feedback_folder.clone(),
            entries: Vec::new(),
        });
        if export.is_superseded {
            continue;
        }
        let name = if answered(&top).is_some() { ".answers" } else { &export.original };
        entry.path.splice(..0, (!name.is_empty()).then(|| name.to_owned()));
        student.entries.push(entry);
    }
    students.into_values().collect()
}
