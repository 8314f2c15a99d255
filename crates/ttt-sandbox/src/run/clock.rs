//! Chance that comes from the clock. A program that calls `srand(time(0))` makes the same choices
//! for a whole second, so a quick check sees only one or two of the ways that it can play.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crate::source::read_code;

/// How many seeds a program is given. One that slips with one seed in ten gets past them all less
/// than twice in a thousand checks.
const SEEDS: u32 = 60;

/// Names that programs use to set a seed, to read the clock, and to take its seconds alone. A
/// compiled program has all its library's names in it, so the first two lists are kept narrow.
const SEEDING: [&str; 5] = ["srand", "seed(", "Seed(", "mt19937", "mersenne_twister"];
const READING: [&str; 5] = ["time(", "time\0", ".now", "Date(", "TimeMillis("];
const TAKING_SECONDS: [&str; 6] =
    ["().second", "getSecond", "tm_sec", "int(time", "round(time", "TimeMillis() / 1000"];

/// How the clock may bear on a program's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockUse {
    /// Nothing suggests that it reads the clock.
    Ignored,
    /// We built the program so that each run sees another time.
    Shifted,
    /// It may take a seed from the real time.
    Real,
}

impl ClockUse {
    /// Looks for signs of the clock in a program's files. They only make us watch it for longer, so
    /// a false sign costs time and changes no verdict.
    pub fn of_files(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for file in files {
            let text = read_code(file.as_ref());
            let has_any = |names: &[&str]| names.iter().any(|name| text.contains(name));
            if has_any(&SEEDING) && has_any(&READING) || has_any(&TAKING_SECONDS) {
                return Self::Real;
            }
        }
        Self::Ignored
    }

    /// Gives an item each time that a new run would get a new seed, and waits for that if it must.
    /// The check began at `started`, so the seconds since then have had their turn already.
    pub fn new_seeds(self, started: Instant) -> impl Iterator<Item = u32> {
        let seeds = if self == Self::Ignored { 0 } else { SEEDS };
        let wait = if self == Self::Real { Duration::from_secs(1) } else { Duration::ZERO };
        let has_time = move |_: &u32| started.elapsed().as_secs() < SEEDS.into();
        (0..seeds).take_while(has_time).inspect(move |_| thread::sleep(wait))
    }
}
