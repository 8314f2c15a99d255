//! A drawn grid: cells between bars, rows between rules, and labels along the edges.
//!
//! The same characters serve as rules and as cells (`-|-|-`), and the same blanks as margins and as
//! empty squares. So the drawing is cut in every way that it allows, and the caller rules out the
//! ways that make no board.

use super::cell::bare;

const BARS: &str = "|¦‖｜│┃║┆┇┊┋╎╏";
/// How the notes begin that an analysis writes in empty squares.
const NOTES: [&str; 4] = ["win", "draw", "loss", "?"];
/// More lines than the tallest drawing has.
const MOST_LINES: usize = 100;

type Rows<'a> = Vec<Vec<&'a str>>;

/// One way to cut a drawing.
pub struct Cut<'a> {
    /// The cells as they are drawn.
    pub rows: Rows<'a>,
    pub axes: Axes,
    /// Whether it has a margin on one side only, which a column of empty squares looks just like.
    pub is_lopsided: bool,
}

/// How the labels say that a drawing lies.
#[derive(Clone, Copy, Default)]
pub struct Axes {
    pub is_upward: bool,
    pub is_leftward: bool,
    /// The letters, which name our columns, run down the side.
    pub is_flipped: bool,
}

/// Labels in a run, such as `A B C` or `3 2 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Labels {
    count: usize,
    are_letters: bool,
    are_reversed: bool,
}

pub fn has_bars(text: &str) -> bool {
    let has_bar = |line: &&str| {
        line.contains(|c| BARS.contains(c)) || line.contains("][") || line.contains("] [")
    };
    text.split(['\n', '\r']).filter(has_bar).count() > 1
}

/// The lines of a drawing with `|` for each bar, `-` for each stroke and `+` for each crossing.
/// Where there are no bars, spaces stand for them.
pub fn plain_lines(text: &str) -> Vec<String> {
    let plain = |c: char| match c {
        _ if BARS.contains(c) || c == '[' || c == ']' => '|',
        '=' | '~' | '—' | '–' | '‾' | '¯' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => {
            '-'
        }
        '\t' | '\u{a0}' => ' ',
        '\u{2500}'..='\u{257f}' => '+',
        _ => c,
    };
    let has_bars = has_bars(text);
    let lines =
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(MOST_LINES + 1);
    let lines =
        lines.map(|line| line.replace("] [", "|").replace("][", "|").chars().map(plain).collect());
    let barred = |line: String| line.split_whitespace().collect::<Vec<_>>().join("|");
    // Among lines with bars, one of nothing but a single sign is a rule.
    let is_rule = |line: &str| {
        line.trim().starts_with(['*', '.', '#'])
            && line.trim().trim_start_matches(&line.trim()[..1]).is_empty()
    };
    let ruled = |line: String| if is_rule(&line) { "---".to_owned() } else { line };
    lines.map(|line| if has_bars { ruled(line) } else { barred(line) }).collect()
}

pub fn cuts(lines: &[String]) -> Vec<Cut<'_>> {
    let mut cuts = Vec::new();
    let all: Vec<&str> = lines.iter().map(String::as_str).collect();
    if all.len() > MOST_LINES {
        return cuts;
    }
    // The columns' labels are above or below the rest, or both.
    let heading = |line: &str| Labels::of(line.split([' ', '|']).filter(|word| !word.is_empty()));
    let across = all.iter().find_map(|line| heading(line));
    let mut bodies = vec![(None, all.clone())];
    if across.is_some() {
        bodies.push((across, all.iter().copied().filter(|line| heading(line) != across).collect()));
        // The rows' labels may stand inside the frame.
        let framed = bodies[1].1.iter().map(|line| line.trim_start().trim_start_matches('|'));
        bodies.push((across, framed.collect()));
    }
    for (across, body) in bodies {
        let rule = body
            .iter()
            .copied()
            .find(|line| line.contains("--") && line.contains(['|', '+']) && is_strokes(line));
        for rows in groupings(&body) {
            let labelled = peel(&rows).map(|(down, rows)| (Some(down), rows));
            for (down, rows) in labelled.into_iter().chain([(None, rows)]) {
                trim(&rows, across, down, rule, &mut cuts);
            }
        }
    }
    cuts
}

fn is_strokes(line: &str) -> bool {
    line.contains(['-', '_']) && line.chars().all(|c| "-_+| ".contains(c))
}

/// The ways to make rows of the lines: one to each band between rules, to every other line, or to
/// every line.
fn groupings<'a>(lines: &[&'a str]) -> Vec<Rows<'a>> {
    let is_surely_rule = |line: &&str| {
        is_strokes(line) && (line.contains(['+']) || line.contains("--") || !line.contains('|'))
    };
    let pieces = |line: &'a str| line.split('|').collect::<Vec<_>>();
    let may_be_rule =
        |line: &&str| is_surely_rule(line) || is_strokes(line) && !line.trim().contains(' ');
    let bands = lines.split(may_be_rule).filter(|band| !band.is_empty());
    let tall =
        bands.map(|band| overlay(band.iter().map(|line| pieces(line)))).collect::<Option<_>>();
    let rows = lines.iter().filter(|line| !is_surely_rule(line)).map(|line| pieces(line)).collect();
    let is_ruled =
        lines.len() % 2 == 1 && lines.iter().skip(1).step_by(2).all(|line| is_strokes(line));
    let alternate = is_ruled.then(|| lines.iter().step_by(2).map(|line| pieces(line)).collect());
    tall.into_iter().chain(alternate).chain([rows]).collect()
}

/// The one row that the lines of a band make, unless two have text in the same cell.
fn overlay<'a>(mut lines: impl Iterator<Item = Vec<&'a str>>) -> Option<Vec<&'a str>> {
    let mut row = lines.next()?;
    for line in lines {
        if line.len() != row.len() {
            return None;
        }
        for (cell, text) in row.iter_mut().zip(line).filter(|(_, text)| !is_blank(text)) {
            if !is_blank(std::mem::replace(cell, text)) {
                return None;
            }
        }
    }
    Some(row)
}

/// Takes the rows' labels off the left edge, the right edge, or both.
fn peel<'a>(rows: &Rows<'a>) -> Option<(Labels, Rows<'a>)> {
    let mut rows = rows.clone();
    let first_word =
        |text: &'a str| text.trim_start().split_once(' ').unwrap_or((text.trim_start(), ""));
    let last_word =
        |text: &'a str| text.trim_end().rsplit_once(' ').unwrap_or(("", text.trim_end()));
    let left = Labels::of(rows.iter().map(|row| first_word(row[0]).0));
    let right = Labels::of(rows.iter().map(|row| last_word(row[row.len() - 1]).1));
    for row in &mut rows {
        let last = row.len() - 1;
        if left.is_some() {
            row[0] = first_word(row[0]).1;
        }
        if right.is_some() {
            row[last] = last_word(row[last]).0;
        }
    }
    Some((left.or(right).filter(|&it| right.is_none_or(|right| right == it))?, rows))
}

/// Adds the ways to drop what is no column: the gaps in doubled bars, and the margins.
fn trim<'a>(
    rows: &Rows<'a>,
    across: Option<Labels>,
    down: Option<Labels>,
    rule: Option<&str>,
    cuts: &mut Vec<Cut<'a>>,
) {
    let Some(width) =
        rows.first().map(Vec::len).filter(|&width| rows.iter().all(|row| row.len() == width))
    else {
        return;
    };
    // What a rule runs under is a cell, unless it is a label.
    let strokes: Vec<_> = rule.iter().flat_map(|rule| rule.split(['|', '+'])).collect();
    let is_ruled =
        |at: usize| down.is_none() && strokes.len() == width && strokes[at].contains('-');
    let is_margin = |at: usize| !is_ruled(at) && rows.iter().all(|row| is_blank(row[at]));
    let is_gap = |at: usize| 0 < at && at < width - 1 && rows.iter().all(|row| row[at].is_empty());
    let axes = Axes {
        is_upward: down.is_some_and(|labels| labels.are_reversed),
        is_leftward: across.is_some_and(|labels| labels.are_reversed),
        is_flipped: down.is_some_and(|it| it.are_letters)
            && !across.is_some_and(|it| it.are_letters),
    };
    for (left, right) in [(false, false), (true, true), (true, false), (false, true)] {
        if left && !is_margin(0) || right && !is_margin(width - 1) {
            continue;
        }
        let is_lopsided = left != right && across.is_none() && down.is_none();
        let inner: Vec<_> = (usize::from(left)..width - usize::from(right)).collect();
        let single = inner.iter().copied().filter(|&at| !is_gap(at)).collect();
        for columns in [inner, single] {
            if across.is_none_or(|labels| labels.count == columns.len()) {
                let rows = rows
                    .iter()
                    .map(|row| columns.iter().map(|&at| content(row[at])).collect())
                    .collect();
                cuts.push(Cut { rows, axes, is_lopsided });
            }
        }
    }
}

/// What a cell holds, less its underlining and an analysis's note.
fn content(text: &str) -> &str {
    let text = text.trim();
    let text = if text.len() > 1 { text.trim_matches('_') } else { text };
    if NOTES.iter().any(|note| text.starts_with(note)) { "" } else { bare(text) }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

impl Labels {
    fn of<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let words: Vec<_> =
            words.map(|word| word.trim_end_matches([':', '.', ')']).to_ascii_uppercase()).collect();
        let count = words.len();
        let runs: [Vec<String>; 3] = [
            ('A'..='Z').take(count).map(String::from).collect(),
            (0..count).map(|number| number.to_string()).collect(),
            (1..=count).map(|number| number.to_string()).collect(),
        ];
        let run = runs.iter().position(|run| *run == words || run.iter().rev().eq(&words))?;
        (count >= 3).then(|| Self {
            count,
            are_letters: run == 0,
            are_reversed: runs[run] != words,
        })
    }
}
