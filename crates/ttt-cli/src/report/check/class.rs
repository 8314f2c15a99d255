//! The results of `ttt grade`: a row for each program.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::{Display, Write as _},
    io::{self, Write},
    path::PathBuf,
};

use itertools::Itertools;
use serde_json::{Number, json};
use ttt_core::Rules;
use ttt_referee::{
    Check, CheckError, ConsoleCheck, Counterexample, Findings, Grade, Interface, Players, Strength,
};
use ttt_text::{echo, words};

use super::{
    checklist::{self, Points},
    json, program,
    refusal::{self, NoVerdict},
};
use crate::{io::Console, report::spreadsheet};

/// The widest that the column of names gets. A longer name pushes only its own row to the right.
const WIDEST_NAME: usize = 40;

/// A heading, and the field that a row has under it.
type Column = (&'static str, fn(&ClassRow) -> String);

/// Every column, in the order of the CSV.
const COLUMNS: [Column; 17] = [
    ("file", |row| echo::whole(&row.name)),
    ("verdict", |row| program::verdict(&row.check)),
    ("losses as X", |row| row.of_play(|play| Some(play.as_x?.losses))),
    ("losses as O", |row| row.of_play(|play| Some(play.as_o?.losses))),
    ("misplays", |row| row.of_play(|play| Some(play.misplay_count))),
    ("shortest loss", |row| {
        row.of_play(|play| Some(words::spaced(play.loss.as_ref()?.game.moves())))
    }),
    ("fault", |row| row.cause().unwrap_or(words::spaced(row.check.fault()))),
    ("student", |row| echo::whole(&row.name)),
    ("id", |row| echo::whole(&row.id)),
    ("kind", |row| words::spaced(row.kind())),
    ("warnings", |row| words::spaced(row.check.console().map(warnings))),
    ("answers", |row| words::spaced(row.check.console().map(answers))),
    ("report", |row| words::spaced(row.report.as_deref().map(echo::whole))),
    ("error", |row| row.cause().unwrap_or_default()),
    ("complete", |row| (!row.check.was_cut_short).to_string()),
    ("failed", |row| checklist::names_with(Grade::Fail, &row.check.checklist).join(" ")),
    ("points", |row| words::spaced(&row.points)),
];

/// The headings of a summary. Those that no row has a field under are left out.
const SUMMARY: [&str; 10] = [
    "student", "id", "verdict", "points", "kind", "fault", "failed", "warnings", "misplays",
    "answers",
];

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
    pub name: String,
    /// The student's number in Canvas or Moodle, or nothing.
    pub id: String,
    /// The path of the full report.
    pub report: Option<String>,
    /// It has no verdict if there is a refusal.
    pub check: Check,
    pub refusal: Option<NoVerdict>,
    points: Option<Number>,
}

impl ClassRow {
    pub fn new(
        name: String,
        id: String,
        checked: Result<Check, CheckError>,
        rules: Rules,
        points: Option<&Points>,
    ) -> Self {
        let (check, refusal) = match refusal::decided(checked) {
            Ok(check) => (check, None),
            Err(refusal) => {
                (Check { player: echo::long(&name), rules, ..refusal.known() }, Some(refusal))
            }
        };
        let points = points.and_then(|points| points.earned(&check.checklist));
        Self { name, id, report: None, check, refusal, points }
    }

    fn cause(&self) -> Option<String> {
        self.refusal.as_ref().map(|refusal| refusal.cause.clone())
    }

    /// Why it is left to check by hand, if it is.
    fn task(&self, has_points: bool) -> Option<String> {
        let reason = if self.check.was_cut_short {
            Some("the time for the check ran out (--time), so there may be more to find")
        } else if has_points && self.points.is_none() {
            Some("it has no points, because a criterion that has some is unknown")
        } else {
            None
        };
        self.cause().or(reason.map(str::to_owned))
    }

    fn of_play<T: Display>(&self, field: fn(&Strength) -> Option<T>) -> String {
        words::spaced(self.check.strength.as_ref().and_then(field))
    }

    /// What the program proved to be, if it could be played.
    const fn kind(&self) -> Option<&'static str> {
        match (&self.check.findings, &self.check.strength) {
            (Findings::Console(_), Some(_)) => Some("console"),
            (Findings::Console(_), None) => Some("two-players"),
            (_, Some(_)) => Some("bot"),
            (_, None) => None,
        }
    }

    fn needs_answers_file(&self) -> bool {
        self.check.console().is_some_and(|console| console.needs_answers_file)
    }

    fn field(&self, heading: &str, format: TableFormat) -> String {
        let (_, field) = COLUMNS.iter().find(|column| column.0 == heading).expect("it is a column");
        let is_incomplete = self.check.was_cut_short && self.refusal.is_none();
        match (heading, format) {
            ("fault", TableFormat::Text | TableFormat::Summary) if is_incomplete => {
                format!("{} (incomplete)", field(self)).trim_start().to_owned()
            }
            // The cause is too long for a column, and so it comes after the table.
            ("fault" | "failed", TableFormat::Summary) if self.refusal.is_some() => String::new(),
            ("answers", TableFormat::Summary) if !self.needs_answers_file() => String::new(),
            _ => field(self),
        }
    }

    fn json(&self) -> String {
        let names = json!({
            "file": self.name,
            "student": self.name,
            "id": self.id,
            "kind": self.kind(),
            "report": self.report,
            "answers_file": self.needs_answers_file(),
        });
        let mut row = json::joined([names, json::check(&self.check, self.points.as_ref())]);
        if let Some(refusal) = &self.refusal {
            row["error"] = json!(refusal.to_string());
        }
        // JSON leaves some control characters unescaped, and a terminal would act on them.
        let mut line = String::new();
        for character in row.to_string().chars() {
            if echo::is_unsafe(character) {
                write!(line, "\\u{:04x}", u32::from(character)).expect("a string takes any text");
            } else {
                line.push(character);
            }
        }
        line
    }
}

fn warnings(console: &ConsoleCheck) -> String {
    words::spaced(console.warnings.iter().map(Counterexample::kind))
}

fn answers(console: &ConsoleCheck) -> String {
    let shown =
        |answer: &String| if answer.is_empty() { "Enter".into() } else { echo::short(answer) };
    let source = if console.needs_answers_file { " (from its .answers file)" } else { "" };
    words::spaced(console.answers.iter().map(shown)) + source
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    /// Text that is printed at the end, so that it can leave out empty columns and count the verdicts.
    Summary,
    Csv,
    Json,
}

/// The table of results. Except in a summary, its columns and their widths are fixed before any
/// program is checked, so that each row can be printed as soon as it is known.
pub struct ClassTable {
    format: TableFormat,
    headings: Vec<&'static str>,
    name_width: usize,
    has_points: bool,
    /// The rows of a summary, how many have each verdict, and what they leave to check by hand.
    rows: Vec<Vec<String>>,
    verdicts: BTreeMap<String, usize>,
    tasks: Vec<String>,
}

impl ClassTable {
    pub fn new(format: TableFormat, of: &Interface, has_points: bool, names: &[String]) -> Self {
        let start: &[_] =
            if has_points { &["file", "verdict", "points"] } else { &["file", "verdict"] };
        let play = &["losses as X", "losses as O", "misplays", "shortest loss"];
        let headings = match (format, of) {
            (TableFormat::Csv | TableFormat::Json, _) => COLUMNS.map(|column| column.0).to_vec(),
            (TableFormat::Summary, _) => SUMMARY.to_vec(),
            (_, Interface::Console { players: Some(Players::Two), .. }) => {
                [start, &["answers", "fault"]].concat()
            }
            (_, Interface::Console { .. }) => [start, play, &["answers", "fault"]].concat(),
            _ => [start, play, &["fault"]].concat(),
        };
        let widths = names.iter().map(|name| echo::whole(name).chars().count());
        let name_width = widths.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0);
        let (rows, verdicts, tasks) = Default::default();
        Self { format, headings, name_width, has_points, rows, verdicts, tasks }
    }

    pub fn write_header(&self, out: &mut Console) -> io::Result<()> {
        let names = self.headings.iter().map(|name| name.to_lowercase().replace(' ', "_"));
        match self.format {
            TableFormat::Text => writeln!(out, "{}", self.line(&self.headings)),
            TableFormat::Csv => {
                spreadsheet::write_row(out, names.collect_vec().iter().map(String::as_str))
            }
            TableFormat::Json | TableFormat::Summary => Ok(()),
        }
    }

    pub fn write_row(&mut self, out: &mut Console, row: &ClassRow) -> io::Result<()> {
        let fields = self.headings.iter().map(|name| row.field(name, self.format)).collect_vec();
        match self.format {
            TableFormat::Text => writeln!(out, "{}", self.line(&fields)),
            TableFormat::Csv => spreadsheet::write_row(out, fields.iter().map(String::as_str)),
            TableFormat::Json => writeln!(out, "{}", row.json()),
            TableFormat::Summary => {
                let task = row.task(self.has_points);
                self.tasks.extend(task.map(|task| format!("{}: {task}", echo::whole(&row.name))));
                *self.verdicts.entry(program::verdict(&row.check)).or_default() += 1;
                self.rows.push(fields);
                Ok(())
            }
        }
    }

    fn line(&self, fields: &[impl Display]) -> String {
        let mut padded = fields.iter().zip(&self.headings).map(|(field, &heading)| match heading {
            "file" => format!("{field:0$}", self.name_width.max(heading.len())),
            "verdict" => format!("{field:10}"),
            "shortest loss" => format!("{field:20}"),
            "answers" | "fault" => format!("{field:12}"),
            _ => format!("{field:>0$}", heading.len()),
        });
        padded.join("  ").trim_end().to_owned()
    }

    /// The summary of the rows so far, with a count of each verdict and what is left to do by hand.
    /// It is empty in any other format.
    pub fn summary(&self) -> String {
        if self.format != TableFormat::Summary {
            return String::new();
        }
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for (index, heading) in SUMMARY.into_iter().enumerate() {
            let fields = self.rows.iter().map(|row| row[index].as_str());
            if let Some(width @ 1..) = fields.clone().map(|field| field.chars().count()).max() {
                for (line, field) in lines.iter_mut().zip([heading].into_iter().chain(fields)) {
                    *line = format!("{line}{field:0$}  ", width.max(heading.len()));
                }
            }
        }
        let table = lines.iter().map(|line| line.trim_end()).join("\n");
        let verdicts = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let verdicts = words::series(&verdicts.collect_vec(), "and");
        let students = words::count(self.rows.len(), "student");
        let tasks = match &self.tasks[..] {
            [] => "Nothing is left to check by hand.\n".to_owned(),
            tasks => format!("Left to check by hand:\n{}", words::indented(tasks)),
        };
        format!("{table}\n\n{students}: {verdicts}.\n{tasks}")
    }
}
