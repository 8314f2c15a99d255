//! Settles a file's schema: holds every candidate, drops those that the rows contradict, and refuses
//! the file unless one is left.
//!
//! Candidates come from a header that names the columns, or else from the first line that has a board
//! or a game anywhere.

use std::rc::Rc;

use super::{
    FileError, Place,
    columns::{Column, ColumnOptions, TURN_HEADINGS, Turn, find_heading},
    fields::{Fields, Format, is_word, unpadded_len},
    json,
    records::Record,
    schema::{Row, Schema, is_numbered_like},
    subject::{Fit, Subject, is_skipped},
};

/// We look for a header in this many lines at the top. One whose headings name the board or the
/// game is recognised further down too.
const MOST_TITLES: usize = 100;

/// A format and a header, and a place where the board or the game could be.
pub struct Candidate {
    schema: Rc<Schema>,
    place: Place,
    /// How well it read each row that it did not fit, although another candidate did.
    misfits: Vec<Fit>,
}

/// The schemas that the lines so far have not ruled out.
pub struct Candidates<'a, S> {
    pub subject: &'a S,
    pub options: &'a ColumnOptions,
    /// For each format, the last header that named some places. No row has fitted them yet.
    pub named: Vec<(Schema, Vec<Place>)>,
    /// The candidates that have fitted a row, and how many rows they have seen.
    pub held: Vec<Candidate>,
    pub rows: usize,
}

impl<S: Subject> Candidates<'_, S> {
    /// Tests the candidates against the last line of the sample, and says whether that settles the
    /// schema.
    pub fn read_line(&mut self, sample: &[Record]) -> bool {
        let record = &sample[sample.len() - 1];
        let (text, is_skipped) = (&record.text, is_skipped(self.subject, &record.text));
        let words = (Format::of(text)[0] == Format::Line).then(|| text.split_whitespace().count());
        if !is_skipped && self.prose_width().is_some_and(|width| words != Some(width)) {
            self.held.clear();
        }
        // The keys of a JSON object are its headings, so the line is both a header and a row.
        if is_skipped || text.trim_start().starts_with('{') {
            self.note_header(record);
        }
        if is_skipped {
            return false;
        }
        let admit = |(schema, places)| self.admit(schema, places, record);
        let named: Vec<_> = self.named.iter().cloned().flat_map(admit).collect();
        if !named.is_empty() {
            (self.held, self.named, self.rows) = (named, Vec::new(), 0);
        } else if self.held.is_empty() {
            (self.held, self.rows) = (self.search(sample), 0);
        }
        self.note_header(record);
        self.rule_out(record);
        let [only] = &self.held[..] else { return false };
        let is_awaited = self.named.iter().any(|(named, _)| named.format == only.schema.format);
        !is_awaited && self.prose_width().is_none()
    }

    /// The number of words in the only row so far, if that could be a sentence. It counts as a row
    /// once the next line has as many.
    fn prose_width(&self) -> Option<usize> {
        let Schema { format, header, first_row, .. } = &*self.held.first()?.schema;
        let word = &first_row[0];
        let is_prose =
            is_word(word) && !self.subject.is_cell(word) && !self.subject.resembles(&[word]);
        (self.rows < 2 && *format == Format::Spaces && header.is_none() && is_prose)
            .then_some(first_row.len())
    }

    /// Notes the places that a line names, unless the rows have begun.
    fn note_header(&mut self, record: &Record) {
        // Some programs write their header as a comment.
        let text = record.text.trim_start_matches('#');
        let formats = if self.held.is_empty() { Format::of(text) } else { Vec::new() };
        for format in formats.into_iter().filter(|&format| format != Format::Line) {
            let mut schema = self.bare_schema(format, text);
            if format != Format::JsonLines {
                schema.header = Some(record.line);
                schema.headings = Fields::of(text, format, &[]).unwrap_or_default().to_strings();
            }
            let places = match &self.options.columns {
                Some(_) if self.options.place(&[]).is_some() => Vec::new(),
                Some(_) => Vec::from_iter(self.options.place(&schema.headings)),
                None => self.subject.named_places(&schema.headings),
            };
            if !places.is_empty() {
                self.named.retain(|(named, _)| named.format != format);
                self.named.push((schema, places));
            }
        }
    }

    /// A schema with no header line. In JSON Lines, its headings are this object's keys, and the keys
    /// for the turn and the played move, which only later lines may have.
    pub fn bare_schema(&self, format: Format, text: &str) -> Schema {
        let mut headings: Vec<_> = json::object(text).unwrap_or_default().into_keys().collect();
        let turns = TURN_HEADINGS.map(|name| Column::Heading(name.to_owned()));
        for column in self.options.others().chain(&turns).filter(|_| format == Format::JsonLines) {
            if let (Column::Heading(key), None) = (column, column.find(&headings)) {
                headings.push(key.clone());
            }
        }
        Schema { format, headings, ..Schema::default() }
    }

    /// Every board or game in the last line, in each format that the line could have.
    fn search(&self, sample: &[Record]) -> Vec<Candidate> {
        let Some((record, above)) = sample.split_last() else { return Vec::new() };
        let text = &record.text;
        let mut formats = Format::of(text);
        let likeliest = formats[0];
        // If a header or a flag names the columns, a bad row must not be split in some other way,
        // such as at its spaces.
        if self.options.columns.is_some()
            || self.named.iter().any(|(named, _)| named.format == likeliest)
        {
            formats.retain(|format| format.is_delimited() == likeliest.is_delimited());
        }
        let in_format = |format| {
            let mut schema = self.bare_schema(format, text);
            let fields = Fields::of(text, format, &schema.headings)?;
            let places = |headings: &[String]| match &self.options.columns {
                Some(_) => Vec::from_iter(self.options.place(headings)),
                None => self.subject.places_in(format, &fields, headings),
            };
            // It is worth looking for a header only above something that could be a row.
            places(&schema.headings).first()?;
            let header_format = if format == Format::Line { likeliest } else { format };
            let header = self.header_above(above, header_format, text);
            let places = places(header.as_ref().map_or(&schema.headings, |(_, headings)| headings));
            if let Some((line, headings)) = header.filter(|_| format != Format::Line) {
                (schema.header, schema.headings) = (Some(line), headings);
            }
            Some(self.admit(schema, places, record))
        };
        formats.into_iter().filter_map(in_format).flatten().collect()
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
            let headings = Fields::of(&record.text, format, &[])?;
            let is_header = headings.len() > 1
                && !is_skipped(self.subject, &record.text)
                && (unpadded_len(&row)..=row.len()).contains(&unpadded_len(&headings.0))
                && !is_numbered_like(&headings.0, &row)
                && !self.subject.resembles(&headings.all());
            is_header.then(|| (record.line, headings.to_strings()))
        });
        headers.rev().max_by_key(|(_, headings)| unpadded_len(headings))
    }

    /// Makes candidates of these places, with this line as their first row, if any of them fits it. A
    /// place that nearly fits stays beside those, since the line may have a typing error.
    fn admit(&self, schema: Schema, mut places: Vec<Place>, record: &Record) -> Vec<Candidate> {
        let Schema { format, header, headings, .. } = &schema;
        let fields = Fields::of(&record.text, *format, headings).unwrap_or_default();
        let others: Vec<_> = self.options.others().map(|column| column.find(headings)).collect();
        let is_padding = unpadded_len(&fields.0) == 0 && !self.subject.fit(&fields.all()).is_item();
        // A title also splits at spaces, so in that format a header must have as many words as the
        // row.
        let is_prose =
            *format == Format::Spaces && header.is_some() && fields.len() != headings.len();
        // Under a header that is too short, the cells may not be where it says.
        let is_too_wide = header.is_some() && unpadded_len(&fields.0) > headings.len();
        places.retain(|place| {
            !(is_too_wide && place.len() > 1)
                && place.iter().all(|&at| !others.contains(&Some(at)))
                && place.iter().any(|&at| at < fields.len())
                && self.subject.fit(&fields.at(place)) > Fit::No
        });
        let is_a_row = places.iter().map(|place| fields.at(place)).any(|texts| {
            self.subject.fit(&texts).is_item()
                && (self.options.columns.is_some() || !self.subject.could_be_count(&texts))
        });
        if !is_a_row || is_padding || is_prose || *format == Format::Line && !others.is_empty() {
            return Vec::new();
        }
        let width = if is_too_wide { headings.len() } else { fields.len() };
        let first_row = fields.to_strings()[..width].to_vec();
        let schema = Rc::new(Schema { first_line: record.line, first_row, ..schema });
        let candidate = |place| Candidate { schema: Rc::clone(&schema), place, misfits: vec![] };
        places.into_iter().map(candidate).collect()
    }

    /// Drops each candidate that has failed on two rows which another has read. One row is not
    /// enough, because the row itself may be at fault.
    fn rule_out(&mut self, record: &Record) {
        let (mut fits, mut items) = (Vec::new(), Vec::new());
        for group in self.held.chunk_by(|one, next| Rc::ptr_eq(&one.schema, &next.schema)) {
            let row = group[0].schema.row(record.line, &record.text).filter(Row::has_usual_width);
            let fields = row.map(|row| row.fields).unwrap_or_default();
            for Candidate { place, .. } in group {
                let texts = if fields.len() == 0 { Vec::new() } else { fields.at(place) };
                fits.push(self.subject.fit(&texts));
                items.push(self.subject.item(&texts));
            }
        }
        let Some(&best) = fits.iter().max().filter(|best| best.is_item()) else { return };
        self.rows += 1;
        for (candidate, fit) in self.held.iter_mut().zip(fits).filter(|&(_, fit)| fit < best) {
            candidate.misfits.push(fit);
        }
        // A line may give the same item in two formats, or have its board both whole and in cells.
        let shape = |candidate: &Candidate| (candidate.schema.format, candidate.place.len());
        let first = shape(&self.held[0]);
        let is_repeated = self.held.iter().map(shape).zip(&items).any(|(shape, item)| {
            shape != first && *item == items[0] && (item.is_some() || shape.0 != first.0)
        });
        self.held.retain(|candidate| !is_repeated || shape(candidate) == first);
        if self.held.iter().any(|candidate| candidate.misfits.len() < 2) {
            self.held.retain(|candidate| candidate.misfits.len() < 2);
        }
    }

    /// Takes the one candidate that is left at the end of the sample.
    pub fn conclude(mut self) -> Result<Schema, FileError> {
        // In a file of two rows, one must be enough, if it has more than a slip of the finger.
        let is_plausible = |held: &Candidate| held.misfits.iter().all(|&fit| fit >= Fit::Typo);
        if self.rows <= 2 && self.held.iter().any(is_plausible) {
            self.held.retain(is_plausible);
        }
        let [Candidate { schema, place, .. }] = &self.held[..] else {
            let places = self.held.iter().take(3).map(|held| held.schema.describe(&held.place));
            return Err(FileError::Ambiguous { noun: S::NOUN, places: places.collect() });
        };
        let Schema { headings, first_row, .. } = &**schema;
        let others = self.options.others().map(|column| column.require(headings, first_row.len()));
        let mut played: Vec<_> = others.collect::<Result<_, _>>()?;
        let turns = match self.options.turn {
            Turn::InColumn(_) => vec![played.remove(0)],
            _ => TURN_HEADINGS.iter().filter_map(|name| find_heading(headings, name)).collect(),
        };
        Ok(Schema { place: place.clone(), turns, played, ..Schema::clone(schema) })
    }
}
