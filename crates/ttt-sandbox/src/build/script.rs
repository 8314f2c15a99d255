//! Python, JavaScript and Ruby. A program starts in a file that no other file imports.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{
    dir::{BuildDir, BuildSettings, Candidate, argument, message_from},
    tool::{Tool, python_libraries},
};
use crate::{
    error::{BuildError, RunError},
    run::{ClockUse, Program, Shortcut},
    source::{Language, Submission, simplified},
};

const FORK_SERVER: [&str; 2] = ["-c", include_str!("shortcuts/fork_server.py")];
/// What the interpreters call a syntax error.
const SYNTAX_ERRORS: [&str; 4] = ["SyntaxError", "IndentationError", "TabError", "syntax error"];
/// These errors depend on how the file is run or was saved, and not on what its author wrote.
const OTHER_ERRORS: [&str; 4] =
    ["outside a module", "token 'export'", "await is only valid", "invalid multibyte"];

pub struct Scripting {
    pub interpreter: &'static str,
    /// The arguments that make it list what the files after them import.
    list_imports: &'static [&'static str],
    /// The arguments that make it check the syntax of the file after them.
    check_syntax: &'static [&'static str],
    /// An interpreter that is older than this version lacks syntax that is now in common use.
    recent: [u32; 2],
    /// The name and the text of the code that skips its sleeps.
    skip_sleeps: (&'static str, &'static str),
    /// What may be added to the name of a module to make the name of its file.
    endings: &'static [&'static str],
}

impl Scripting {
    fn is_recent(&self, dir: &BuildDir, interpreter: &Tool) -> bool {
        let version = dir.version_of(interpreter);
        let numbers = version.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
        numbers.ge(self.recent)
    }

    pub const fn of(language: Language) -> Option<Self> {
        Some(match language {
            Language::Python => Self {
                interpreter: "python3",
                list_imports: &["-I", "-X", "utf8", "-c", include_str!("imports.py")],
                check_syntax: &[
                    "-I",
                    "-X",
                    "utf8",
                    "-W",
                    "ignore",
                    "-c",
                    include_str!("syntax.py"),
                ],
                recent: [3, 8],
                skip_sleeps: ("sitecustomize.py", include_str!("shortcuts/sitecustomize.py")),
                endings: &[".py", "/__init__.py"],
            },
            Language::JavaScript => Self {
                interpreter: "node",
                list_imports: &["--expose-internals", "-e", include_str!("imports.js")],
                check_syntax: &["--check"],
                recent: [16, 0],
                skip_sleeps: ("skip_sleeps.cjs", include_str!("shortcuts/skip_sleeps.cjs")),
                endings: &["", ".js", "/index.js"],
            },
            Language::Ruby => Self {
                interpreter: "ruby",
                list_imports: &["-e", include_str!("imports.rb")],
                check_syntax: &["-c"],
                recent: [3, 1],
                skip_sleeps: ("skip_sleeps.rb", include_str!("shortcuts/skip_sleeps.rb")),
                endings: &["", ".rb"],
            },
            Language::Java | Language::C | Language::Cpp => return None,
        })
    }
}

pub fn build(
    dir: &BuildDir,
    language: Language,
    files: &[PathBuf],
) -> Result<Vec<Candidate>, BuildError> {
    let scripting = Scripting::of(language).expect("it is a language for scripts");
    let mut interpreter = Tool::find(scripting.interpreter)?;
    let imported = gather_imports(dir, language, &interpreter, files)?;
    add_node_modules(dir, language, &mut interpreter)?;
    let clock =
        ClockUse::of_files(files.iter().chain(&imported).map(|file| dir.files().join(file)));

    let is_main = |file: &&PathBuf| !imported.contains(*file) && !file.ends_with("__init__.py");
    let mut mains: Vec<_> = files.iter().filter(is_main).collect();
    if mains.is_empty() {
        mains.extend(files);
    }
    let is_python = language == Language::Python;
    let mut player = interpreter.clone();
    let mut run = Vec::new();
    if dir.is_confined() {
        run = load_skip_sleeps(dir, language, scripting.skip_sleeps, &mut player)?;
    } else if is_python {
        run.push("-B".into());
    }
    // With several programs, we don't know which of them imports a file.
    let parts =
        imported.iter().filter(|file| mains.len() == 1 && Language::of(file) == Some(language));
    let mut candidates = Vec::new();
    for &main in &mains {
        let mut errors = [main]
            .into_iter()
            .chain(parts.clone())
            .filter_map(|file| syntax_error(dir, &scripting, &interpreter, file));
        let built = if let Some(error) = errors.next() {
            Err(error)
        } else {
            // As in an IDE, a script in a package may import by the package's name.
            let mut player = player.clone();
            for (_, folders) in
                player.variables.iter_mut().filter(|(name, _)| *name == "PYTHONPATH")
            {
                for above in main.ancestors().skip(2) {
                    *folders = [folders, Path::new(".").join(above).as_os_str()].join(":".as_ref());
                }
            }
            let mut program = dir.program(&player, [&run[..], &[argument(main)]].concat())?;
            program.clock = clock;
            if is_python && dir.wants_shortcut() && scripting.is_recent(dir, &interpreter) {
                let args = [&FORK_SERVER.map(OsString::from)[..], &program.args].concat();
                program.shortcut = Some(Shortcut::ForkServer(args));
            }
            Ok(program)
        };
        candidates.push(Candidate { main: main.clone(), built });
    }
    Ok(candidates)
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
    let paths: Vec<_> = files.iter().map(|file| submission.root.join(file)).collect();
    let clock = ClockUse::of_files(&paths);
    let program = if settings.is_confined {
        let dir = BuildDir::new(submission, settings)?;
        let (name, args) = python.split_first().ok_or(RunError::EmptyCommand)?;
        let python = Tool::find(name)?;
        gather_imports(&dir, Language::Python, &python, &files)?;
        let files = files.iter().map(|file| argument(file));
        dir.program(&python, args.iter().cloned().chain(files).collect())?
    } else {
        let words = python.iter().cloned().chain(paths.into_iter().map(OsString::from));
        Program::typed(&words.collect::<Vec<_>>())?
    };
    Ok(Program { clock, ..program })
}

/// Has the interpreter load the code that skips sleeps, and gives any arguments that this needs.
fn load_skip_sleeps(
    dir: &BuildDir,
    language: Language,
    (name, text): (&str, &str),
    interpreter: &mut Tool,
) -> Result<Vec<OsString>, BuildError> {
    let file = dir.write(name, text)?;
    match language {
        Language::Ruby => return Ok(vec!["--disable-gems".into(), "-r".into(), file.into()]),
        Language::JavaScript => return Ok(vec!["-r".into(), file.into()]),
        _ => {}
    }
    for (_, folders) in &mut interpreter.variables {
        *folders = [dir.out().as_os_str(), folders].join(":".as_ref());
    }
    // Compiled files would change its copy, which must then be made again.
    interpreter.variables.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
    Ok(Vec::new())
}

/// What to report if the interpreter finds a syntax error in this file. Any other trouble shows
/// when the file is run.
fn syntax_error(
    dir: &BuildDir,
    scripting: &Scripting,
    interpreter: &Tool,
    file: &Path,
) -> Option<BuildError> {
    let args: Vec<_> =
        scripting.check_syntax.iter().map(OsString::from).chain([argument(file)]).collect();
    let output = dir.run(interpreter, &args).ok().filter(|output| !output.has_succeeded)?;
    let is_about_syntax = SYNTAX_ERRORS.iter().any(|words| output.stderr.contains(words))
        && !OTHER_ERRORS.iter().any(|words| output.stderr.contains(words));
    let own_lines: Vec<_> =
        output.stderr.lines().take_while(|line| !line.starts_with("    at ")).collect();
    let message = message_from(&own_lines.join("\n"), |_| true);
    is_about_syntax.then(|| {
        if output.stdout.trim() == "another version" || !scripting.is_recent(dir, interpreter) {
            dir.tool_failed(interpreter, message)
        } else {
            BuildError::Syntax(message)
        }
    })
}

/// Finds the modules that these scripts import, directly or not, and copies them from beside the
/// submission or from the user's folders on `PYTHONPATH`.
pub fn gather_imports(
    dir: &BuildDir,
    language: Language,
    interpreter: &Tool,
    scripts: &[PathBuf],
) -> Result<BTreeSet<PathBuf>, BuildError> {
    let libraries =
        python_libraries().filter(|_| language == Language::Python && dir.is_confined());
    let libraries: Vec<_> = libraries.map(|root| dir.submission.library(root)).collect();
    let mut imported = BTreeSet::new();
    let mut unread = scripts.to_vec();
    while !unread.is_empty() {
        let wanted = direct_imports(dir, language, interpreter, &unread)?;
        unread.clear();
        for from in [&dir.submission].into_iter().chain(&libraries) {
            let mut found = wanted.clone();
            found.retain(|file| {
                from.may_use(file)
                    && from.root.join(file).is_file()
                    && imported.insert(file.clone())
            });
            unread.extend_from_slice(&found);
            dir.add(from, found)?;
        }
        unread.retain(|file| Language::of(file) == Some(language) && !scripts.contains(file));
    }
    Ok(imported)
}

/// Each path at which one of these scripts may find a module that it imports.
fn direct_imports(
    dir: &BuildDir,
    language: Language,
    interpreter: &Tool,
    scripts: &[PathBuf],
) -> Result<Vec<PathBuf>, BuildError> {
    let Some(scripting) = Scripting::of(language) else { return Ok(Vec::new()) };
    let mut args: Vec<_> = scripting.list_imports.iter().map(OsString::from).collect();
    args.extend(scripts.iter().map(|script| argument(script)));
    let mut files = Vec::new();
    for line in dir.run(interpreter, &args)?.stdout.lines() {
        let Some((index, module)) = line.split_once(' ') else { continue };
        let Some(script) = index.parse().ok().and_then(|index: usize| scripts.get(index)) else {
            continue;
        };
        // A module is looked for beside the script, and in each folder above that.
        for folder in script.ancestors().skip(1) {
            let names = scripting.endings.iter().map(|ending| format!("{module}{ending}"));
            let paths = names.map(|name| simplified(&folder.join(name)));
            files.extend(paths.filter(|path| path != script && language.can_import(path)));
        }
    }
    Ok(files)
}

/// Lets Node read the modules that are installed beside a submission or above it. They are too many
/// to copy, so the copy gets a link to them.
pub fn add_node_modules(
    dir: &BuildDir,
    language: Language,
    node: &mut Tool,
) -> Result<(), BuildError> {
    if language != Language::JavaScript || !dir.is_confined() {
        return Ok(());
    }
    dir.write("node_modules/prompt-sync/index.js", include_str!("prompt_sync.js"))?;
    let ours = dir.out().join("node_modules");
    for (_, folders) in &mut node.variables {
        *folders = [folders, ours.as_os_str()].join(":".as_ref());
    }
    let mut folders = dir.submission.root.ancestors().map(|root| root.join("node_modules"));
    let modules = folders.find(|folder| folder.is_dir() && !folder.is_symlink()).unwrap_or(ours);
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(&modules, dir.files().join("node_modules"));
    node.readable.push(modules);
    Ok(())
}
