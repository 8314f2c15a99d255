//! What the reader needs to know about the boards or games that it is looking for.

use super::{
    Place,
    fields::{Fields, Format},
};

/// How well the texts at some place in a row make a board or a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// They have its shape, but no play leads there.
    Impossible,
    Yes,
}

/// What a file's rows hold.
pub trait Subject {
    /// What one is called.
    const NOUN: &str;
    /// Whether one is made of cells, which a file could hold one-hot.
    const HAS_CELLS: bool;

    /// The places that these headings name.
    fn named_places(&self, headings: &[String]) -> Vec<Place>;

    /// The places in a row that could hold one. `headings` is empty if there is no header.
    fn places_in(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place>;

    /// Drops the places that explain this row less well than another does, although they fit it.
    fn narrow(&self, _fields: &Fields<'_>, _places: &mut Vec<Place>) {}

    /// How well these texts make one.
    fn fit(&self, texts: &[&str]) -> Fit;

    /// Whether this text could be one cell of a board.
    fn is_cell(&self, _text: &str) -> bool {
        false
    }

    /// Whether these texts were surely meant as one, and so are no title, header or comment.
    fn resembles(&self, texts: &[&str]) -> bool;

    /// Why these texts make none. They are a whole row, unless `is_place`.
    fn explain(&self, texts: &[&str], is_place: bool) -> String;
}

/// Whether a line was surely meant as a row, in whatever format.
pub fn looks_like_a_row(subject: &impl Subject, line: &str) -> bool {
    subject.resembles(&[line])
        || subject.resembles(&line.split([',', ';', '\t']).collect::<Vec<_>>())
}

/// Whether a line is empty or a comment.
pub fn is_skipped(subject: &impl Subject, line: &str) -> bool {
    let content = line.trim_ascii_start();
    let Some(rest) = content.trim_start_matches('"').strip_prefix('#') else {
        return content.is_empty() && !line.contains('\t');
    };
    // A spreadsheet writes errors such as `#N/A` and `#DIV/0!`, and `--cells` may make `#` a cell.
    let word = rest.split([',', ';', '\t', '"', ' ']).next().unwrap_or_default();
    let is_error_value = ["N/A", "NV", "N/D", "N/B"].contains(&word)
        || word.ends_with(['!', '?']) && word.len() > 3 && !word.contains(char::is_lowercase);
    let is_prose = rest
        .trim_start()
        .starts_with(|c: char| c.is_alphabetic() && !subject.is_cell(&c.to_string()));
    !is_error_value && (is_prose || !subject.is_cell("#"))
}
