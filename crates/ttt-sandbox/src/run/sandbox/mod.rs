//! Confines a program, with Landlock for files and seccomp for all else.
//!
//! Both bind the thread that asks for them, and whatever it starts. So each folder that a program
//! runs in has a thread of its own, which confines itself once and then starts every run there.

mod calls;
mod copy;
mod files;
mod fork;
mod limits;
mod memory;
mod policy;

use std::{
    io,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{
        Arc, LazyLock,
        mpsc::{self, Sender},
    },
};

use parking_lot::Mutex;
use rustix::{
    process::{DumpableBehavior, Pid, set_dumpable_behavior},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};

use self::{copy::WorkingCopy, fork::ForkServer};
use super::process::{Watch, thread};
use crate::error::RunError;

pub use self::{
    memory::{Admission, MemoryPool},
    policy::Policy,
};

/// With this variable, a program that we built skips its short sleeps.
pub const SKIP_SLEEPS: &str = "TTT_SKIP_SLEEPS";

type Task = Box<dyn FnOnce() + Send>;

/// Refuses if this system can't confine a program.
pub fn require_sandbox() -> Result<(), RunError> {
    static CAN_CONFINE: LazyLock<bool> =
        LazyLock::new(|| confined_thread(Arc::default(), Vec::new()).is_ok());
    if *CAN_CONFINE { Ok(()) } else { Err(RunError::NoSandbox) }
}

/// The places where one program runs.
pub struct Sandbox {
    policy: Policy,
    readable: Arc<Vec<PathBuf>>,
    idle: Mutex<Vec<Slot>>,
}

/// A copy of the program's files, and the thread that is confined to it.
struct Slot {
    /// This comes first, so that it has ended before its folder is removed.
    server: Option<ForkServer>,
    copy: WorkingCopy,
    tasks: Sender<Task>,
}

/// The use of a slot for one run.
pub struct Lease {
    sandbox: Arc<Sandbox>,
    /// This is `None` only while the lease is dropped.
    slot: Option<Slot>,
}

impl Sandbox {
    pub fn new(policy: Policy) -> Result<Self, RunError> {
        require_sandbox()?;
        let readable = Arc::new(files::readable(&policy));
        Ok(Self { policy, readable, idle: Mutex::default() })
    }

    /// A sandbox like this one, in which a program can write only in its own folder, and so not to
    /// `/dev/tty`.
    pub fn without_terminal(&self) -> Result<Self, RunError> {
        Self::new(Policy { writable: Vec::new(), ..self.policy.clone() })
    }

    pub const fn memory(&self) -> &Arc<MemoryPool> {
        &self.policy.memory
    }

    /// Takes a slot that no other run is using, and whose files are as they were handed in.
    pub fn lease(self: &Arc<Self>) -> io::Result<Lease> {
        let idle = self.idle.lock().pop();
        let mut slot = match idle {
            Some(slot) => slot,
            None => self.new_slot()?,
        };
        slot.copy.fill(&self.policy.files)?;
        Ok(Lease { sandbox: Arc::clone(self), slot: Some(slot) })
    }

    fn new_slot(&self) -> io::Result<Slot> {
        let copy = WorkingCopy::new()?;
        let writable = [&self.policy.writable[..], &[copy.folder.path().to_owned()]].concat();
        Ok(Slot {
            server: None,
            tasks: confined_thread(Arc::clone(&self.readable), writable)?,
            copy,
        })
    }
}

impl Lease {
    fn slot(&self) -> &Slot {
        self.slot.as_ref().expect("the lease has not been dropped")
    }

    pub fn folder(&self) -> &Path {
        self.slot().copy.folder.path()
    }

    pub fn has_changed_files(&self) -> bool {
        !self.slot().copy.is_fresh()
    }

    /// Watches a run in this slot.
    pub fn watch(&self) -> Watch {
        let mut folders = self.sandbox.policy.writable.clone();
        folders.retain(|folder| folder.is_dir());
        folders.push(self.folder().to_owned());
        limits::watch(folders, self.sandbox.memory().share())
    }

    /// Makes the files as they were handed in, while the program is still running. The confined
    /// thread does that, because the program could lead our writes out of the copy through a link.
    pub fn restore_files(&self) -> io::Result<()> {
        if !self.has_changed_files() {
            return Ok(());
        }
        let folder = Arc::clone(&self.slot().copy.folder);
        let original = self.sandbox.policy.files.clone();
        self.run_confined(move || copy::restore(&folder, &original).map(drop))
    }

    /// The slot's fork server, which `command` starts if the slot needs a new one.
    pub fn fork_server(&mut self, command: Command) -> io::Result<&mut ForkServer> {
        let server = match self.slot.as_mut().and_then(|slot| slot.server.take()) {
            Some(server) if !server.is_spent() => server,
            last => ForkServer::start(command, self, last)?,
        };
        Ok(self.slot.as_mut().expect("the lease has not been dropped").server.insert(server))
    }

    /// Has the slot's thread start the command by `spawn`.
    pub fn spawn(
        &self,
        mut command: Command,
        spawn: impl FnOnce(Command) -> io::Result<Child> + Send + 'static,
    ) -> io::Result<Child> {
        let folder = self.folder();
        command.current_dir(folder).env_clear().env("HOME", folder).env("TMPDIR", folder);
        command.envs(self.sandbox.policy.variables.iter().cloned());
        let child = self.run_confined(move || spawn(command))?;
        limits::impose(Pid::from_child(&child));
        Ok(child)
    }

    fn run_confined<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, outcome) = mpsc::channel();
        let task = Box::new(move || _ = sender.send(task()));
        self.slot().tasks.send(task).map_err(|_| io::ErrorKind::BrokenPipe)?;
        outcome.recv().map_err(io::Error::other)?
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(mut slot) = self.slot.take() {
            slot.copy.empty_if_changed();
            self.sandbox.idle.lock().push(slot);
        }
    }
}

/// Starts a thread that confines itself, and then runs each task that it is sent.
fn confined_thread(
    readable: Arc<Vec<PathBuf>>,
    writable: Vec<PathBuf>,
) -> io::Result<Sender<Task>> {
    let (tasks, waiting) = mpsc::channel::<Task>();
    let (sender, outcome) = mpsc::channel();
    thread(move || {
        let confined = confine_this_thread(&readable, &writable);
        let is_confined = confined.is_ok();
        if sender.send(confined).is_ok() && is_confined {
            for task in waiting {
                task();
            }
        }
    })?;
    outcome.recv().map_err(io::Error::other)??;
    Ok(tasks)
}

fn confine_this_thread(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    // This thread is inside the sandbox too, and `/proc` would show our memory and environment
    // through it.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let version = files::restrict(readable, writable)?;
    // Root gets no capability back when it starts a program, because Landlock has set
    // `no_new_privs`.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    calls::restrict(version).map_err(io::Error::other)
}
