//! The compilers and interpreters on this machine, and what they need to read.

use std::{
    collections::btree_map::{BTreeMap, Entry},
    env,
    ffi::{OsStr, OsString},
    fs, iter,
    path::{self, Path, PathBuf},
    time::Duration,
};

use parking_lot::Mutex;
use ttt_text::echo;

use super::interpreter::Interpreter;
use crate::{
    error::BuildError,
    run::{Piped, Program, Reply, Stopwatch},
    source::Language,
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

/// An executable with its arguments, and what it needs in the sandbox.
#[derive(Clone, Default)]
pub struct Tool {
    /// What it is called, safe to print.
    pub name: String,
    pub executable: PathBuf,
    pub args: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    /// The folders in which an interpreter looks for modules, and the variable that lists them.
    pub modules: Vec<PathBuf>,
    pub variable: Option<&'static str>,
}

impl Tool {
    /// Finds a tool on the PATH, or by its path. Each is looked for only once.
    pub fn find(name: impl AsRef<Path>) -> Result<Self, BuildError> {
        static FOUND: Mutex<BTreeMap<OsString, Tool>> = Mutex::new(BTreeMap::new());
        let name = name.as_ref();
        Ok(match FOUND.lock().entry(name.into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Self::locate(name)?).clone(),
        })
    }

    /// The same tool with more arguments.
    pub fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut tool = self.clone();
        tool.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        tool
    }

    fn locate(name: &Path) -> Result<Self, BuildError> {
        // A bare name is never looked for in the current folder, where a student could put it.
        let found = which::which(name).ok().and_then(|found| path::absolute(found).ok());
        let executable = found.ok_or_else(|| BuildError::MissingTool(echo::path(name)))?;
        let mut tool = Self { name: echo::path(name), executable, ..Self::default() };
        if let Some(interpreter) = Interpreter::called(name) {
            tool.find_modules(&interpreter);
        }
        // In a virtual environment, the interpreter is a link into another installation.
        for path in iter::once(tool.executable.clone()).chain(fs::canonicalize(&tool.executable)) {
            if let Some(bin) = path.parent().filter(|folder| folder.ends_with("bin")) {
                tool.readable.extend(INSTALLED_PARTS.map(|part| bin.with_file_name(part)));
            }
            tool.readable.push(path);
        }
        Ok(tool)
    }

    /// Asks an interpreter where it really is, and where its modules are. It runs our own code
    /// alone, so this needs no sandbox.
    fn find_modules(&mut self, interpreter: &Interpreter) -> Option<()> {
        let words = [vec![self.executable.clone().into()], self.with(interpreter.locate).args];
        let mut process = Piped::start(&Program::typed(&words.concat()).ok()?).ok()?;
        let mut stopwatch = Stopwatch::start();
        let mut paths = iter::from_fn(|| match process.receive(&mut stopwatch, TIME_TO_LOCATE) {
            Reply::Line(line) => Some(PathBuf::from(line)),
            _ => None,
        });
        self.executable = paths.next().filter(|real| real.is_absolute() && real.is_file())?;
        if interpreter.language == Language::Python {
            self.modules.extend(python_path().filter(|folder| holds_installed_modules(folder)));
        }
        self.modules.extend(paths.take(MOST_MODULE_FOLDERS));
        self.modules.retain(|folder| folder.is_absolute() && folder.exists());
        self.readable.extend_from_slice(&self.modules);
        self.variable = Some(interpreter.variable);
        Some(())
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
