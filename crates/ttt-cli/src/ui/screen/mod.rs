//! The full-screen game: a loop that sleeps until there is a key or a finished job, and redraws.

mod board;
mod job;
mod keys;
mod layout;
mod marks;
mod panel;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod worker;

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, SyncSender},
    thread,
};

use anyhow::{Context, Result, ensure};
use ratatui::crossterm::event::{self, Event};
use ttt_core::Position;

use self::{
    state::{Screen, Trouble},
    terminal::FullScreen,
    theme::Theme,
    worker::Worker,
};
use super::phrases;
use crate::{
    controller::Controller,
    io::{Console, Exit},
    report::fault,
};

/// How many events may wait. More hold up the thread that reads them, and no memory.
const QUEUE: usize = 256;

/// Why the loop wakes.
enum Wake {
    Input(io::Result<Event>),
    JobDone,
}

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
    match screen.trouble {
        None => Ok(Exit::Done),
        Some(Trouble::Save(error)) => Err(error),
        Some(Trouble::Bot(error)) => {
            fault::write(out, &screen.controller.opponents_name().unwrap_or_default(), &error)?;
            Ok(Exit::Negative)
        }
    }
}

fn play(screen: &mut Screen, theme: Theme) -> io::Result<()> {
    let mut terminal = FullScreen::enter()?;
    let (waker, wakes) = mpsc::sync_channel(QUEUE);
    let mut worker = Worker::new(waker.clone());
    #[cfg(unix)]
    {
        let waker = waker.clone();
        let hangup = Wake::Input(Err(io::Error::other("it was closed")));
        thread::Builder::new()
            .spawn(move || terminal::await_hangup().then(|| waker.send(hangup)))?;
    }
    thread::Builder::new().spawn(move || read_input(&waker))?;

    let mut layout = None;
    while !screen.has_quit {
        worker.attend(screen)?;
        let wake = if let Ok(wake) = wakes.try_recv() {
            wake
        } else {
            terminal.draw(|frame| layout = view::draw(frame, screen, theme))?;
            wakes.recv().expect("the worker keeps the channel open")
        };
        if let Wake::Input(event) = wake {
            keys::handle(screen, &event?, layout.as_ref());
        }
    }
    Ok(())
}

fn read_input(waker: &SyncSender<Wake>) {
    while waker.send(Wake::Input(event::read())).is_ok() {}
}

/// Leaves the game where it can be seen, since the full screen is gone.
fn write_last_game(screen: &Screen, out: &mut Console) -> io::Result<()> {
    let (controller, game) = (&screen.controller, screen.last_game());
    let grid = controller.style(out.grid()).with_numbers(false).with_labels(true);
    write!(out, "{}", grid.draw(game.position()).with_last_move(game.moves().last().copied()))?;
    if let Some(outcome) = controller.position().outcome() {
        writeln!(out, "{}", phrases::result(controller, outcome))?;
    }
    if !game.moves().is_empty() {
        writeln!(out, "{}", phrases::review_command(game))?;
    }
    Ok(())
}
