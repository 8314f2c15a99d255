//! Every line of a file, read strictly by its schema.

use std::{collections::VecDeque, io::Read};

use anyhow::Result;

use super::{
    Fit, Subject, Wishes,
    fields::{Fields, Format, Splitter, is_blank, is_numbered_like, is_word, object},
    records::{Record, Records},
    schema::Schema,
    survey::{Findings, is_nothing, looks_like_a_row, survey},
};
use crate::text::{echo, limit::Limit};

pub struct Rows<R> {
    records: Records<R>,
    /// The rows that the survey read.
    waiting: VecDeque<Record>,
    record: String,
    splitter: Splitter,
    schema: Schema,
    /// The first and last lines that were skipped as titles, and the first one's text.
    titles: Option<(u64, u64, String)>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) schema: &'a Schema,
    pub(super) text: &'a str,
    pub(super) fields: Fields<'a>,
}

/// A line's number, and its row or why it has none. `None` for an empty line or a comment.
type Numbered<'a> = (u64, Option<Result<Row<'a>, String>>);

impl<R: Read> Rows<R> {
    /// Reads as far as it takes to settle the schema.
    pub fn settle(subject: &impl Subject, wishes: &Wishes, input: R) -> Result<Self> {
        let mut records = Records::new(input);
        let Findings { schema, lines, header, first } = survey(subject, wishes, &mut records)?;
        let (waiting, record, splitter) = (VecDeque::new(), String::new(), Splitter::new());
        let mut rows = Self { records, waiting, record, splitter, schema, titles: None };
        for (at, record) in lines.into_iter().enumerate() {
            match &record.text {
                Some(_) if Some(at) == header => {}
                Some(text)
                    if at < first
                        && rows.is_title(
                            subject,
                            text,
                            header.is_some_and(|header| at > header),
                        ) =>
                {
                    rows.titles.get_or_insert_with(|| (record.line, 0, echo::short(text))).1 =
                        record.line;
                }
                _ => rows.waiting.push_back(record),
            }
        }
        Ok(rows)
    }

    /// Whether a line above the first row that fitted lacks the shape of the rows.
    fn is_title(&mut self, subject: &impl Subject, text: &str, is_under_header: bool) -> bool {
        let Some(fields) = self.splitter.split(self.schema.format, text, &self.schema.headings)
        else {
            return !text.contains('{')
                && !looks_like_a_row(subject, text)
                && !is_nothing(subject, text);
        };
        let row = Row { schema: &self.schema, text, fields };
        let is_row = self.schema.format == Format::JsonLines
            || is_nothing(subject, text)
            || fields.iter().all(is_blank)
            || is_numbered_like(&fields.iter().collect::<Vec<_>>(), &self.schema.first)
            || self.schema.has_width_of(fields)
                && (is_under_header || row.is_named_blank() && row.schema.names_blanks())
            || subject.resembles(&fields.iter().collect::<Vec<_>>())
            || looks_like_a_row(subject, text);
        !is_row
    }

    pub(super) fn schema(&self) -> &Schema {
        &self.schema
    }

    /// What was settled, in sentences.
    pub fn notes<S: Subject>(&self, _: &S) -> Vec<String> {
        let titles = self.titles.iter().map(|(first, last, text)| {
            let lines = if first == last {
                format!("line {first}")
            } else {
                format!("lines {first} to {last}")
            };
            format!("skipped {lines} as a title or header (`{text}`)")
        });
        let place = (self.schema.format != Format::Line)
            .then(|| format!("the {} is in {}", S::NOUN, self.schema.describe(&self.schema.place)));
        titles.chain(place).collect()
    }

    /// Whether the next line may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.waiting.is_empty() && self.records.is_drained()
    }

    pub fn next(&mut self, subject: &impl Subject) -> Result<Option<Numbered<'_>>> {
        let record = match self.waiting.pop_front() {
            Some(record) => Some(record),
            None => self.records.next()?,
        };
        let Some(Record { line, text }) = record else { return Ok(None) };
        let Some(text) = text else {
            return Ok(Some((
                line,
                Some(Err(format!("it is longer than the limit of {}", Limit::FILE_LINE))),
            )));
        };
        self.records.recycle(std::mem::replace(&mut self.record, text));
        let (schema, text) = (&self.schema, self.record.as_str());
        let row = match self.splitter.split(schema.format, text, &schema.headings) {
            _ if is_nothing(subject, text) => None,
            // A spreadsheet's empty line, unless it has just the fields for an empty board.
            Some(fields)
                if schema.format != Format::JsonLines
                    && text.bytes().all(|byte| b",;\t \"".contains(&byte))
                    && subject.fit(&fields.iter().collect::<Vec<_>>()) == Fit::No =>
            {
                None
            }
            Some(fields) if schema.lacks_a_key(fields, text) => {
                Some(Err(format!("it lacks {}", schema.describe(&schema.place))))
            }
            Some(fields) => Some(Ok(Row { schema, text, fields })),
            None => Some(Err(format!("`{}` is no JSON object", echo::short(text)))),
        };
        Ok(Some((line, row)))
    }
}

impl<'a> Row<'a> {
    /// The text in the column that `--played` names.
    pub fn played(self) -> Option<&'a str> {
        self.schema.played.map(|at| self.fields.get(at))
    }

    /// Whether it is words before blank cells: an empty board with a name, or else a padded title.
    pub(super) fn is_named_blank(self) -> bool {
        let place = &self.schema.place;
        place.len() > 1
            && place.iter().all(|&at| is_blank(self.fields.get(at)))
            && self.fields.iter().take(place[0]).any(is_word)
    }
}

impl Schema {
    /// A key that is missing is no empty square.
    fn lacks_a_key(&self, fields: Fields<'_>, text: &str) -> bool {
        self.format == Format::JsonLines
            && self.place.len() > 1
            && self.place.iter().any(|&at| fields.get(at).is_empty())
            && object(text).is_some_and(|object| {
                self.place
                    .iter()
                    .any(|&at| self.headings.get(at).is_none_or(|key| !object.contains_key(key)))
            })
    }

    /// Whether the first row has a name, and blank fields for its empty squares.
    pub(super) fn names_blanks(&self) -> bool {
        let is_blank_at = |&at: &usize| self.first.get(at).is_none_or(|field| is_blank(field));
        self.place.iter().any(is_blank_at)
            && self.first.iter().take(self.place[0]).any(|field| is_word(field))
    }
}
