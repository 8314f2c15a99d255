//! Taking over the terminal, and leaving it as it was found.

use std::{
    io::{self, Write},
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    crossterm::{cursor, event, execute, style, terminal},
    layout::{Rect, Size},
};

use super::theme;

/// Whether the terminal is in full-screen mode. This is changed only while stdout is locked, so
/// that no frame is drawn after the terminal is restored.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The largest area that is drawn. A larger window has only its top left used, because a buffer for
/// all of it might not fit in memory.
const LARGEST: Size = Size::new(500, 200);

/// The terminal in full-screen mode. It is restored when this is dropped, or any thread panics.
pub struct FullScreen {
    /// The last frame, so that only what differs from it is written. Ratatui's `Terminal` would
    /// keep this, but dropping that panics if the real terminal has gone.
    shown: Buffer,
    has_color: bool,
}

impl FullScreen {
    pub fn enter(has_color: bool) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        // We take the colour out ourselves. Under `NO_COLOR` crossterm would write a reset in
        // place of each colour, which also undoes bold and reverse.
        style::force_color_output(true);
        let screen = Self { shown: Buffer::default(), has_color };
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if !IS_TAKEN.load(Ordering::Relaxed) {
            return Ok(());
        }
        let (width, height) = terminal::size()?;
        let area = Rect::new(0, 0, width.min(LARGEST.width), height.min(LARGEST.height));
        if self.shown.area != area {
            execute!(out, terminal::Clear(terminal::ClearType::All))?;
            self.shown = Buffer::empty(area);
        }
        let mut frame = Buffer::empty(area);
        draw(&mut frame);
        if !self.has_color {
            theme::remove_color(&mut frame);
        }
        CrosstermBackend::new(&mut out).draw(self.shown.diff(&frame).into_iter())?;
        self.shown = frame;
        out.flush()
    }

    /// Stops as Ctrl-Z stops any program, and takes the terminal again after `fg`.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, kill_current_process_group};
        self.shown = Buffer::default();
        restore();
        kill_current_process_group(Signal::TSTP)?;
        // The signal may reach another of our threads first, and so stop us a moment later.
        std::thread::sleep(std::time::Duration::from_millis(50));
        take_over()
    }
}

fn take_over() -> io::Result<()> {
    let mut out = io::stdout().lock();
    IS_TAKEN.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    execute!(out, terminal::EnterAlternateScreen, event::EnableMouseCapture, cursor::Hide)?;
    // Pasted text can then be told from keys. Old Windows consoles lack this.
    let _ = execute!(out, event::EnableBracketedPaste);
    Ok(())
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Restores the terminal, as the program must do if a signal ends it. Each step is tried even if
/// the one before it failed.
pub fn restore() {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let _ = execute!(out, event::DisableBracketedPaste);
        let _ =
            execute!(out, event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
