//! Reads keys, clicks and resizes on threads of their own.
//!
//! On Unix we read the terminal ourselves. The reader in crossterm waits for ever for the end of a
//! paste or of an escape sequence, and takes the rest of a split mouse report for typed keys.

#[cfg(unix)]
mod parser;

use std::{io, thread};

use ratatui::crossterm::event::Event;

/// Passes each event to `send`, for as long as that gives `true`.
#[cfg(unix)]
pub fn start(send: impl Fn(io::Result<Event>) -> bool + Clone + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGWINCH, SIGXFSZ};
    // A limit on the size of files would end the game. Once its signal is caught, a write just fails.
    let mut signals = signal_hook::iterator::Signals::new([SIGWINCH, SIGXFSZ])?;
    let send_resize = send.clone();
    // The size is looked up for each frame, so the event need not carry it.
    thread::Builder::new()
        .spawn(move || signals.forever().all(|_| send_resize(Ok(Event::Resize(0, 0)))))?;
    thread::Builder::new().spawn(move || {
        if let Err(error) = read_terminal(&send) {
            send(Err(error));
        }
    })?;
    Ok(())
}

#[cfg(unix)]
fn read_terminal(send: &impl Fn(io::Result<Event>) -> bool) -> io::Result<()> {
    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        io::{read, retry_on_intr},
    };
    let stdin = io::stdin();
    let mut parser = parser::Parser::default();
    let mut buffer = [0; 1024];
    loop {
        let time_limit = parser.time_limit().and_then(|time| Timespec::try_from(time).ok());
        let ready =
            retry_on_intr(|| poll(&mut [PollFd::new(&stdin, PollFlags::IN)], time_limit.as_ref()))?;
        let events: Vec<_> = if ready == 0 {
            parser.time_out().into_iter().collect()
        } else {
            match retry_on_intr(|| read(&stdin, &mut buffer))? {
                0 => return Err(io::Error::other("it was closed")),
                length => buffer[..length].iter().filter_map(|&byte| parser.read(byte)).collect(),
            }
        };
        if !events.into_iter().all(|event| send(Ok(event))) {
            return Ok(());
        }
    }
}

/// Passes each event to `send`, for as long as that gives `true`.
#[cfg(not(unix))]
pub fn start(send: impl Fn(io::Result<Event>) -> bool + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(move || while send(ratatui::crossterm::event::read()) {}).map(drop)
}
