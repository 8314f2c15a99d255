//! A table of games by side and result.

use std::io::{self, Write};

use ttt_ai::Tally;
use ttt_text::words::thousands;

pub fn write(out: &mut impl Write, as_x: Option<Tally>, as_o: Option<Tally>) -> io::Result<()> {
    let mut rows = vec![("", ["games", "wins", "draws", "losses"].map(str::to_owned))];
    let fields = |side: Tally| [side.games(), side.wins, side.draws, side.losses].map(thousands);
    rows.extend(as_x.map(|tally| ("as X", fields(tally))));
    rows.extend(as_o.map(|tally| ("as O", fields(tally))));
    let widest = rows.iter().flat_map(|(_, fields)| fields).map(String::len).max();
    let width = widest.unwrap_or(0) + 2;
    for (side, [games, wins, draws, losses]) in rows {
        writeln!(out, "{side:4}{games:>width$}{wins:>width$}{draws:>width$}{losses:>width$}")?;
    }
    Ok(())
}
