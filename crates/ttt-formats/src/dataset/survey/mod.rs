//! Settles a file's schema by ruling candidates out.
//!
//! The first line that holds a board or a game gives the candidates: the places that a flag or a
//! header names, or else every place that fits. Each row after it may rule some out.

mod refusal;

use std::io::Read;

use anyhow::Result;

use super::{
    Column, Fit, Place, Subject, Wishes,
    columns::TURN_HEADINGS,
    fields::{self, Fields, Format, Splitter, filled, is_word},
    records::{Record, Records},
    schema::Schema,
};

/// How many lines may wait on a doubt, and how many bytes.
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 2 << 20;
/// How far down a header may be, below titles, unless it names the columns.
const MOST_TITLES: usize = 100;

/// What a survey found, and the lines that it read to do so.
pub struct Findings {
    pub schema: Schema,
    pub lines: Vec<Record>,
    /// The places in `lines` of the header and of the first row that fitted.
    pub header: Option<usize>,
    pub first: usize,
}

#[derive(Clone)]
pub struct Header {
    pub at: usize,
    pub format: Format,
    pub headings: Vec<String>,
    /// The places that it names.
    pub places: Vec<Place>,
}

/// The candidates that are left.
pub struct Doubt {
    format: Format,
    header: Option<usize>,
    pub headings: Vec<String>,
    /// A line of words between spaces may be a title, until the next line has the same shape.
    may_be_prose: bool,
    first_at: usize,
    first: Vec<String>,
    /// Each place, with the number of rows that it failed to read.
    pub places: Vec<(Place, usize)>,
}

pub struct Survey<'a, S> {
    pub subject: &'a S,
    pub wishes: &'a Wishes,
    pub lines: Vec<Record>,
    /// For each format, the last line that named a place.
    pub headers: Vec<Header>,
    pub doubt: Option<Doubt>,
    heeds_names: bool,
}

pub fn survey(
    subject: &impl Subject,
    wishes: &Wishes,
    records: &mut Records<impl Read>,
) -> Result<Findings> {
    let mut survey = Survey {
        subject,
        wishes,
        lines: Vec::new(),
        headers: Vec::new(),
        doubt: None,
        heeds_names: true,
    };
    let (mut splitter, mut bytes) = (Splitter::new(), 0);
    while !survey.is_settled() && survey.lines.len() < MOST_LINES && bytes < MOST_BYTES {
        let Some(record) = records.next()? else { break };
        if bytes == 0 {
            refusal::refuse_json_document(record.text.as_deref().unwrap_or_default())?;
        }
        // Only an early comment can matter, as a header.
        if survey.lines.len() > MOST_TITLES
            && record.text.as_deref().is_some_and(|text| is_nothing(subject, text))
        {
            continue;
        }
        bytes += record.text.as_ref().map_or(0, String::len);
        survey.lines.push(record);
        survey.hear(survey.lines.len() - 1, &mut splitter);
    }
    // A column headed `state` may hold `won` and `lost`, and so be no board after all.
    if survey.doubt.is_none() && wishes.columns.is_none() && !refusal::is_named_rightly(&survey) {
        (survey.heeds_names, survey.headers) = (false, Vec::new());
        for at in 0..survey.lines.len() {
            survey.hear(at, &mut splitter);
        }
    }
    survey.conclude()
}

/// Whether a line is empty or a comment. A `#` may also be a cell.
pub fn is_nothing(subject: &impl Subject, line: &str) -> bool {
    let content = line.trim_ascii_start();
    match content.trim_start_matches('"').strip_prefix('#') {
        Some(rest) => {
            !subject.has_cell("#")
                || rest
                    .trim_start()
                    .starts_with(|c: char| c.is_alphabetic() && !subject.has_cell(&c.to_string()))
        }
        None => content.is_empty() && !line.contains('\t'),
    }
}

/// Whether a line was surely meant as a row, in whatever format.
pub fn looks_like_a_row(subject: &impl Subject, line: &str) -> bool {
    subject.resembles(&[line])
        || subject.resembles(&line.split([',', ';', '\t']).collect::<Vec<_>>())
}

impl<S: Subject> Survey<'_, S> {
    fn is_settled(&self) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.places.len() == 1 && !doubt.may_be_prose)
    }

    fn hear(&mut self, at: usize, splitter: &mut Splitter) {
        let Some(text) = self.lines[at].text.clone() else { return };
        if let Some(doubt) = self
            .doubt
            .as_mut()
            .filter(|doubt| doubt.may_be_prose && !is_nothing(self.subject, &text))
        {
            doubt.may_be_prose = false;
            if Format::of(&text).first() != Some(&Format::Line)
                || text.split_whitespace().count() != doubt.first.len()
            {
                self.doubt = None;
            }
        }
        if let Some(doubt) = &mut self.doubt {
            if let Some(fields) = splitter.split(doubt.format, &text, &doubt.headings)
                && fields.len() == doubt.first.len()
                && !is_nothing(self.subject, &text)
            {
                doubt.rule_out(self.subject, fields);
            }
        } else if !is_nothing(self.subject, &text)
            && let Some(doubt) = self.first_row(at, &text, splitter)
        {
            self.doubt = Some(doubt);
        } else {
            // Some programs write their header as a comment.
            self.note_header(at, text.trim_start_matches('#'), splitter);
        }
    }

    fn note_header(&mut self, at: usize, text: &str, splitter: &mut Splitter) {
        for format in Format::of(text) {
            let headings = if format == Format::JsonLines {
                self.keys(text)
            } else {
                splitter.owned(format, text, &[])
            };
            let places = self.named(&headings);
            if !places.is_empty() && format != Format::Line {
                self.headers.retain(|header| header.format != format);
                self.headers.push(Header { at, format, headings, places });
            }
        }
    }

    fn named(&self, headings: &[String]) -> Vec<Place> {
        match &self.wishes.columns {
            Some(columns) if columns.0.iter().all(|column| matches!(column, Column::At(_))) => {
                Vec::new()
            }
            Some(columns) => Vec::from_iter(columns.find(headings)),
            None if self.heeds_names => self.subject.named(headings),
            None => Vec::new(),
        }
    }

    /// An object's keys, and after them those that only later lines may have.
    fn keys(&self, text: &str) -> Vec<String> {
        let mut keys: Vec<_> = fields::object(text).unwrap_or_default().into_keys().collect();
        let turns = TURN_HEADINGS.map(|name| Column::Heading(name.to_owned()));
        for column in self.wishes.turn.iter().chain(&self.wishes.played).chain(&turns) {
            if let (Column::Heading(key), None) = (column, column.find(&keys)) {
                keys.push(key.clone());
            }
        }
        keys
    }

    /// The candidates that a line gives, in the first format where it gives any.
    fn first_row(&self, at: usize, text: &str, splitter: &mut Splitter) -> Option<Doubt> {
        let mut formats = Format::of(text);
        // The number of a column means one of the table's, and not of the words in a bad row.
        if self.wishes.columns.is_some() && matches!(formats[0], Format::Delimited(_)) {
            formats.retain(|format| matches!(format, Format::Delimited(_)));
        }
        formats.sort_by_key(|&format| self.headers.iter().all(|header| header.format != format));
        for format in formats {
            let keys = if format == Format::JsonLines { self.keys(text) } else { Vec::new() };
            let first = splitter.owned(format, text, &keys);
            let named =
                self.headers.iter().find(|header| header.format == format && keys.is_empty());
            // Prose has spaces too, so there only the width tells a header from a title.
            let named = named
                .filter(|header| format != Format::Spaces || header.headings.len() == first.len());
            let (header, headings) = match named {
                Some(header) => (Some(header.at), header.headings.clone()),
                None if format == Format::JsonLines => (None, keys),
                None if !self.could_be_row(format, text, splitter) => continue,
                None => self.plain_header(at, format, &first, splitter).unwrap_or_default(),
            };
            let fields = splitter.split(format, text, &headings)?;
            let places = self.candidates(format, fields, &headings);
            if !places.is_empty() {
                let places = places.into_iter().map(|place| (place, 0)).collect();
                let starts_with_a_word = first.first().is_some_and(|word| {
                    is_word(word)
                        && !self.subject.has_cell(word)
                        && !self.subject.resembles(&[word])
                });
                let may_be_prose =
                    format == Format::Spaces && named.is_none() && starts_with_a_word;
                let mut doubt =
                    Doubt { format, header, headings, may_be_prose, first_at: at, first, places };
                doubt.rule_out(self.subject, fields);
                return Some(doubt);
            } else if named.is_some()
                || header.is_some() && format != Format::Spaces && S::IS_WHOLE_LINE_RISKY
            {
                return None;
            }
        }
        None
    }

    /// Whether it is worth looking for a header above this line.
    fn could_be_row(&self, format: Format, text: &str, splitter: &mut Splitter) -> bool {
        let has_candidates = splitter
            .split(format, text, &[])
            .is_some_and(|fields| !self.candidates(format, fields, &[]).is_empty());
        has_candidates || S::IS_WHOLE_LINE_RISKY && self.subject.fit(&[text]) > Fit::No
    }

    /// The fullest line above a row that has a heading for each of its fields, and is no row itself.
    fn plain_header(
        &self,
        row: usize,
        format: Format,
        first: &[String],
        splitter: &mut Splitter,
    ) -> Option<(Option<usize>, Vec<String>)> {
        let mut best: Option<(Option<usize>, Vec<String>)> = None;
        for (at, record) in
            self.lines[..row.min(MOST_TITLES)].iter().enumerate().filter(|_| format != Format::Line)
        {
            let Some(text) = record.text.as_deref().filter(|text| !is_nothing(self.subject, text))
            else {
                continue;
            };
            let headings = splitter.owned(format, text, &[]);
            let count = filled(headings.iter());
            if headings.len() > 1
                && !fields::is_numbered_like(&headings, first)
                && (filled(first.iter())..=first.len()).contains(&count)
                && best.as_ref().is_none_or(|(_, best)| count > filled(best.iter()))
                && !self.subject.resembles(&headings.iter().map(String::as_str).collect::<Vec<_>>())
            {
                best = Some((Some(at), headings));
            }
        }
        best
    }

    fn candidates(&self, format: Format, fields: Fields<'_>, headings: &[String]) -> Vec<Place> {
        let is_padding = filled(fields.iter()) == 0
            && self.subject.fit(&fields.iter().collect::<Vec<_>>()) == Fit::No;
        let others: Vec<_> = self.wishes.turn.iter().chain(&self.wishes.played).collect();
        if is_padding || format == Format::Line && !others.is_empty() {
            return Vec::new();
        }
        let mut places = match (&self.wishes.columns, self.named(headings)) {
            (Some(columns), _) => Vec::from_iter(columns.find(headings)),
            // Under a header that is too short, the cells may not be where it says.
            (None, named)
                if named.iter().any(|place| place.len() > 1)
                    && filled(fields.iter()) > headings.len() =>
            {
                Vec::new()
            }
            (None, named) if !named.is_empty() => named,
            (None, _) => self.subject.candidates(format, fields, headings),
        };
        let others: Vec<_> =
            others.into_iter().filter_map(|column| column.find(headings)).collect();
        places.retain(|place| {
            place.iter().all(|at| !others.contains(at))
                && place.iter().any(|&at| at < fields.len())
                && self.subject.fit(&fields.at(place)) > Fit::No
        });
        places
    }

    fn conclude(mut self) -> Result<Findings> {
        let Some(mut doubt) = self.doubt.take_if(|doubt| doubt.places.len() == 1) else {
            return Err(refusal::explain(&self));
        };
        let find = |column: &Option<Column>| {
            column
                .as_ref()
                .map(|it| refusal::require(it, &doubt.headings, doubt.first.len()))
                .transpose()
        };
        let (turn, played) = (find(&self.wishes.turn)?, find(&self.wishes.played)?);
        let (place, _) = doubt.places.remove(0);
        // The header, if there is one, says how wide a row is.
        if doubt.header.is_some() && filled(doubt.first.iter()) > doubt.headings.len() {
            doubt.first.truncate(doubt.headings.len());
        }
        let schema = Schema {
            format: doubt.format,
            headings: doubt.headings,
            first: doubt.first,
            place,
            turn,
            played,
        };
        Ok(Findings { schema, lines: self.lines, header: doubt.header, first: doubt.first_at })
    }
}

impl Doubt {
    /// A place that doesn't fit a row is out, unless that could be the row's own fault: if it has
    /// so far read as many rows as any place that does fit, it stays.
    fn rule_out(&mut self, subject: &impl Subject, fields: Fields<'_>) {
        let fits: Vec<Fit> =
            self.places.iter().map(|(place, _)| subject.fit(&fields.at(place))).collect();
        for ((_, faults), &fit) in self.places.iter_mut().zip(&fits) {
            *faults += usize::from(fit != Fit::Yes);
        }
        let fitting = self.places.iter().zip(&fits).filter(|(_, fit)| **fit > Fit::No);
        let Some(fewest) = fitting.map(|((_, faults), _)| *faults).min() else { return };
        let mut fits = fits.into_iter();
        self.places.retain(|(_, faults)| fits.next() > Some(Fit::No) || *faults <= fewest);

        // A row may have its board both whole and in cells.
        if let [(whole, _), others @ ..] = &self.places[..]
            && whole.len() == 1
            && others.iter().all(|(place, _)| place.len() > 1)
            && others.iter().any(|(place, _)| subject.is_same(&fields.at(whole), &fields.at(place)))
        {
            self.places.truncate(1);
        }
        if self.places.iter().any(|(place, _)| subject.shows_padding(&fields.at(place))) {
            self.places.retain(|(place, _)| !fields.at(place).into_iter().any(fields::is_blank));
        }
    }
}
