//! The results of `ttt grade`: a row for each program, which is written as soon as it is known.

use std::{
    collections::HashMap,
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
use ttt_ai::Tally;
use ttt_core::Rules;
use ttt_formats::echo;
use ttt_referee::{Check, Interface, Kind, Options, Players};

use super::{audit, json, refusal::NoVerdict, spreadsheet, words};
use crate::io::Console;

/// What stands in place of a verdict, for a program that could not be started or understood.
pub const UNCHECKED: &str = "unchecked";
/// The widest that the column of names gets. A longer name pushes only its own row to the right.
const WIDEST_NAME: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum TableColumn {
    File,
    Verdict,
    LossesAsX,
    LossesAsO,
    Misplays,
    ShortestLoss,
    Answers,
    Fault,
}

impl TableColumn {
    const ALL: [Self; 8] = [
        Self::File,
        Self::Verdict,
        Self::LossesAsX,
        Self::LossesAsO,
        Self::Misplays,
        Self::ShortestLoss,
        Self::Answers,
        Self::Fault,
    ];

    const fn heading(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Verdict => "verdict",
            Self::LossesAsX => "losses as X",
            Self::LossesAsO => "losses as O",
            Self::Misplays => "misplays",
            Self::ShortestLoss => "shortest loss",
            Self::Answers => "answers",
            Self::Fault => "fault",
        }
    }

    /// Whether this column has anything to show for programs of this kind.
    fn applies_to(self, interface: &Interface) -> bool {
        match (self, interface) {
            (Self::File | Self::Verdict | Self::Fault, _) => true,
            (Self::Answers, _) => matches!(interface, Interface::Console { .. }),
            _ => !matches!(interface, Interface::Console { players: Players::Two, .. }),
        }
    }
}

/// What each file is called in the results. Two names that would look alike, because they are not
/// Unicode or must be escaped, are told apart by a number.
pub fn names_of(files: &[PathBuf]) -> Vec<String> {
    let mut taken = HashMap::new();
    let mut names = Vec::new();
    for file in files {
        let plain = file.to_string_lossy();
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        let name = [plain.to_string()].into_iter().chain(numbered).find(|name| {
            *taken.entry(spreadsheet::guarded(echo::whole(name).trim())).or_insert(file) == file
        });
        names.extend(name);
    }
    names
}

/// One program, and what its check found.
pub struct ClassRow {
    pub file: String,
    pub check: Result<Check, NoVerdict>,
}

impl ClassRow {
    fn field(&self, column: TableColumn) -> String {
        let check = match (&self.check, column) {
            (_, TableColumn::File) => return echo::whole(&self.file),
            (Ok(check), _) => check,
            (Err(_), TableColumn::Verdict) => return UNCHECKED.to_owned(),
            (Err(refusal), TableColumn::Fault) => return refusal.cause.clone(),
            (Err(_), _) => return String::new(),
        };
        let strength = check.strength();
        let loss = strength.and_then(|strength| strength.loss.as_ref());
        match column {
            TableColumn::File | TableColumn::Verdict => audit::verdict(check),
            TableColumn::LossesAsX => losses(strength.and_then(|strength| strength.as_x)),
            TableColumn::LossesAsO => losses(strength.and_then(|strength| strength.as_o)),
            TableColumn::Misplays => words::spaced(strength.map(|strength| strength.misplay_count)),
            TableColumn::ShortestLoss => {
                words::spaced(loss.iter().flat_map(|loss| loss.game.moves()))
            }
            TableColumn::Answers => {
                let answers = check.console().into_iter().flat_map(|console| &console.answers);
                words::spaced(answers.map(|answer| {
                    if answer.is_empty() { "Enter".into() } else { echo::short(answer) }
                }))
            }
            TableColumn::Fault => words::spaced(check.fault().map(Kind::name)),
        }
    }
}

fn losses(tally: Option<Tally>) -> String {
    tally.map(|tally| tally.losses.to_string()).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    Csv,
    Json,
}

/// The table of results. Its columns and their widths are fixed before any program is checked, so
/// that each row can be printed as soon as it is known.
pub struct ClassTable {
    format: TableFormat,
    rules: Rules,
    columns: Vec<TableColumn>,
    name_width: usize,
}

impl ClassTable {
    pub fn new(format: TableFormat, options: &Options, names: &[String]) -> Self {
        let mut columns = TableColumn::ALL.to_vec();
        columns.retain(|&column| {
            if format == TableFormat::Csv {
                column != TableColumn::Answers
            } else {
                column.applies_to(&options.interface)
            }
        });
        let widths = names.iter().map(|name| echo::whole(name).chars().count());
        Self {
            format,
            rules: options.rules,
            columns,
            name_width: widths.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0),
        }
    }

    pub fn write_header(&self, out: &mut Console) -> io::Result<()> {
        let headings = self.columns.iter().map(|column| column.heading().to_owned());
        match self.format {
            TableFormat::Text => self.write_fields(out, headings.collect()),
            TableFormat::Csv => self.write_fields(
                out,
                headings.map(|heading| heading.to_lowercase().replace(' ', "_")).collect(),
            ),
            TableFormat::Json => Ok(()),
        }
    }

    pub fn write_row(&self, out: &mut Console, row: &ClassRow) -> io::Result<()> {
        match self.format {
            TableFormat::Json => write_json(out, row, self.rules),
            _ => self
                .write_fields(out, self.columns.iter().map(|&column| row.field(column)).collect()),
        }
    }

    #[expect(clippy::needless_pass_by_value, reason = "every caller has just collected them")]
    fn write_fields(&self, out: &mut Console, fields: Vec<String>) -> io::Result<()> {
        if self.format == TableFormat::Csv {
            return spreadsheet::write_row(out, fields.iter().map(String::as_str));
        }
        let padded = fields.iter().zip(&self.columns).map(|(field, column)| {
            let heading = column.heading().len();
            match column {
                TableColumn::File => format!("{field:0$}", self.name_width.max(heading)),
                TableColumn::Verdict => format!("{field:10}"),
                TableColumn::ShortestLoss => format!("{field:20}"),
                TableColumn::Answers | TableColumn::Fault => format!("{field:12}"),
                TableColumn::LossesAsX | TableColumn::LossesAsO | TableColumn::Misplays => {
                    format!("{field:>heading$}")
                }
            }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())
    }
}

fn write_json(
    out: &mut Console,
    ClassRow { file, check }: &ClassRow,
    rules: Rules,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct ClassRow<'a> {
        file: &'a str,
        #[serde(flatten)]
        check: json::Checked,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    }
    let error = check.as_ref().err().map(NoVerdict::to_string);
    let check = match check {
        Ok(check) => json::check(check),
        Err(_) => json::without_findings(echo::long(file), UNCHECKED, rules),
    };
    // JSON leaves some control characters unescaped, and a terminal would act on them.
    let mut line = String::new();
    for character in serde_json::to_string(&ClassRow { file, check, error })?.chars() {
        if echo::is_unsafe(character) {
            write!(line, "\\u{:04x}", u32::from(character)).expect("a string takes any text");
        } else {
            line.push(character);
        }
    }
    writeln!(out, "{line}")
}
