//! Stands in for the sandbox on the systems that have none.

mod policy;

use std::{io, path::Path, process::Command, sync::Arc};

pub use self::policy::Policy;
use crate::{findings::Refusal, run::process::tree::Child};

pub enum Sandbox {}

pub enum Lease {}

pub fn require() -> Result<(), Refusal> {
    Err(Refusal::NoSandbox)
}

impl Sandbox {
    pub fn new(_policy: Policy) -> Result<Self, Refusal> {
        Err(Refusal::NoSandbox)
    }

    pub fn lease(self: &Arc<Self>) -> io::Result<Lease> {
        match **self {}
    }
}

impl Lease {
    pub fn folder(&self) -> &Path {
        match *self {}
    }

    pub fn spawn(
        &self,
        _: Command,
        _: impl FnOnce(Command) -> io::Result<Child>,
    ) -> io::Result<Child> {
        match *self {}
    }
}
