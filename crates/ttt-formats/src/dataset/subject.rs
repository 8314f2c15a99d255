//! What the reader needs to know about the boards or games that it is looking for.

use super::{
    FileError, Place, RowError,
    fields::{Fields, Format},
};

/// How well the texts at some place in a row make a board or a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// One of the cells is a short word or a number.
    Stray,
    /// One character is wrong or missing.
    Typo,
    /// The texts have the right shape, but no legal game reaches that position.
    Impossible,
    Yes,
}

impl Fit {
    /// Whether the texts have the shape of an item, legal or not.
    pub fn is_item(self) -> bool {
        self >= Self::Impossible
    }
}

/// The kind of item that a file has in each row: a board or a game.
pub trait Subject {
    /// What an item is called.
    const NOUN: &str;

    /// The refusal for a file whose first lines show that its rows are not whole items.
    fn refusal_of(&self, lines: &[&str]) -> Option<FileError>;

    /// The places that these headings name.
    fn named_places(&self, headings: &[String]) -> Vec<Place>;

    /// The places in a row that could hold an item. `headings` is empty if there is no header.
    fn places_in(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place>;

    /// The item that these texts give, in our own notation, unless it is empty.
    fn item(&self, texts: &[&str]) -> Option<String>;

    /// Whether these texts make an item, if at all, that could just as well be a count.
    fn could_be_count(&self, _texts: &[&str]) -> bool {
        false
    }

    /// How well these texts can be read as an item.
    fn fit(&self, texts: &[&str]) -> Fit;

    /// Whether this text could be one cell of a board.
    fn is_cell(&self, _text: &str) -> bool {
        false
    }

    /// Whether these texts were clearly meant as an item, even a faulty one, and so are not a
    /// title, a header or a comment.
    fn resembles(&self, texts: &[&str]) -> bool;

    /// What is wrong with the texts in the columns that should hold an item.
    fn fault_at(&self, texts: &[&str]) -> RowError;

    /// Why no item is found anywhere in the fields of a row.
    fn fault_in(&self, fields: &[&str]) -> RowError;
}

/// Whether a line was surely meant as a row, in whatever format.
pub fn looks_like_a_row(subject: &impl Subject, line: &str) -> bool {
    subject.resembles(&[line])
        || subject.resembles(&line.split([',', ';', '\t']).collect::<Vec<_>>())
}

/// Whether a line is empty, a comment or a code fence.
pub fn is_skipped(subject: &impl Subject, line: &str) -> bool {
    let content = line.trim_ascii_start();
    let Some(rest) = content.trim_start_matches('"').strip_prefix('#') else {
        return content.is_empty() && !line.contains('\t') || content.starts_with("```");
    };
    // A spreadsheet writes errors such as `#N/A` and `#DIV/0!`, and `#` may be the code for a cell.
    let word = rest.split([',', ';', '\t', '"', ' ']).next().unwrap_or_default();
    let is_error_value = ["N/A", "NV", "N/D", "N/B"].contains(&word)
        || word.ends_with(['!', '?']) && word.len() > 3 && !word.contains(char::is_lowercase);
    let is_a_letter = |c: char| c.is_alphabetic() && !subject.is_cell(&c.to_string());
    let is_prose = rest.trim_start().starts_with(is_a_letter);
    !is_error_value && (is_prose || !subject.is_cell("#"))
}
