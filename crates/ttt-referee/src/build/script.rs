//! Python, JavaScript and Ruby. A program starts in a file that no other file imports.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{
    tool::Tool,
    workshop::{Built, Candidate, Workshop, argument},
};
use crate::{
    find::{Language, simplified},
    findings::Refusal,
    run::ClockUse,
};

pub struct Scripting {
    pub interpreter: &'static str,
    /// The arguments that come before a script.
    run: &'static [&'static str],
    /// The arguments that make it list what the files after them import.
    list_imports: &'static [&'static str],
    /// What may be added to the name of a module to make the name of its file.
    endings: &'static [&'static str],
}

impl Scripting {
    pub const fn of(language: Language) -> Option<Self> {
        Some(match language {
            Language::Python => Self {
                interpreter: "python3",
                run: &["-B"],
                list_imports: &["-I", "-X", "utf8", "-c", include_str!("imports.py")],
                endings: &[".py", "/__init__.py"],
            },
            Language::JavaScript => Self {
                interpreter: "node",
                run: &[],
                list_imports: &["--expose-internals", "-e", include_str!("imports.js")],
                endings: &["", ".js", ".json", "/index.js"],
            },
            Language::Ruby => Self {
                interpreter: "ruby",
                run: &[],
                list_imports: &["-e", include_str!("imports.rb")],
                endings: &["", ".rb"],
            },
            Language::Java | Language::C | Language::Cpp => return None,
        })
    }
}

pub fn build(
    workshop: &Workshop,
    language: Language,
    files: &[PathBuf],
) -> Result<Vec<Candidate>, Refusal> {
    let scripting = Scripting::of(language).expect("it is a language for scripts");
    let mut interpreter = Tool::find(scripting.interpreter)?;
    let imported = gather_imports(workshop, language, &interpreter, files)?;
    add_node_modules(workshop, language, &mut interpreter);
    let clock =
        ClockUse::of_files(files.iter().chain(&imported).map(|file| workshop.files().join(file)));

    let is_main = |file: &&PathBuf| !imported.contains(*file) && !file.ends_with("__init__.py");
    let mut mains: Vec<_> = files.iter().filter(is_main).collect();
    if mains.is_empty() {
        mains.extend(files);
    }
    let mut candidates = Vec::new();
    for main in mains {
        let args = scripting.run.iter().map(OsString::from).chain([argument(main)]);
        let mut program = workshop.program(&interpreter, args.collect())?;
        program.clock = clock;
        candidates.push(Candidate { main: main.clone(), built: Built::Program(program) });
    }
    Ok(candidates)
}

/// Finds the files in the submission's root that these scripts import, directly or not, and adds
/// them to the workshop. A Python package is added whole, with its data.
pub fn gather_imports(
    workshop: &Workshop,
    language: Language,
    interpreter: &Tool,
    scripts: &[PathBuf],
) -> Result<BTreeSet<PathBuf>, Refusal> {
    let mut imported = BTreeSet::new();
    let mut unread = scripts.to_vec();
    while !unread.is_empty() {
        let mut found = direct_imports(workshop, language, interpreter, &unread)?;
        found.retain(|file| imported.insert(file.clone()));
        workshop.add(found.clone())?;
        for package in found.iter().filter_map(|file| package_of(file, language)) {
            workshop.add(workshop.submission.files_in(package)?)?;
        }
        found.retain(|file| Language::of(file) == Some(language) && !scripts.contains(file));
        unread = found;
    }
    Ok(imported)
}

fn package_of(file: &Path, language: Language) -> Option<&Path> {
    let folders = file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    folders.last().filter(|_| language == Language::Python)
}

fn direct_imports(
    workshop: &Workshop,
    language: Language,
    interpreter: &Tool,
    scripts: &[PathBuf],
) -> Result<Vec<PathBuf>, Refusal> {
    let Some(scripting) = Scripting::of(language) else { return Ok(Vec::new()) };
    let mut args: Vec<_> = scripting.list_imports.iter().map(OsString::from).collect();
    args.extend(scripts.iter().map(|script| argument(script)));
    let mut files = Vec::new();
    for line in workshop.run(interpreter, &args)?.stdout.lines() {
        let Some((index, module)) = line.split_once(' ') else { continue };
        let Some(script) = index.parse().ok().and_then(|index: usize| scripts.get(index)) else {
            continue;
        };
        // A module is looked for beside the script, and in each folder above that.
        for folder in script.ancestors().skip(1) {
            let names = scripting.endings.iter().map(|ending| format!("{module}{ending}"));
            let paths = names.map(|name| simplified(&folder.join(name)));
            files.extend(paths.filter(|path| {
                path != script && language.can_import(path) && workshop.submission.may_use(path)
            }));
        }
    }
    Ok(files)
}

/// Lets Node read the modules that are installed beside a submission or above it. They are too many
/// to copy, so the copy gets a link to them.
pub fn add_node_modules(workshop: &Workshop, language: Language, node: &mut Tool) {
    let mut folders = workshop.submission.root.ancestors().map(|root| root.join("node_modules"));
    if language == Language::JavaScript
        && workshop.is_confined()
        && let Some(modules) = folders.find(|folder| folder.is_dir() && !folder.is_symlink())
    {
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink(&modules, workshop.files().join("node_modules"));
        node.readable.push(modules);
    }
}
