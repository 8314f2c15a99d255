//! The ways that a text can be cut into rows of cells, before knowing what the cells mean.

use itertools::Itertools;
use ttt_core::Rules;

use super::grid::{CellRows, Cut};

const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
const QUOTES: [char; 2] = ['\'', '"'];
/// If a text has one of these characters, it writes its empty cells out, and a space is not a cell.
const BLANKS: [char; 9] = ['.', '_', '-', 'b', 'B', 'N', 'n', '\'', '"'];

/// Each way to cut a text that is no drawing. A space may be a cell or stand between cells, so there
/// are several.
pub fn cuts(text: &str) -> Vec<Cut<'_>> {
    let has_blanks = text.contains(BLANKS);
    let mut rows = rows(text);
    if !text.contains('/') {
        rows.retain(|row| !(has_blanks && row.trim().is_empty()));
    }
    let by = |cut: fn(&str) -> Vec<&str>| rows.iter().map(|row| cut(row)).collect::<CellRows<'_>>();
    let mut cuts = vec![by(pieces), by(one_space_apart), by(characters)];
    // A comma at the end of each row is no cell, if empty cells are written out.
    if has_blanks && rows.iter().all(|row| row.trim_end().ends_with(',')) {
        cuts[0].iter_mut().for_each(|row| _ = row.pop());
    }
    // If a space may be a cell, rows can be trimmed only if they have the same indent, or if none
    // has a space inside it.
    let indent = |row: &&str| row.len() - row.trim_start().len();
    if has_blanks
        || rows.iter().map(indent).all_equal()
        || !rows.iter().any(|row| row.trim().contains(' '))
    {
        cuts.push(by(|row| characters(row.trim())));
    }
    // A lone row may be a list of rows: `X.. .O. ...` or `["X..", ".O.", "..."]`.
    if let [lone] = rows[..] {
        cuts.push(pieces(lone).into_iter().map(|row| characters(unquoted(row))).collect());
    }
    let has_separators = text.contains(['[', '(']);
    cuts.into_iter().map(|rows| Cut { rows, has_separators, ..Cut::default() }).collect()
}

/// Reads the lines as a square board whose marks stand one space apart, and whose lines have lost
/// the blanks at their ends.
pub fn spaced_and_trimmed(text: &str) -> Option<Cut<'_>> {
    // One more line than a board can have is enough to rule it out.
    let lines: Vec<_> = text.lines().take(usize::from(Rules::GOMOKU.height()) + 1).collect();
    let rows = lines.iter().map(|line| {
        let mut cells = one_space_apart(line);
        let fits = cells.len() <= lines.len() && (!cells.is_empty() || line.is_empty());
        cells.resize(lines.len(), " ");
        (is_bare(text) && fits && !line.ends_with(' ')).then_some(cells)
    });
    Some(Cut { rows: rows.collect::<Option<_>>()?, ..Cut::default() })
}

/// Whether a text is lines of marks and blanks, with nothing to show where the board's edges are.
pub fn is_bare(text: &str) -> bool {
    text.contains('\n') && text.chars().all(|character| "XOxo \n".contains(character))
}

/// The innermost lists of a printed list, or else the lines or what stands between slashes.
fn rows(text: &str) -> Vec<&str> {
    if text.contains(['[', '(']) {
        text.split([']', ')']).filter_map(|piece| Some(piece.rsplit_once(['[', '('])?.1)).collect()
    } else {
        text.split(['\n', '/']).filter(|row| !row.is_empty()).collect()
    }
}

/// What stands between separators, or else within quotes, or else between spaces.
fn pieces(row: &str) -> Vec<&str> {
    if row.contains(SEPARATORS) {
        row.split(SEPARATORS).collect()
    } else if row.contains(QUOTES) {
        row.split(QUOTES).skip(1).step_by(2).collect()
    } else {
        row.split_whitespace().collect()
    }
}

fn characters(row: &str) -> Vec<&str> {
    row.split_inclusive(|_| true).collect()
}

fn one_space_apart(row: &str) -> Vec<&str> {
    let is_spaced = row.chars().skip(1).step_by(2).all(|character| character == ' ');
    row.split_inclusive(|_| true).step_by(2).filter(|_| is_spaced).collect()
}

fn unquoted(text: &str) -> &str {
    if text.contains(QUOTES) { text.trim().trim_matches(QUOTES) } else { text.trim() }
}
