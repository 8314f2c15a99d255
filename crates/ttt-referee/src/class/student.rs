//! Gathers one student's files from a download.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use ttt_sandbox::{BuildError, Language, MOST_ENTRIES, Submission, TempFolder, is_authors};

use super::{
    answers::answers_file,
    archive::{Allowance, is_archive, unpack},
    export::without_upload_number,
};
use crate::findings::{ArchiveProblem, Refusal};

/// What one student's files may hold when they are unpacked.
const STUDENT_MEBIBYTES: u64 = 256;
/// How many zips deep a student's files may lie.
const MOST_LEVELS: usize = 3;
/// The folder, within a temporary one, that has a student's files.
const WORK: &str = "work";

/// One student's part of a download.
#[derive(Debug)]
pub struct Student {
    /// The name, which may not be safe to print.
    pub name: String,
    /// The number that Canvas or Moodle gives the student. It is empty for any other download.
    pub id: String,
    /// The folder in which Moodle looks for this student's feedback.
    pub feedback_folder: Option<String>,
    /// Each of the student's files or folders, and where it belongs in the student's work.
    pub(super) parts: Vec<(PathBuf, PathBuf)>,
}

/// A copy of one student's files, with their original names and with every zip opened.
#[derive(Debug)]
pub struct Work(TempFolder);

impl Student {
    /// Copies the student's files into a folder of their own.
    pub fn work(&self) -> Result<Work, Refusal> {
        let folder = TempFolder::new()?;
        let allowance = &mut Allowance::new(STUDENT_MEBIBYTES, MOST_ENTRIES);
        let mut unopened = Vec::new();
        for (original, name) in self.files()? {
            let size = fs::metadata(&original)
                .map_err(|error| BuildError::unreadable(&name, error))?
                .len();
            let refuse = |problem| Refusal::BadArchive { path: name.clone(), problem };
            allowance.take(size).map_err(refuse)?;
            let copy = Path::new(WORK).join(&name);
            folder
                .copy_in(&original, &copy)
                .map_err(|error| BuildError::unreadable(&name, error))?;
            unopened.extend(is_archive(&copy).then_some((copy, 1)));
        }
        while let Some((archive, level)) = unopened.pop() {
            let name = archive.strip_prefix(WORK).unwrap_or(&archive);
            if level > MOST_LEVELS {
                let problem = ArchiveProblem::TooDeep(MOST_LEVELS);
                return Err(Refusal::BadArchive { path: name.to_owned(), problem });
            }
            // The folder takes the zip's own name, which nothing else can have.
            let moved = folder.path().join("opened.zip");
            fs::rename(folder.path().join(&archive), &moved)?;
            let files = unpack(&moved, name, &folder, &archive, allowance)?;
            unopened.extend(
                files.into_iter().filter(|file| is_archive(file)).map(|file| (file, level + 1)),
            );
        }
        let mut answers = self.parts.iter().map(|(part, _)| answers_file(part));
        if let Some(file) = answers.find(|file| file.is_file() && !file.is_symlink()) {
            folder.copy_in(&file, &answers_file(Path::new(WORK)))?;
        }
        if folder.path().join(WORK).exists() {
            Ok(Work(folder))
        } else {
            Err(BuildError::NoProgram.into())
        }
    }

    /// Each file, and the name that it is to have.
    fn files(&self) -> Result<Vec<(PathBuf, PathBuf)>, Refusal> {
        let mut files = Vec::new();
        for (part, name) in &self.parts {
            if part.is_symlink() {
                return Err(Refusal::Link(part.file_name().unwrap_or_default().into()));
            } else if part.is_dir() {
                let inner = Submission::at(part, &[])?.files()?.into_iter();
                files.extend(inner.map(|file| (part.join(&file), name.join(file))));
            } else {
                files.push((part.clone(), self.restored(name)));
            }
        }
        files.retain(|(original, name)| {
            original.is_file() && name.file_name().is_some() && is_authors(name)
        });
        // A second file of the same name gets a folder to itself.
        let mut taken = HashSet::new();
        for (number, (_, name)) in files.iter_mut().enumerate() {
            if !taken.insert(name.clone()) {
                *name = Path::new(&format!("copy {number}")).join(&name);
            }
        }
        Ok(files)
    }

    /// The name without the number that Canvas added, unless another file would then have it too.
    fn restored(&self, name: &Path) -> PathBuf {
        let plain = |name: &Path| {
            without_upload_number(&name.to_string_lossy())
                .map_or_else(|| name.to_owned(), PathBuf::from)
        };
        let namesakes = self.parts.iter().filter(|(_, other)| plain(other) == plain(name));
        let is_from_canvas = !self.id.is_empty() && self.feedback_folder.is_none();
        if is_from_canvas && namesakes.count() == 1 { plain(name) } else { name.to_owned() }
    }
}

impl Work {
    /// The folder that has the files.
    pub fn folder(&self) -> PathBuf {
        self.0.path().join(WORK)
    }

    /// The one source file, or else the one file, for a check that can't take a folder.
    pub fn only_file(&self) -> Result<PathBuf, Refusal> {
        let mut files = Submission::at(&self.folder(), &[])?.files()?;
        if files.iter().any(|file| Language::of(file).is_some()) {
            files.retain(|file| Language::of(file).is_some());
        }
        match &files[..] {
            [] => Err(BuildError::NoProgram.into()),
            [file] => Ok(self.folder().join(file)),
            [first, second, ..] => {
                Err(BuildError::SeveralPrograms([first.clone(), second.clone()]).into())
            }
        }
    }
}
