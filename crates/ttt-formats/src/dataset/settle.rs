//! Settles a file's schema: holds every candidate, and drops those that the rows contradict.
//!
//! Candidates come from a header that names the columns, and from the first line that has a board
//! or a game anywhere. The named ones are taken as soon as one of them fits a row.

use super::{
    FileError, Place,
    columns::{Column, ColumnOptions, TURN_HEADINGS},
    fields::{Fields, Format, is_word, unpadded_len},
    json,
    records::Record,
    schema::{Schema, is_numbered_like},
    subject::{Fit, Subject, is_skipped},
};

/// We look for a header in this many lines at the top. One whose headings name the board or the
/// game is recognised further down too.
const MOST_TITLES: usize = 100;

/// One format and header, with all the places where the board or the game could still be.
#[derive(Clone, Default)]
pub struct Reading {
    pub schema: Schema,
    pub places: Vec<Hypothesis>,
    rows: usize,
}

#[derive(Clone, Default)]
pub struct Hypothesis {
    pub place: Place,
    /// How many rows it has failed to read.
    misfits: usize,
    /// How many of those had more than a slip of the finger there.
    strangers: usize,
}

/// The schemas that the lines so far have not ruled out.
pub struct Candidates<'a, S> {
    pub subject: &'a S,
    pub options: &'a ColumnOptions,
    /// For each format, the last line that named some columns. No row has fitted them yet.
    pub named: Vec<Reading>,
    /// The candidates that have fitted a row.
    pub found: Option<Reading>,
}

impl<S: Subject> Candidates<'_, S> {
    /// Tests the candidates against the last line of the sample, and says whether that settles the
    /// schema.
    pub fn read_line(&mut self, sample: &[Record]) -> bool {
        let record = &sample[sample.len() - 1];
        if is_skipped(self.subject, record.text()) {
            self.note_header(record);
            return false;
        }
        let subject = self.subject;
        self.found
            .take_if(|table| table.may_be_prose(subject) && !table.has_shape_of(record.text()));
        // The keys of a JSON object are its headings, so the line is both a header and a row.
        if record.text().trim_start().starts_with('{') {
            self.note_header(record);
        }
        if let Some(table) =
            self.named.iter().find_map(|table| self.with_first_row(table.clone(), record))
        {
            self.named.clear();
            self.found = Some(table);
        } else if self.found.is_none() {
            self.found = self.search(sample);
        }
        let Some(table) = &mut self.found else {
            self.note_header(record);
            return false;
        };
        table.rule_out(subject, record);
        if table.may_be_prose(subject) {
            return false;
        }
        self.named.retain(|named| named.schema.format == table.schema.format);
        self.named.is_empty() && table.places.len() == 1
    }

    fn note_header(&mut self, record: &Record) {
        // Some programs write their header as a comment.
        let text = record.text().trim_start_matches('#');
        for format in Format::of(text) {
            if format == Format::Line || self.found.is_some() {
                continue;
            }
            let mut table = self.table(format, text);
            if format != Format::JsonLines {
                table.schema.header = Some(record.line);
                table.schema.headings =
                    Fields::of(text, format, &[]).unwrap_or_default().to_strings();
            }
            table.propose(match &self.options.columns {
                Some(_) if self.options.place(&[]).is_some() => Vec::new(),
                Some(_) => Vec::from_iter(self.options.place(&table.schema.headings)),
                None => self.subject.named_places(&table.schema.headings),
            });
            if !table.places.is_empty() {
                self.named.retain(|table| table.schema.format != format);
                self.named.push(table);
            }
        }
    }

    /// Makes a table that has no header line and no places. In JSON Lines, its headings are this
    /// object's keys, and the keys for the turn and the played move, which only later lines may
    /// have.
    pub fn table(&self, format: Format, text: &str) -> Reading {
        let mut headings: Vec<_> = json::object(text).unwrap_or_default().into_keys().collect();
        let turns = TURN_HEADINGS.map(|name| Column::Heading(name.to_owned()));
        for column in self.options.others().chain(&turns).filter(|_| format == Format::JsonLines) {
            if let (Column::Heading(key), None) = (column, column.find(&headings)) {
                headings.push(key.clone());
            }
        }
        Reading { schema: Schema { format, headings, ..Schema::default() }, ..Reading::default() }
    }

    /// Searches the last line for a board or a game, and stops at the first format that finds one.
    fn search(&self, sample: &[Record]) -> Option<Reading> {
        let (record, above) = sample.split_last()?;
        let text = record.text();
        let mut formats = Format::of(text);
        let likeliest = formats[0];
        // If a header or a flag names the columns, a bad row must not be split in some other way,
        // such as at its spaces.
        if self.options.columns.is_some()
            || self.named.iter().any(|table| table.schema.format == likeliest)
        {
            formats.retain(|format| format.is_delimited() == likeliest.is_delimited());
        }
        formats.into_iter().find_map(|format| {
            let mut table = self.table(format, text);
            let fields = Fields::of(text, format, &table.schema.headings)?;
            // It is worth looking for a header only above something that could be a row.
            self.places(format, &fields, &table.schema.headings).first()?;
            let header = self.header_above(
                above,
                if format == Format::Line { likeliest } else { format },
                text,
            );
            let (line, headings) = header.unzip();
            let headings = headings.unwrap_or_else(|| table.schema.headings.clone());
            table.propose(self.places(format, &fields, &headings));
            if format != Format::Line {
                (table.schema.header, table.schema.headings) = (line, headings);
            }
            self.with_first_row(table, record)
        })
    }

    fn places(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        match &self.options.columns {
            Some(_) => Vec::from_iter(self.options.place(headings)),
            None => self.subject.places_in(format, fields, headings),
        }
    }

    /// Finds the header for `row` among the lines above it. A header has a heading for each field
    /// of the row, and does not look like a row itself. Of several, we take the one with the most
    /// headings.
    fn header_above(
        &self,
        above: &[Record],
        format: Format,
        row: &str,
    ) -> Option<(u64, Vec<String>)> {
        let row = Fields::of(row, format, &[])?.to_strings();
        let headers = above.iter().take(MOST_TITLES).filter_map(|record| {
            let headings = Fields::of(record.text(), format, &[])?;
            let is_header = headings.len() > 1
                && !is_skipped(self.subject, record.text())
                && (unpadded_len(&row)..=row.len()).contains(&unpadded_len(&headings.0))
                && !is_numbered_like(&headings.0, &row)
                && !self.subject.resembles(&headings.all());
            is_header.then(|| (record.line, headings.to_strings()))
        });
        headers.rev().max_by_key(|(_, headings)| unpadded_len(headings))
    }

    /// The table with this line as its first row, if any of its places fit the line. A place that
    /// nearly fits stays beside those, since the line may have a typing error.
    fn with_first_row(&self, mut table: Reading, record: &Record) -> Option<Reading> {
        let Schema { format, header, headings, .. } = &table.schema;
        let fields = Fields::of(record.text(), *format, headings)?;
        let others: Vec<_> = self.options.others().map(|column| column.find(headings)).collect();
        let is_padding = unpadded_len(&fields.0) == 0 && !self.subject.fit(&fields.all()).is_item();
        // A title also splits at spaces, so in that format a header must have as many words as the
        // row.
        let is_prose =
            *format == Format::Spaces && header.is_some() && fields.len() != headings.len();
        if is_padding || is_prose || *format == Format::Line && !others.is_empty() {
            return None;
        }
        // Under a header that is too short, the cells may not be where it says.
        let is_too_wide = header.is_some() && unpadded_len(&fields.0) > headings.len();
        let fit = |candidate: &Hypothesis| self.subject.fit(&fields.at(&candidate.place));
        table.places.retain(|candidate @ Hypothesis { place, .. }| {
            !(is_too_wide && place.len() > 1)
                && place.iter().all(|&at| !others.contains(&Some(at)))
                && place.iter().any(|&at| at < fields.len())
                && fit(candidate) > Fit::No
        });
        let width = if is_too_wide { headings.len() } else { fields.len() };
        table.schema.first_row = fields.to_strings()[..width].to_vec();
        table.schema.first_line = record.line;
        table.places.iter().any(|candidate| fit(candidate).is_item()).then_some(table)
    }

    /// Takes the one candidate that is left at the end of the sample.
    pub fn conclude(
        &self,
        Reading { mut schema, mut places, rows }: Reading,
    ) -> Result<Schema, FileError> {
        // A short file has too few rows to rule out a place that is plainly wrong.
        if places.iter().any(|candidate| candidate.strangers == 0) {
            places.retain(|candidate| 2 * candidate.strangers < rows.max(1));
        }
        let are_whole_and_unheaded =
            schema.headings.is_empty() && places.iter().all(|candidate| candidate.place.len() == 1);
        if places.len() > 1 && !(S::TAKES_FIRST && are_whole_and_unheaded) {
            let places = places.iter().take(3).map(|candidate| schema.describe(&candidate.place));
            return Err(FileError::Ambiguous(places.collect()));
        }
        let others = self
            .options
            .others()
            .map(|column| column.require(&schema.headings, schema.first_row.len()));
        schema.played = others.collect::<Result<_, _>>()?;
        schema.turns = match self.options.turn {
            Some(_) => vec![schema.played.remove(0)],
            None => TURN_HEADINGS
                .iter()
                .filter_map(|&name| Column::Heading(name.into()).find(&schema.headings))
                .collect(),
        };
        schema.place = places.remove(0).place;
        Ok(schema)
    }
}

impl Reading {
    fn propose(&mut self, places: Vec<Place>) {
        self.places =
            places.into_iter().map(|place| Hypothesis { place, ..Hypothesis::default() }).collect();
    }

    /// Whether its only row could be a sentence, which we trust once another line has as many words.
    fn may_be_prose(&self, subject: &impl Subject) -> bool {
        let first = &self.schema.first_row[0];
        self.rows < 2
            && self.schema.format == Format::Spaces
            && self.schema.header.is_none()
            && is_word(first)
            && !subject.is_cell(first)
            && !subject.resembles(&[first])
    }

    fn has_shape_of(&self, text: &str) -> bool {
        Format::of(text)[0] == Format::Line
            && text.split_whitespace().count() == self.schema.first_row.len()
    }

    /// Drops the places that have failed on many more rows than the best one. One row is never
    /// enough, because the row itself may be at fault.
    fn rule_out(&mut self, subject: &impl Subject, record: &Record) {
        let Some(row) = self.schema.row(record.line, record.text()) else { return };
        if row.fields.len() != self.schema.first_row.len() {
            return;
        }
        self.rows += 1;
        for candidate in &mut self.places {
            let fit = subject.fit(&row.fields.at(&candidate.place));
            candidate.misfits += usize::from(fit != Fit::Yes);
            candidate.strangers += usize::from(fit < Fit::Typo);
        }
        let fewest = self.places.iter().map(|candidate| candidate.misfits).min().unwrap_or(0);
        self.places.retain(|candidate| candidate.misfits < 2 * fewest + 2);
        let mut places = self.places.iter().map(|candidate| candidate.place.clone()).collect();
        subject.narrow(&row.fields, &mut places);
        self.places.retain(|candidate| places.contains(&candidate.place));
    }
}
