//! A program that is ready to start, and one run of it.

use std::{
    ffi::OsString,
    io::{self, ErrorKind},
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
    time::Duration,
};

use ttt_text::echo;

use super::{
    ClockUse, command, error_report,
    folder::TempFolder,
    process::tree::{Child, RUN, Tree, spawn_leader},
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
    pub(crate) place: Location,
    /// How the clock may bear on what it does.
    pub clock: ClockUse,
    /// The folder that it was built in, which must last as long as it does.
    #[expect(dead_code, reason = "it is only kept")]
    pub(crate) products: Option<Arc<TempFolder>>,
}

/// The arguments that start the same executable in a way that serves many games.
#[derive(Clone)]
pub enum Shortcut {
    ForkServer(Vec<OsString>),
    Host(Vec<OsString>),
}

/// Where a program runs.
#[derive(Clone)]
pub enum Location {
    /// In this folder, with all the rights of the user.
    Folder(PathBuf),
    Sandbox(Arc<Sandbox>),
}

impl Program {
    /// A command that runs as it would in the shell.
    pub fn typed(words: &[OsString]) -> Result<Self, RunError> {
        let (first, args) = words.split_first().ok_or(RunError::EmptyCommand)?;
        let executable = command::locate(first.as_ref());
        Ok(Self {
            name: command::name_of(words),
            clock: ClockUse::of_command(&executable, args),
            executable,
            args: args.to_vec(),
            shortcut: None,
            place: Location::Folder(".".into()),
            products: None,
        })
    }

    pub(crate) fn add_args(&mut self, more: &[OsString]) {
        self.args.extend_from_slice(more);
        if let Some(Shortcut::ForkServer(args) | Shortcut::Host(args)) = &mut self.shortcut {
            args.extend_from_slice(more);
        }
    }

    pub(crate) const fn has_fork_server(&self) -> bool {
        matches!(self.shortcut, Some(Shortcut::ForkServer(_)))
    }

    /// The program that plays this one again and again, if there is one.
    pub(crate) fn host(&self) -> Option<Self> {
        let Some(Shortcut::Host(args)) = &self.shortcut else { return None };
        Some(Self { args: args.clone(), shortcut: None, ..self.clone() })
    }

    /// Whether it runs in the sandbox.
    pub const fn is_confined(&self) -> bool {
        matches!(self.place, Location::Sandbox(_))
    }

    /// The same program, for use through pipes. There `/dev/tty` would be the user's own terminal.
    #[cfg(target_os = "linux")]
    pub fn without_terminal(&self) -> Result<Self, RunError> {
        let place = match &self.place {
            Location::Sandbox(sandbox) => Location::Sandbox(Arc::new(sandbox.without_terminal()?)),
            place @ Location::Folder(_) => place.clone(),
        };
        Ok(Self { place, ..self.clone() })
    }

    /// Starts it with these standard streams. `on_exit` is called when it ends.
    pub(crate) fn start_with(
        &self,
        stdin: Stdio,
        stdout: Stdio,
        stderr: Stdio,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Run> {
        let spawn = |mut command: Command| {
            command.stdin(stdin).stdout(stdout).stderr(stderr);
            spawn_leader(command)
        };
        self.start(None, spawn, on_exit)
    }

    /// Starts it by `spawn`, which must make it the leader of a process group.
    pub(crate) fn start(
        &self,
        lease: Option<Lease>,
        spawn: impl FnOnce(Command) -> io::Result<Child> + Send + 'static,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Run> {
        let mut command = Command::new(&self.executable);
        command.args(&self.args);
        let (tree, lease) = match &self.place {
            Location::Folder(folder) => {
                let start = |run: &str| {
                    command.current_dir(folder).env(RUN, run);
                    spawn(command)
                };
                (Tree::spawn(start, None, on_exit)?, None)
            }
            Location::Sandbox(sandbox) => {
                let lease = lease.map_or_else(|| sandbox.lease(), Ok)?;
                (
                    Tree::spawn(|_| lease.spawn(command, spawn), Some(lease.watch()), on_exit)?,
                    Some(lease),
                )
            }
        };
        Ok(Run { tree, lease, status: None, excess: None })
    }

    /// Starts it on this terminal by its fork server.
    #[cfg(target_os = "linux")]
    pub(crate) fn fork(
        &self,
        lease: Option<Lease>,
        terminal: std::os::fd::BorrowedFd<'_>,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Run> {
        let (Location::Sandbox(sandbox), Some(Shortcut::ForkServer(args))) =
            (&self.place, &self.shortcut)
        else {
            return Err(ErrorKind::Unsupported.into());
        };
        let mut command = Command::new(&self.executable);
        command.args(args);
        let mut lease = lease.map_or_else(|| sandbox.lease(), Ok)?;
        let watch = lease.watch();
        let server = lease.fork_server(command)?;
        let tree = Tree::adopt(|_| server.fork(terminal), Some(watch), on_exit)?;
        Ok(Run { tree, lease: Some(lease), status: None, excess: None })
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
        RunError::CannotStart { program: command::shown(&self.executable), reason }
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
    tree: Tree,
    lease: Option<Lease>,
    status: Option<ExitStatus>,
    /// The limit that it was killed for.
    excess: Option<SandboxError>,
}

impl Run {
    pub fn id(&self) -> u32 {
        self.tree.id()
    }

    #[cfg(target_os = "linux")]
    pub fn has_changed_files(&self) -> bool {
        self.lease.as_ref().is_some_and(Lease::has_changed_files)
    }

    /// Kills the program, and leaves its files as they are.
    pub fn into_lease(self) -> Option<Lease> {
        self.lease
    }

    #[cfg(target_os = "linux")]
    pub fn restore_files(&self) -> io::Result<()> {
        self.lease.as_ref().map_or(Ok(()), Lease::restore_files)
    }

    /// Waits up to `timeout` for the program to end.
    pub fn status(&mut self, timeout: Duration) -> Option<ExitStatus> {
        if self.status.is_none()
            && let Some((status, excess)) = self.tree.status(timeout)
        {
            self.status = Some(status);
            self.excess = excess;
        }
        self.status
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
        #[cfg(target_os = "linux")]
        if self.lease.is_some()
            && self.status.as_ref().and_then(std::os::unix::process::ExitStatusExt::signal)
                == Some(libc::SIGXFSZ)
        {
            return Some(RunError::Blocked(SandboxError::Disk));
        }
        let excess = self.excess.clone().map(RunError::Blocked);
        excess.or_else(|| {
            error_report::outside_cause(&self.without_folder(output), self.lease.is_some())
        })
    }
}
