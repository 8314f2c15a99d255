//! A fork server: an interpreter that is started once, and then copies itself for each game.

use std::{
    io::{self, IoSlice, Read},
    mem::MaybeUninit,
    os::{
        fd::{BorrowedFd, OwnedFd},
        unix::net::UnixStream,
    },
    process::{Command, Stdio},
    time::Duration,
};

use rustix::{
    net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg},
    process::Pid,
};

use super::{SKIP_SLEEPS, Slot, limits};
use crate::run::process::tree::{Tree, current_children, spawn_leader};

/// How long the server may take to start, and to fork.
const TIME_TO_ANSWER: Duration = Duration::from_secs(20);

/// A server's games share Python's seed for hashes, which sets the order of a set of strings. So the
/// first is replaced after this many games, and each later one after twice as many as the last.
const FIRST_QUOTA: usize = 12;

pub struct ForkServer {
    quota: usize,
    games: usize,
    channel: UnixStream,
    _process: Tree,
}

impl Slot {
    /// Starts a game on this terminal. If the slot needs a new server, `command` starts that first.
    pub fn fork(
        &mut self,
        command: Command,
        terminal: BorrowedFd<'_>,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Tree> {
        let watch = self.watch();
        let server = match self.server.take() {
            Some(server) if server.games < server.quota => server,
            last => ForkServer::start(command, self, last)?,
        };
        let server = self.server.insert(server);
        Tree::spawn(|_| server.fork(terminal), Some(watch), on_exit)
    }
}

impl ForkServer {
    /// Starts a server in place of the `last` one, and waits until it is ready.
    fn start(mut command: Command, slot: &Slot, last: Option<Self>) -> io::Result<Self> {
        let quota = last.map_or(FIRST_QUOTA, |last| 2 * last.quota);
        let (mut channel, theirs) = UnixStream::pair()?;
        channel.set_read_timeout(Some(TIME_TO_ANSWER))?;
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        let spawn = |mut command: Command| {
            command.env(SKIP_SLEEPS, "1");
            spawn_leader(command)
        };
        let watch = limits::watch(Vec::new(), slot.policy.memory.share());
        let process = Tree::spawn(|_| slot.spawn(command, spawn), Some(watch), || {})?;
        channel.read_exact(&mut [0])?;
        Ok(Self { quota, games: 0, channel, _process: process })
    }

    /// The game's process leads a session, and is a child of ours.
    fn fork(&mut self, terminal: BorrowedFd<'_>) -> io::Result<Pid> {
        self.games += 1;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut files = SendAncillaryBuffer::new(&mut space);
        let terminals = [terminal];
        files.push(SendAncillaryMessage::ScmRights(&terminals));
        sendmsg(&self.channel, &[IoSlice::new(b".")], &mut files, SendFlags::NOSIGNAL)?;
        // The game sends its id, and the server sends 0 once the game is an orphan, in either order.
        let mut id = 0;
        for _ in 0..2 {
            let mut bytes = [0; 4];
            self.channel.read_exact(&mut bytes)?;
            id |= i32::from_ne_bytes(bytes);
        }
        let child = current_children().into_iter().find(|child| child.as_raw_pid() == id);
        child.ok_or_else(|| io::Error::other("the game was not started"))
    }
}
