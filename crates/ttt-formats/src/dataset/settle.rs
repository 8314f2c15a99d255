//! Settles a file's schema: holds every candidate, and drops those that the rows contradict.
//!
//! Candidates come from a header that names the columns, and from the first line that has a board
//! or a game anywhere. The named ones are taken as soon as one of them fits a row.

use anyhow::Result;
use indexmap::IndexMap;

use super::{
    Place,
    columns::{Column, ColumnOptions, TURN_HEADINGS},
    fields::{Fields, Format, filled, is_word, object},
    records::Record,
    schema::{Schema, is_numbered_like},
    subject::{Fit, Subject, is_skipped},
};

/// How far down a header may be, below titles, unless it names the columns.
const MOST_TITLES: usize = 100;

/// Candidates that differ only in their place.
#[derive(Clone, Default)]
pub struct Table {
    pub schema: Schema,
    pub places: Vec<Place>,
    /// How many rows each place has failed to read.
    faults: IndexMap<Place, usize>,
    /// Whether the first row could be a sentence, which only a second row of its shape rules out.
    needs_a_second_row: bool,
}

pub struct Candidates<'a, S> {
    pub subject: &'a S,
    pub options: &'a ColumnOptions,
    /// For each format, the last line that named some columns. No row has fitted them yet.
    pub named: Vec<Table>,
    /// The candidates that have fitted a row.
    pub found: Option<Table>,
}

impl<S: Subject> Candidates<'_, S> {
    /// Weighs the last line of the sample, and says whether that settles the schema.
    pub fn read_line(&mut self, sample: &[Record]) -> bool {
        let record = &sample[sample.len() - 1];
        let text = record.text();
        if !is_skipped(self.subject, text) {
            self.found.take_if(|table| table.needs_a_second_row && !table.has_shape_of(text));
            // An object is its own header.
            if text.trim_start().starts_with('{') {
                self.note_header(record);
            }
            if let Some(table) = self.named.iter().find_map(|it| self.begin(it.clone(), record)) {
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

    /// A table with no header. An object's headings are its keys, and those that later lines may add.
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

    /// The candidates that the last line gives, in the first format where it gives any.
    fn search(&self, sample: &[Record]) -> Option<Table> {
        let (record, above) = sample.split_last()?;
        let text = record.text();
        let mut formats = Format::of(text);
        let likeliest = formats[0];
        // A header or a flag names a table's columns, and not the words in a bad row.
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
            self.begin(table, record)
        })
    }

    fn places(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        match &self.options.columns {
            Some(columns) => Vec::from_iter(columns.find(headings)),
            None => self.subject.places_in(format, fields, headings),
        }
    }

    /// The fullest line above a row that has a heading for each of its fields, and is no row itself.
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
                && (filled(&row)..=row.len()).contains(&filled(&headings.0))
                && !is_numbered_like(&headings.0, &row)
                && !self.subject.resembles(&headings.all());
            is_header.then(|| (record.line, headings.to_strings()))
        });
        headers.rev().max_by_key(|(_, headings)| filled(headings))
    }

    /// The table with this line as its first row, if any of its places fit the line.
    fn begin(&self, mut table: Table, record: &Record) -> Option<Table> {
        let Schema { format, header, headings, .. } = &table.schema;
        let fields = Fields::of(record.text(), *format, headings)?;
        let others: Vec<_> = self.options.others().map(|column| column.find(headings)).collect();
        let is_padding = filled(&fields.0) == 0 && self.subject.fit(&fields.all()) == Fit::No;
        // Prose has spaces too, so there only the width tells a header from a title.
        let is_prose =
            *format == Format::Spaces && header.is_some() && fields.len() != headings.len();
        // Under a header that is too short, the cells may not be where it says.
        let is_too_wide = header.is_some() && filled(&fields.0) > headings.len();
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

    /// A place that doesn't fit a row is out, unless that could be the row's own fault: if it has
    /// so far read as many rows as any place that does fit, it stays.
    fn rule_out(&mut self, subject: &impl Subject, record: &Record) {
        self.needs_a_second_row &= record.line == self.schema.first_line;
        let row = self.schema.row(record.text());
        let Some(row) = row.filter(|it| it.fields.len() == self.schema.first_row.len()) else {
            return;
        };
        let mut fitting = IndexMap::new();
        for place in &self.places {
            let fit = subject.fit(&row.fields.at(place));
            let faults = self.faults.entry(place.clone()).or_default();
            *faults += usize::from(fit != Fit::Yes);
            fitting.extend((fit > Fit::No).then(|| (place.clone(), *faults)));
        }
        let fewest = fitting.values().copied().min().unwrap_or(usize::MAX);
        self.places.retain(|place| fitting.contains_key(place) || self.faults[place] <= fewest);
        subject.narrow(&row.fields, &mut self.places);
    }
}
