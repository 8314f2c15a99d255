//! Tests of the `ttt` binary, from outside.

mod analysis;
mod bots;
mod files;
mod manual;
mod play;
mod run;
mod saving;
#[cfg(unix)]
mod terminal;
