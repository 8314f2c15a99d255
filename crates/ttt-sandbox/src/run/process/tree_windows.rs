//! A bot and everything that it starts, on Windows: a job, which is killed when its last handle
//! closes. That happens however we end, so no signal needs handling.

use std::{
    any::Any,
    io,
    process::Command,
    sync::mpsc::{self, Receiver},
};

use process_wrap::std::{
    ChildWrapper, CommandWrap, JobObject, JobObjectChild, JobObjectHandle, KillOnDrop,
};

use super::{Ending, Watch, thread};

pub type Child = Box<dyn ChildWrapper>;

/// Starts a command in a job of its own.
pub fn spawn_leader(command: Command) -> io::Result<Child> {
    CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()
}

pub struct Tree {
    job: JobObjectHandle,
    pub id: u32,
    pub ended: Receiver<Ending>,
}

impl Tree {
    /// Starts a bot. When it ends, `on_exit` is called, and then whatever it left running is
    /// killed, because that would keep its pipes open.
    pub fn spawn(
        start: impl FnOnce(&str) -> io::Result<Child>,
        _watch: Option<Watch>,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let child: Box<dyn Any> = start("1")?;
        let mut child = child.downcast::<JobObjectChild>().expect("its last wrapper is a job");
        let (sender, ended) = mpsc::channel();
        let tree = Self { job: child.job_handle().clone(), id: child.id(), ended };
        thread(move || {
            // To wait for the job would be to wait for all that the bot started.
            let status = child.inner_mut().wait();
            on_exit();
            let _ = child.start_kill();
            let _ = status.map(|status| sender.send((status, None)));
        })?;
        Ok(tree)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let _ = self.job.terminate(1);
    }
}
