//! What must be undone however the program ends: by returning, by a panic or by a signal.

use std::io;

use parking_lot::Mutex;

static TASKS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// Registers a task to run before the program ends. The last one registered runs first.
pub fn defer(task: fn()) -> io::Result<()> {
    let mut tasks = TASKS.lock();
    #[cfg(unix)]
    if tasks.is_empty() {
        watch_signals()?;
    }
    tasks.push(task);
    Ok(())
}

/// If a signal is ending the program, waits for it to do so. Call this before reporting a result,
/// because a bot that our own clean-up killed must not be reported as having crashed.
pub fn yield_to_signal() {
    drop(TASKS.lock());
}

/// Runs the deferred tasks when it is dropped. `main` holds one.
#[derive(Debug)]
pub struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        TASKS.lock().iter().rev().for_each(|task| task());
    }
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Under `nohup`, SIGHUP is ignored, and installing a handler would undo that. Safe Rust has no
    // way to ask, so we start a child, which inherits the setting, and see whether it survives
    // sending itself the signal.
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hangup = (!child.is_ok_and(|status| status.success())).then_some(SIGHUP);
    let caught = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup);
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        for signal in &mut signals {
            // The lock is held to the end, so that `main` can't return with a code of its own
            // meanwhile.
            let tasks = TASKS.lock();
            tasks.iter().rev().for_each(|task| task());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
