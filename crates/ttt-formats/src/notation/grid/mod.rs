//! A drawn grid, with or without bars, rules, a frame and labels.
//!
//! A bar is a vertical line, and a rule is a horizontal line that is made of strokes. A cut is one
//! way to divide the drawing into cells.
//!
//! The same characters can be rules or cells (`-|-|-`), and the same blanks can be margins or empty
//! squares. So we list every cut, and the caller drops those that make no board. If there are bars
//! between the cells, they decide the columns. Otherwise a mark's column depends on where it stands
//! on its line.

mod barred;
pub mod blocks;
mod labels;
mod spaced;
#[cfg(test)]
mod tests;

pub use self::labels::{Drawing, Labels};
use super::cell::bare;

/// The text of each cell, row by row.
pub type CellRows<'a> = Vec<Vec<&'a str>>;

const BARS: &str = "|¦‖｜│┃║┆┇┊┋╎╏";
const STROKES: &str = "=~—–‾¯─━═┄┅┈┉╌╍";
/// `ttt analyze` writes notes in the empty squares of its grid. Each begins with one of these.
const NOTES: [&str; 4] = ["win", "draw", "loss", "?"];
/// More lines than the tallest drawing has, and more characters than the widest.
const MOST_LINES: usize = 100;
const MOST_WIDTH: usize = 1000;
const TAB_WIDTH: usize = 8;

/// One way to cut a text into cells.
#[derive(Default)]
pub struct Cut<'a> {
    /// The cells as they are drawn.
    pub rows: CellRows<'a>,
    /// The labels of the columns and of the rows.
    pub labels: [Option<Labels>; 2],
    /// Whether this cut drops a margin on one side only. That margin could just as well be a column
    /// of empty squares.
    pub has_one_margin: bool,
    /// Whether anything but their places tells the cells apart.
    pub has_separators: bool,
}

pub fn has_bars(text: &str) -> bool {
    let has_bar =
        |line: &&str| line.contains(is_bar) || line.contains("][") || line.contains("] [");
    text.lines().filter(has_bar).count() > 1
}

fn is_bar(character: char) -> bool {
    BARS.contains(character)
}

/// Whether the text is a drawing with brackets around its rows, and not a printed list.
pub fn has_bracketed_rows(text: &str) -> bool {
    text.lines().filter(|line| line.contains('[')).count() > 2
        && !text.contains("[[")
        && !text.contains(['\'', '"', ','])
}

/// The lines of a drawing with `|` for each bar, `-` for each stroke and `+` for each crossing.
pub fn plain_lines(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().take(MOST_LINES + 1).collect();
    if lines.len() > MOST_LINES || lines.iter().any(|line| line.len() > MOST_WIDTH) {
        return Vec::new();
    }
    lines.into_iter().map(plain_line).collect()
}

fn plain_line(line: &str) -> String {
    // An analysis writes its estimates as `~1`, which is no stroke.
    let line = line.replace(" ~1", " ?1").replace(" ~2", " ?2").replace(" ~3", " ?3");
    let mut plain = String::new();
    for character in line.replace("] [", "|").replace("][", "|").chars() {
        match character {
            _ if is_bar(character) || "[]".contains(character) => plain.push('|'),
            _ if STROKES.contains(character) => plain.push('-'),
            '\t' => plain.push_str(&" ".repeat(TAB_WIDTH - plain.chars().count() % TAB_WIDTH)),
            '\u{a0}' => plain.push(' '),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            _ => plain.push(character),
        }
    }
    plain
}

/// Lists the ways to cut a drawing into cells. `width` is the width of the board, if a flag gives it.
pub fn cuts(drawing: &Drawing, width: Option<usize>) -> Vec<Cut<'_>> {
    let (spaced, may_have_inner_bars) = spaced::cuts(drawing, width);
    let barred = if may_have_inner_bars { barred::cuts(drawing) } else { Vec::new() };
    let labels = [drawing.across, drawing.down];
    let cuts = spaced.into_iter().map(|rows| (rows, false)).chain(barred);
    let cuts = cuts.filter(|(rows, _)| {
        rows.len() > 1
            && drawing.across.is_none_or(|labels| labels.count == rows[0].len())
            && drawing.down.is_none_or(|labels| labels.count == rows.len())
    });
    cuts.map(|(rows, has_one_margin)| Cut { rows, labels, has_one_margin, has_separators: true })
        .collect()
}

fn is_strokes(line: &str) -> bool {
    line.contains(['-', '_']) && line.chars().all(|c| "-_+| ".contains(c))
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// The text of a cell, without any underscores around it. A cell with a note from an analysis is
/// empty.
fn content(text: &str) -> &str {
    let text = text.trim();
    let text = if text.len() > 1 { text.trim_matches('_') } else { text };
    if NOTES.iter().any(|note| text.starts_with(note)) { "" } else { bare(text) }
}
