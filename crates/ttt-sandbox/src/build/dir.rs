//! The folder in which a submission is gathered and built, and the rules that its tools run under.

use std::{
    cell::Cell,
    env,
    ffi::OsString,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    sync::Arc,
    time::Duration,
};

use ttt_text::echo;

use super::tool::{Tool, python_libraries};
use crate::{
    error::{BuildError, RunError},
    run::{
        ClockUse, Program, Stopwatch, TICK, TempFolder, error_report,
        sandbox::{self, MemoryPool, Policy, Sandbox},
    },
    source::{Submission, beginning_of},
};

/// No more than this many bytes of a submission are copied, apart from a file that was named.
const MOST_BYTES: u64 = 32 << 20;
/// How many lines of a compiler's message are kept.
const MESSAGE_LINES: usize = 12;
/// The variables that a confined program inherits.
const INHERITED: [&str; 4] = ["LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH"];
/// Those that it is given.
const GIVEN: [(&str, &str); 5] = [
    ("USER", "player"),
    ("TERM", "xterm"),
    // These keep `numpy` within the limit on memory.
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    // Compiled files would change its copy, which must then be made again.
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

/// How a program is to be built and run.
#[derive(Clone, Copy)]
pub struct BuildSettings {
    /// If this is not set, tools and programs run in the submission's own folder.
    pub is_confined: bool,
    /// Whether the program gets a terminal of its own, which it may then open by name.
    pub has_terminal: bool,
    /// How long each run of a tool may take.
    pub limit: Duration,
}

/// A file that a program may start in, and what came of building it.
pub struct Candidate {
    /// The file, relative to the submission's folder.
    pub main: PathBuf,
    /// The program, or why it could not be built.
    pub built: Result<Program, BuildError>,
}

/// What a tool printed.
#[derive(Clone)]
pub struct ToolOutput {
    pub has_succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

pub struct BuildDir {
    pub submission: Submission,
    pub settings: BuildSettings,
    /// The folder that has the program's files.
    pub files: PathBuf,
    /// The folder that tools write to. The program can only read it.
    pub out: PathBuf,
    folder: Arc<TempFolder>,
    /// How many more bytes may be copied.
    room: Cell<u64>,
    memory: Arc<MemoryPool>,
}

impl BuildDir {
    /// Begins with a copy of the files that were handed in.
    pub fn new(submission: Submission, settings: BuildSettings) -> Result<Self, BuildError> {
        if settings.is_confined {
            sandbox::require_sandbox()?;
        }
        let folder = Arc::new(TempFolder::new()?);
        let [copy, out] = ["files", "out"].map(|name| folder.path().join(name));
        [&copy, &out].into_iter().try_for_each(fs::create_dir)?;
        let files = if settings.is_confined { copy } else { submission.root.clone() };
        let named = submission.file.as_ref().map_or(0, |file| submission.size_of(file));
        let room = Cell::new(MOST_BYTES + named.min(8 * MOST_BYTES));
        let dir = Self { submission, settings, files, out, folder, room, memory: Arc::default() };
        dir.add(&dir.submission, dir.submission.files()?)?;
        Ok(dir)
    }

    /// Whether a program may be played as a confined console game, and so be started many times.
    pub const fn wants_shortcut(&self) -> bool {
        self.settings.is_confined && self.settings.has_terminal
    }

    /// Copies more files, the smallest first, while there is room, and says whether it copied any.
    /// If a file that the program needs is left out, the program will say so.
    pub fn add(&self, from: &Submission, mut files: Vec<PathBuf>) -> Result<bool, BuildError> {
        let mut has_copied = false;
        files.sort_by_cached_key(|file| from.size_of(file));
        for file in files.iter().filter(|file| !self.files.join(file).exists()) {
            let Some(room) = self.room.get().checked_sub(from.size_of(file)) else { break };
            self.room.set(room);
            let original = from.root.join(file);
            let mut content = match File::open(&original) {
                Ok(content) => content,
                Err(_) if from.file.as_ref() != Some(file) => continue,
                Err(error) => return Err(BuildError::unreadable(&original, error)),
            };
            self.folder.write(&Path::new("files").join(file), &mut content)?;
            has_copied = true;
        }
        Ok(has_copied)
    }

    /// Writes a file of our own in the folder for tools, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, BuildError> {
        let path = self.out.join(name);
        // A tool may have left a link there.
        let _ = fs::remove_file(&path);
        self.folder.write(&path, &mut text.as_bytes())?;
        Ok(path)
    }

    /// The program that this tool is, when it is run among the submission's files.
    pub fn program(&self, tool: &Tool) -> Result<Program, BuildError> {
        self.prepare(tool, self.settings.has_terminal.then(|| "/dev/tty".into()))
    }

    /// Runs a tool to its end.
    pub fn run(&self, tool: &Tool) -> Result<ToolOutput, BuildError> {
        let program = self.prepare(tool, Some(self.out.clone()))?;
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.folder.path().join(name));
        let streams = [Stdio::null(), File::create(&stdout)?.into(), File::create(&stderr)?.into()];
        let started = program.start_with(streams, || {});
        let mut run = started.map_err(|error| program.cannot_start(&error))?;
        let mut stopwatch = Stopwatch::start();
        while stopwatch.read(run.tree.id) < self.settings.limit {
            let Some(status) = run.status(TICK) else { continue };
            // Its words are left out, because a compiler quotes the source that it is given.
            if let Some(excuse) = run.excuse("") {
                return Err(excuse.into());
            }
            let stderr = run.without_folder(&beginning_of(&stderr));
            let has_succeeded = status.success();
            if !has_succeeded {
                // A tool that has filled the disk may have been unable to say so.
                self.write("room", &" ".repeat(1 << 16))?;
                if error_report::is_disk_full(&stderr) {
                    return Err(RunError::DiskFull.into());
                }
            }
            return Ok(ToolOutput { has_succeeded, stdout: beginning_of(&stdout), stderr });
        }
        Err(BuildError::ToolTimedOut { tool: program.name, limit: self.settings.limit })
    }

    /// The name and the version of the tool with this name, safe to print.
    pub fn version_of(&self, name: &str) -> String {
        let flags: &[_] =
            if name == "javac" { &["-J-Xmx640m", "-version"] } else { &["--version"] };
        let output = Tool::find(name).and_then(|tool| self.run(&tool.with(flags)));
        let printed = output.map(|output| output.stdout + &output.stderr).unwrap_or_default();
        let line = echo::long(printed.lines().next().unwrap_or_default());
        if line.is_empty() || line.starts_with('v') { format!("{name} {line}") } else { line }
    }

    /// What to report if a tool has failed. Unless it found a syntax error, another may do better.
    pub fn failure(&self, tool: &str, message: Vec<String>, is_syntax: bool) -> BuildError {
        if is_syntax {
            return BuildError::Syntax(message);
        }
        BuildError::ToolFailed { tool: self.version_of(tool), message }
    }

    fn prepare(&self, tool: &Tool, writable: Option<PathBuf>) -> Result<Program, BuildError> {
        let policy = self.settings.is_confined.then(|| self.policy(tool, writable));
        Ok(Program {
            name: tool.name.clone(),
            executable: tool.executable.clone(),
            args: tool.args.clone(),
            shortcut: None,
            folder: self.files.clone(),
            sandbox: policy.map(Sandbox::new).transpose()?,
            clock: ClockUse::Ignored,
            _products: Some(Arc::clone(&self.folder)),
        })
    }

    fn policy(&self, tool: &Tool, writable: Option<PathBuf>) -> Policy {
        let mut private = self.submission.classmates.clone();
        private.extend([self.submission.root.clone(), env::temp_dir()]);
        private.extend(env::current_dir().into_iter().chain(env::home_dir()));
        private.extend(python_libraries());

        // The tools that it may read come first, and so before any script that stands in for them.
        let own_folders = tool.readable.iter().filter(|path| path.ends_with("bin")).cloned();
        let users_path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(own_folders.chain(env::split_paths(&users_path)));
        let mut variables = vec![("PATH", path.unwrap_or(users_path)), ("LANG", "C.UTF-8".into())];
        variables.extend(GIVEN.map(|(name, value)| (name, value.into())));
        variables.extend(INHERITED.iter().filter_map(|&name| Some((name, env::var_os(name)?))));
        let modules: Vec<_> = tool.modules.iter().map(|folder| folder.as_os_str()).collect();
        variables.extend(tool.variable.map(|name| (name, modules.join(":".as_ref()))));

        Policy {
            files: self.files.clone(),
            readable: [&tool.readable[..], &[self.out.clone(), self.files.clone()]].concat(),
            private,
            writable: writable.into_iter().collect(),
            variables,
            memory: Arc::clone(&self.memory),
        }
    }
}

/// A compiler's message from the first line that `is_error` picks, safe to print.
pub fn message_from(stderr: &str, is_error: impl Fn(&str) -> bool) -> Vec<String> {
    let first = stderr.lines().position(is_error).unwrap_or(0);
    let lines: Vec<_> = stderr.lines().skip(first).take(MESSAGE_LINES).collect();
    echo::last_lines(&lines.join("\n"), MESSAGE_LINES)
}

/// A file's path as an argument, which no tool can take for an option.
pub fn argument(file: impl AsRef<Path>) -> OsString {
    let file = file.as_ref();
    let is_plain = file.to_string_lossy().starts_with(char::is_alphanumeric);
    if is_plain { file.into() } else { Path::new(".").join(file).into() }
}
