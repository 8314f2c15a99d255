//! Settles a file's schema: holds every candidate, and drops those that the rows contradict.
//!
//! Candidates come from a header that names the columns, and from the first line that has a board
//! or a game anywhere. The named ones are taken as soon as one of them fits a row.

use anyhow::Result;
use indexmap::IndexMap;

use super::{
    Place,
    columns::{Column, ColumnOptions, TURN_HEADINGS},
    fields::{Fields, Format, is_word, object, unpadded_len},
    records::Record,
    schema::{Schema, is_numbered_like},
    subject::{Fit, Subject, is_skipped},
};

/// We look for a header in this many lines at the top. One whose headings name the board or the
/// game is recognised further down too.
const MOST_TITLES: usize = 100;

/// One format and header, with all the places where the board or the game could still be.
#[derive(Clone, Default)]
pub struct Table {
    pub schema: Schema,
    pub places: Vec<Place>,
    /// How many rows each place has failed to read.
    misfits: IndexMap<Place, usize>,
    /// Whether the first row could be an ordinary sentence. If so, we trust it only once a second
    /// line has the same number of words.
    needs_a_second_row: bool,
}

/// The schemas that the lines so far have not ruled out.
pub struct Candidates<'a, S> {
    pub subject: &'a S,
    pub options: &'a ColumnOptions,
    /// For each format, the last line that named some columns. No row has fitted them yet.
    pub named: Vec<Table>,
    /// The candidates that have fitted a row.
    pub found: Option<Table>,
}

impl<S: Subject> Candidates<'_, S> {
    /// Tests the candidates against the last line of the sample, and says whether that settles the
    /// schema.
    pub fn read_line(&mut self, sample: &[Record]) -> bool {
        let record = &sample[sample.len() - 1];
        let text = record.text();
        if !is_skipped(self.subject, text) {
            self.found.take_if(|table| table.needs_a_second_row && !table.has_shape_of(text));
            // The keys of a JSON object are its headings, so the line is both a header and a row.
            if text.trim_start().starts_with('{') {
                self.note_header(record);
            }
            if let Some(table) =
                self.named.iter().find_map(|it| self.with_first_row(it.clone(), record))
            {
                self.named.clear();
                self.found = Some(table);
            } else if self.found.is_none() {
                self.found = self.search(sample);
            }
            if let Some(table) = &mut self.found {
                table.rule_out(self.subject, record);
                self.named.retain(|it| {
                    it.schema.format == table.schema.format || table.needs_a_second_row
                });
            }
        }
        self.note_header(record);
        self.named.is_empty()
            && self.found.as_ref().is_some_and(|it| it.places.len() == 1 && !it.needs_a_second_row)
    }

    fn note_header(&mut self, record: &Record) {
        // Some programs write their header as a comment.
        let text = record.text().trim_start_matches('#');
        for format in
            Format::of(text).into_iter().filter(|&it| it != Format::Line && self.found.is_none())
        {
            let mut table = self.table(format, text);
            if format != Format::JsonLines {
                table.schema.header = Some(record.line);
                table.schema.headings =
                    Fields::of(text, format, &[]).unwrap_or_default().to_strings();
            }
            table.places = match &self.options.columns {
                Some(columns) if columns.find(&[]).is_some() => Vec::new(),
                Some(columns) => Vec::from_iter(columns.find(&table.schema.headings)),
                None => self.subject.named_places(&table.schema.headings),
            };
            if !table.places.is_empty() {
                self.named.retain(|table| table.schema.format != format);
                self.named.push(table);
            }
        }
    }

    /// Makes a table that has no header line and no places. In JSON Lines, its headings are this
    /// object's keys, and the keys for the turn and the played move, which only later lines may
    /// have.
    pub fn table(&self, format: Format, text: &str) -> Table {
        let mut headings: Vec<_> = object(text).unwrap_or_default().into_keys().collect();
        let turns = TURN_HEADINGS.map(|name| Column::Heading(name.to_owned()));
        for column in self.options.others().chain(&turns).filter(|_| format == Format::JsonLines) {
            if let (Column::Heading(key), None) = (column, column.find(&headings)) {
                headings.push(key.clone());
            }
        }
        Table { schema: Schema { format, headings, ..Schema::default() }, ..Table::default() }
    }

    /// Searches the last line for a board or a game, and stops at the first format that finds one.
    fn search(&self, sample: &[Record]) -> Option<Table> {
        let (record, above) = sample.split_last()?;
        let text = record.text();
        let mut formats = Format::of(text);
        let likeliest = formats[0];
        // If a header or a flag names the columns, a bad row must not be split in some other way,
        // such as at its spaces.
        if self.options.columns.is_some()
            || self.named.iter().any(|it| it.schema.format == likeliest)
        {
            formats.retain(|format| {
                matches!(format, Format::Delimited(_)) == matches!(likeliest, Format::Delimited(_))
            });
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
            table.places = self.places(
                format,
                &fields,
                header.as_ref().map_or(&table.schema.headings, |it| &it.1),
            );
            if let Some((line, headings)) = header.filter(|_| format != Format::Line) {
                table.schema.header = Some(line);
                table.schema.headings = headings;
            }
            let first = fields.get(0);
            table.needs_a_second_row = format == Format::Spaces
                && is_word(first)
                && !self.subject.is_cell(first)
                && !self.subject.resembles(&[first]);
            self.with_first_row(table, record)
        })
    }

    fn places(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        match &self.options.columns {
            Some(columns) => Vec::from_iter(columns.find(headings)),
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
        let lines =
            above.iter().take(MOST_TITLES).filter(|it| !is_skipped(self.subject, it.text()));
        let headers = lines.filter_map(|record| {
            let headings = Fields::of(record.text(), format, &[])?;
            let is_header = headings.len() > 1
                && (unpadded_len(&row)..=row.len()).contains(&unpadded_len(&headings.0))
                && !is_numbered_like(&headings.0, &row)
                && !self.subject.resembles(&headings.all());
            is_header.then(|| (record.line, headings.to_strings()))
        });
        headers.rev().max_by_key(|(_, headings)| unpadded_len(headings))
    }

    /// The table with this line as its first row, if any of its places fit the line.
    fn with_first_row(&self, mut table: Table, record: &Record) -> Option<Table> {
        let Schema { format, header, headings, .. } = &table.schema;
        let fields = Fields::of(record.text(), *format, headings)?;
        let others: Vec<_> = self.options.others().map(|column| column.find(headings)).collect();
        let is_padding = unpadded_len(&fields.0) == 0 && self.subject.fit(&fields.all()) == Fit::No;
        // A title also splits at spaces, so in that format a header must have as many words as the
        // row.
        let is_prose =
            *format == Format::Spaces && header.is_some() && fields.len() != headings.len();
        // Under a header that is too short, the cells may not be where it says.
        let is_too_wide = header.is_some() && unpadded_len(&fields.0) > headings.len();
        table.places.retain(|place| {
            !(is_padding || is_prose || is_too_wide && place.len() > 1)
                && (*format != Format::Line || others.is_empty())
                && place.iter().all(|&at| !others.contains(&Some(at)))
                && place.iter().any(|&at| at < fields.len())
                && self.subject.fit(&fields.at(place)) > Fit::No
        });
        let width = if is_too_wide { headings.len() } else { fields.len() };
        table.schema.first_row = fields.to_strings()[..width].to_vec();
        table.schema.first_line = record.line;
        (!table.places.is_empty()).then_some(table)
    }

    /// Takes the one candidate that is left.
    pub fn conclude(&self, Table { mut schema, mut places, .. }: Table) -> Result<Schema> {
        let others =
            self.options.others().map(|it| it.require(&schema.headings, schema.first_row.len()));
        schema.played = others.collect::<Result<_>>()?;
        schema.turn = self.options.turn.is_some().then(|| schema.played.remove(0));
        schema.place = places.remove(0);
        Ok(schema)
    }
}

impl Table {
    fn has_shape_of(&self, text: &str) -> bool {
        Format::of(text)[0] == Format::Line
            && text.split_whitespace().count() == self.schema.first_row.len()
    }

    /// Drops the places that do not fit this row. The row itself may be at fault, so a place is
    /// kept if it has failed on no more rows than the best of the places that do fit.
    fn rule_out(&mut self, subject: &impl Subject, record: &Record) {
        self.needs_a_second_row &= record.line == self.schema.first_line;
        let row = self.schema.row(record.text());
        let Some(row) = row.filter(|it| it.fields.len() == self.schema.first_row.len()) else {
            return;
        };
        let mut fitting = IndexMap::new();
        for place in &self.places {
            let fit = subject.fit(&row.fields.at(place));
            let misfits = self.misfits.entry(place.clone()).or_default();
            *misfits += usize::from(fit != Fit::Yes);
            fitting.extend((fit > Fit::No).then(|| (place.clone(), *misfits)));
        }
        let fewest = fitting.values().copied().min().unwrap_or(usize::MAX);
        self.places.retain(|place| fitting.contains_key(place) || self.misfits[place] <= fewest);
        subject.narrow(&row.fields, &mut self.places);
    }
}
