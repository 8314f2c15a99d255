//! Runs jobs on another thread, so that the screen still responds to keys during a search.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError},
    },
    thread,
    time::Duration,
};

use ratatui::crossterm::event::Event;
use ttt_coach::{Answer, Job};

use super::state::Screen;

/// How long the loop waits for a job that it has just started. Most jobs end sooner. The screen
/// then does not flicker, and the computer's move is ready before the next key is handled.
const WAIT_FOR_NEW_JOB: Duration = Duration::from_millis(15);

/// Why the screen's loop wakes.
pub enum Wake {
    Input(io::Result<Event>),
    /// A job has ended, or has part of its answer.
    Job,
}

/// Runs the job that the screen wants, and interrupts any that it no longer wants.
pub struct Worker {
    waker: SyncSender<Wake>,
    running: Option<Running>,
    /// A question to a bot whose answer is no longer wanted. A bot can't be interrupted, so the
    /// next question waits for this one.
    abandoned: Option<Running>,
}

/// A job that has been started. Dropping this interrupts the job.
struct Running {
    job: Job,
    asks_a_bot: bool,
    revision: u64,
    answer: Receiver<Answer>,
    is_wanted: Arc<AtomicBool>,
}

impl Worker {
    pub fn new(waker: SyncSender<Wake>) -> Self {
        Self { waker, running: None, abandoned: None }
    }

    /// Passes any finished answer to the screen, and starts the job that the screen wants next.
    pub fn update(&mut self, screen: &mut Screen) -> io::Result<()> {
        loop {
            let wanted = screen.job();
            let stale = self.running.take_if(|running| {
                Some(running.job) != wanted || running.revision != screen.revision
            });
            self.abandoned = stale.filter(|running| running.asks_a_bot).or(self.abandoned.take());
            self.abandoned
                .take_if(|running| !matches!(running.answer.try_recv(), Err(TryRecvError::Empty)));
            let Some(job) =
                wanted.filter(|&job| self.abandoned.is_none() || !asks_a_bot(job, screen))
            else {
                return Ok(());
            };
            let (running, wait) = match self.running.take() {
                Some(running) => (running, Duration::ZERO),
                None => (self.start(job, screen)?, WAIT_FOR_NEW_JOB),
            };
            match running.answer.recv_timeout(wait) {
                // The job may have more to say. If it has not, the screen no longer wants it.
                Ok(answer) => {
                    self.running = Some(running);
                    screen.receive(answer);
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.running = Some(running);
                    return Ok(());
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("a job failed"));
                }
            }
        }
    }

    fn start(&self, job: Job, screen: &Screen) -> io::Result<Running> {
        let game = screen.game().clone();
        let computer = screen.controller.computer_to_move().cloned();
        let wording = screen.wording();
        let (sender, answer) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let is_still_wanted = Arc::clone(&is_wanted);
        let wake_on_drop = WakeOnDrop(self.waker.clone());
        thread::Builder::new().spawn(move || {
            // Locals are dropped in reverse order, so the sender is dropped before the loop is
            // woken. The loop then finds either the answer or, after a panic, a closed channel.
            let waker = wake_on_drop;
            let sender = sender;
            let report = |answer| {
                let _ = sender.send(answer);
                let _ = waker.0.try_send(Wake::Job);
            };
            let is_wanted = || is_still_wanted.load(Ordering::Relaxed);
            let _ = sender.send(job.run(&game, computer, &wording, is_wanted, report));
        })?;
        let asks_a_bot = asks_a_bot(job, screen);
        Ok(Running { job, asks_a_bot, revision: screen.revision, answer, is_wanted })
    }
}

fn asks_a_bot(job: Job, screen: &Screen) -> bool {
    job == Job::Move && screen.controller.level().is_none()
}

impl Drop for Running {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

/// Wakes the loop when a job's thread ends, even by a panic.
struct WakeOnDrop(SyncSender<Wake>);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send(Wake::Job);
    }
}
