//! Unpacks zip files, within limits.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use ttt_sandbox::{BuildError, TempFolder, extension, is_authors};
use ttt_text::echo;
use zip::{ZipArchive, result::ZipError};

use crate::findings::{ArchiveProblem, Refusal};

/// How much may still be unpacked, of what was allowed at first.
pub struct Allowance {
    mebibytes: u64,
    files: usize,
    bytes_left: u64,
    files_left: usize,
}

impl Allowance {
    pub const fn new(mebibytes: u64, files: usize) -> Self {
        Self { mebibytes, files, bytes_left: mebibytes << 20, files_left: files }
    }

    /// Takes room for one file.
    pub fn take(&mut self, bytes: u64) -> Result<(), ArchiveProblem> {
        self.bytes_left =
            self.bytes_left.checked_sub(bytes).ok_or(ArchiveProblem::TooLarge(self.mebibytes))?;
        self.files_left =
            self.files_left.checked_sub(1).ok_or(ArchiveProblem::TooManyFiles(self.files))?;
        Ok(())
    }
}

pub fn is_archive(file: &Path) -> bool {
    extension(file) == "zip"
}

/// Unpacks `archive` at `place` in the folder, and gives the paths of its files in that folder. It
/// leaves out links, hidden files, what tools make, and any path with `..` or a root.
/// A refusal calls the archive `name`.
pub fn unpack(
    archive: &Path,
    name: &Path,
    folder: &TempFolder,
    place: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<PathBuf>, Refusal> {
    let file = File::open(archive).map_err(|error| BuildError::unreadable(name, error))?;
    unpack_file(file, folder, place, allowance)
        .map_err(|problem| Refusal::BadArchive { path: name.to_owned(), problem })
}

fn unpack_file(
    file: File,
    folder: &TempFolder,
    place: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<PathBuf>, ArchiveProblem> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(failed)?;
    // The sizes are added up first, so that a refusal comes before any work.
    let mut wanted = Vec::new();
    let mut top_folders = BTreeSet::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(failed)?;
        let name = entry.name().map_err(failed)?.replace('\\', "/");
        let path = Path::new(name.trim_start_matches("./"));
        // A student who handed in nothing of use must still have a folder, and so a row.
        let folders = path.ancestors().skip(usize::from(!entry.is_dir()));
        for top in folders.filter(|top| top.iter().count() <= 2 && is_authors(top)) {
            if top_folders.insert(place.join(top)) {
                allowance.take(0)?;
            }
        }
        if entry.is_file() && path.file_name().is_some() && is_authors(path) {
            if entry.encrypted() {
                return Err(ArchiveProblem::Encrypted);
            }
            allowance.take(entry.size())?;
            wanted.push((index, place.join(path)));
        }
    }
    top_folders.iter().try_for_each(|top| folder.create_folder(top)).map_err(failed)?;
    for (index, path) in &wanted {
        let entry = archive.by_index(*index).map_err(failed)?;
        let size = entry.size();
        // Reading past the stated size finds a false size, and also has the checksum tested.
        let copied = folder
            .create(path)
            .and_then(|mut file| io::copy(&mut entry.take(size + 1), &mut file))
            .map_err(|error| {
                ArchiveProblem::Failed(format!(
                    "{}: {error}",
                    echo::path(path.strip_prefix(place).unwrap_or(path))
                ))
            })?;
        if copied != size {
            return Err(ArchiveProblem::WrongSize);
        }
    }
    Ok(wanted.into_iter().map(|(_, path)| path).collect())
}

fn failed(error: impl Into<ZipError>) -> ArchiveProblem {
    ArchiveProblem::Failed(echo::long(&match error.into() {
        ZipError::Io(error) => error.to_string(),
        error => error.to_string(),
    }))
}
