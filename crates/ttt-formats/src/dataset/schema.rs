//! A file's layout once it is settled, and a row that is read by it.

use itertools::Itertools;
use ttt_text::echo;

use super::{
    Place, RowError,
    fields::{Fields, Format, is_blank, is_word, unpadded_len},
};
use crate::notation::cell::{bare, number};

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub format: Format,
    /// The line of the header. JSON Lines have headings without one.
    pub header: Option<u64>,
    pub headings: Vec<String>,
    /// The line of the first row that had a board or a game, and its fields.
    pub first_line: u64,
    pub first_row: Vec<String>,
    pub place: Place,
    /// The columns that may say whose move it is.
    pub turns: Vec<usize>,
    pub played: Place,
}

/// One row of a file.
#[derive(Debug)]
pub struct Row<'a> {
    pub(super) schema: &'a Schema,
    pub(super) line: u64,
    pub(super) text: &'a str,
    pub(super) fields: Fields<'a>,
}

impl Schema {
    /// Names a place, as in `column 2 (board)`, `columns 2-10 (TL to BR)` or `columns 1,4,7,2,…`.
    pub fn describe(&self, place: &[usize]) -> String {
        let (first, last) = (place[0], place[place.len() - 1]);
        let numbers = if place.len() == 1 {
            format!("column {}", first + 1)
        } else if place.iter().copied().eq(first..=last) {
            format!("columns {}-{}", first + 1, last + 1)
        } else {
            format!("columns {}", place.iter().map(|at| at + 1).format(","))
        };
        let heading = |at: usize| echo::short(self.headings.get(at).map_or("", |name| bare(name)));
        match [first, last].map(heading) {
            [from, to] if from.is_empty() || to.is_empty() => numbers,
            [only, _] if first == last => format!("{numbers} ({only})"),
            [from, to] => format!("{numbers} ({from} to {to})"),
        }
    }

    /// Splits a line into fields. Gives `None` if the file is JSON Lines and the line is not an
    /// object.
    #[inline]
    pub fn row<'a>(&'a self, line: u64, text: &'a str) -> Option<Row<'a>> {
        let fields = Fields::of(text, self.format, &self.headings)?;
        Some(Row { schema: self, line, text, fields })
    }
}

impl Row<'_> {
    /// The move in the columns that were named for it, if any were.
    pub(super) fn played(&self) -> Option<String> {
        // Data frames write whole numbers as `2.0`, and NumPy as `2.0e+00`.
        let tidy = |&at: &usize| match self.fields.get(at).trim() {
            text if text.contains(['.', '+']) => {
                number(text).map_or(text.into(), |n| n.to_string())
            }
            text => text.to_owned(),
        };
        (!self.schema.played.is_empty()).then(|| self.schema.played.iter().map(tidy).join(" "))
    }

    /// Whether this row has as many fields as the first row, not counting extra blank ones at its
    /// end.
    pub(super) fn has_usual_width(&self) -> bool {
        let width = self.schema.first_row.len();
        self.fields.len() == width
            || self.fields.len() > width && unpadded_len(&self.fields.0) <= width
    }

    pub(super) fn wrong_width(&self) -> RowError {
        RowError::Width(self.fields.len(), self.schema.first_row.len())
    }

    /// Whether this line has the header's headings, in any order.
    pub(super) fn has_the_headings(&self) -> bool {
        let Schema { header, headings, .. } = self.schema;
        header.is_some()
            && self.fields.len() == headings.len()
            && headings.iter().all(|heading| self.fields.0.iter().any(|field| field == heading))
            && unpadded_len(&self.fields.0) > 0
    }

    /// Whether all the cells of this row are blank, and some field before them has a word.
    pub(super) fn is_words_and_blanks(&self) -> bool {
        let place = &self.schema.place;
        place.len() > 1
            && place.iter().all(|&at| is_blank(self.fields.get(at)))
            && (0..place[0]).any(|at| is_word(self.fields.get(at)))
    }

    /// Whether this row is a title that a spreadsheet has padded with blank fields. Such a row is
    /// read as an empty board only if the first row also has a word before its cells, and also
    /// leaves its empty squares blank.
    pub(super) fn is_padded_title(&self) -> bool {
        let Schema { place, first_row, .. } = self.schema;
        self.is_words_and_blanks()
            && !(place.iter().any(|&at| first_row.get(at).is_none_or(|field| is_blank(field)))
                && first_row.iter().take(place[0]).any(|field| is_word(field)))
    }
}

/// Whether a line has as many fields as `row`, and both begin with a number. Such a line is a row
/// and not a header, unless it begins `0,1` or `1,2` as numbered headings do.
pub fn is_numbered_like(fields: &[impl AsRef<str>], row: &[String]) -> bool {
    let numbers: Vec<_> =
        fields.iter().take(2).map(|field| field.as_ref().trim().parse::<u64>().ok()).collect();
    unpadded_len(fields) == unpadded_len(row)
        && row.len() > 1
        && row[0].trim().parse::<u64>().is_ok()
        && matches!(numbers[..], [Some(_), ..])
        && !matches!(numbers[..], [Some(0), Some(1)] | [Some(1), Some(2)])
}
