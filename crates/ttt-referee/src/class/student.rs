//! Gathers one student's files from a download.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use ttt_sandbox::{MOST_ENTRIES, RunError, TempFolder, extension, is_authors};

use super::entry::{Content, Entry, explain, is_zip, list_zip};
use crate::findings::{CheckError, DownloadError};

/// What one student's files may hold when they are unpacked.
const STUDENT_MEBIBYTES: u64 = 256;
/// How many zips deep a student's files may lie.
const MOST_LEVELS: usize = 3;
/// A name keeps this many of its last characters. File systems allow 255 bytes, and a character may
/// take four.
const LONGEST_NAME: usize = 63;

/// One student's part of a download.
#[derive(Debug)]
pub struct Student {
    /// The name, which may not be safe to print.
    pub name: String,
    /// The number that Canvas or Moodle gives the student. It is empty for any other download.
    pub id: String,
    /// The folder in which Moodle looks for this student's feedback.
    pub feedback_folder: Option<String>,
    /// The student's files and folders, with the paths that they are to have.
    pub(super) entries: Vec<Entry>,
}

/// A copy of one student's files, with their original names and with every zip opened.
#[derive(Debug)]
pub struct Work {
    temporary: TempFolder,
    /// The innermost folder that has all the files.
    pub folder: PathBuf,
    /// The file with replies to the game's opening questions, if there is one.
    pub answers: Option<PathBuf>,
    files: BTreeSet<PathBuf>,
    /// How many files have been unpacked, zips included, and how many more bytes may be.
    count: usize,
    room: u64,
    /// A link that was left out.
    link: Option<PathBuf>,
}

impl Student {
    /// Copies the student's files into a folder of their own.
    pub(crate) fn work(&self) -> Result<Work, CheckError> {
        let temporary = TempFolder::new().map_err(RunError::from)?;
        let mut work = Work {
            folder: temporary.path().join("work"),
            temporary,
            answers: None,
            files: BTreeSet::new(),
            count: 0,
            room: STUDENT_MEBIBYTES << 20,
            link: None,
        };
        work.add(&self.entries, Path::new(""), 0)?;
        let Some(first) = work.files.first() else {
            return Err(work
                .link
                .take()
                .map_or(DownloadError::NoFiles, DownloadError::Link)
                .into());
        };
        let mut folders = first.ancestors().skip(1);
        let shared = folders.find(|folder| work.files.iter().all(|file| file.starts_with(folder)));
        work.folder.extend(shared);
        Ok(work)
    }
}

impl Work {
    /// Unpacks entries at `place`. They lie within `level` zips of the student's.
    fn add(&mut self, entries: &[Entry], place: &Path, level: usize) -> Result<(), CheckError> {
        for Entry { path, content } in entries {
            let name = place.join(path.iter().map(|name| shortened(name)).collect::<PathBuf>());
            let is_answers = *path == [".answers"] || extension(&name) == "answers";
            if matches!(content, Content::Folder) || !is_authors(&name) && !is_answers {
                continue;
            }
            if matches!(content, Content::Link(_)) {
                self.link = Some(name);
                continue;
            }
            let copy = self.unpack(content, &name)?;
            if is_answers {
                self.answers.get_or_insert(copy);
            } else if path.last().is_some_and(|name| is_zip(name)) {
                if level == MOST_LEVELS {
                    return Err(DownloadError::TooDeep(MOST_LEVELS).into());
                }
                self.add(&list_zip(&copy, &name)?, &name, level + 1)?;
            } else {
                self.place(&copy, name)?;
            }
        }
        Ok(())
    }

    /// Unpacks a file under a name of our own, and gives its path.
    fn unpack(&mut self, content: &Content, name: &Path) -> Result<PathBuf, CheckError> {
        self.count += 1;
        if self.count > MOST_ENTRIES {
            return Err(DownloadError::TooManyFiles(MOST_ENTRIES).into());
        }
        let copy = self.temporary.path().join(self.count.to_string());
        let unpacked = content.unpack(&self.temporary, &copy, self.room);
        let size = unpacked.map_err(|error| explain(name, error))?;
        self.room -= size.ok_or(DownloadError::TooLarge(STUDENT_MEBIBYTES))?;
        Ok(copy)
    }

    /// Gives an unpacked file its name. Of two different files with one name, neither is chosen.
    fn place(&mut self, copy: &Path, name: PathBuf) -> Result<(), CheckError> {
        let path = self.folder.join(&name);
        if path.exists() && fs::read(&path).ok() != fs::read(copy).ok() {
            return Err(DownloadError::SameName(name).into());
        }
        let placed =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::rename(copy, &path));
        placed.map_err(|error| explain(&name, error.into()))?;
        self.files.insert(name);
        Ok(())
    }
}

fn shortened(name: &str) -> &str {
    let start =
        name.char_indices().nth_back(LONGEST_NAME - 1).filter(|_| name.len() > 4 * LONGEST_NAME);
    &name[start.map_or(0, |(at, _)| at)..]
}
