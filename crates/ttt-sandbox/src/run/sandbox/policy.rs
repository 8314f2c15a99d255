//! What a confined program is given.

use std::{ffi::OsString, path::PathBuf, sync::Arc};

use super::MemoryPool;

#[derive(Clone, Default)]
pub struct Policy {
    /// The folder that each run gets a copy of.
    pub files: PathBuf,
    /// What it may read besides the system, such as its language's modules.
    pub readable: Vec<PathBuf>,
    /// What it may not read, even if that lies within the system or within `readable`.
    pub private: Vec<PathBuf>,
    /// What it may write besides its own folder.
    pub writable: Vec<PathBuf>,
    /// Its environment, apart from the variables that name its folder.
    pub variables: Vec<(&'static str, OsString)>,
    /// The memory that it shares with the other programs of its submission.
    pub memory: Arc<MemoryPool>,
}
