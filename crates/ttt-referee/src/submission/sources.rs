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
        let paths = if path.is_dir() { files_in(path)? } else { vec![path.to_owned()] };
        let mut files = Vec::new();
        for path in paths.into_iter().filter(|path| Language::of(path).is_some()) {
            files.push((path.clone(), read(&path)?));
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
        let text = own[0].1.split_whitespace().collect::<Vec<_>>().join(" ");
        return text.starts_with("main(") || text.contains(" main(") || text.contains(" main (");
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let lines = others.iter().flat_map(|(_, text)| text.lines());
    let imports = lines.filter(|line| line.contains("import ") || line.contains("require"));
    let mut words =
        imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)));
    stem != "__init__" && !words.any(|word| word == stem)
}
