//! Waits for files, on Unix.

use std::{
    os::fd::AsFd,
    time::{Duration, Instant},
};

use rustix::event::{self, PollFd, PollFlags};

/// Which of these files have this event, once any has it or `wait` has passed.
pub fn poll<const N: usize>(files: [&dyn AsFd; N], event: PollFlags, wait: Duration) -> [bool; N] {
    let deadline = Instant::now() + wait;
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), event));
    let _ = rustix::io::retry_on_intr(|| {
        let left = deadline.saturating_duration_since(Instant::now());
        event::poll(&mut polled, Some(&left.try_into().expect("it is short")))
    });
    polled.map(|file| !file.revents().is_empty())
}
