//! Lists what a folder or a zip holds. Nothing is unpacked until it is needed, so a bad entry costs
//! only the student whose it is.

use std::{
    ffi::OsStr,
    fmt::Display,
    fs::File,
    io::{self, BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use ttt_sandbox::{RunError, TempFolder, extension};
use ttt_text::echo;
use walkdir::{DirEntry, WalkDir};
use zip::{
    ZipReadOptions,
    read::{Config, OwnedZipFileEntry},
    result::{ZipError, ZipResult},
    unstable::read::ZipIterable,
};

use crate::findings::{CheckError, DownloadError};

/// A longer list than this is no class, and would take too much memory.
const MOST_LISTED: usize = 500_000;
/// What systems and tools leave in a folder. None of these is a student, or a part of anyone's work.
const LITTER: [&str; 10] = [
    ".DS_Store",
    ".git",
    ".gitignore",
    ".idea",
    ".vscode",
    "Thumbs.db",
    "__MACOSX",
    "__pycache__",
    "desktop.ini",
    "node_modules",
];

/// A file or a folder in a download.
#[derive(Debug)]
pub struct Entry {
    /// The names in its path. They need not be names that this system allows.
    pub path: Vec<String>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Folder,
    File(PathBuf),
    Zipped(Arc<Path>, Box<OwnedZipFileEntry>),
    /// A link, with its own path unless it is in a zip.
    Link(Option<PathBuf>),
}

/// Lists a folder, without the folder `left_out`.
pub fn list_folder(root: &Path, left_out: Option<&Path>) -> Result<Vec<Entry>, CheckError> {
    let is_wanted = |entry: &DirEntry| {
        let is_left_out =
            entry.file_type().is_dir() && entry.path().canonicalize().ok().as_deref() == left_out;
        entry.depth() == 0 || !is_left_out && !LITTER.contains(&&*name_of(entry.file_name()))
    };
    let mut entries = Vec::new();
    for found in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted) {
        // An error within the folder comes again when its student's files are copied.
        let path = match &found {
            Ok(entry) => entry.path(),
            Err(error) if error.depth() == 0 => return Err(failed(root, error)),
            Err(error) => error.path().ok_or_else(|| failed(root, error))?,
        };
        let content = match found.as_ref().map(DirEntry::file_type) {
            Ok(kind) if kind.is_symlink() => Content::Link(Some(path.to_owned())),
            Ok(kind) if !kind.is_file() => Content::Folder,
            _ => Content::File(path.to_owned()),
        };
        let names = path.strip_prefix(root).expect("the walk began there").iter().map(name_of);
        entries.push(Entry { path: names.collect(), content });
        if entries.len() > MOST_LISTED {
            return Err(DownloadError::TooManyFiles(MOST_LISTED).into());
        }
    }
    Ok(entries)
}

/// Two names that are not Unicode must not become one.
fn name_of(name: &OsStr) -> String {
    name.to_str().map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string(), str::to_owned)
}

/// Lists a zip, which an error calls `name`. Entries that have one name are all kept.
pub fn list_zip(file: &Path, name: &Path) -> Result<Vec<Entry>, CheckError> {
    let damaged = |error| explain(name, error);
    let reader = BufReader::new(File::open(file).map_err(|error| failed(name, &error))?);
    let mut archive = ZipIterable::try_new(reader, Config::default()).map_err(damaged)?;
    if archive.len() > MOST_LISTED {
        return Err(DownloadError::TooManyFiles(MOST_LISTED).into());
    }
    let file = Arc::from(file);
    let mut entries = Vec::new();
    for entry in archive.files().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let is_utf8 = str::from_utf8(entry.name_raw()).is_ok();
        let path = split(&entry.name().map_err(damaged)?, is_utf8);
        let content = match (entry.is_dir(), entry.is_symlink()) {
            (true, _) => Content::Folder,
            (_, true) => Content::Link(None),
            _ => Content::Zipped(Arc::clone(&file), Box::new(entry.into())),
        };
        // A student whose folder holds only litter still has that folder.
        entries.push(match path.iter().position(|name| LITTER.contains(&name.as_str())) {
            Some(end) => Entry { path: path[..end].to_vec(), content: Content::Folder },
            None => Entry { path, content },
        });
    }
    entries.retain(|entry| !entry.path.is_empty());
    Ok(entries)
}

/// The names in a path of a zip. Some programs on Windows put backslashes between them. But in the
/// older encodings of Chinese and Japanese, that byte may also be the second half of a character.
fn split(path: &str, is_utf8: bool) -> Vec<String> {
    let has_slashes = path.contains('/');
    let mut last = '/';
    let is_separator = |next: char| {
        let is_whole = std::mem::replace(&mut last, next).is_ascii() || is_utf8;
        next == '/' || next == '\\' && is_whole && !has_slashes
    };
    let names = path.split(is_separator).filter(|name| !["", "."].contains(name));
    names.skip_while(|&name| name == "..").map(str::to_owned).collect()
}

pub fn is_zip(name: &str) -> bool {
    extension(name.as_ref()) == "zip"
}

impl Entry {
    /// Makes a link a file, if it leads to one within the folder that its path begins in.
    pub fn follow_link(&mut self) {
        if let Content::Link(Some(link)) = &self.content
            && let Some(Ok(folder)) = link.ancestors().nth(self.path.len()).map(Path::canonicalize)
            && let Ok(target) = link.canonicalize()
            && folder.is_dir()
            && target.is_file()
            && target.starts_with(folder)
        {
            self.content = Content::File(target);
        }
    }
}

impl Content {
    /// Copies a file to `path` in the folder, unless it has more than `room` bytes, and gives its size.
    pub fn unpack(&self, folder: &TempFolder, path: &Path, room: u64) -> ZipResult<Option<u64>> {
        let size = match self {
            Self::Folder | Self::Link(_) => 0,
            Self::File(file) => folder.write(path, &mut File::open(file)?.take(room + 1))?,
            Self::Zipped(_, entry) if entry.size() > room => return Ok(None),
            Self::Zipped(archive, entry) => {
                let mut reader = BufReader::new(File::open(archive)?);
                let options = ZipReadOptions::default();
                let content = (**entry).as_ref().with_reader(&mut reader, options)?;
                // Reading past the stated size finds a false size, and also has the checksum tested.
                if folder.write(path, &mut content.take(entry.size() + 1))? != entry.size() {
                    let reason = "it is not of its stated size";
                    return Err(io::Error::new(ErrorKind::InvalidData, reason).into());
                }
                entry.size()
            }
        };
        Ok((size <= room).then_some(size))
    }
}

/// Explains an error from reading or unpacking the file that has this name.
pub fn explain(name: &Path, error: ZipError) -> CheckError {
    let damage = match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
            return failed(name, &"it is encrypted");
        }
        ZipError::Io(error) => match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => return RunError::DiskFull.into(),
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
                error.to_string()
            }
            _ => return failed(name, &error),
        },
        error => error.to_string(),
    };
    failed(name, &format!("it is damaged, or is not a zip ({damage})"))
}

fn failed(name: &Path, reason: &dyn Display) -> CheckError {
    DownloadError::Failed { path: name.to_owned(), reason: echo::long(&reason.to_string()) }.into()
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_separates_names_only_where_it_can_be_nothing_else() {
        assert_eq!(split(r"José\game.c", true), ["José", "game.c"]);
        assert_eq!(split(r"ann\b/game.c", true), [r"ann\b", "game.c"]);
        assert_eq!(split(r"ò\A\game.c", false), [r"ò\A", "game.c"]);
    }

    #[test]
    fn a_path_from_the_root_or_from_above_keeps_its_student() {
        for path in ["/ann/game.c", "./ann//game.c", "../../ann/game.c"] {
            assert_eq!(split(path, true), ["ann", "game.c"]);
        }
    }
}
