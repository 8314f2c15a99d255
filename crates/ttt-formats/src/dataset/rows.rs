//! Every line of a file, read strictly by its schema.

use std::io::Read;

use anyhow::Result;

use super::{
    columns::ColumnOptions,
    fields::{Format, unpadded_len},
    records::{Record, Records},
    refusal::{refuse_by_first_line, settle_or_refuse},
    schema::{BadRow, Row, Schema, is_numbered_like},
    settle::Candidates,
    subject::{Fit, Subject, is_skipped, looks_like_a_row},
};
use crate::text::{echo, limit::Limit};

/// The rows of a file.
#[expect(missing_debug_implementations, reason = "an open file has nothing to show")]
pub struct Rows<R> {
    pub(super) records: Records<R>,
    pub(super) schema: Schema,
    current: String,
    /// The lines that were skipped as titles.
    pub titles: Option<Skipped>,
    /// The comments so far that had the shape of a row.
    pub commented_out: Option<Skipped>,
}

/// Some lines that were skipped.
#[derive(Debug)]
pub struct Skipped {
    /// How many there are.
    pub count: u64,
    /// The number of the first.
    pub first: u64,
    /// The number of the last.
    pub last: u64,
    /// The start of the first, safe to print.
    pub text: String,
}

/// A line's number, with its row or the reason that it can't be read. An empty line or a comment
/// has `None`.
type Numbered<'a> = (u64, Option<Result<Row<'a>, BadRow>>);

impl<R: Read> Rows<R> {
    /// Reads as far as it takes to settle the schema.
    pub fn settle(subject: &impl Subject, options: &ColumnOptions, input: R) -> Result<Self> {
        let mut records = Records::new(input);
        records
            .look_ahead(|sample| sample.last().is_some_and(|it| it.text != Some(String::new())))?;
        refuse_by_first_line(records.waiting.back().map_or("", Record::text))?;
        let mut candidates = Candidates { subject, options, named: Vec::new(), found: None };
        records.look_ahead(|sample| candidates.read_line(sample))?;
        let schema = settle_or_refuse(candidates, records.waiting.make_contiguous())?;

        let mut titles = None;
        records.waiting.retain(|record| Some(record.line) != schema.header);
        records.waiting.retain(|record| {
            let is_title =
                record.line < schema.first_line && !is_worth_keeping(subject, &schema, record);
            is_title.then(|| count_skipped(&mut titles, record.line, record.text())).is_none()
        });
        Ok(Self { records, schema, current: String::new(), titles, commented_out: None })
    }

    /// Names the columns that hold the board or the game, unless it is the whole line.
    pub fn place(&self) -> Option<String> {
        (self.schema.format != Format::Line).then(|| self.schema.describe(&self.schema.place))
    }

    /// Whether all buffered input has been used, so that reading the next line may block.
    pub fn is_drained(&self) -> bool {
        self.records.is_drained()
    }

    /// Reads the next line.
    pub fn next(&mut self, subject: &impl Subject) -> Result<Option<Numbered<'_>>> {
        let Some(Record { line, text }) = self.records.next()? else { return Ok(None) };
        let Some(text) = text else {
            let message = format!("it is longer than the limit of {}", Limit::FILE_LINE);
            return Ok(Some((line, Some(Err(BadRow::new("a line that is too long", message))))));
        };
        self.current = text;
        let Self { schema, current: text, .. } = self;
        if is_skipped(subject, text) {
            let row =
                schema.row(text.trim_start_matches(['#', ' '])).filter(|_| text.contains('#'));
            if row.is_some_and(|it| {
                it.has_usual_width() && subject.fit(&it.fields.at(&schema.place)) > Fit::No
            }) {
                count_skipped(&mut self.commented_out, line, text);
            }
            return Ok(Some((line, None)));
        }
        let Some(row) = schema.row(text) else {
            let message = format!("`{}` is no JSON object", echo::short(text));
            return Ok(Some((line, Some(Err(BadRow::new("no JSON object", message))))));
        };
        // A spreadsheet writes an empty line as a row of delimiters. We skip it, unless it has
        // exactly the fields of an empty board.
        let is_empty = text.bytes().all(|byte| b",;\t \"".contains(&byte))
            && subject.fit(&row.fields.all()) == Fit::No;
        Ok(Some((line, (!is_empty).then_some(Ok(row)))))
    }
}

fn count_skipped(skipped: &mut Option<Skipped>, line: u64, text: &str) {
    let skipped = skipped.get_or_insert_with(|| Skipped {
        count: 0,
        first: line,
        last: line,
        text: echo::short(text),
    });
    skipped.count += 1;
    skipped.last = line;
}

/// Whether to keep a line that comes before the first readable row. If it is shaped like a row, it
/// is kept so that its error is reported. Only titles are dropped.
fn is_worth_keeping(subject: &impl Subject, schema: &Schema, record: &Record) -> bool {
    let text = record.text();
    let Some(row) = schema.row(text) else {
        return text.contains('{') || is_skipped(subject, text) || looks_like_a_row(subject, text);
    };
    let is_under_header = schema.header.is_some_and(|header| record.line > header);
    let is_empty_board = row.is_words_and_blanks() && !row.is_padded_title();
    schema.format == Format::JsonLines
        || is_skipped(subject, text)
        || unpadded_len(&row.fields.0) == 0
        || is_numbered_like(&row.fields.0, &schema.first_row)
        || row.has_usual_width() && (is_under_header || is_empty_board)
        || subject.resembles(&row.fields.all())
        || looks_like_a_row(subject, text)
}
