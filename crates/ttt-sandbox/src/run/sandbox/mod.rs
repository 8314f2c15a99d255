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
    process::Command,
    sync::{Arc, LazyLock, mpsc},
};

use parking_lot::Mutex;
use rustix::{
    process::{DumpableBehavior, Pid, set_dumpable_behavior},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};
use scopeguard::ScopeGuard;

use self::{copy::WorkingCopy, fork::ForkServer};
use super::process::{Watch, thread};
use crate::error::RunError;

pub use self::{
    memory::{Admission, MemoryPool},
    policy::Policy,
};

/// With this variable, a program that we built skips its short sleeps.
pub const SKIP_SLEEPS: &str = "TTT_SKIP_SLEEPS";

/// Refuses if this system can't confine a program.
pub fn require_sandbox() -> Result<(), RunError> {
    static CAN_CONFINE: LazyLock<bool> =
        LazyLock::new(|| ConfinedThread::start(Vec::new(), Vec::new()).is_ok());
    if *CAN_CONFINE { Ok(()) } else { Err(RunError::NoSandbox) }
}

/// The places where one program runs.
pub struct Sandbox {
    pub policy: Policy,
    readable: Vec<PathBuf>,
    idle: Mutex<Vec<Slot>>,
}

/// A copy of the program's files, and the thread that is confined to it.
pub struct Slot {
    /// This comes first, so that it has ended before its folder is removed.
    server: Option<ForkServer>,
    copy: WorkingCopy,
    thread: ConfinedThread,
    policy: Policy,
}

/// The use of a slot for one run. Dropping this gives the slot back.
pub type Lease = ScopeGuard<Slot, Box<dyn FnOnce(Slot) + Send>>;

impl Sandbox {
    pub fn new(policy: Policy) -> Result<Arc<Self>, RunError> {
        require_sandbox()?;
        Ok(Arc::new(Self { readable: files::readable(&policy), policy, idle: Mutex::default() }))
    }

    /// A sandbox like this one, in which a program can write only in its own folder, and so not to
    /// `/dev/tty`.
    pub fn without_terminal(&self) -> Result<Arc<Self>, RunError> {
        Self::new(Policy { writable: Vec::new(), ..self.policy.clone() })
    }

    /// Takes a slot that no other run is using, and whose files are as they were handed in.
    pub fn lease(self: &Arc<Self>) -> io::Result<Lease> {
        let idle = self.idle.lock().pop();
        let mut slot = idle.map_or_else(|| self.new_slot(), Ok)?;
        slot.copy.fill(&self.policy.files)?;
        let sandbox = Arc::clone(self);
        let give_back = move |mut slot: Slot| {
            slot.copy.empty_if_changed();
            sandbox.idle.lock().push(slot);
        };
        Ok(scopeguard::guard(slot, Box::new(give_back)))
    }

    fn new_slot(&self) -> io::Result<Slot> {
        let copy = WorkingCopy::new()?;
        let mut policy = self.policy.clone();
        policy.writable.push(copy.folder.path().to_owned());
        let thread = ConfinedThread::start(self.readable.clone(), policy.writable.clone())?;
        Ok(Slot { server: None, copy, thread, policy })
    }
}

impl Slot {
    pub fn folder(&self) -> &Path {
        self.copy.folder.path()
    }

    pub fn has_changed_files(&self) -> bool {
        !self.copy.is_fresh()
    }

    /// Watches a run in this slot.
    pub fn watch(&self) -> Watch {
        let mut folders = self.policy.writable.clone();
        folders.retain(|folder| folder.is_dir());
        limits::watch(folders, self.policy.memory.share())
    }

    /// Makes the files as they were handed in, while the program is still running. The confined
    /// thread does that, because the program could lead our writes out of the copy through a link.
    pub fn restore_files(&self) -> io::Result<()> {
        if !self.has_changed_files() {
            return Ok(());
        }
        let (folder, original) = (Arc::clone(&self.copy.folder), self.policy.files.clone());
        self.thread.run(move || copy::restore(&folder, &original).map(drop))
    }

    /// Has the slot's thread start the command by `spawn`.
    pub fn spawn(
        &self,
        mut command: Command,
        spawn: impl FnOnce(Command) -> io::Result<Pid> + Send + 'static,
    ) -> io::Result<Pid> {
        let folder = self.folder();
        command.current_dir(folder).env_clear().env("HOME", folder).env("TMPDIR", folder);
        command.envs(self.policy.variables.iter().cloned());
        self.thread.run(move || spawn(command)).inspect(|&child| limits::impose(child))
    }
}

/// A thread that has confined itself, and runs each task that it is sent.
struct ConfinedThread(mpsc::Sender<Box<dyn FnOnce() + Send>>);

impl ConfinedThread {
    fn start(readable: Vec<PathBuf>, writable: Vec<PathBuf>) -> io::Result<Self> {
        let (sender, tasks) = mpsc::channel();
        let new = Self(sender);
        thread(move || tasks.into_iter().for_each(|task| task()))?;
        new.run(move || confine_this_thread(&readable, &writable))?;
        Ok(new)
    }

    fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, outcome) = mpsc::channel();
        let task = Box::new(move || _ = sender.send(task()));
        self.0.send(task).map_err(|_| io::ErrorKind::BrokenPipe)?;
        outcome.recv().map_err(io::Error::other)?
    }
}

fn confine_this_thread(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    // This thread is inside the sandbox too, and `/proc` would show our memory and environment
    // through it.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let enforced = files::restrict(readable, writable).map_err(io::Error::other)?;
    let version = enforced.ok_or(io::ErrorKind::Unsupported)?;
    // Root gets no capability back when it starts a program, because Landlock has set
    // `no_new_privs`.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    calls::restrict(version).map_err(io::Error::other)
}
