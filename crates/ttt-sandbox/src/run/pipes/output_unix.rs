//! A bot's stdout, read with a deadline, on Unix: we sleep on the pipe itself.
//!
//! Passing each answer through another thread would take as long as a fast bot takes to answer.

use std::{
    io::{self, ErrorKind, PipeReader, Read},
    time::{Duration, Instant},
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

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
        Ok((output, move || _ = wait(&watched, PollFlags::HUP, Instant::now() + grace)))
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        wait(&self.pipe, PollFlags::IN, self.deadline)?;
        self.pipe.read(buffer)
    }
}

fn wait(pipe: &PipeReader, event: PollFlags, deadline: Instant) -> io::Result<()> {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let timeout = Timespec::try_from(left).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(pipe, event)], Some(&timeout)) {
            Ok(0) => return Err(ErrorKind::TimedOut.into()),
            Err(rustix::io::Errno::INTR) => {}
            result => return Ok(result.map(drop)?),
        }
    }
}
