//! The folder in which a submission is gathered and built, and the rules that its tools run under.

use std::{
    cell::Cell,
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    process::Stdio,
    sync::Arc,
    time::Duration,
};

use ttt_text::{Limit, echo};

use super::tool::{Tool, python_libraries};
use crate::{
    error::{BuildError, RunError},
    run::{
        ClockUse, Location, Program, error_report,
        folder::TempFolder,
        process::stopwatch::{Stopwatch, TICK},
        sandbox::{self, MemoryPool, Policy, Sandbox},
    },
    source::Submission,
};

/// No more than this many bytes of a submission are copied, apart from a file that was named.
const MOST_BYTES: u64 = 32 << 20;
/// How many lines of a compiler's message are kept.
const MESSAGE_LINES: usize = 12;
/// The variables that a confined program inherits.
const INHERITED: [&str; 4] = ["LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH"];
/// Those that it is given. The last two keep `numpy` within the limit on memory.
const GIVEN: [(&str, &str); 4] = [
    ("USER", "player"),
    ("TERM", "xterm"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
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
pub struct ToolOutput {
    pub has_succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

pub struct BuildDir {
    pub submission: Submission,
    settings: BuildSettings,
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
        for name in ["files", "out"] {
            fs::create_dir(folder.path().join(name))?;
        }
        let named = submission.file.as_ref().map_or(0, |file| submission.size_of(file));
        let room = Cell::new(MOST_BYTES + named.min(8 * MOST_BYTES));
        let dir = Self { submission, settings, folder, room, memory: Arc::default() };
        dir.add(&dir.submission, dir.submission.files()?)?;
        Ok(dir)
    }

    /// The folder that has the program's files.
    pub fn files(&self) -> PathBuf {
        if self.settings.is_confined {
            self.folder.path().join("files")
        } else {
            self.submission.root.clone()
        }
    }

    /// The folder that tools write to. The program can only read it.
    pub fn out(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    /// Whether a program may be played as a confined console game, and so be started many times.
    pub const fn wants_shortcut(&self) -> bool {
        self.settings.is_confined && self.settings.has_terminal
    }

    pub const fn is_confined(&self) -> bool {
        self.settings.is_confined
    }

    /// Copies more files, the smallest first, while there is room. If a file that the program needs
    /// is left out, the program will say so.
    pub fn add(&self, from: &Submission, mut files: Vec<PathBuf>) -> Result<(), BuildError> {
        files.sort_by_cached_key(|file| from.size_of(file));
        for file in files.iter().filter(|file| !self.files().join(file).exists()) {
            let Some(room) = self.room.get().checked_sub(from.size_of(file)) else { break };
            self.room.set(room);
            let original = from.root.join(file);
            match File::open(&original) {
                Ok(mut content) => {
                    _ = self.folder.write(&Path::new("files").join(file), &mut content)?
                }
                Err(error) if from.file.as_ref() == Some(file) => {
                    return Err(BuildError::unreadable(&original, error));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Writes a file of our own in the folder for tools, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, BuildError> {
        let path = self.out().join(name);
        // A tool may have left a link there.
        let _ = fs::remove_file(&path);
        self.folder.write(&path, &mut text.as_bytes())?;
        Ok(path)
    }

    /// The program that this tool is, when it is run among the submission's files.
    pub fn program(&self, tool: &Tool, args: Vec<OsString>) -> Result<Program, BuildError> {
        let terminal = self.settings.has_terminal.then(|| PathBuf::from("/dev/tty"));
        self.command(tool, args, terminal)
    }

    /// Runs a tool to its end.
    pub fn run(&self, tool: &Tool, args: &[impl AsRef<OsStr>]) -> Result<ToolOutput, BuildError> {
        let args = args.iter().map(|arg| arg.as_ref().to_owned()).collect();
        let program = self.command(tool, args, Some(self.out()))?;
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.folder.path().join(name));
        let create = |path: &Path| File::create(path).map(Stdio::from);
        let mut run = program
            .start_with(Stdio::null(), create(&stdout)?, create(&stderr)?, || {})
            .map_err(|error| program.cannot_start(&error))?;
        let mut stopwatch = Stopwatch::start();
        let limit = self.settings.limit;
        while stopwatch.read(run.id()) < limit {
            let Some(status) = run.status(TICK) else { continue };
            // Its words are left out, because a compiler quotes the source that it is given.
            if let Some(excuse) = run.excuse("") {
                return Err(excuse.into());
            }
            let stderr = run.without_folder(&beginning_of(&stderr));
            if !status.success() {
                // A tool that has filled the disk may have been unable to say so.
                self.write("room", &" ".repeat(1 << 16))?;
                if error_report::is_disk_full(&stderr) {
                    return Err(RunError::DiskFull.into());
                }
            }
            return Ok(ToolOutput {
                has_succeeded: status.success(),
                stdout: beginning_of(&stdout),
                stderr,
            });
        }
        Err(BuildError::ToolTimedOut { tool: tool.name.clone(), limit })
    }

    /// A tool's name and version, safe to print.
    pub fn version_of(&self, tool: &Tool) -> String {
        let flags: &[_] =
            if tool.name == "javac" { &["-J-Xmx640m", "-version"] } else { &["--version"] };
        let printed =
            self.run(tool, flags).map(|output| output.stdout + &output.stderr).unwrap_or_default();
        match printed.lines().next().unwrap_or_default() {
            number if number.is_empty() || number.starts_with('v') => {
                format!("{} {}", tool.name, echo::long(number))
            }
            line => echo::long(line),
        }
    }

    /// What to report if a tool has failed for a reason that may not be the author's fault.
    pub fn tool_failed(&self, tool: &Tool, message: Vec<String>) -> BuildError {
        BuildError::ToolFailed { tool: self.version_of(tool), message }
    }

    fn command(
        &self,
        tool: &Tool,
        args: Vec<OsString>,
        writable: Option<PathBuf>,
    ) -> Result<Program, BuildError> {
        let place = if self.settings.is_confined {
            Location::Sandbox(Arc::new(Sandbox::new(self.policy(tool, writable))?))
        } else {
            Location::Folder(self.files())
        };
        Ok(Program {
            name: tool.name.clone(),
            executable: tool.executable.clone(),
            args,
            shortcut: None,
            place,
            clock: ClockUse::Ignored,
            products: Some(Arc::clone(&self.folder)),
        })
    }

    fn policy(&self, tool: &Tool, writable: Option<PathBuf>) -> Policy {
        let mut private = self.submission.classmates.clone();
        private.extend([self.submission.root.clone(), env::temp_dir()]);
        private.extend(
            env::current_dir().into_iter().chain(env::home_dir()).chain(python_libraries()),
        );

        // The tools that it may read come first, and so before any script that stands in for them.
        let own_folders = tool.readable.iter().filter(|path| path.ends_with("bin")).cloned();
        let users_path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(own_folders.chain(env::split_paths(&users_path)));
        let mut variables = vec![("PATH", path.unwrap_or(users_path)), ("LANG", "C.UTF-8".into())];
        variables.extend(GIVEN.map(|(name, value)| (name, value.into())));
        variables.extend(INHERITED.iter().filter_map(|&name| Some((name, env::var_os(name)?))));
        variables.extend_from_slice(&tool.variables);

        Policy {
            files: self.files(),
            readable: [&tool.readable[..], &[self.out(), self.files()]].concat(),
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
pub fn argument(file: &Path) -> OsString {
    let is_plain = file.to_string_lossy().starts_with(char::is_alphanumeric);
    if is_plain { file.into() } else { Path::new(".").join(file).into() }
}

fn beginning_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    let limit = Limit::DOCUMENT.bytes() as u64;
    let _ = File::open(file).map(|file| file.take(limit).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
