#![doc = include_str!("../README.md")]
#![expect(missing_debug_implementations, reason = "a game holds its players, which have none")]

// Each group of modules uses only those listed after it.
#[cfg(test)]
mod tests;

mod keys;
mod view;
mod worker;

mod board;
mod dialogs;
mod panel;
mod practice_panel;

mod chart;
mod news;

mod canvas;
mod perform;

mod jobs;
mod menu;
mod new_game;
mod timing;
mod typing;

mod practice;

mod action;
mod state;

mod input;
mod layout;
mod memory;
mod terminal;
mod theme;

use std::{
    io,
    sync::mpsc,
    time::{Duration, Instant},
};

use self::terminal::FullScreen;
pub use self::{
    memory::{Preferences, open_progress},
    state::{Host, Screen},
    terminal::restore as restore_terminal,
};

/// How many events may be queued. When the queue is full, the input thread blocks, so a flood of
/// input can't use up memory.
const MOST_WAITING_EVENTS: usize = 256;

/// Shows the screen until the player quits. It sleeps until there is a key, a finished job or a frame
/// of animation.
///
/// # Errors
///
/// The terminal fails.
pub fn run(screen: &mut Screen, has_color: bool) -> io::Result<()> {
    let mut terminal = FullScreen::enter(has_color)?;
    let (waker, wakes) = mpsc::sync_channel(MOST_WAITING_EVENTS);
    let events = waker.clone();
    input::start(move |event| events.send(Some(event)).is_ok())?;

    let started = Instant::now();
    let (mut job, mut targets) = (None, None);
    while !screen.has_quit {
        worker::update(&mut job, screen, &waker)?;
        // While more input is queued, drawing is put off until the end of it. A click is the
        // exception, because it needs an up-to-date frame to find what was clicked.
        let waiting = wakes.try_recv().ok();
        let is_click = matches!(&waiting, Some(Some(Ok(event))) if keys::is_click(event));
        if waiting.is_none() || is_click || targets.is_none() {
            terminal.draw(|frame| targets = Some(view::draw(frame, screen)))?;
        }
        let wake = waiting.or_else(|| {
            wakes.recv_timeout(screen.time_to_next_tick().unwrap_or(Duration::MAX)).ok()
        });
        screen.tick(started.elapsed());
        if let (Some(event), Some(targets)) = (wake.flatten(), &targets) {
            let event = event?;
            #[cfg(unix)]
            if keys::is_suspend(&event) {
                terminal.suspend()?;
            }
            keys::handle(screen, &event, targets);
            screen.preferences.take().and_then(Preferences::keep);
        }
    }
    Ok(())
}
