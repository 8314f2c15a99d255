//! Tests of the `ttt` binary, from outside.

mod analysis;
mod bots;
#[cfg(target_os = "linux")]
mod classes;
#[cfg(target_os = "linux")]
mod consoles;
#[cfg(target_os = "linux")]
mod downloads;
mod files;
#[cfg(target_os = "linux")]
mod functions;
mod gomocup;
#[cfg(target_os = "linux")]
mod habits;
mod learning;
mod manual;
mod matches;
#[cfg(unix)]
mod picture;
mod play;
#[cfg(unix)]
mod pty;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
mod saving;
#[cfg(unix)]
mod screen;
#[cfg(target_os = "linux")]
mod shortcuts;
#[cfg(unix)]
mod terminal;
#[cfg(target_os = "linux")]
mod two_players;
mod ultimate;
#[cfg(target_os = "linux")]
mod verdicts;
#[cfg(not(target_os = "linux"))]
mod without_linux;
