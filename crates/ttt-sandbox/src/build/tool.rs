//! The compilers and interpreters on this machine, and what they need to read.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    path::{self, Path, PathBuf},
    time::Duration,
};

use parking_lot::Mutex;
use ttt_text::echo;

use crate::{
    error::BuildError,
    run::{
        Program,
        pipes::{Piped, Reply},
        process::stopwatch::Stopwatch,
    },
};

const TIME_TO_LOCATE: Duration = Duration::from_secs(20);
const MOST_MODULE_FOLDERS: usize = 200;
/// The parts of an installation that stand beside its `bin` folder. Not all of it is taken, because
/// it may be a home folder.
const INSTALLED_PARTS: [&str; 10] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
    "ssl/openssl.cnf",
];

/// A language whose interpreter can say where it really is, and where its modules are. Its name on
/// the PATH is often a script that looks for it, which takes longer than a whole game.
struct Interpreter {
    names: &'static [&'static str],
    /// The arguments that make it print its own path, and then each folder of modules.
    locate: &'static [&'static str],
    /// The variable that tells it of those folders, when it has no home folder to find them by.
    variable: &'static str,
}

const INTERPRETERS: [Interpreter; 3] = [
    Interpreter {
        names: &["python", "pypy"],
        locate: &["-E", "-c", "import sys; print('\\n'.join([sys.executable] + sys.path))"],
        variable: "PYTHONPATH",
    },
    Interpreter {
        names: &["node", "nodejs"],
        locate: &[
            "-p",
            "[process.execPath].concat(require('module').globalPaths.filter(path => /node[^/]*$/.test(path))).join('\\n')",
        ],
        variable: "NODE_PATH",
    },
    Interpreter {
        names: &["ruby"],
        locate: &["-e", "puts RbConfig.ruby, Gem.path"],
        variable: "GEM_PATH",
    },
];

#[derive(Clone)]
pub struct Tool {
    /// What it is called, safe to print.
    pub name: String,
    pub executable: PathBuf,
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Tool {
    /// Finds a tool on the PATH, or by its path. Each is looked for only once.
    pub fn find(name: impl AsRef<OsStr>) -> Result<Self, BuildError> {
        static FOUND: Mutex<Vec<(OsString, Tool)>> = Mutex::new(Vec::new());
        let name = name.as_ref();
        let mut found = FOUND.lock();
        if let Some((_, tool)) = found.iter().find(|(known, _)| known == name) {
            return Ok(tool.clone());
        }
        let tool = Self::locate(name.as_ref())?;
        found.push((name.to_owned(), tool.clone()));
        Ok(tool)
    }

    fn locate(name: &Path) -> Result<Self, BuildError> {
        let missing = || BuildError::MissingTool(echo::path(name));
        // A bare name is never looked for in the current folder, where a student could put it.
        let found = which::which(name).map_err(|_| missing())?;
        let mut executable = path::absolute(found).map_err(|_| missing())?;
        let mut readable = Vec::new();
        let mut variables = Vec::new();
        if let Some(interpreter) = interpreter_called(name)
            && let [real, modules @ ..] = &ask_for_paths(&executable, interpreter)[..]
        {
            executable.clone_from(real);
            readable.extend_from_slice(modules);
            variables.extend(env::join_paths(modules).map(|list| (interpreter.variable, list)));
        }
        // In a virtual environment, the interpreter is a link into another installation.
        for path in [executable.clone()].into_iter().chain(fs::canonicalize(&executable)) {
            if let Some(bin) = path.parent().filter(|folder| folder.ends_with("bin")) {
                readable.extend(INSTALLED_PARTS.map(|part| bin.with_file_name(part)));
            }
            readable.push(path);
        }
        Ok(Self { name: echo::path(name), executable, readable, variables })
    }
}

/// The user's own folders on `PYTHONPATH`, from which a program gets only what it imports.
pub fn python_libraries() -> impl Iterator<Item = PathBuf> {
    python_path().filter(|folder| !holds_installed_modules(folder))
}

fn python_path() -> impl Iterator<Item = PathBuf> {
    let list = env::var_os("PYTHONPATH").filter(|list| !list.is_empty());
    let folders: Vec<_> = list.iter().flat_map(env::split_paths).collect();
    folders.into_iter().flat_map(|folder| Path::new(".").join(folder).canonicalize())
}

fn holds_installed_modules(folder: &Path) -> bool {
    folder.ends_with("site-packages") || folder.ends_with("dist-packages")
}

fn interpreter_called(name: &Path) -> Option<&'static Interpreter> {
    let name = name.file_stem()?.to_str()?.trim_end_matches(|last: char| last.is_ascii_digit());
    INTERPRETERS.iter().find(|interpreter| interpreter.names.contains(&name))
}

/// Runs an interpreter on our own code alone, so this needs no sandbox.
fn ask_for_paths(executable: &Path, interpreter: &Interpreter) -> Vec<PathBuf> {
    let words =
        [executable.into()].into_iter().chain(interpreter.locate.iter().map(OsString::from));
    let program = Program::typed(&words.collect::<Vec<_>>());
    let Ok(mut process) = program.and_then(|program| Piped::start(&program)) else {
        return Vec::new();
    };
    let mut stopwatch = Stopwatch::start();
    let mut paths = Vec::new();
    for _ in 0..MOST_MODULE_FOLDERS {
        let Reply::Line(line) = process.receive(&mut stopwatch, TIME_TO_LOCATE) else { break };
        paths.push(PathBuf::from(line));
    }
    if interpreter.variable == "PYTHONPATH" && !paths.is_empty() {
        paths.splice(1..1, python_path().filter(|folder| holds_installed_modules(folder)));
    }
    paths.retain(|path| path.is_absolute() && path.exists());
    if paths.first().is_some_and(|real| real.is_file()) { paths } else { Vec::new() }
}
