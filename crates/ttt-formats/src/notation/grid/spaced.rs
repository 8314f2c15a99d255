//! A grid with no bars between its cells, but with a frame or labels to measure from.

use std::ops::Range;

use super::{CellRows, Drawing, content, is_blank, is_strokes};
use crate::notation::cell::Cell;

/// Columns stand at most this many characters apart.
const WIDEST_PITCH: usize = 8;

/// Lists the ways to cut the drawing by where its marks stand. Also says whether its bars could be
/// between cells, in which case the caller should try that too.
pub fn cuts(drawing: &Drawing, width: Option<usize>) -> (Vec<CellRows<'_>>, bool) {
    let Drawing { lines, across, down, headings, indent } = drawing;
    let (rules, mut rows): (Vec<_>, Vec<_>) =
        lines.iter().map(String::as_str).partition(|line| is_rule(line, lines));
    let has_bars = rows.iter().filter(|row| row.contains('|')).count() > 1;
    // A blank line is an empty row only where labels show that it is one.
    if down.or(*across).is_none_or(|labels| has_bars || rows.len() != labels.count) {
        rows.retain(|row| !is_blank(row));
    }
    let has_edge = has_bars || down.is_some();
    let bodies: Option<Vec<_>> = rows.iter().map(|row| body(row, has_bars)).collect();
    let Some(bodies) = bodies
        .filter(|bodies| !bodies.is_empty() && (has_edge || across.is_some() || !rules.is_empty()))
    else {
        return (Vec::new(), has_bars);
    };

    // Two bars on each line may be a frame, or they may enclose the middle one of three columns.
    // The second is possible if a cell would fit outside them, and certain if a rule is long enough.
    let is_framed = rows[0].matches('|').count() == 2;
    let inside = if is_framed { bodies[0].len() } else { 0 };
    if inside > 0 && rules.iter().any(|rule| rule.trim().len() > 2 * inside + 2) {
        return (Vec::new(), true);
    }
    let has_room = inside < 3 || bodies.iter().any(|body| body.start >= inside);

    let count = across.map(|labels| labels.count).or(width).unwrap_or(rows.len());
    let cells: CellRows<'_> =
        rows.iter().zip(&bodies).map(|(row, body)| written_cells(&row[body.clone()])).collect();
    let shows_empty_squares =
        cells.iter().flatten().any(|text| !matches!(Cell::read(text, None), Cell::Mark(_)));
    let cuts = if shows_empty_squares || cells.iter().all(|row| row.len() == count) {
        vec![cells]
    } else {
        let layouts = match across {
            Some(_) => vec![headings.clone()],
            None if has_edge => {
                evenly_spaced(&rows, &bodies, count, (!has_bars).then_some(*indent))
            }
            None => Vec::new(),
        };
        layouts.iter().filter_map(|columns| at_columns(&rows, &cells, columns)).collect()
    };
    (cuts, has_bars && has_room)
}

/// Whether a line is a rule. Strokes between bars are a row of empty squares instead, if the other
/// rows write their empty squares with the same stroke.
fn is_rule(line: &str, lines: &[String]) -> bool {
    let Some(stroke) = line.chars().find(|&character| "-_".contains(character)) else {
        return false;
    };
    let mut marked_rows =
        lines.iter().filter(|row| row.contains('|') && !is_strokes(row)).peekable();
    let is_row = line.contains('|')
        && (marked_rows.peek().is_none() || marked_rows.any(|row| row.contains(stroke)));
    let is_unbroken = line.contains(&stroke.to_string().repeat(2));
    is_strokes(line)
        && (line.contains('+') || is_unbroken && (!is_row || line.matches('|').count() > 2))
}

/// The part of a row that is inside its frame, unless it has bars or marks anywhere else.
fn body(row: &str, has_bars: bool) -> Option<Range<usize>> {
    match row.split('|').collect::<Vec<_>>()[..] {
        [_] if !has_bars => Some(0..row.len()),
        [left, inside, ref right @ ..]
            if right.len() < 2 && is_blank(left) && is_blank(&right.concat()) =>
        {
            Some(left.len() + 1..left.len() + 1 + inside.len())
        }
        _ => None,
    }
}

/// The words of a row. Marks that stand side by side, as in `XO.`, are a word each.
fn written_cells(body: &str) -> Vec<&str> {
    let cells = body.split_whitespace().flat_map(|word| {
        let are_cells = word.chars().all(|character| "XOxo._-".contains(character));
        word.split_inclusive(move |_| are_cells)
    });
    cells.map(content).collect()
}

/// What stands in these columns, if that is all of each row's `marks`.
fn at_columns<'a>(
    rows: &[&'a str],
    marks: &CellRows<'_>,
    columns: &[Range<usize>],
) -> Option<CellRows<'a>> {
    let cut = |(row, marks): (&&'a str, &Vec<&str>)| {
        let cell = |column: &Range<usize>| {
            row.get(column.start..column.end.min(row.len())).unwrap_or("").trim()
        };
        let cells: Vec<_> = columns.iter().map(cell).collect();
        cells.iter().filter(|cell| !cell.is_empty()).eq(marks).then_some(cells)
    };
    rows.iter().zip(marks).map(cut).collect()
}

/// Each way that `count` columns could be spread evenly, from a bar or from the labels that end at
/// `indent`. The margin is at most the distance between two columns, and one more after a label.
fn evenly_spaced(
    rows: &[&str],
    bodies: &[Range<usize>],
    count: usize,
    indent: Option<usize>,
) -> Vec<Vec<Range<usize>>> {
    let (left, right) = (indent.unwrap_or(bodies[0].start), bodies[0].end);
    let is_framed = right < rows[0].len();
    let are_even = bodies.iter().all(|body| body.end == right);
    if bodies.iter().any(|body| body.start != bodies[0].start) || is_framed && !are_even {
        return Vec::new();
    }
    // Lines that are padded to one length show where the last column is, as a bar would.
    let is_padded = are_even && rows.iter().any(|row| row.ends_with(' '));
    let gap = usize::from(indent.is_some());
    let mut layouts = Vec::new();
    for pitch in 1..=WIDEST_PITCH {
        for margin in gap..=gap + pitch {
            let end = left + margin + (count - 1) * pitch + 1;
            let is_balanced = match right.checked_sub(end) {
                spare if is_framed => spare.is_some_and(|spare| spare.abs_diff(margin) <= 1),
                spare => !is_padded || spare.is_some_and(|spare| spare <= margin.max(1)),
            };
            let columns = (left + margin..end).step_by(pitch).map(|at| at..at + 1);
            layouts.extend(is_balanced.then(|| columns.collect()));
        }
    }
    layouts
}
