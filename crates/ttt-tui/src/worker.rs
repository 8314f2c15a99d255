//! Runs jobs on another thread, so that the screen still responds to keys during a search.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use ratatui::crossterm::event::Event;
use ttt_coach::Computer;

use super::{
    jobs::{Answer, Job},
    state::Screen,
};

/// How long the loop waits for a job that it has just started. Most jobs end sooner. The screen
/// then does not flicker, and the computer's move is ready before the next key is handled.
const WAIT_FOR_NEW_JOB: Duration = Duration::from_millis(15);

/// What wakes the screen's loop: input, or else `None` when a job has ended or has part of its answer.
pub type Wake = Option<io::Result<Event>>;

/// A job that has been started.
pub struct Running {
    job: Job,
    revision: u64,
    answers: Receiver<Answer>,
    /// The job's thread goes on only for as long as this is held.
    _interest: Arc<()>,
}

/// Passes any answers to the screen, and starts the job that it wants next. A job that it no longer
/// wants is interrupted.
pub fn update(
    running: &mut Option<Running>,
    screen: &mut Screen,
    waker: &SyncSender<Wake>,
) -> io::Result<()> {
    loop {
        let wanted = screen.job();
        running.take_if(|it| Some(it.job) != wanted || it.revision != screen.revision);
        let is_busy = screen.controller.computer_to_move().is_some_and(Computer::is_busy);
        let (running, wait) = match (&mut *running, wanted) {
            (Some(running), _) => (running, Duration::ZERO),
            // A bot can't be interrupted, so the next question waits until it has answered the last.
            (idle, Some(job)) if job != Job::Move || !is_busy => {
                (idle.insert(start(job, screen, waker.clone())?), WAIT_FOR_NEW_JOB)
            }
            (None, _) => return Ok(()),
        };
        match running.answers.recv_timeout(wait) {
            // The job may have more to say. If it has not, the screen no longer wants it.
            Ok(answer) => screen.receive(answer),
            Err(RecvTimeoutError::Timeout) => return Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("a job failed")),
        }
    }
}

fn start(job: Job, screen: &Screen, waker: SyncSender<Wake>) -> io::Result<Running> {
    let (game, wording) = (screen.game().clone(), screen.wording());
    let computer = screen.controller.computer_to_move().filter(|_| job == Job::Move).cloned();
    let (sender, answers) = mpsc::channel();
    let interest = Arc::new(());
    let watcher = Arc::downgrade(&interest);
    thread::Builder::new().spawn(move || {
        let report = |answer| {
            let _ = sender.send(answer);
            let _ = waker.try_send(None);
        };
        let run = || job.run(&game, computer, &wording, || watcher.strong_count() > 0, report);
        // The loop is woken to find either the answer or, after a panic, a closed channel.
        let _ = catch_unwind(AssertUnwindSafe(|| sender.send(run())));
        drop(sender);
        let _ = waker.send(None);
    })?;
    Ok(Running { job, revision: screen.revision, answers, _interest: interest })
}
