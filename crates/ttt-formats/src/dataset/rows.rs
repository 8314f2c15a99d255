//! Every line of a file, read strictly by its schema.

use std::io::Read;

use ttt_text::echo;

use super::{
    FileError, RowError,
    columns::ColumnOptions,
    document,
    fields::{Format, unpadded_len},
    records::{Record, Records},
    refusal::settle_or_refuse,
    schema::{Row, Schema, is_numbered_like},
    settle::Candidates,
    subject::{Subject, is_skipped, looks_like_a_row},
};
use crate::notation::moves::is_sgf;

/// The rows of a file.
#[expect(missing_debug_implementations, reason = "an open file has nothing to show")]
pub struct Rows<'a> {
    pub(super) records: Records<'a>,
    schema: Schema,
    /// The line above the first row. Files that were joined have it again at each seam.
    head: Option<String>,
    current: String,
    /// The lines that were skipped as titles.
    pub titles: Vec<Record>,
    /// The first comment that had the shape of a row, and how many there have been.
    pub commented_out: Option<(Record, u64)>,
}

/// A line's number, with its row or the reason that it can't be read. An empty line or a comment
/// has `None`.
type Numbered<'a> = (u64, Option<Result<Row<'a>, RowError>>);

impl<'a> Rows<'a> {
    /// Reads as far as it takes to settle the schema.
    pub fn settle<S: Subject>(
        subject: &S,
        options: &ColumnOptions,
        input: impl Read + 'a,
    ) -> Result<Self, FileError> {
        let (lines, is_document) = document::lines(subject, input)?;
        let mut records = Records::new(lines);
        let mut candidates =
            Candidates { subject, options, named: Vec::new(), held: Vec::new(), rows: 0 };
        records.look_ahead(|sample| candidates.read_line(sample))?;
        let sample = records.waiting.make_contiguous();
        let lines: Vec<_> = sample.iter().map(|record| &*record.text).collect();
        let sgf = lines.iter().any(|line| is_sgf(line)).then_some(FileError::Sgf);
        if let Some(refusal) = sgf.or_else(|| subject.refusal_of(&lines)) {
            return Err(refusal);
        }
        let schema = match settle_or_refuse(candidates, sample) {
            Err(error) if is_document => {
                return Err(FileError::InDocument { noun: S::NOUN, source: Box::new(error) });
            }
            settled => settled?,
        };

        let (mut titles, rows): (Vec<_>, Vec<_>) = records.waiting.drain(..).partition(|record| {
            Some(record.line) == schema.header
                || record.line < schema.first_line && !is_worth_keeping(subject, &schema, record)
        });
        records.waiting = rows.into();
        let head = titles.last().map(|record| record.text.clone());
        titles.retain(|record| Some(record.line) != schema.header);
        Ok(Self { records, schema, head, current: String::new(), titles, commented_out: None })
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
    pub fn next(&mut self, subject: &impl Subject) -> Result<Option<Numbered<'_>>, FileError> {
        let Some(Record { line, text, is_too_long }) = self.records.next()? else {
            return Ok(None);
        };
        if is_too_long {
            return Ok(Some((line, Some(Err(RowError::TooLong)))));
        }
        self.records.spare = std::mem::replace(&mut self.current, text);
        let Self { schema, current: text, .. } = self;
        if is_skipped(subject, text) || self.head.as_ref() == Some(text) {
            if let Some(row) = schema.row(line, text.trim_start_matches(['#', ' ']))
                && text.contains('#')
                && row.has_usual_width()
                && subject.fit(&row.fields.at(&schema.place)).is_item()
            {
                let first = || (Record { line, text: text.clone(), is_too_long }, 0);
                self.commented_out.get_or_insert_with(first).1 += 1;
            }
            return Ok(Some((line, None)));
        }
        let Some(row) = schema.row(line, text) else {
            return Ok(Some((line, Some(Err(RowError::NoObject(echo::short(text)))))));
        };
        if row.has_the_headings() {
            let is_same = row.fields.0 == schema.headings;
            return if is_same { Ok(Some((line, None))) } else { Err(FileError::OtherOrder(line)) };
        }
        // A spreadsheet writes an empty line as a row of delimiters. We skip it, unless it has
        // exactly the fields of an empty board.
        let is_empty = text.bytes().all(|byte| b",;\t \"".contains(&byte))
            && !subject.fit(&row.fields.all()).is_item();
        Ok(Some((line, (!is_empty).then_some(Ok(row)))))
    }
}

/// Whether to keep a line that comes before the first readable row. If it is shaped like a row, it
/// is kept so that its error is reported. Only titles are dropped.
fn is_worth_keeping(subject: &impl Subject, schema: &Schema, record: &Record) -> bool {
    let text = &record.text;
    let Some(row) = schema.row(record.line, text) else {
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
