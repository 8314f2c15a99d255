//! A grid with no bars between its cells, but with a frame or labels to measure from.

use super::{
    CellRows, Cut, is_blank, is_strokes,
    labels::{Axes, Labels},
};
use crate::notation::cell::{Cell, bare};

/// Columns stand at most this many characters apart.
const WIDEST_PITCH: usize = 8;

/// A word of a line. `start` and `end` count characters, and `end` is one past its last.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

/// A line that holds a row of the board.
struct DrawnRow<'a> {
    cells: Vec<Chunk<'a>>,
    /// Where the room for cells begins, after any label or bar.
    left: usize,
    /// Where it ends, at a bar or a label.
    right: Option<usize>,
    /// The length of the line, with any spaces at its end.
    length: usize,
}

/// Lists the ways to cut the drawing by where its marks stand. Also says whether its bars could be
/// between cells, in which case the caller should try that too.
pub fn cuts<'a>(lines: &[&'a str], width: Option<usize>) -> (Vec<Cut<'a>>, bool) {
    let header = lines.iter().find(|line| {
        !line.contains('|') && Labels::of_line(line).is_some() || is_barred_header(line, lines)
    });
    let across = header.and_then(|line| Labels::of_line(line));
    let has_bars = lines.iter().filter(|line| line.contains('|')).count() > 1;
    let mut body: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| across.is_none() || Labels::of_line(line) != across)
        .collect();
    let longest_rule =
        body.iter().filter(|line| is_rule(line, lines)).map(|line| line.trim().len()).max();
    body.retain(|line| !is_rule(line, lines));
    // A blank line is an empty row only where nothing else would mark that row.
    if across.is_none_or(|labels| has_bars || body.len() != labels.count) {
        body.retain(|line| !is_blank(line));
    }
    let Some((rows, down)) = rows_of(&body) else { return (Vec::new(), has_bars) };
    if across.is_none() && down.is_none() && !has_bars && longest_rule.is_none() {
        return (Vec::new(), false);
    }

    // Two bars on each line may be a frame, or they may enclose the middle one of three columns.
    // The second is possible if a cell would fit outside them.
    let inside = rows[0].right.map_or(0, |right| right - rows[0].left);
    let has_room = rows.iter().any(|row| row.left >= inside) || inside < 3;
    if has_bars && inside > 0 && longest_rule.is_some_and(|length| length > 2 * inside + 2) {
        return (Vec::new(), true);
    }
    let headings: Option<Vec<_>> =
        header.map(|line| tokens(line).into_iter().filter(|token| token.text != "|").collect());
    let count = across.map(|labels| labels.count).or(width).unwrap_or(rows.len());
    let readings = match (in_order(&rows, count, across.is_some()), headings) {
        (Some(reading), _) => vec![reading],
        (None, Some(headings)) => Vec::from_iter(at_columns(
            &rows,
            &headings.iter().map(|heading| heading.start..heading.end).collect::<Vec<_>>(),
        )),
        (None, None) if down.is_none() && !has_bars => Vec::new(),
        (None, None) => evenly_spaced(&rows, count, usize::from(!has_bars)),
    };
    let axes = Axes::of(across, down);
    let cuts = readings.into_iter().map(|rows| Cut { rows, axes, has_one_margin: false });
    (cuts.collect(), has_bars && has_room)
}

/// Whether a line of labels is a header. `1 2 3` could also be a row of cells, so the drawing must
/// have more lines with bars than there are labels.
fn is_barred_header(line: &str, lines: &[&str]) -> bool {
    let rows = lines.iter().filter(|line| line.contains('|') && !is_rule(line, lines));
    Labels::of_line(line).is_some_and(|labels| rows.count() > labels.count)
}

/// Whether a line is a rule. Strokes between bars are a row of empty squares instead, if the other
/// rows write their empty squares with the same stroke.
fn is_rule(line: &str, lines: &[&str]) -> bool {
    let Some(stroke) = line.chars().find(|&character| "-_".contains(character)) else {
        return false;
    };
    let mut marked_rows = lines
        .iter()
        .filter(|row| row.contains('|') && !is_strokes(row) && Labels::of_line(row).is_none())
        .peekable();
    let is_row = line.contains('|')
        && (marked_rows.peek().is_none() || marked_rows.any(|row| row.contains(stroke)));
    let is_unbroken = line.contains(&stroke.to_string().repeat(2));
    is_strokes(line)
        && (line.contains('+') || is_unbroken && (!is_row || line.matches('|').count() > 2))
}

/// The words of a line, with each bar as a word of its own.
fn tokens(line: &str) -> Vec<Chunk<'_>> {
    let mut tokens: Vec<Chunk<'_>> = Vec::new();
    let mut first_byte = 0;
    for (column, (byte, character)) in
        line.char_indices().enumerate().filter(|(_, (_, c))| *c != ' ')
    {
        let end_byte = byte + character.len_utf8();
        match tokens.last_mut() {
            Some(last) if last.end == column && last.text != "|" && character != '|' => {
                *last = Chunk { text: &line[first_byte..end_byte], end: column + 1, ..*last };
            }
            _ => {
                first_byte = byte;
                tokens.push(Chunk { text: &line[byte..end_byte], start: column, end: column + 1 });
            }
        }
    }
    tokens
}

/// Takes the labels and bars off both edges. Gives `None` if a bar stands anywhere else.
fn rows_of<'a>(lines: &[&'a str]) -> Option<(Vec<DrawnRow<'a>>, Option<Labels>)> {
    let rows = lines.iter().map(|line| DrawnRow {
        cells: tokens(line),
        left: 0,
        right: None,
        length: line.chars().count(),
    });
    let mut rows: Vec<_> = rows.collect();
    // A label may stand outside the frame, or inside it with a bar of its own.
    let mut has_bar = take_left(&mut rows, are_bars).is_some();
    let down = take_left(&mut rows, are_labels);
    has_bar |= down.is_some() && take_left(&mut rows, are_bars).is_some();
    if down.is_some() {
        take_right(&mut rows, |texts| are_labels(texts) == down);
    }
    if has_bar {
        take_right(&mut rows, |texts| are_bars(texts).is_some());
    }
    let has_inner_bar = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.text == "|");
    (!has_inner_bar && !rows.is_empty()).then_some((rows, down))
}

fn are_bars(texts: &[&str]) -> Option<()> {
    texts.iter().all(|&text| text == "|").then_some(())
}

fn are_labels(texts: &[&str]) -> Option<Labels> {
    Labels::of(texts.iter().copied())
}

/// Takes the first word off every row, if `read` makes something of those words.
fn take_left<T>(rows: &mut [DrawnRow<'_>], read: fn(&[&str]) -> Option<T>) -> Option<T> {
    let firsts: Option<Vec<_>> = rows.iter().map(|row| Some(row.cells.first()?.text)).collect();
    let edge = read(&firsts?)?;
    for row in rows {
        row.left = row.cells.remove(0).end;
    }
    Some(edge)
}

/// Takes the last word off every row, if those words are an edge.
fn take_right(rows: &mut [DrawnRow<'_>], is_edge: impl Fn(&[&str]) -> bool) {
    let lasts: Option<Vec<_>> = rows.iter().map(|row| Some(row.cells.last()?.text)).collect();
    if lasts.is_some_and(|lasts| is_edge(&lasts)) {
        for row in rows {
            row.right = row.cells.pop().map(|last| last.start);
        }
    }
}

/// Splits marks that stand side by side, as in `XO.`, into a token each.
fn single_cells<'a>(row: &DrawnRow<'a>) -> Vec<Chunk<'a>> {
    let mut cells = Vec::new();
    for token in &row.cells {
        if token.text.chars().all(|character| "XOxo._-".contains(character)) {
            let characters = token.text.split_inclusive(|_| true).zip(token.start..);
            cells.extend(characters.map(|(text, start)| Chunk { text, start, end: start + 1 }));
        } else {
            cells.push(*token);
        }
    }
    cells
}

/// Reads the cells of each row in order, without measuring where they stand. That is safe only if
/// every row has `count` cells, or if `count` is a guess and the empty squares are written out.
fn in_order<'a>(rows: &[DrawnRow<'a>], count: usize, is_count_sure: bool) -> Option<CellRows<'a>> {
    let rows: CellRows<'a> = rows
        .iter()
        .map(|row| single_cells(row).iter().map(|token| bare(token.text)).collect())
        .collect();
    let width = rows[0].len();
    let shows_empty_squares =
        rows.iter().flatten().any(|text| !matches!(Cell::read(text, None), Cell::Mark(_)));
    let is_whole = width == count || shows_empty_squares && !is_count_sure;
    (is_whole && rows.iter().all(|row| row.len() == width)).then_some(rows)
}

/// Puts each mark in the column that it stands in. Gives `None` if one stands in none, or if the
/// drawing writes empty squares out, so that a blank must be a cell that is missing.
fn at_columns<'a>(
    rows: &[DrawnRow<'a>],
    columns: &[std::ops::Range<usize>],
) -> Option<CellRows<'a>> {
    let rows = rows.iter().map(|row| {
        let mut cells = vec![""; columns.len()];
        for token in single_cells(row) {
            let column = columns
                .iter()
                .position(|column| column.start < token.end && token.start < column.end)?;
            if Cell::read(token.text, None) == Cell::Empty
                || !std::mem::replace(&mut cells[column], token.text).is_empty()
            {
                return None;
            }
        }
        Some(cells)
    });
    rows.collect()
}

/// Reads the rows once for each way that `count` columns could be spread evenly from the left edge.
/// The margin is at least `gap`, which leaves room after a label, and at most `gap` plus the
/// distance between two columns.
fn evenly_spaced<'a>(rows: &[DrawnRow<'a>], count: usize, gap: usize) -> Vec<CellRows<'a>> {
    let DrawnRow { left, right, length, .. } = rows[0];
    if rows.iter().any(|row| row.left != left || row.right != right) {
        return Vec::new();
    }
    // Lines that are padded to one length show where the last column is, as a bar would.
    let is_padded = rows.iter().all(|row| row.length == length)
        && rows.iter().any(|row| row.cells.last().is_none_or(|cell| cell.end < length));
    let mut readings = Vec::new();
    for pitch in 1..=WIDEST_PITCH {
        for margin in gap..=gap + pitch {
            let first = left + margin;
            let end = first + (count - 1) * pitch + 1;
            let is_balanced = match right {
                Some(right) => right >= end && (right - end).abs_diff(margin) <= 1,
                None if is_padded => length >= end && length - end <= margin.max(1),
                None => true,
            };
            if is_balanced {
                let columns: Vec<_> = (first..end).step_by(pitch).map(|at| at..at + 1).collect();
                readings.extend(at_columns(rows, &columns));
            }
        }
    }
    readings
}
