//! Python, JavaScript and Ruby. A program starts in a file that no other file imports.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{
    dir::{BuildDir, BuildSettings, Candidate, argument, message_from},
    interpreter::{Interpreter, PYTHON},
    tool::{Tool, python_libraries},
};
use crate::{
    error::{BuildError, RunError},
    run::{ClockUse, Program, Shortcut},
    source::{Language, Submission},
};

const FORK_SERVER: [&str; 2] = ["-c", include_str!("shortcuts/fork_server.py")];
/// What the interpreters call a syntax error.
const SYNTAX_ERRORS: [&str; 4] = ["SyntaxError", "IndentationError", "TabError", "syntax error"];
/// These errors depend on how the file is run or was saved, and not on what its author wrote.
const OTHER_ERRORS: [&str; 4] =
    ["outside a module", "token 'export'", "await is only valid", "invalid multibyte"];

pub fn build(
    dir: &BuildDir,
    interpreter: &Interpreter,
    files: &[PathBuf],
) -> Result<Vec<Candidate>, BuildError> {
    let mut tool = Tool::find(interpreter.command)?;
    let mut imported = gather_imports(dir, interpreter, &tool, files)?;
    add_node_modules(dir, interpreter.language, &mut tool)?;
    let clock = ClockUse::of_files(files.iter().chain(&imported).map(|file| dir.files.join(file)));

    let is_main = |file: &&PathBuf| !imported.contains(*file) && !file.ends_with("__init__.py");
    let mut mains: Vec<_> = files.iter().filter(is_main).collect();
    if mains.is_empty() {
        mains.extend(files);
    }
    // With several programs, we don't know which of them imports a file.
    imported.retain(|file| mains.len() == 1 && Language::of(file) == Some(interpreter.language));
    let build = |main| {
        for file in [main].into_iter().chain(&imported) {
            check_syntax(dir, interpreter, &tool, file)?;
        }
        Ok(Program { clock, ..program(dir, interpreter, tool.clone(), main)? })
    };
    Ok(mains.into_iter().map(|main| Candidate { main: main.clone(), built: build(main) }).collect())
}

/// The program that starts in `main`. If it is confined, it first loads the code that skips sleeps.
fn program(
    dir: &BuildDir,
    interpreter: &Interpreter,
    mut tool: Tool,
    main: &Path,
) -> Result<Program, BuildError> {
    let (name, text) = interpreter.skip_sleeps;
    let skip_sleeps = dir.write(name, text)?;
    match (interpreter.language, dir.settings.is_confined) {
        (Language::Python, true) => {
            tool.modules.insert(0, dir.out.clone());
            // As in an IDE, a script in a package may import by the package's name.
            tool.modules.extend(main.ancestors().skip(2).map(|above| Path::new(".").join(above)));
        }
        (Language::Python, false) => tool.args.push("-B".into()),
        (Language::Ruby, true) => tool = tool.with(["--disable-gems", "-r"]).with([skip_sleeps]),
        (_, true) => tool = tool.with(["-r"]).with([skip_sleeps]),
        (_, false) => {}
    }
    let mut program = dir.program(&tool.with([argument(main)]))?;
    if interpreter.language == Language::Python && dir.wants_shortcut() && is_recent(dir, &PYTHON) {
        let args = tool.with(FORK_SERVER).with([argument(main)]).args;
        program.shortcut = Some(Shortcut::ForkServer(args));
    }
    Ok(program)
}

/// The program that runs `python` with its arguments, and then the path of each Python file that was
/// handed in. A single file brings only what it imports.
pub fn python_module(
    python: &[OsString],
    submission: Submission,
    settings: BuildSettings,
) -> Result<Program, BuildError> {
    let mut files = submission.files()?;
    if submission.file.is_none() {
        files = submission.sources()?;
        files.retain(|file| Language::of(file) == Some(Language::Python));
    }
    if files.is_empty() {
        return Err(BuildError::NoProgram);
    }
    let paths: Vec<OsString> = files.iter().map(|file| submission.root.join(file).into()).collect();
    let program = if settings.is_confined {
        let dir = BuildDir::new(submission, settings)?;
        let (name, args) = python.split_first().ok_or(RunError::EmptyCommand)?;
        let python = Tool::find(name)?;
        gather_imports(&dir, &PYTHON, &python, &files)?;
        dir.program(&python.with(args).with(files.iter().map(argument)))?
    } else {
        Program::typed(&[python, &paths].concat())?
    };
    Ok(Program { clock: ClockUse::of_files(paths), ..program })
}

fn is_recent(dir: &BuildDir, interpreter: &Interpreter) -> bool {
    let version = dir.version_of(interpreter.command);
    let numbers = version.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
    numbers.ge(interpreter.recent)
}

/// Fails if the interpreter finds a syntax error in this file. Any other trouble shows when the file
/// is run.
fn check_syntax(
    dir: &BuildDir,
    interpreter: &Interpreter,
    tool: &Tool,
    file: &Path,
) -> Result<(), BuildError> {
    let check = tool.with(interpreter.check_syntax).with([argument(file)]);
    let Ok(output) = dir.run(&check) else { return Ok(()) };
    let says = |errors: &[&str]| errors.iter().any(|words| output.stderr.contains(words));
    if output.has_succeeded || !says(&SYNTAX_ERRORS) || says(&OTHER_ERRORS) {
        return Ok(());
    }
    let before_stack = output.stderr.split("\n    at ").next().unwrap_or_default();
    let is_syntax = output.stdout.trim() != "another version" && is_recent(dir, interpreter);
    Err(dir.failure(interpreter.command, message_from(before_stack, |_| true), is_syntax))
}

/// Finds the modules that these scripts import, directly or not, and copies them from beside the
/// submission or from the user's folders on `PYTHONPATH`.
pub fn gather_imports(
    dir: &BuildDir,
    interpreter: &Interpreter,
    tool: &Tool,
    scripts: &[PathBuf],
) -> Result<BTreeSet<PathBuf>, BuildError> {
    let language = interpreter.language;
    let mut origins = vec![dir.submission.clone()];
    if language == Language::Python && dir.settings.is_confined {
        origins.extend(python_libraries().map(|root| dir.submission.library(root)));
    }
    let mut imported = BTreeSet::new();
    let mut unread = scripts.to_vec();
    while !unread.is_empty() {
        let list_imports = tool.with(interpreter.list_imports).with(unread.iter().map(argument));
        let wanted = places_of_imports(interpreter, &unread, &dir.run(&list_imports)?.stdout);
        unread.clear();
        for from in &origins {
            let mut found = wanted.clone();
            found.retain(|file| from.may_use(file) && from.root.join(file).is_file());
            found.retain(|file| imported.insert(file.clone()));
            unread.extend_from_slice(&found);
            dir.add(from, found)?;
        }
        unread.retain(|file| Language::of(file) == Some(language) && !scripts.contains(file));
    }
    Ok(imported)
}

/// Each path at which one of these scripts may find a module that the `list` says it imports.
fn places_of_imports(interpreter: &Interpreter, scripts: &[PathBuf], list: &str) -> Vec<PathBuf> {
    let imports = list.lines().filter_map(|line| {
        let (index, module) = line.split_once(' ')?;
        Some((scripts.get(index.parse::<usize>().ok()?)?, module))
    });
    let mut files = Vec::new();
    for (script, module) in imports {
        // A module is looked for beside the script, and in each folder above that.
        for folder in script.ancestors().skip(1) {
            let names = interpreter.endings.iter().map(|ending| format!("{module}{ending}"));
            let paths = names.map(|name| path_clean::clean(folder.join(name)));
            files.extend(paths.filter(|path| path != script));
        }
    }
    files.retain(|file| interpreter.language.can_import(file));
    files
}

/// Lets Node read the modules that are installed beside a submission or above it. They are too many
/// to copy, so the copy gets a link to them.
pub fn add_node_modules(
    dir: &BuildDir,
    language: Language,
    node: &mut Tool,
) -> Result<(), BuildError> {
    if language != Language::JavaScript || !dir.settings.is_confined {
        return Ok(());
    }
    dir.write("node_modules/prompt-sync/index.js", include_str!("prompt_sync.js"))?;
    let ours = dir.out.join("node_modules");
    node.modules.push(ours.clone());
    let mut folders = dir.submission.root.ancestors().map(|root| root.join("node_modules"));
    let modules = folders.find(|folder| folder.is_dir() && !folder.is_symlink()).unwrap_or(ours);
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(&modules, dir.files.join("node_modules"));
    node.readable.push(modules);
    Ok(())
}
