//! The full-screen game: a loop that sleeps until there is a key, a finished job or a frame of
//! animation, and redraws.

// Each group of modules uses only those listed after it.
#[cfg(test)]
mod tests;

mod keys;
mod view;
mod worker;

mod board;
mod chart;
mod dialogs;
mod panel;

mod canvas;
mod news;
mod perform;

mod action;
mod state;

mod input;
mod job;
mod layout;
mod lesson;
mod marks;
mod menu;
mod outline;
mod preferences;
mod terminal;
mod theme;

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use ttt_core::variant::Playable;

pub use self::preferences::Preferences;
use self::{
    state::{LatestFault, Screen},
    terminal::FullScreen,
    theme::Theme,
    worker::{Wake, Worker},
};
use super::phrases;
use crate::{
    controller::Controller,
    io::{Console, Exit},
    report::fault,
};

/// How many events may be queued. When the queue is full, the input thread blocks, so a flood of
/// input can't use up memory.
const MOST_WAITING_EVENTS: usize = 256;

pub fn require_terminal() -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "--tui needs a terminal; leave it out to play through a pipe"
    );
    Ok(())
}

pub fn run(controller: Controller, out: &mut Console) -> Result<Exit> {
    let mut screen = Screen::new(controller);
    let played = play(&mut screen, Theme::new(out.has_color()));
    write_last_game(&screen, out)?;
    played.context("the terminal failed")?;
    if let Some(LatestFault { bot, fault, .. }) = &screen.bot_fault {
        fault::refuse_if_excused(bot, fault)?;
        fault::write(out, bot, fault)?;
    }
    match screen.save_error.or(screen.lost_save) {
        Some(error) => Err(error),
        None if screen.bot_fault.is_some() => Ok(Exit::Negative),
        None => Ok(Exit::Done),
    }
}

fn play(screen: &mut Screen, theme: Theme) -> io::Result<()> {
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
            terminal.draw(|frame| targets = view::draw(frame, screen, theme))?;
        }
        let wake = waiting.or_else(|| {
            wakes.recv_timeout(screen.time_to_next_tick().unwrap_or(Duration::MAX)).ok()
        });
        screen.tick(started.elapsed());
        if let Some(Wake::Input(event)) = wake {
            let event = event?;
            #[cfg(unix)]
            if keys::is_suspend(&event) {
                terminal.suspend()?;
            }
            keys::handle(screen, &event, targets.as_ref());
            screen.preferences.take().and_then(Preferences::keep);
        }
    }
    Ok(())
}

/// Prints the last game on the ordinary screen, so that it can still be seen after quitting.
fn write_last_game(screen: &Screen, out: &mut Console) -> io::Result<()> {
    let controller = &screen.controller;
    let game = screen.last_game();
    let grid = controller.style(out.grid()).with_numbers(false).with_labels(true);
    write!(out, "{}", grid.draw(game.position()).with_last_move(game.moves().last().copied()))?;
    if let Some(outcome) = controller.position().outcome() {
        writeln!(out, "{}", phrases::result(controller, outcome))?;
    }
    if !game.moves().is_empty() {
        writeln!(out, "{}", phrases::review_command(game))?;
    }
    if controller.has_human_moved() && !screen.is_decided() {
        // A move that the coach has stopped at is not yet final.
        let moves = controller.game().moves();
        let kept = moves.len().saturating_sub(screen.waits_for_coach().into());
        let command = match controller.file().filter(|_| screen.save_error.is_none()) {
            Some(file) => phrases::reopen_command(controller, file),
            None => phrases::resume_command(controller, &moves[..kept]),
        };
        writeln!(out, "To go on with it: {command}")?;
    }
    Ok(())
}
