//! Confines a program, with Landlock for files and seccomp for all else.
//!
//! Both bind the thread that asks for them, and whatever it starts. So each folder that a program
//! runs in has a thread of its own, which confines itself once and then starts every run there.

mod calls;
mod copy;
mod files;
mod fork;
mod policy;

use std::{
    io,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Sender},
    },
};

use rustix::{
    process::{DumpableBehavior, Pid, set_dumpable_behavior},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};

pub use self::policy::Policy;
use self::{copy::WorkingCopy, fork::ForkServer};
use super::process::{limits, thread};
use crate::findings::Refusal;

/// With this variable, a program that we built skips its short sleeps.
pub const HURRY: &str = "TTT_HURRY";

type Errand = Box<dyn FnOnce() + Send>;

/// Refuses if this system can't confine a program.
pub fn require() -> Result<(), Refusal> {
    static CAN_CONFINE: LazyLock<bool> =
        LazyLock::new(|| confined_thread(Arc::default(), Vec::new()).is_ok());
    if *CAN_CONFINE { Ok(()) } else { Err(Refusal::NoSandbox) }
}

/// The places where one program runs.
pub struct Sandbox {
    policy: Policy,
    readable: Arc<Vec<PathBuf>>,
    idle: Mutex<Vec<Room>>,
}

/// A copy of the program's files, and the thread that is confined to it.
struct Room {
    /// This comes first, so that it has ended before its folder is removed.
    server: Option<ForkServer>,
    copy: WorkingCopy,
    jobs: Sender<Errand>,
}

/// The use of a room for one run.
pub struct Lease {
    sandbox: Arc<Sandbox>,
    /// This is `None` only while the lease is dropped.
    room: Option<Room>,
}

impl Sandbox {
    pub fn new(policy: Policy) -> Result<Self, Refusal> {
        require()?;
        let readable = Arc::new(files::readable(&policy));
        Ok(Self { policy, readable, idle: Mutex::default() })
    }

    /// A sandbox like this one, in which a program can write only in its own folder, and so not to
    /// `/dev/tty`.
    pub fn without_terminal(&self) -> Result<Self, Refusal> {
        Self::new(Policy { writable: Vec::new(), ..self.policy.clone() })
    }

    /// Takes a room that no other run is using, and whose files are as they were handed in.
    pub fn lease(self: &Arc<Self>) -> io::Result<Lease> {
        let idle = self.idle().pop();
        let mut room = match idle {
            Some(room) => room,
            None => self.new_room()?,
        };
        room.copy.refresh(&self.policy.files)?;
        Ok(Lease { sandbox: Arc::clone(self), room: Some(room) })
    }

    fn new_room(&self) -> io::Result<Room> {
        let copy = WorkingCopy::new()?;
        let writable = [&self.policy.writable[..], &[copy.path().to_owned()]].concat();
        Ok(Room {
            server: None,
            jobs: confined_thread(Arc::clone(&self.readable), writable)?,
            copy,
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Room>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    fn room(&self) -> &Room {
        self.room.as_ref().expect("the lease has not been dropped")
    }

    pub fn folder(&self) -> &Path {
        self.room().copy.path()
    }

    pub fn has_changed_files(&self) -> bool {
        !self.room().copy.is_fresh()
    }

    /// The room's fork server, which `command` starts if the room needs a new one.
    pub fn fork_server(&mut self, command: Command) -> io::Result<&mut ForkServer> {
        let server = match self.room.as_mut().and_then(|room| room.server.take()) {
            Some(server) if !server.is_spent() => server,
            last => ForkServer::start(command, self, last)?,
        };
        Ok(self.room.as_mut().expect("the lease has not been dropped").server.insert(server))
    }

    /// Has the room's thread start the command by `spawn`.
    pub fn spawn(
        &self,
        mut command: Command,
        spawn: impl FnOnce(Command) -> io::Result<Child> + Send + 'static,
    ) -> io::Result<Child> {
        let folder = self.folder();
        command.current_dir(folder).env_clear().env("HOME", folder).env("TMPDIR", folder);
        command.envs(self.sandbox.policy.variables.iter().cloned());
        let (sender, started) = mpsc::channel();
        let job = Box::new(move || _ = sender.send(spawn(command)));
        self.room().jobs.send(job).map_err(|_| io::ErrorKind::BrokenPipe)?;
        let child = started.recv().map_err(io::Error::other)??;
        limits::impose(Pid::from_child(&child));
        Ok(child)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.sandbox.idle().extend(self.room.take());
    }
}

/// Starts a thread that confines itself, and then runs each job that it is sent.
fn confined_thread(
    readable: Arc<Vec<PathBuf>>,
    writable: Vec<PathBuf>,
) -> io::Result<Sender<Errand>> {
    let (jobs, waiting) = mpsc::channel::<Errand>();
    let (sender, outcome) = mpsc::channel();
    thread(move || {
        let confined = confine_this_thread(&readable, &writable);
        let is_confined = confined.is_ok();
        if sender.send(confined).is_ok() && is_confined {
            for job in waiting {
                job();
            }
        }
    })?;
    outcome.recv().map_err(io::Error::other)??;
    Ok(jobs)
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
