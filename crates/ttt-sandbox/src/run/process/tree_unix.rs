//! A bot and everything that it starts, on Unix: a process group.
//!
//! A process can leave its group. On Linux we ask to adopt every descendant whose parent dies, so
//! that we can kill those too. An adopted process that no running bot needs is called a stray.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Command, ExitStatus},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use parking_lot::Mutex;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpgid, kill_process, kill_process_group,
    waitid, waitpid,
};
use signal_hook::{consts::SIGCHLD, iterator::Signals};

use super::{Ending, RUN, Watch, proc, thread};
use crate::{error::SandboxError, run::shutdown};

/// How long a killed process may take to die.
const DYING: Duration = Duration::from_secs(2);

/// Our child processes. A bot stays in the list until we reap it, so the id in the list can't have
/// been given to another process.
struct ChildProcesses {
    /// Each running bot, with its value of [`RUN`].
    bots: Vec<(Pid, String)>,
    runs: u64,
    /// The children that we already had before the first bot, as happens when a shell runs us with
    /// `exec`. It is `None` until the first bot starts.
    inherited: Option<Vec<Pid>>,
    /// Whether `ttt` is ending, and so must start no more bots.
    is_closed: bool,
}

static CHILDREN: Mutex<ChildProcesses> =
    Mutex::new(ChildProcesses { bots: Vec::new(), runs: 0, inherited: None, is_closed: false });

/// Does something while no program is being started, so that none inherits a file that it opens.
#[cfg(target_os = "linux")]
pub fn between_starts<T>(action: impl FnOnce() -> T) -> T {
    let _lock = CHILDREN.lock();
    action()
}

pub type Child = Pid;

/// Starts a command as the leader of a process group.
pub fn spawn_leader(mut command: Command) -> io::Result<Child> {
    Ok(Pid::from_child(&command.process_group(0).spawn()?))
}

pub struct Tree {
    leader: Pid,
    pub id: u32,
    pub ended: Receiver<Ending>,
}

impl Tree {
    /// Starts a bot. `start` must make it the leader of a group, and set [`RUN`] to the value that
    /// it is given. When the bot ends, `on_exit` is called, and then whatever it left running is
    /// killed, because that would keep its pipes open.
    pub fn spawn(
        start: impl FnOnce(&str) -> io::Result<Child>,
        watch: Option<Watch>,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        // The lock is held throughout, so that a signal can't come between starting a bot and
        // listing it.
        let mut listed = CHILDREN.lock();
        if listed.is_closed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if listed.inherited.is_none() {
            arrange_clean_up()?;
            listed.inherited = Some(current_children());
        }
        listed.runs += 1;
        let run = format!("{}.{}", std::process::id(), listed.runs);
        let leader = start(&run)?;
        listed.bots.push((leader, run));
        drop(listed);

        let (sender, ended) = mpsc::channel();
        let tree = Self { leader, id: id_of(leader), ended };
        let is_confined = watch.is_some();
        thread(move || {
            let excess = watch.and_then(|watch| keep_within_limits(leader, watch));
            await_exit(leader);
            on_exit();
            let mut children = CHILDREN.lock();
            let _ = kill_process_group(leader, Signal::KILL);
            let ended = rustix::io::retry_on_intr(|| waitpid(Some(leader), WaitOptions::empty()));
            children.bots.retain(|&(bot, _)| bot != leader);
            children.kill_strays();
            if let Ok(Some((_, status))) = ended {
                // The kernel itself enforces the limit on the size of a file.
                let is_too_large = status.terminating_signal() == Some(Signal::XFSZ.as_raw());
                let excess = (is_confined && is_too_large).then_some(SandboxError::Disk).or(excess);
                let _ = sender.send((ExitStatus::from_raw(status.as_raw()), excess));
            }
        })?;
        Ok(tree)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        CHILDREN.lock().leaders().filter(|&bot| bot == self.leader).for_each(kill);
        let _ = self.ended.recv_timeout(DYING);
    }
}

impl ChildProcesses {
    fn leaders(&self) -> impl Iterator<Item = Pid> {
        self.bots.iter().map(|&(leader, _)| leader)
    }

    /// The children that we did not start, and were not started with.
    fn orphans(&self) -> impl Iterator<Item = Pid> {
        let inherited = self.inherited.iter().flatten().copied();
        let known: Vec<_> = self.leaders().chain(inherited).collect();
        current_children().into_iter().filter(move |child| !known.contains(child))
    }

    /// Whether a running bot may need this orphan. A confined one needs only those in its group.
    /// Otherwise an orphan that has cleared its environment could belong to any bot, so it counts
    /// as needed until the last bot ends.
    fn is_in_use(&self, orphan: Pid) -> bool {
        if filters_of(id_of(orphan)) > filters_of(std::process::id()) {
            return self.leaders().any(|leader| getpgid(Some(orphan)) == Ok(leader));
        }
        let environment = proc::read(format!("/proc/{}/environ", id_of(orphan)));
        match environment.split('\0').find_map(|line| line.strip_prefix(RUN)?.strip_prefix('=')) {
            Some(run) => self.bots.iter().any(|(_, live)| live == run),
            None => !self.bots.is_empty(),
        }
    }

    /// Kills the orphans that no running bot may need. That makes their own children ours, so
    /// it goes on until none is left.
    fn kill_strays(&self) {
        loop {
            let strays = self.orphans().filter(|&orphan| !self.is_in_use(orphan));
            let killed: Vec<_> =
                strays.filter(|&stray| kill_process(stray, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for stray in killed {
                let _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

/// How many seccomp filters bind a process. A confined one has more than we have, and can't drop any.
fn filters_of(process: u32) -> Option<u64> {
    proc::values(&proc::read(format!("/proc/{process}/status")), "Seccomp_filters:").next()
}

/// Watches a confined bot until it ends, or until it passes a limit and is killed.
#[cfg(target_os = "linux")]
fn keep_within_limits(leader: Pid, mut watch: Watch) -> Option<SandboxError> {
    use rustix::{
        event::PollFlags,
        process::{PidfdFlags, pidfd_open},
    };

    let Ok(process) = pidfd_open(leader, PidfdFlags::empty()) else {
        kill(leader);
        return Some(SandboxError::Processes);
    };
    while crate::run::poll::poll([&process], PollFlags::IN, Duration::from_millis(50)) == [false] {
        let mut group = current_children();
        group.retain(|&child| child != leader && getpgid(Some(child)) == Ok(leader));
        group.push(leader);
        if let Err(excess) = watch(group.into_iter().map(id_of).collect()) {
            kill(leader);
            return Some(excess);
        }
        CHILDREN.lock().kill_strays();
    }
    None
}

#[cfg(not(target_os = "linux"))]
fn keep_within_limits(_leader: Pid, _watch: Watch) -> Option<SandboxError> {
    None
}

/// Arranges to kill every bot when we end or get a signal that can be caught, and to reap the
/// orphans that we adopt.
fn arrange_clean_up() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    shutdown::defer(kill_all)?;
    let mut signals = Signals::new([SIGCHLD])?;
    thread(move || {
        for _ in &mut signals {
            let children = CHILDREN.lock();
            children.orphans().for_each(|orphan| _ = waitpid(Some(orphan), WaitOptions::NOHANG));
        }
    })
}

fn kill_all() {
    let mut children = CHILDREN.lock();
    children.is_closed = true;
    children.leaders().for_each(kill);
    children.leaders().for_each(await_exit);
    children.bots.clear();
    children.kill_strays();
}

fn kill(bot: Pid) {
    let _ = kill_process_group(bot, Signal::KILL);
    // It may itself have moved to another group.
    let _ = kill_process(bot, Signal::KILL);
}

/// Waits for a child to end, and leaves it unreaped.
fn await_exit(child: Pid) {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    // macOS also tells of a child that has only stopped.
    while let Ok(Some(status)) = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(child), options))
        && status.stopped()
    {
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The children of our main thread, which is where Linux puts the orphans that we adopt.
pub fn current_children() -> Vec<Pid> {
    let list = format!("/proc/self/task/{}/children", std::process::id());
    proc::numbers_in(list.into()).into_iter().filter_map(Pid::from_raw).collect()
}

fn id_of(process: Pid) -> u32 {
    process.as_raw_nonzero().get().unsigned_abs()
}
