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
mod spaced;

mod labels;

#[cfg(test)]
mod tests;

pub use self::labels::Axes;
use super::layout::CellRows;

const BARS: &str = "|¦‖｜│┃║┆┇┊┋╎╏";
const STROKES: &str = "=~—–‾¯─━═┄┅┈┉╌╍";
/// More lines than the tallest drawing has, and more characters than the widest.
const MOST_LINES: usize = 100;
const MOST_WIDTH: usize = 1000;
const TAB_WIDTH: usize = 8;

/// One way to cut a drawing.
pub struct Cut<'a> {
    /// The cells as they are drawn.
    pub rows: CellRows<'a>,
    pub axes: Axes,
    /// Whether this cut drops a margin on one side only. That margin could just as well be a column
    /// of empty squares.
    pub has_one_margin: bool,
}

pub fn has_bars(text: &str) -> bool {
    let lines = text.split(['\n', '\r']);
    lines
        .filter(|line| {
            line.contains(|c| BARS.contains(c)) || line.contains("][") || line.contains("] [")
        })
        .count()
        > 1
}

/// Whether the text is a drawing with brackets around its rows, and not a printed list.
pub fn has_bracketed_rows(text: &str) -> bool {
    text.lines().filter(|line| line.contains('[')).count() > 2
        && !text.contains("[[")
        && !text.contains(['\'', '"', ','])
}

/// The lines of a drawing with `|` for each bar, `-` for each stroke and `+` for each crossing.
pub fn plain_lines(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split_terminator(['\n', '\r']).take(MOST_LINES + 1).collect();
    if lines.len() > MOST_LINES || lines.iter().any(|line| line.len() > MOST_WIDTH) {
        return Vec::new();
    }
    let has_bars = has_bars(&text);
    lines.into_iter().map(|line| plain_line(line, has_bars)).collect()
}

fn plain_line(line: &str, has_bars: bool) -> String {
    // In a drawing with bars, a line that only repeats one of these signs is a rule.
    if has_bars
        && ['*', '.', '#']
            .into_iter()
            .any(|sign| line.contains(sign) && line.trim().trim_matches(sign).is_empty())
    {
        return "---".to_owned();
    }
    // An analysis writes its estimates as `~1`, which is no stroke.
    let line = line.replace(" ~1", " ?1").replace(" ~2", " ?2").replace(" ~3", " ?3");
    let mut plain = String::new();
    for character in line.replace("] [", "|").replace("][", "|").chars() {
        match character {
            _ if BARS.contains(character) || "[]".contains(character) => plain.push('|'),
            _ if STROKES.contains(character) => plain.push('-'),
            '\t' => plain.push_str(&" ".repeat(TAB_WIDTH - plain.chars().count() % TAB_WIDTH)),
            '\u{a0}' => plain.push(' '),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            _ => plain.push(character),
        }
    }
    plain
}

/// Lists the ways to cut these lines into cells. `width` is the width of the board, if a flag gives
/// it.
pub fn cuts(lines: &[String], width: Option<usize>) -> Vec<Cut<'_>> {
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let (mut cuts, may_have_inner_bars) = spaced::cuts(&lines, width);
    if may_have_inner_bars {
        cuts.extend(barred::cuts(lines.into_iter().filter(|line| !is_blank(line)).collect()));
    }
    cuts
}

fn is_strokes(line: &str) -> bool {
    line.contains(['-', '_']) && line.chars().all(|c| "-_+| ".contains(c))
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}
