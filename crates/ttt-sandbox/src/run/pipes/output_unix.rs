//! A bot's stdout, read with a deadline, on Unix: we sleep on the pipe itself.
//!
//! Passing each answer through another thread would take as long as a fast bot takes to answer.

use std::{
    io::{self, ErrorKind, PipeReader, Read},
    thread,
    time::{Duration, Instant},
};

use rustix::event::PollFlags;

use crate::run::poll::poll;

/// We stay awake for this long, because sleeping and waking take longer than a fast bot does.
const QUICK_ANSWER: Duration = Duration::from_micros(30);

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
        let started = Instant::now();
        while started.elapsed() < QUICK_ANSWER {
            if poll([&self.pipe], PollFlags::IN, Duration::ZERO) == [true] {
                return self.pipe.read(buffer);
            }
            thread::yield_now();
        }
        let left = self.deadline.saturating_duration_since(Instant::now());
        match poll([&self.pipe], PollFlags::IN, left) {
            [true] => self.pipe.read(buffer),
            [false] => Err(ErrorKind::TimedOut.into()),
        }
    }
}
