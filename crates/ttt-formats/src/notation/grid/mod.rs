//! A drawn grid, with or without bars, rules, a frame and labels.
//!
//! The same characters serve as rules and as cells (`-|-|-`), and the same blanks as margins and as
//! empty squares. So the drawing is cut in every way that it allows, and the caller rules out the
//! ways that make no board. Where bars stand between the cells, they decide the columns. Where none
//! do, a mark's column is decided by where it stands on its line.

mod barred;
mod spaced;

mod labels;

#[cfg(test)]
mod tests;

pub use self::labels::Axes;

const BARS: &str = "|¦‖｜│┃║┆┇┊┋╎╏";
const STROKES: &str = "=~—–‾¯─━═┄┅┈┉╌╍";
/// More lines than the tallest drawing has, and more characters than the widest.
const MOST_LINES: usize = 100;
const MOST_WIDTH: usize = 1000;
const TAB_WIDTH: usize = 8;

type Rows<'a> = Vec<Vec<&'a str>>;

/// One way to cut a drawing.
pub struct Cut<'a> {
    /// The cells as they are drawn.
    pub rows: Rows<'a>,
    pub axes: Axes,
    /// Whether it has a margin on one side only, which a column of empty squares looks just like.
    pub is_lopsided: bool,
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

/// Whether its rows are framed by brackets, and are no printed lists.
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
    // Among lines with bars, one of nothing but a single sign is a rule.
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

/// `width` is that of the board, if a flag gives it.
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
