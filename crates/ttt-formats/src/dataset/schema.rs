//! A file's layout, once it is settled.

use super::{
    Place,
    columns::describe,
    fields::{Fields, Format, filled},
};

pub struct Schema {
    pub format: Format,
    /// Empty if there is no header.
    pub headings: Vec<String>,
    /// The fields of the first row that had a board or a game.
    pub first: Vec<String>,
    pub place: Place,
    pub turn: Option<usize>,
    pub played: Option<usize>,
}

impl Schema {
    /// Whether a row has as many fields as the first, but for padding.
    pub fn has_width_of(&self, fields: Fields<'_>) -> bool {
        let width = self.first.len();
        fields.len() == width || fields.len() > width && filled(fields.iter()) <= width
    }

    /// The first column after the board or the game.
    pub fn end_of_place(&self) -> usize {
        self.place.iter().max().map_or(0, |last| last + 1)
    }

    pub fn wrong_width(&self, fields: Fields<'_>) -> String {
        let found = if fields.len() == 1 {
            "1 field".to_owned()
        } else {
            format!("{} fields", fields.len())
        };
        format!("it has {found}, where the rows have {}", self.first.len())
    }

    pub fn describe(&self, place: &[usize]) -> String {
        describe(place, &self.headings)
    }
}
