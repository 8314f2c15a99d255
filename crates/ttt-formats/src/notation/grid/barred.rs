//! A grid with bars between its cells.

use itertools::iproduct;

use super::{CellRows, Drawing, content, is_blank, is_strokes};

/// The ways to cut a drawing at its bars, each with whether it drops a margin on one side only.
pub fn cuts(drawing: &Drawing) -> Vec<(CellRows<'_>, bool)> {
    let lines: Vec<_> =
        drawing.lines.iter().map(String::as_str).filter(|line| !is_blank(line)).collect();
    // If a rule runs under a blank column, that column is part of the board and not a margin. This
    // does not hold where the rows have labels.
    let is_rule =
        |line: &&str| line.contains("--") && line.contains(['|', '+']) && is_strokes(line);
    let rule = lines.iter().copied().find(is_rule).filter(|_| drawing.down.is_none());
    let has_labels = drawing.across.or(drawing.down).is_some();
    groupings(&lines).iter().flat_map(|rows| without_margins(rows, rule, has_labels)).collect()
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

/// Each way to drop the blank columns that may not be part of the board. Those are the margins, and
/// the gaps inside doubled bars.
fn without_margins<'a>(
    rows: &CellRows<'a>,
    rule: Option<&str>,
    has_labels: bool,
) -> Vec<(CellRows<'a>, bool)> {
    let width = rows.first().map_or(0, Vec::len);
    if width < 3 || rows.iter().any(|row| row.len() != width) {
        return Vec::new();
    }
    let strokes: Vec<_> = rule.iter().flat_map(|rule| rule.split(['|', '+'])).collect();
    let [left_margins, right_margins] = [0, width - 1].map(|at| {
        let is_ruled = strokes.len() == width && strokes[at].contains('-');
        0..=usize::from(!is_ruled && rows.iter().all(|row| is_blank(row[at])))
    });
    let is_gap = |at: usize| at > 0 && at < width - 1 && rows.iter().all(|row| row[at].is_empty());
    let cut = |(left, right, keeps_gaps)| {
        let columns = (left..width - right).filter(|&at| keeps_gaps || !is_gap(at));
        let cut_row = |row: &Vec<&'a str>| columns.clone().map(|at| content(row[at])).collect();
        (rows.iter().map(cut_row).collect(), left != right && !has_labels)
    };
    iproduct!(left_margins, right_margins, [true, false]).map(cut).collect()
}
