//! A bot and everything that it starts, on Unix: a process group.
//!
//! A process can leave its group. Linux hands such strays to us when their parents die, so there
//! they are killed too.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Command, ExitStatus},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
    waitpid,
};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::process::{Pipes, thread};

/// How long a killed process may take to die.
const DYING: Duration = Duration::from_secs(2);

/// Our children. A bot is listed until it is reaped, so its id can't have passed to another.
struct Children {
    bots: Vec<Pid>,
    /// Those that we were started with, by `exec` from a shell. `None` until the first bot.
    inherited: Option<Vec<Pid>>,
}

static CHILDREN: Mutex<Children> = Mutex::new(Children { bots: Vec::new(), inherited: None });

fn children() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Tree {
    leader: Pid,
    ended: Receiver<ExitStatus>,
}

impl Tree {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        // Held throughout, so that a signal can't come between starting a bot and listing it.
        let mut listed = children();
        if listed.inherited.is_none() {
            take_charge()?;
            listed.inherited = Some(current_children());
        }
        let mut child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        listed.bots.push(leader);
        drop(listed);

        let (sender, ended) = mpsc::channel();
        let tree = Self { leader, ended };
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        // When the bot ends, the rest of its tree is killed, or that would hold its pipes open.
        thread(move || {
            await_exit(leader);
            let mut children = children();
            let _ = kill_process_group(leader, Signal::KILL);
            let status = child.wait();
            children.bots.retain(|&bot| bot != leader);
            children.kill_strays();
            let _ = status.map(|status| sender.send(status));
        })?;
        pipes.0.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok((tree, pipes))
    }

    /// How the bot ended, if it does within `timeout`. That is told only once.
    pub fn status(&mut self, timeout: Duration) -> Option<ExitStatus> {
        self.ended.recv_timeout(timeout).ok()
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        children().bots.iter().filter(|&&bot| bot == self.leader).copied().for_each(kill);
        self.status(DYING);
    }
}

impl Children {
    /// Killing a stray makes its own children ours, so this goes on until none is left.
    fn kill_strays(&self) {
        let is_stray = |child: &Pid| {
            !self.bots.iter().chain(self.inherited.iter().flatten()).any(|known| known == child)
        };
        loop {
            let strays = current_children().into_iter().filter(is_stray);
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

/// Makes sure that no bot outlives us, however we are told to stop.
fn take_charge() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is never given back, so no bot can start after this.
            let children = children();
            children.bots.iter().copied().for_each(kill);
            children.bots.iter().copied().for_each(await_exit);
            children.kill_strays();
            let _ = emulate_default_handler(signal);
        }
    })
}

fn kill(bot: Pid) {
    let _ = kill_process_group(bot, Signal::KILL);
    // It may itself have moved to another group.
    let _ = kill_process(bot, Signal::KILL);
}

/// Waits for a child to end, and leaves it unreaped.
fn await_exit(child: Pid) {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(child), options));
}

/// The main thread's children, which is where Linux puts orphans. Elsewhere this finds none.
fn current_children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
