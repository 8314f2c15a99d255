#![doc = include_str!("../README.md")]
#![expect(missing_debug_implementations, reason = "a game holds its players, which have none")]

// Each group of modules uses only those listed after it.
#[cfg(test)]
mod tests;

mod keys;
mod view;
mod worker;

mod board;
mod chart;
mod dialogs;
mod practice_panel;

mod panel;

mod canvas;
mod news;
mod perform;

mod jobs;
mod new_game;
mod timing;
mod typing;

mod practice;

mod action;
mod state;

mod input;
mod layout;
mod marks;
mod memory;
mod menu;
mod outline;
mod overlay;
mod preferences;
mod terminal;
mod theme;

use std::{
    io,
    sync::mpsc,
    time::{Duration, Instant},
};

pub use self::{
    memory::open_progress,
    preferences::Preferences,
    state::{Host, Screen},
    terminal::restore as restore_terminal,
};
use self::{
    terminal::FullScreen,
    theme::Theme,
    worker::{Wake, Worker},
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
    let theme = Theme::new(has_color);
    let mut terminal = FullScreen::enter()?;
    let (waker, wakes) = mpsc::sync_channel(MOST_WAITING_EVENTS);
    let mut worker = Worker::new(waker.clone());
    input::start(move |event| waker.send(Wake::Input(event)).is_ok())?;

    let started = Instant::now();
    let mut targets = None;
    while !screen.has_quit {
        worker.update(screen)?;
        // While more input is queued, drawing is put off until the end of it. A click is the
        // exception, because it needs an up-to-date frame to find what was clicked.
        let waiting = wakes.try_recv().ok();
        let is_click = matches!(&waiting, Some(Wake::Input(Ok(event))) if keys::is_click(event));
        if waiting.is_none() || is_click || targets.is_none() {
            terminal.draw(|frame| targets = Some(view::draw(frame, screen, theme)))?;
        }
        let wake = waiting.or_else(|| {
            wakes.recv_timeout(screen.time_to_next_tick().unwrap_or(Duration::MAX)).ok()
        });
        screen.tick(started.elapsed());
        if let (Some(Wake::Input(event)), Some(targets)) = (wake, &targets) {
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
