//! Tells a faulty board from a title, so that a bad first row is reported and not skipped.

use super::{
    cell::Cell,
    fields::Fields,
    position::{Reader, Refusal},
    row::runs,
};

pub const MARKS: [char; 4] = ['X', 'x', 'O', 'o'];

/// Why fields that were surely meant as a board are none.
pub fn in_fields(reader: &Reader, fields: Fields<'_>) -> Option<Refusal> {
    let needed = reader.area();
    let cells: Vec<Cell> = fields.iter().map(|field| reader.cell(field)).collect();
    let is_written = |(text, cell): &(&str, &Cell)| **cell != Cell::Other && !text.is_empty();
    let written: Vec<Cell> =
        fields.iter().zip(&cells).filter(is_written).map(|(_, &cell)| cell).collect();
    let is_padded_title = cells[0] == Cell::Other && written.len() <= 1;
    if !is_padded_title && cells.windows(needed).any(is_coded) {
        Some(Refusal::Ambiguous)
    } else if written.iter().filter(|cell| cell.is_plain()).count() * 3 >= needed * 2 {
        Some(Refusal::TooFew { found: runs(&cells).map(|run| run.len()).max()?, needed })
    } else {
        fields.iter().find_map(|field| in_text(reader, field))
    }
}

/// Whether these are cells with numbers among them. A header such as `0,1,2,…,8` is not: it has
/// no mark, and more kinds of cell than a board has.
fn is_coded(cells: &[Cell]) -> bool {
    let kinds = (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at]));
    let has_mark = cells.iter().any(|cell| matches!(cell, Cell::Mark(_)));
    !cells.contains(&Cell::Other) && (has_mark || kinds.count() <= 3)
}

/// Why a text that was surely meant as a whole board is none.
pub fn in_text(reader: &Reader, text: &str) -> Option<Refusal> {
    let count = |among: &str| text.chars().filter(|&character| among.contains(character)).count();
    let (cells, punctuation) = (count("XxOo._-b"), count("/,|[]'\" "));
    let is_mostly_cells = cells >= 6 && (cells + punctuation) * 4 >= text.len() * 3;
    let refusal = reader.read(text).err()?;
    let is_coded = refusal == Refusal::Ambiguous && count("3456789") == 0;
    (is_coded || is_mostly_cells && text.contains(MARKS)).then_some(refusal)
}
