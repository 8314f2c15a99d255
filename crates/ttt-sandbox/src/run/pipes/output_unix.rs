//! A bot's stdout, read with a deadline, on Unix: we sleep on the pipe itself.
//!
//! Passing each answer through another thread would take as long as a fast bot takes to answer.

use std::{
    io::{self, ErrorKind, PipeReader, Read},
    time::{Duration, Instant},
};

use rustix::event::PollFlags;

use crate::run::poll::poll;

pub struct Output {
    pipe: PipeReader,
    pub deadline: Instant,
}

impl Output {
    /// Wraps the pipe. Also gives a function that waits, for at most `grace`, until every writer
    /// has closed it.
    pub fn new(pipe: PipeReader, grace: Duration) -> io::Result<(Self, impl FnOnce() + Send)> {
        let watched = pipe.try_clone()?;
        let output = Self { pipe, deadline: Instant::now() };
        Ok((output, move || _ = poll([&watched], PollFlags::HUP, grace)))
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        match poll([&self.pipe], PollFlags::IN, left) {
            [true] => self.pipe.read(buffer),
            [false] => Err(ErrorKind::TimedOut.into()),
        }
    }
}
