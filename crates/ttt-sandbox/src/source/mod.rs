//! Finds the files of a program as it is handed in: one file, or a folder.

mod language;

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Read,
    path::{Component, Path, PathBuf},
};

use ttt_text::{Limit, decode_to_string, read_document};
use walkdir::{DirEntry, WalkDir};

use crate::error::BuildError;

pub use self::language::{Language, extension, unsupported};

/// A folder with more entries than this, in all its levels, is no one program.
pub const MOST_ENTRIES: usize = 1000;
/// The source files of one program may have this many mebibytes in all.
const MOST_SOURCE: u64 = 16;
/// Folders that tools make, and that hold nothing of the author's.
const TOOL_FOLDERS: [&str; 7] =
    ["node_modules", "__MACOSX", "__pycache__", "venv", "build", "target", "CMakeFiles"];

/// What one author handed in. The paths of its files are relative to `root`.
#[derive(Clone)]
pub struct Submission {
    /// The folder that was handed in, or the one that the file is in.
    pub(crate) root: PathBuf,
    /// The one file that was handed in, unless it was a folder.
    pub(crate) file: Option<PathBuf>,
    /// The other programs that are being graded, which are never a part of this one.
    pub(crate) classmates: Vec<PathBuf>,
}

impl Submission {
    /// `class` has the paths of all the programs that are being graded.
    pub fn at(path: &Path, class: &[PathBuf]) -> Result<Self, BuildError> {
        let real = fs::canonicalize(path).map_err(|_| BuildError::NoSuchFile(path.to_owned()))?;
        let mut classmates: Vec<_> = class.iter().flat_map(fs::canonicalize).collect();
        classmates.retain(|other| !real.starts_with(other));
        Ok(match (real.parent(), real.file_name()) {
            (Some(root), Some(name)) if !real.is_dir() => {
                Self { root: root.to_owned(), file: Some(name.into()), classmates }
            }
            _ => Self { root: real, file: None, classmates },
        })
    }

    /// The files that were handed in, in the order of their names.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, BuildError> {
        if let Some(file) = &self.file {
            return Ok(vec![file.clone()]);
        }
        let relative = |entry: &DirEntry| {
            entry.path().strip_prefix(&self.root).expect("the walk began there").to_owned()
        };
        let entries = WalkDir::new(&self.root).min_depth(1).sort_by_file_name().into_iter();
        let entries = entries
            .filter_entry(|entry| is_authors(&relative(entry)) && self.may_use(&relative(entry)));
        let mut files = Vec::new();
        for (count, entry) in entries.enumerate() {
            let entry = entry.map_err(|error| BuildError::unreadable(&self.root, error))?;
            if count >= MOST_ENTRIES {
                return Err(BuildError::TooManyFiles(MOST_ENTRIES));
            } else if entry.path().is_file() {
                files.push(relative(&entry));
            }
        }
        Ok(files)
    }

    /// The one source file, or else the one file, for a command that can't take a folder.
    pub fn only_file(&self) -> Result<PathBuf, BuildError> {
        let is_source = |file: &PathBuf| {
            Language::of(file).is_some()
                || matches!(unsupported(file), Some(BuildError::OtherLanguage(_)))
        };
        let mut files = self.files()?;
        if files.iter().any(is_source) {
            files.retain(is_source);
        }
        match &files[..] {
            [] => Err(BuildError::NoProgram),
            [file] => Ok(self.root.join(file)),
            [first, second, ..] => {
                Err(BuildError::SeveralPrograms([first.clone(), second.clone()]))
            }
        }
    }

    /// The files that are source code, without copies.
    pub(crate) fn sources(&self) -> Result<Vec<PathBuf>, BuildError> {
        let mut sources = self.files()?;
        sources.retain(|file| Language::of(file).is_some());
        if sources.iter().map(|file| self.size_of(file)).sum::<u64>() > MOST_SOURCE << 20 {
            return Err(BuildError::TooMuchSource(MOST_SOURCE));
        }
        // A copy such as `game (1).c` adds nothing. Shorter names are kept first.
        let mut seen = HashSet::new();
        sources.sort_by_key(|file| file.as_os_str().len());
        sources.retain(|file| {
            let text = fs::read(self.root.join(file)).unwrap_or_default();
            let is_new =
                seen.insert((file.parent().map(Path::to_owned), extension(file), text.clone()));
            is_new || text.trim_ascii().is_empty()
        });
        sources.sort();
        // Java is compiled from a copy of the decoded text, but the other tools get the file itself.
        let is_refused = |file: &&PathBuf| {
            Language::of(file) != Some(Language::Java) && is_utf16(&self.root.join(file))
        };
        match sources.iter().find(is_refused) {
            Some(file) => Err(BuildError::Utf16(file.clone())),
            None => Ok(sources),
        }
    }

    /// Whether a path exists and could be a part of this program. It can't if it is hidden or a
    /// classmate's, or if it leads out of the root, as a link may.
    pub(crate) fn may_use(&self, path: &Path) -> bool {
        let Ok(real) = fs::canonicalize(self.root.join(path)) else { return false };
        is_plain(path)
            && real.strip_prefix(&self.root).is_ok_and(is_plain)
            && !self.classmates.iter().any(|other| real.starts_with(other))
    }

    /// Another folder that this program may import from, under the same rules.
    pub(crate) fn library(&self, root: PathBuf) -> Self {
        Self { root, file: None, classmates: self.classmates.clone() }
    }

    pub(crate) fn size_of(&self, file: &Path) -> u64 {
        fs::metadata(self.root.join(file)).map_or(0, |file| file.len())
    }
}

/// Whether a path goes only downwards, and through nothing that is hidden.
fn is_plain(path: &Path) -> bool {
    path.components().all(|part| match part {
        Component::Normal(name) => !name.as_encoded_bytes().starts_with(b"."),
        _ => false,
    })
}

/// Whether a path is plain, and lies in no folder that a tool makes.
pub fn is_authors(path: &Path) -> bool {
    is_plain(path) && !path.iter().any(|part| TOOL_FOLDERS.iter().any(|name| part == *name))
}

pub fn is_unit_test(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_junit = Language::of(file) == Some(Language::Java)
        && (stem.starts_with("Test") || stem.ends_with("Test") || stem.ends_with("Tests"));
    is_junit || stem.starts_with("test_") || stem.ends_with("_test") || stem.ends_with(".test")
}

fn is_utf16(file: &Path) -> bool {
    let mut start = [0; 2];
    let _ = File::open(file).and_then(|mut file| file.read_exact(&mut start));
    matches!(start, [0xFF, 0xFE] | [0xFE, 0xFF])
}

/// Reads a source file, or another small file of text.
pub fn read_text(path: &Path) -> Result<String, BuildError> {
    let text = File::open(path).and_then(read_document).and_then(|bytes| decode_to_string(&bytes));
    text.map_err(|error| BuildError::unreadable(path, error))
}

/// The beginning of a file, or nothing if it can't be read.
pub fn beginning_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    let limit = Limit::DOCUMENT.bytes() as u64;
    let _ = File::open(file).map(|file| file.take(limit).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The beginning of a file without its comments, to search for signs of what it does. What only looks
/// like a comment is left out too. A compiled file is given as it is.
pub fn read_code(file: &Path) -> String {
    const COMMENTS: [(&str, &str); 5] =
        [("#", "\n"), ("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let text = beginning_of(file);
    if text.contains('\0') {
        return text;
    }
    let (mut code, mut rest) = (String::new(), text.as_str());
    while let Some(character) = rest.chars().next() {
        if let Some((start, end)) = COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) {
            rest = rest[start.len()..].split_once(end).unwrap_or_default().1;
        } else {
            code.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    code
}
