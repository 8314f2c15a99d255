//! Whatever takes thought is done on another thread, so that keys answer meanwhile.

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

use super::{
    job::{Answer, Job},
    state::Screen,
};

/// How long a new job is waited for. Most end sooner, and then show no flicker,
/// and a key that was typed ahead finds the computer's move made.
const MOMENT: Duration = Duration::from_millis(15);

/// Why the screen's loop wakes.
pub enum Wake {
    Input(io::Result<Event>),
    JobDone,
}

/// Keeps the one job that the screen wants under way.
pub struct Worker {
    waker: SyncSender<Wake>,
    running: Option<Running>,
    /// A question to a bot whose answer is no longer wanted. A bot can't be interrupted, so the next
    /// question waits for this one.
    undone: Option<Running>,
}

/// Dropping it interrupts the job.
struct Running {
    job: Job,
    asks_a_bot: bool,
    revision: u64,
    answer: Receiver<Answer>,
    is_wanted: Arc<AtomicBool>,
}

impl Worker {
    pub fn new(waker: SyncSender<Wake>) -> Self {
        Self { waker, running: None, undone: None }
    }

    /// Hands the screen what has been found, and starts on what it wants next.
    pub fn attend(&mut self, screen: &mut Screen) -> io::Result<()> {
        loop {
            let wanted = screen.job();
            let stale =
                self.running.take_if(|it| Some(it.job) != wanted || it.revision != screen.revision);
            self.undone = stale.filter(|it| it.asks_a_bot).or(self.undone.take());
            self.undone.take_if(|it| !matches!(it.answer.try_recv(), Err(TryRecvError::Empty)));
            let Some(job) = wanted.filter(|&job| self.undone.is_none() || !asks_a_bot(job, screen))
            else {
                return Ok(());
            };
            let (running, wait) = match self.running.take() {
                Some(running) => (running, Duration::ZERO),
                None => (self.start(job, screen)?, MOMENT),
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
    }

    fn start(&self, job: Job, screen: &Screen) -> io::Result<Running> {
        let game = screen.controller.game().clone();
        let computer = screen.controller.computer_to_move().cloned();
        let (sender, answer) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let go_on = Arc::clone(&is_wanted);
        let alarm = Alarm(self.waker.clone());
        thread::Builder::new().spawn(move || {
            // Locals drop last to first, so the alarm finds the answer sent, or else never coming.
            let _alarm = alarm;
            let sender = sender;
            let _ = sender.send(job.run(&game, computer, || go_on.load(Ordering::Relaxed)));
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
struct Alarm(SyncSender<Wake>);

impl Drop for Alarm {
    fn drop(&mut self) {
        let _ = self.0.send(Wake::JobDone);
    }
}
