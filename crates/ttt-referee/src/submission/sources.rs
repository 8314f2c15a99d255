//! Finds the source files of a program, in a file or a folder.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use ttt_formats::{decode_to_string, echo, read_document};

use super::language::Language;
use crate::refusal::Refusal;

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
        if !paths.iter().all(|path| is_test(path)) {
            paths.retain(|path| !is_test(path));
        }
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
        let mut mains: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        if files.len() > 1 {
            mains.retain(|path| is_main(path, &files));
        }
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
}

/// A source file beside this one that can't be a program by itself, and so may be a part of this one.
pub fn part_beside(file: &Path) -> Option<PathBuf> {
    let language = Language::of(file).filter(|_| file.is_file())?;
    let entries = fs::read_dir(Path::new(".").join(file).parent()?).ok()?;
    let names = entries.take(MOST_ENTRIES).flatten().map(|entry| entry.file_name());
    names
        .map(|name| file.with_file_name(name))
        .filter(|other| other != file && other.is_file() && Language::of(other) == Some(language))
        .filter(|other| read(other).is_ok_and(|text| !has_main_function(&text)))
        .min()
}

/// Whether the file is named as unit tests usually are, such as `test_game.py` or `game.test.js`.
fn is_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with("test_") || ["_test", ".test"].iter().any(|end| stem.ends_with(end))
}

fn has_main_function(source: &str) -> bool {
    let text = source.split_whitespace().collect::<Vec<_>>().join(" ");
    text.starts_with("main(") || text.contains(" main(") || text.contains(" main (")
}

fn read(path: &Path) -> Result<String, Refusal> {
    let bytes = File::open(path)
        .map_err(Refusal::new)
        .and_then(|it| read_document(it).map_err(Refusal::new));
    let text = bytes.and_then(|bytes| decode_to_string(&bytes).map_err(Refusal::new));
    text.map_err(|refusal| Refusal::new(format!("cannot read {}: {refusal}", echo::path(path))))
}

/// The ordinary files in a folder and below it, in the order of their names.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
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
fn is_main(path: &Path, files: &[(PathBuf, String)]) -> bool {
    let (own, others): (Vec<_>, Vec<_>) = files.iter().partition(|(other, _)| other == path);
    if Language::of(path).is_some_and(|language| language.compile.is_some()) {
        return has_main_function(&own[0].1);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let lines = others.iter().flat_map(|(_, text)| text.lines());
    let imports = lines.filter(|line| line.contains("import ") || line.contains("require"));
    let mut words =
        imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)));
    stem != "__init__" && !words.any(|word| word == stem)
}
