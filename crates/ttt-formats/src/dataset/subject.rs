//! What the reader needs to know about the boards or games that it is looking for.

use super::{
    Place,
    fields::{Fields, Format},
};

/// How well the texts at some place in a row make a board or a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// The texts have the right shape, but no legal game reaches that position.
    Impossible,
    Yes,
}

/// The kind of item that a file has in each row: a board or a game.
pub trait Subject {
    /// What an item is called in messages.
    const NOUN: &str;
    /// Whether an item is made of cells, which a file could have encoded as one-hot columns.
    const HAS_CELLS: bool;

    /// The places that these headings name.
    fn named_places(&self, headings: &[String]) -> Vec<Place>;

    /// The places in a row that could hold an item. `headings` is empty if there is no header.
    fn places_in(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place>;

    /// Drops the places that explain this row less well than another does, although they fit it.
    fn narrow(&self, _fields: &Fields<'_>, _places: &mut Vec<Place>) {}

    /// How well these texts can be read as an item.
    fn fit(&self, texts: &[&str]) -> Fit;

    /// Whether this text could be one cell of a board.
    fn is_cell(&self, _text: &str) -> bool {
        false
    }

    /// Whether these texts were clearly meant as an item, even a faulty one, and so are not a
    /// title, a header or a comment.
    fn resembles(&self, texts: &[&str]) -> bool;

    /// Says why these texts can't be read as an item. If `is_place`, they come from the columns
    /// that should hold it. Otherwise they are a whole row.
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
