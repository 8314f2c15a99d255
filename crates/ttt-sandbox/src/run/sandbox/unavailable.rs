//! Stands in for the sandbox on the systems that have none.

mod memory;
mod policy;

use std::{io, path::Path, process::Command, sync::Arc};

use crate::{
    error::RunError,
    run::process::{Watch, tree::Child},
};

pub use self::{memory::MemoryPool, policy::Policy};

pub enum Sandbox {}

pub enum Lease {}

/// Always refuses.
pub fn require_sandbox() -> Result<(), RunError> {
    Err(RunError::NoSandbox)
}

impl Sandbox {
    pub fn new(_policy: Policy) -> Result<Arc<Self>, RunError> {
        Err(RunError::NoSandbox)
    }

    pub fn lease(self: &Arc<Self>) -> io::Result<Lease> {
        match **self {}
    }
}

impl Lease {
    pub fn folder(&self) -> &Path {
        match *self {}
    }

    pub fn watch(&self) -> Watch {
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
