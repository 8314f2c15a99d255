//! Many positions, one to a line, as CSV or JSON.

use std::io::{self, Write};

use ttt_ai::{Budget, analyze};
use ttt_core::{Board, MnkBoard};

use super::{json, words};

const HEADER: &str = "position,status,to_move,value,plies,best,canonical";

pub struct Table {
    is_json: bool,
    has_begun: bool,
    /// The row of each classic position seen so far: a long file repeats them many times.
    rows: Vec<Option<Box<str>>>,
}

impl Table {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_begun: false, rows: vec![None; Board::INDICES] }
    }

    /// Writes the row of a position, with the header first. All rows have a `line`, or none.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        line: Option<u64>,
        position: MnkBoard,
        budget: impl FnOnce() -> Budget<'static>,
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) && !self.is_json {
            writeln!(out, "{}{HEADER}", if line.is_some() { "line," } else { "" })?;
        }
        let mut unkept = None;
        let slot =
            Board::try_from(position).map_or(&mut unkept, |board| &mut self.rows[board.index()]);
        let row = match slot {
            Some(row) => row,
            None => {
                slot.insert(row(&json::analysis(&analyze(position, &mut budget())), self.is_json)?)
            }
        };
        match line {
            None => out.write_all(row.as_bytes()),
            Some(line) => {
                let (before, row) =
                    if self.is_json { ("{\"line\":", &row[1..]) } else { ("", &row[..]) };
                out.write_all(before.as_bytes())?;
                serde_json::to_writer(&mut *out, &line)?;
                out.write_all(b",")?;
                out.write_all(row.as_bytes())
            }
        }
    }
}

/// No CSV field here can hold a comma, a quote or a line break, so none needs quoting.
fn row(labels: &json::Labels, is_json: bool) -> io::Result<Box<str>> {
    let row = if is_json {
        serde_json::to_string(labels)?
    } else {
        let json::Labels { position, status, canonical, .. } = labels;
        let (to_move, value) = (words::spaced(labels.to_move), words::spaced(&labels.value));
        let (plies, best) = (words::spaced(labels.plies), words::spaced(labels.best));
        format!("{position},{status},{to_move},{value},{plies},{best},{canonical}")
    };
    Ok((row + "\n").into())
}
