//! A fork server: an interpreter that is started once, and then copies itself for each game.

use std::{
    io::{self, IoSlice, Read},
    mem::MaybeUninit,
    os::{
        fd::{BorrowedFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Command, Stdio},
    time::Duration,
};

use rustix::{
    net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg},
    process::Pid,
};

use super::{Lease, limits};
use crate::run::process::{family::our_children, tree::Tree};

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

impl ForkServer {
    /// Starts a server in place of the `last` one, and waits until it is ready.
    pub fn start(mut command: Command, lease: &Lease, last: Option<Self>) -> io::Result<Self> {
        let quota = last.map_or(FIRST_QUOTA, |last| 2 * last.quota);
        let (mut channel, theirs) = UnixStream::pair()?;
        channel.set_read_timeout(Some(TIME_TO_ANSWER))?;
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        let spawn =
            |mut command: Command| command.env(super::SKIP_SLEEPS, "1").process_group(0).spawn();
        let watch = limits::watch(Vec::new(), lease.sandbox.memory().share());
        let process = Tree::spawn(|_| lease.spawn(command, spawn), Some(watch), || {})?;
        channel.read_exact(&mut [0])?;
        Ok(Self { quota, games: 0, channel, _process: process })
    }

    pub const fn is_spent(&self) -> bool {
        self.games >= self.quota
    }

    /// Starts a game on this terminal. Its process leads a session, and is a child of ours.
    pub fn fork(&mut self, terminal: BorrowedFd<'_>) -> io::Result<Pid> {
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
            id |= u32::from_ne_bytes(bytes);
        }
        let child = Pid::from_raw(id.cast_signed().max(0)).filter(|_| our_children().contains(&id));
        child.ok_or_else(|| io::Error::other("the game was not started"))
    }
}
