//! A grid with bars between its cells.

use super::{
    CellRows, Cut, is_blank, is_strokes,
    labels::{Axes, Labels},
};
use crate::notation::cell::bare;

/// `ttt analyze` writes notes in the empty squares of its grid. Each begins with one of these.
const NOTES: [&str; 4] = ["win", "draw", "loss", "?"];

pub fn cuts(lines: Vec<&str>) -> Vec<Cut<'_>> {
    let mut bodies = Vec::new();
    // The columns' labels are above or below the rest, or both.
    if let across @ Some(_) = lines.iter().find_map(|line| Labels::of_line(line)) {
        let body = lines.iter().copied().filter(|line| Labels::of_line(line) != across);
        // The rows' labels may stand inside the frame.
        let unframed = body.clone().map(|line| line.trim_start().trim_start_matches('|'));
        bodies.extend([(across, body.collect()), (across, unframed.collect())]);
    }
    bodies.insert(0, (None, lines));
    let mut cuts = Vec::new();
    for (across, body) in bodies {
        let rule = body
            .iter()
            .copied()
            .find(|line| line.contains("--") && line.contains(['|', '+']) && is_strokes(line));
        for rows in groupings(&body) {
            if let Some((down, rows)) = without_labels(&rows) {
                add_cuts(&rows, across, Some(down), rule, &mut cuts);
            }
            add_cuts(&rows, across, None, rule, &mut cuts);
        }
    }
    cuts
}

fn is_surely_a_rule(line: &str) -> bool {
    is_strokes(line) && (line.contains('+') || line.contains("--") || !line.contains('|'))
}

fn cells(line: &str) -> Vec<&str> {
    line.split('|').collect()
}

/// The ways to group the lines into rows. A row may be all the lines between two rules, or every
/// other line, or each line that is not a rule.
fn groupings<'a>(lines: &[&'a str]) -> Vec<CellRows<'a>> {
    let bands = lines
        .split(|line| is_surely_a_rule(line) || is_strokes(line) && !line.trim().contains(' '));
    let bands = bands.filter(|band| !band.is_empty());
    let tall =
        bands.map(|band| overlay(band.iter().map(|line| cells(line)))).collect::<Option<_>>();
    let is_ruled =
        lines.len() % 2 == 1 && lines.iter().skip(1).step_by(2).all(|line| is_strokes(line));
    let alternate = is_ruled.then(|| lines.iter().step_by(2).map(|line| cells(line)).collect());
    let each =
        lines.iter().filter(|line| !is_surely_a_rule(line)).map(|line| cells(line)).collect();
    tall.into_iter().chain(alternate).chain([each]).collect()
}

/// Merges the lines between two rules into one row. Gives `None` if they have different numbers of
/// cells, or if two of them have text in the same cell.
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
fn without_labels<'a>(rows: &CellRows<'a>) -> Option<(Labels, CellRows<'a>)> {
    let mut rows = rows.clone();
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
    Some((left.or(right).filter(|&label| right.is_none_or(|right| right == label))?, rows))
}

/// The first word of a text, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(' ').unwrap_or((text.trim_start(), ""))
}

/// A text without its last word, and that word.
fn last_word(text: &str) -> (&str, &str) {
    text.trim_end().rsplit_once(' ').unwrap_or(("", text.trim_end()))
}

/// Adds a cut for each way to drop the blank columns that may not be part of the board. Those are
/// the margins, and the gaps inside doubled bars.
fn add_cuts<'a>(
    rows: &CellRows<'a>,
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
    // If a rule runs under a blank column, that column is part of the board and not a margin. This
    // does not hold where the rows have labels.
    let strokes: Vec<_> = rule.iter().flat_map(|rule| rule.split(['|', '+'])).collect();
    let is_ruled = down.is_none() && strokes.len() == width;
    let [has_left_margin, has_right_margin] = [0, width - 1].map(|at| {
        !(is_ruled && strokes[at].contains('-')) && rows.iter().all(|row| is_blank(row[at]))
    });
    let gaps: Vec<_> =
        (1..width - 1).filter(|&at| rows.iter().all(|row| row[at].is_empty())).collect();
    let axes = Axes::of(across, down);
    for (left, right) in [(false, false), (true, true), (true, false), (false, true)] {
        if left && !has_left_margin || right && !has_right_margin {
            continue;
        }
        let has_one_margin = left != right && across.is_none() && down.is_none();
        let inner: Vec<_> = (usize::from(left)..width - usize::from(right)).collect();
        let single = inner.iter().copied().filter(|at| !gaps.contains(at)).collect();
        for columns in [inner, single] {
            if across.is_none_or(|labels| labels.count == columns.len()) {
                let rows = rows
                    .iter()
                    .map(|row| columns.iter().map(|&at| content(row[at])).collect())
                    .collect();
                cuts.push(Cut { rows, axes, has_one_margin });
            }
        }
    }
}

/// The text of a cell, without any underscores around it. A cell with a note from an analysis is
/// empty.
fn content(text: &str) -> &str {
    let text = text.trim();
    let text = if text.len() > 1 { text.trim_matches('_') } else { text };
    if NOTES.iter().any(|note| text.starts_with(note)) { "" } else { bare(text) }
}
