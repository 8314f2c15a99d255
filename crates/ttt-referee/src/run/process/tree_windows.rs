//! A bot and everything that it starts, on Windows: a job, which is killed when its handle closes.
//! That happens however we end, so no signal needs handling.

use std::{
    io,
    os::windows::io::AsRawHandle,
    process::{Child, ExitStatus},
    sync::{
        Arc, Mutex, OnceLock,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use win32job::{ExtendedLimitInfo, Job};

use super::thread;
use crate::findings::Obstacle;

/// An environment variable that is set for a bot. A job makes no use of it.
pub const RUN: &str = "TTT_RUN";

pub struct Tree {
    /// The thread that waits for the bot holds only a weak reference, so dropping this one closes
    /// the job.
    _job: Arc<Mutex<Option<Job>>>,
    id: u32,
    ended: Receiver<ExitStatus>,
}

impl Tree {
    /// Starts a bot. When it ends, `on_exit` is called, and then whatever it left running is
    /// killed, because that would keep its pipes open.
    pub fn spawn(
        start: impl FnOnce(&str) -> io::Result<Child>,
        _is_confined: bool,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        // A bot could start a child before we put the bot in a job. So we put this process in a
        // job too, which every descendant inherits.
        static OURS: OnceLock<Option<Job>> = OnceLock::new();
        OURS.get_or_init(|| job().ok().filter(|job| job.assign_current_process().is_ok()));

        let job = job()?;
        let mut child = start("1")?;
        // This fails if the bot has ended already, which does no harm.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        let id = child.id();
        let (sender, ended) = mpsc::channel();
        let job = Arc::new(Mutex::new(Some(job)));
        let weak = Arc::downgrade(&job);
        thread(move || {
            let status = child.wait();
            on_exit();
            drop(weak.upgrade().and_then(|job| job.lock().ok()?.take()));
            let _ = status.map(|status| sender.send(status));
        })?;
        Ok(Self { _job: job, id, ended })
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Waits up to `timeout` for the bot to end. Only the first call after that gets its status.
    pub fn status(&mut self, timeout: Duration) -> Option<(ExitStatus, Option<Obstacle>)> {
        Some((self.ended.recv_timeout(timeout).ok()?, None))
    }
}

fn job() -> io::Result<Job> {
    Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
        .map_err(io::Error::other)
}
