//! Finds the source files of a program, in a file or a folder.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs::{self, File},
    path::{Path, PathBuf},
};

use ttt_formats::{decode_to_string, echo, read_document};

use crate::{
    language::{JAVA, Language},
    refusal::Refusal,
};

/// A folder with more entries than this, in all its levels, is no one program.
const MOST_ENTRIES: usize = 1000;
/// The source files of one program may have this many bytes in all.
const MOST_BYTES: usize = 16 << 20;
/// Folders that tools make, and that hold nothing of the author's.
const TOOL_FOLDERS: [&str; 6] =
    ["node_modules", "__MACOSX", "venv", "build", "target", "CMakeFiles"];

pub struct Sources {
    pub language: &'static Language,
    /// The file that the program starts in.
    pub main: PathBuf,
    /// All of its files, with their text.
    pub files: Vec<(PathBuf, String)>,
}

impl Sources {
    pub fn find(path: &Path) -> Result<Self, Refusal> {
        let mut paths = if path.is_dir() { files_in(path)? } else { vec![path.to_owned()] };
        paths.retain(|path| Language::of(path).is_some());
        let mut files = Vec::new();
        let mut bytes = 0;
        for path in paths {
            let text = read(&path)?;
            bytes += text.len();
            if bytes > MOST_BYTES {
                let limit = MOST_BYTES >> 20;
                return Err(Refusal::new(format!("it has more than {limit} MiB of source code")));
            }
            files.push((path, text));
        }
        if !files.iter().all(|(path, text)| is_test(path, text)) {
            files.retain(|(path, text)| !is_test(path, text));
        }
        // A C file that another one includes must not be compiled a second time.
        let included = included_names(&files);
        files.retain(|(path, _)| path.file_name().is_none_or(|name| !included.contains(name)));

        let imported = imported_words(&files);
        let mains =
            files.iter().filter(|(path, text)| files.len() == 1 || is_main(path, text, &imported));
        let mains: Vec<_> = mains.map(|(path, _)| path.clone()).collect();
        match &mains[..] {
            [] => Err(Refusal::new("the folder holds no program in a language that ttt knows")),
            [main] => {
                let language = Language::of(main).expect("only known languages were kept");
                files.retain(|(path, _)| Language::of(path) == Some(language));
                Ok(Self { language, main: main.clone(), files })
            }
            [first, second, ..] => {
                let [first, second] =
                    [first, second].map(|it| echo::path(it.strip_prefix(path).unwrap_or(it)));
                Err(Refusal::new(format!(
                    "the folder holds more than one program, such as {first} and {second}"
                )))
            }
        }
    }

    /// A file in or beside `path` that was not compiled, although it may define one of these names.
    /// A file with a `main` function does not count, since it is another program.
    pub fn part_left_out(&self, path: &Path, undefined: &[&str]) -> Option<PathBuf> {
        let nearby = if path.is_dir() { files_in(path).ok()? } else { files_beside(path)? };
        nearby
            .into_iter()
            .filter(|other| Language::of(other).is_some_and(|it| it.compile.is_some()))
            .filter(|other| self.files.iter().all(|(compiled, _)| compiled != other))
            .find(|other| {
                read(other).is_ok_and(|text| {
                    !has_main_function(&text) && words(&text).any(|it| undefined.contains(&it))
                })
            })
    }
}

fn files_beside(file: &Path) -> Option<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(".").join(file).parent()?).ok()?;
    let entries = entries.take(MOST_ENTRIES).flatten();
    let paths = entries.map(|entry| file.with_file_name(entry.file_name()));
    Some(paths.filter(|path| path.is_file()).collect())
}

/// Whether the file holds unit tests, going by its name, such as `test_game.py`, or its imports.
fn is_test(path: &Path, text: &str) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with("test_")
        || ["_test", ".test"].iter().any(|end| stem.ends_with(end))
        || text.contains("org.junit")
}

fn has_main_function(source: &str) -> bool {
    let text = source.split_whitespace().collect::<Vec<_>>().join(" ");
    text.starts_with("main(") || text.contains(" main(") || text.contains(" main (")
}

fn read(path: &Path) -> Result<String, Refusal> {
    read_text(path).map_err(|it| Refusal::new(format!("cannot read {}: {it}", echo::path(path))))
}

fn read_text(path: &Path) -> Result<String, Refusal> {
    let bytes = read_document(File::open(path).map_err(Refusal::new)?).map_err(Refusal::new)?;
    // Java is compiled from a copy of the decoded text, but the other tools get the file itself.
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) && Language::of(path) != Some(&JAVA)
    {
        return Err(Refusal::new("it is saved as UTF-16; save it as UTF-8"));
    }
    decode_to_string(&bytes).map_err(Refusal::new)
}

/// The ordinary files in a folder and below it, in the order of their names.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    let mut entries = 0;
    while let Some(folder) = folders.pop() {
        let cannot_read = format!("cannot read the folder {}", echo::path(&folder));
        for entry in fs::read_dir(&folder)
            .map_err(|it| Refusal::new(format!("{cannot_read}: {it}")))?
            .flatten()
        {
            entries += 1;
            if entries > MOST_ENTRIES {
                return Err(Refusal::new(format!(
                    "the folder holds more than {MOST_ENTRIES} files"
                )));
            }
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || TOOL_FOLDERS.contains(&name.as_str()) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if entry.path().is_file() {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}

/// A compiled program starts in the file with a `main` function, and a script in the file that no
/// other file imports.
fn is_main(path: &Path, text: &str, imported: &HashSet<&str>) -> bool {
    if Language::of(path).is_some_and(|language| language.compile.is_some()) {
        return has_main_function(text);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem != "__init__" && !imported.contains(&*stem)
}

/// The words on the lines that import something, apart from each file's own name.
fn imported_words(files: &[(PathBuf, String)]) -> HashSet<&str> {
    let mut imported = HashSet::new();
    for (path, text) in files {
        let imports = text.lines().filter(|it| it.contains("import ") || it.contains("require"));
        let own_name = path.file_stem().unwrap_or_default();
        imported.extend(imports.flat_map(words).filter(|&word| own_name != word));
    }
    imported
}

/// The names of the files that any line such as `#include "board.c"` asks for.
fn included_names(files: &[(PathBuf, String)]) -> HashSet<OsString> {
    let mut included = HashSet::new();
    for (path, text) in files {
        let includes = text.lines().filter(|line| line.trim_start().starts_with("#include"));
        let names = includes.filter_map(|line| Path::new(line.split('"').nth(1)?).file_name());
        included.extend(names.filter(|&name| Some(name) != path.file_name()).map(OsString::from));
    }
    included
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter))
}
