//! A program that is ready to start, and one run of it.

use std::{
    ffi::OsString,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
    time::Duration,
};

use ttt_text::echo;

use super::{
    ClockUse, TempFolder, command, error_report,
    process::{
        Ending, RUN,
        tree::{Child, Tree, spawn_leader},
    },
    sandbox::{Lease, Sandbox},
};
use crate::error::{RunError, SandboxError, StartError};

/// A program that is ready to start.
#[derive(Clone)]
pub struct Program {
    /// What to call it in a report, safe to print.
    pub name: String,
    pub(crate) executable: PathBuf,
    /// Its arguments.
    pub args: Vec<OsString>,
    pub(crate) shortcut: Option<Shortcut>,
    /// Where it runs, with all the rights of the user, unless it has a sandbox.
    pub(crate) folder: PathBuf,
    pub(crate) sandbox: Option<Arc<Sandbox>>,
    /// How the clock may bear on what it does.
    pub clock: ClockUse,
    /// The folder that it was built in, which must last as long as it does.
    pub(crate) _products: Option<Arc<TempFolder>>,
}

/// The arguments that start the same executable in a way that serves many games.
#[derive(Clone)]
pub enum Shortcut {
    ForkServer(Vec<OsString>),
    Host(Vec<OsString>),
}

impl Program {
    /// A command that runs as it would in the shell.
    pub fn typed(words: &[OsString]) -> Result<Self, RunError> {
        let (first, args) = words.split_first().ok_or(RunError::EmptyCommand)?;
        let executable = command::locate(first.as_ref());
        // The code that it runs is the first file that it names, or else its executable.
        let code = args.iter().map(Path::new).chain([&*executable]).find(|file| file.is_file());
        Ok(Self {
            name: command::name_of(words),
            clock: ClockUse::of_files(code),
            executable,
            args: args.to_vec(),
            shortcut: None,
            folder: ".".into(),
            sandbox: None,
            _products: None,
        })
    }

    pub(crate) fn add_args(&mut self, more: &[OsString]) {
        self.args.extend_from_slice(more);
        if let Some(Shortcut::ForkServer(args) | Shortcut::Host(args)) = &mut self.shortcut {
            args.extend_from_slice(more);
        }
    }

    /// Whether it runs in the sandbox.
    pub const fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// The same program, for use through pipes. There `/dev/tty` would be the user's own terminal.
    #[cfg(target_os = "linux")]
    pub fn without_terminal(&self) -> Result<Self, RunError> {
        let sandbox = self.sandbox.as_deref().map(Sandbox::without_terminal).transpose()?;
        Ok(Self { sandbox, ..self.clone() })
    }

    pub(crate) fn command(&self, args: &[OsString]) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(args);
        command
    }

    /// Starts it with these standard streams. `on_exit` is called when it ends.
    pub(crate) fn start_with(
        &self,
        [stdin, stdout, stderr]: [Stdio; 3],
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Run> {
        let spawn = |mut command: Command| {
            command.stdin(stdin).stdout(stdout).stderr(stderr);
            spawn_leader(command)
        };
        self.start(&self.args, None, spawn, on_exit)
    }

    /// Starts it by `spawn`, which must make it the leader of a process group. If it is confined, it
    /// gets the `kept` files, or else fresh ones.
    pub(crate) fn start(
        &self,
        args: &[OsString],
        kept: Option<Lease>,
        spawn: impl FnOnce(Command) -> io::Result<Child> + Send + 'static,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Run> {
        let mut command = self.command(args);
        let Some(sandbox) = &self.sandbox else {
            let start = |run: &str| {
                command.current_dir(&self.folder).env(RUN, run);
                spawn(command)
            };
            return Ok(Run::new(Tree::spawn(start, None, on_exit)?, None));
        };
        let lease = kept.map_or_else(|| sandbox.lease(), Ok)?;
        let tree = Tree::spawn(|_| lease.spawn(command, spawn), Some(lease.watch()), on_exit)?;
        Ok(Run::new(tree, Some(lease)))
    }

    /// Explains an error from starting the program.
    pub(crate) fn cannot_start(&self, error: &io::Error) -> RunError {
        let is_file = self.executable.is_file();
        let reason = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => return RunError::DiskFull,
            ErrorKind::NotFound if is_file => StartError::NoInterpreter,
            ErrorKind::NotFound => StartError::NotFound,
            ErrorKind::PermissionDenied if self.is_confined() => {
                let message = format!("{}: {error}", echo::path(&self.executable));
                return RunError::Blocked(SandboxError::Denied(message));
            }
            ErrorKind::PermissionDenied if is_file => StartError::NotExecutable,
            _ => StartError::Other(error.to_string()),
        };
        // The user may have written it without the `./` in front.
        let program = self.executable.components().skip_while(|part| *part == Component::CurDir);
        RunError::CannotStart { program: program.collect(), reason }
    }
}

/// Why we stopped listening to a program in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It waits for a line.
    Waiting,
    /// It ended with this exit code.
    Exited(i32),
    /// It was ended by a signal.
    Killed,
    /// It neither asked nor ended before we stopped waiting.
    TimedOut,
    /// We stopped waiting, and it had printed more than we keep.
    Flooding,
}

/// A program that has been started. Dropping this kills it, and all that it started.
pub struct Run {
    /// This comes first, so that every process is dead before another run gets the folder.
    pub tree: Tree,
    pub lease: Option<Lease>,
    ending: Option<Ending>,
}

impl Run {
    pub const fn new(tree: Tree, lease: Option<Lease>) -> Self {
        Self { tree, lease, ending: None }
    }

    /// Waits up to `timeout` for the program to end.
    pub fn status(&mut self, timeout: Duration) -> Option<ExitStatus> {
        self.ending = self.ending.take().or_else(|| self.tree.ended.recv_timeout(timeout).ok());
        self.ending.as_ref().map(|&(status, _)| status)
    }

    /// Removes the name of its temporary folder from what it printed.
    pub fn without_folder(&self, output: &str) -> String {
        match &self.lease {
            Some(lease) => output.replace(&format!("{}/", lease.folder().display()), ""),
            None => output.to_owned(),
        }
    }

    /// If the program has failed with this output, the cause that lies outside it, if any does.
    pub fn excuse(&self, output: &str) -> Option<RunError> {
        match &self.ending {
            Some((_, Some(excess))) => Some(RunError::Blocked(excess.clone())),
            _ => error_report::outside_cause(&self.without_folder(output), self.lease.is_some()),
        }
    }
}
