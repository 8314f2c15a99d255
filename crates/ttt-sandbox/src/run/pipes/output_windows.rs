//! A bot's stdout, read with a deadline, on Windows: a pipe there has no timeout, so a thread
//! reads it.

use std::{
    io::{self, Cursor, ErrorKind, PipeReader, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use crate::run::process::thread;

pub struct Output {
    /// The channel holds only one piece, so a bot that floods its stdout has to wait.
    pieces: Receiver<Vec<u8>>,
    piece: Cursor<Vec<u8>>,
    pub deadline: Instant,
}

impl Output {
    /// Wraps the pipe. Also gives a function that waits, for at most `grace`, until every writer
    /// has closed it.
    pub fn new(mut pipe: PipeReader, grace: Duration) -> io::Result<(Self, impl FnOnce() + Send)> {
        let (sender, pieces) = mpsc::sync_channel(1);
        let (reading, is_open) = mpsc::channel::<()>();
        thread(move || {
            let mut buffer = [0; 4 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
            drop(reading);
        })?;
        let output = Self { pieces, piece: Cursor::default(), deadline: Instant::now() };
        Ok((output, move || _ = is_open.recv_timeout(grace)))
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let length @ 1.. = self.piece.read(buffer)? {
            return Ok(length);
        }
        match self.pieces.recv_timeout(self.deadline.saturating_duration_since(Instant::now())) {
            Ok(piece) => self.piece = Cursor::new(piece),
            Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
            Err(RecvTimeoutError::Disconnected) => {}
        }
        self.piece.read(buffer)
    }
}
