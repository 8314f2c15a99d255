//! Many positions, one to a line, as CSV or JSON.

use std::{
    fmt::{self, Write as _},
    io::{self, Write},
};

use itertools::Itertools;
use serde::Serialize;
use ttt_ai::{Analysis, Score};
use ttt_core::{MnkBoard, Position};

use super::grades::GradedMove;
use crate::{
    io::Console,
    report::json::{self, PositionLabels},
};

const HEADER: &str = "position,status,to_move,value,plies,best,canonical";

/// A position's labels, ready to be written any number of times.
pub struct Labelled {
    pub analysis: Analysis<MnkBoard>,
    pub is_unknown: bool,
    formatted: Formatted,
}

enum Formatted {
    Csv(String),
    Json(PositionLabels),
}

pub struct LabelTable {
    is_json: bool,
    has_header: bool,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    labels: &'a PositionLabels,
    #[serde(flatten)]
    graded: Option<GradedMove>,
}

impl LabelTable {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_header: false }
    }

    pub fn label(&self, analysis: Analysis<MnkBoard>) -> Labelled {
        let formatted = if self.is_json {
            Formatted::Json(json::analysis(&analysis, None))
        } else {
            Formatted::Csv(fields(&analysis).expect("a string takes any text"))
        };
        let is_unknown = analysis.score().is_none() && !analysis.position().is_over();
        Labelled { analysis, is_unknown, formatted }
    }

    /// Writes a row, and the header before the first. Either every row has a `line` or none has,
    /// and the same goes for `graded`.
    pub fn write(
        &mut self,
        out: &mut Console,
        line: Option<u64>,
        row: &Labelled,
        graded: Option<GradedMove>,
    ) -> io::Result<()> {
        let fields = match &row.formatted {
            Formatted::Json(labels) => return out.json(&JsonRow { line, labels, graded }),
            Formatted::Csv(fields) => fields,
        };
        if !self.has_header {
            self.has_header = true;
            let before = line.map_or("", |_| "line,");
            writeln!(out, "{before}{HEADER}{}", graded.map_or("", |_| ",played,grade"))?;
        }
        if let Some(line) = line {
            // This writes a number several times as fast as `write!` does.
            serde_json::to_writer(&mut *out, &line)?;
            out.write_all(b",")?;
        }
        out.write_all(fields.as_bytes())?;
        if let Some(GradedMove { played, grade }) = graded {
            write!(out, ",{},{}", played.iter().format(""), grade.iter().format(""))?;
        }
        out.write_all(b"\n")
    }
}

/// Formats the CSV fields. None can hold a comma, a quote or a line break, so none needs quoting.
fn fields(analysis: &Analysis<MnkBoard>) -> Result<String, fmt::Error> {
    let position = analysis.position();
    let score = analysis.score();
    let mut line = String::with_capacity(80);
    write!(line, "{position},{},", json::status(position))?;
    match (position.outcome(), score) {
        (Some(_), _) => line.push_str(",,"),
        (None, Some(score)) => write!(line, "{},{},", position.turn(), score.value())?,
        (None, None) => write!(line, "{},unknown,", position.turn())?,
    }
    if let Some(plies) = score.and_then(Score::plies) {
        write!(line, "{plies}")?;
    }
    write!(line, ",{},{}", analysis.best().iter().format(" "), position.canonical())?;
    Ok(line)
}
