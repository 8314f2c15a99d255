//! A table of games by side and result.

use std::io::{self, Write};

use ttt_ai::Tally;
use ttt_core::Mark;

use super::words::thousands;

pub fn write(out: &mut impl Write, as_x: Option<Tally>, as_o: Option<Tally>) -> io::Result<()> {
    let most = as_x.iter().chain(&as_o).map(|tally| tally.games()).max().unwrap_or(0);
    let width = thousands(most).len().max("losses".len()) + 2;
    let mut row = |side: &str, [games, wins, draws, losses]: [String; 4]| {
        writeln!(out, "{side:4}{games:>width$}{wins:>width$}{draws:>width$}{losses:>width$}")
    };
    row("", ["games", "wins", "draws", "losses"].map(str::to_owned))?;
    for (mark, tally) in [(Mark::X, as_x), (Mark::O, as_o)] {
        if let Some(tally) = tally {
            row(
                &format!("as {mark}"),
                [tally.games(), tally.wins, tally.draws, tally.losses].map(thousands),
            )?;
        }
    }
    Ok(())
}
