//! Files of many positions or games.
//!
//! A [`survey`] reads only as far as it must to settle the file's [`schema`], by ruling candidates
//! out. [`Rows`] then reads every line strictly by that schema, from the top.

#![expect(missing_docs, missing_debug_implementations)]

mod columns;
mod fields;
mod games;
mod headings;
mod positions;
mod records;
mod rows;
mod schema;
mod survey;
#[cfg(test)]
mod tests;

use self::fields::{Fields, Format};
pub use self::{
    columns::{Column, Columns, Wishes},
    games::Games,
    positions::Positions,
    rows::{Row, Rows},
};

/// Where a row has its board or game: in one column, or in one for each cell or move.
type Place = Vec<usize>;

/// How well the texts at some place in a row make a board or a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// What to do about a file that has none.
    const ADVICE: &str;

    /// Whether a row of a table could pass for one as a whole, as `1,5 9` does for a game.
    const IS_WHOLE_LINE_RISKY: bool;

    /// The places that these headings name.
    fn named(&self, headings: &[String]) -> Vec<Place>;

    /// The places in a row that could hold one. `headings` is empty if there is no header.
    fn candidates(&self, format: Format, fields: Fields<'_>, headings: &[String]) -> Vec<Place>;

    fn fit(&self, texts: &[&str]) -> Fit;

    /// Whether two places of a row hold the same one, and not just by chance.
    fn is_same(&self, _these: &[&str], _those: &[&str]) -> bool {
        false
    }

    /// Whether this text could be one cell of a board.
    fn has_cell(&self, _text: &str) -> bool {
        false
    }

    /// Whether these texts spell their empty squares out, so that blank fields are only padding.
    fn shows_padding(&self, _texts: &[&str]) -> bool {
        false
    }

    /// Whether these fields were surely meant as a row, and so are no title or header.
    fn resembles(&self, texts: &[&str]) -> bool;

    /// Why these texts make none.
    fn fault(&self, texts: &[&str]) -> Option<String>;

    /// The same for a whole row, where it is plain what was meant.
    fn guess_fault(&self, fields: &[&str]) -> Option<String>;
}
