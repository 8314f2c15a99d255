//! Whatever takes thought is done on another thread, so that keys answer meanwhile.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use ttt_ai::Budget;

use super::{
    Wake,
    job::{Answer, Job},
    state::Screen,
};

/// How long a new job is waited for. Most end sooner, and then show no flicker of `Thinking`,
/// and a key that was typed ahead finds the computer's move made.
const MOMENT: Duration = Duration::from_millis(15);

/// Keeps the one job that the screen wants under way.
pub struct Worker {
    waker: SyncSender<Wake>,
    running: Option<Running>,
}

/// Dropping it interrupts the job.
struct Running {
    job: Job,
    revision: u64,
    answer: Receiver<Answer>,
    is_wanted: Arc<AtomicBool>,
}

impl Worker {
    pub fn new(waker: SyncSender<Wake>) -> Self {
        Self { waker, running: None }
    }

    /// Hands the screen what has been found, and starts on what it wants next.
    pub fn attend(&mut self, screen: &mut Screen) -> io::Result<()> {
        while let Some(job) = screen.job() {
            let (running, wait) = match self.running.take() {
                Some(old) if (old.job, old.revision) == (job, screen.revision) => {
                    (old, Duration::ZERO)
                }
                _ => (self.start(job, screen)?, MOMENT),
            };
            match running.answer.recv_timeout(wait) {
                Ok(answer) => screen.receive(answer),
                Err(RecvTimeoutError::Timeout) => {
                    self.running = Some(running);
                    return Ok(());
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("a job failed"));
                }
            }
        }
        self.running = None;
        Ok(())
    }

    fn start(&self, job: Job, screen: &Screen) -> io::Result<Running> {
        let game = screen.controller.game().clone();
        let computer = screen.controller.computer_to_move().cloned();
        let (sender, answer) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let (go_on, alarm) = (Arc::clone(&is_wanted), Alarm(self.waker.clone()));
        thread::Builder::new().spawn(move || {
            // Locals drop last to first, so the alarm finds the answer sent, or else never coming.
            let (_alarm, sender) = (alarm, sender);
            let budget = Budget::while_true(|_| go_on.load(Ordering::Relaxed));
            let _ = sender.send(job.run(&game, computer, budget));
        })?;
        Ok(Running { job, revision: screen.revision, answer, is_wanted })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

/// Wakes the loop when a job's thread ends, even by a panic.
struct Alarm(SyncSender<Wake>);

impl Drop for Alarm {
    fn drop(&mut self) {
        let _ = self.0.send(Wake::JobDone);
    }
}
