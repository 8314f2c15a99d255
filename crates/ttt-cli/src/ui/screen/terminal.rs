//! Taking over the terminal, and leaving it as it was found.

use std::{
    io::{self, Stdout},
    mem::ManuallyDrop,
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

use ratatui::{
    Frame, Terminal,
    backend::CrosstermBackend,
    crossterm::{
        cursor::Show,
        event::{
            DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        },
        execute, style,
        terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
    },
};
use ttt_referee::shutdown;

/// Changed only while stdout is locked, so that no frame is drawn after the terminal is restored.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Dropping it restores the terminal. So does a panic on any thread, or a signal.
pub struct FullScreen(
    /// Its own `drop` shows the cursor, and panics if the terminal has gone.
    ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
);

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        shutdown::defer(restore)?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        // The theme has decided about colour. Under `NO_COLOR` crossterm would write a reset in
        // place of each colour, which also undoes bold and reverse.
        style::force_color_output(true);

        let mut out = io::stdout().lock();
        let screen = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?));
        IS_TAKEN.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(out, EnterAlternateScreen, EnableMouseCapture)?;
        // Pasted text then comes as one event, and not as keys. Old Windows consoles lack this.
        let _ = execute!(out, EnableBracketedPaste);
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        let _out = io::stdout().lock();
        if IS_TAKEN.load(Ordering::Relaxed) {
            self.0.draw(draw)?;
        }
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried, whatever became of the one before.
fn restore() {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

/// Waits, and says whether the terminal has gone. crossterm would go on reading it for ever, and
/// under `nohup` no signal ends that.
#[cfg(unix)]
pub fn await_hangup() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let stdin = io::stdin();
    let mut polled = [PollFd::new(&stdin, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut polled, None)).is_ok()
        && polled[0].revents().contains(PollFlags::HUP)
}
