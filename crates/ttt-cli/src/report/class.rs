//! The results of `ttt grade`: a row for each program.

use std::io::{self, Write};

use serde::Serialize;
use ttt_ai::Tally;
use ttt_formats::echo;
use ttt_referee::{Check, Kind, Refusal};

use super::{json, spreadsheet, words};
use crate::io::Console;

/// What stands in place of a verdict, for a program that could not be started or understood.
pub const UNCHECKED: &str = "unchecked";

/// One column of the table.
struct Column {
    csv_heading: &'static str,
    text_heading: &'static str,
    is_number: bool,
}

const COLUMNS: [Column; 7] = [
    Column { csv_heading: "file", text_heading: "file", is_number: false },
    Column { csv_heading: "verdict", text_heading: "verdict", is_number: false },
    Column { csv_heading: "losses_as_x", text_heading: "losses as X", is_number: true },
    Column { csv_heading: "losses_as_o", text_heading: "losses as O", is_number: true },
    Column { csv_heading: "misplays", text_heading: "misplays", is_number: true },
    Column { csv_heading: "shortest_loss", text_heading: "shortest loss", is_number: false },
    Column { csv_heading: "fault", text_heading: "fault", is_number: false },
];

/// One program, and what its check found.
pub struct Row {
    pub file: String,
    pub check: Result<Check, Refusal>,
}

impl Row {
    fn fields(&self) -> [String; COLUMNS.len()] {
        let file = echo::long(&self.file);
        match &self.check {
            Ok(check) => {
                let report = check.report.as_ref();
                let loss = report.and_then(|report| report.shortest_loss.as_ref());
                [
                    file,
                    check.verdict(),
                    losses(report.and_then(|report| report.as_x)),
                    losses(report.and_then(|report| report.as_o)),
                    words::spaced(report.map(|report| report.misplay_count)),
                    words::spaced(loss.iter().flat_map(|loss| loss.game.moves())),
                    words::spaced(check.fault().map(Kind::name)),
                ]
            }
            Err(refusal) => [&file, UNCHECKED, "", "", "", "", refusal.cause()].map(str::to_owned),
        }
    }
}

fn losses(tally: Option<Tally>) -> String {
    tally.map(|tally| tally.losses.to_string()).unwrap_or_default()
}

pub fn write_csv(out: &mut Console, rows: &[Row]) -> io::Result<()> {
    spreadsheet::write_row(out, COLUMNS.map(|column| column.csv_heading))?;
    for row in rows {
        spreadsheet::write_row(out, row.fields().iter().map(String::as_str))?;
    }
    Ok(())
}

pub fn write_json(out: &mut Console, rows: &[Row]) -> io::Result<()> {
    #[derive(Serialize)]
    struct JsonRow<'a> {
        file: &'a str,
        #[serde(flatten)]
        check: json::Checked,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    }
    for Row { file, check } in rows {
        let error = check.as_ref().err().map(Refusal::to_string);
        let check = match check {
            Ok(check) => json::check(check),
            Err(_) => json::without_findings(echo::long(file), UNCHECKED),
        };
        out.json(&JsonRow { file, check, error })?;
    }
    Ok(())
}

pub fn write_table(out: &mut Console, rows: &[Row]) -> io::Result<()> {
    let mut lines = vec![COLUMNS.map(|column| column.text_heading.to_owned())];
    lines.extend(rows.iter().map(Row::fields));
    let mut widths = [0; COLUMNS.len()];
    for line in &lines {
        for (width, field) in widths.iter_mut().zip(line) {
            *width = field.chars().count().max(*width);
        }
    }
    for line in &lines {
        let padded = line.iter().zip(&COLUMNS).zip(widths).map(|((field, column), width)| {
            if column.is_number { format!("{field:>width$}") } else { format!("{field:width$}") }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
