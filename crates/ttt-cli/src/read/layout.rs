//! The ways that a text can be cut into rows of cells, before knowing what the cells mean.

use super::cell::bare;

pub type Layout<'a> = Vec<Vec<&'a str>>;

const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
const QUOTES: [char; 2] = ['\'', '"'];
/// How the notes begin that an analysis writes in empty squares.
const NOTES: [&str; 4] = ["win", "draw", "loss", "?"];

/// Each way to read `text`, likeliest first. A space may be a cell or stand between cells, so
/// there are several, and the caller takes the one that makes a board.
pub fn candidates(text: &str) -> impl Iterator<Item = Layout<'_>> {
    let cuts: [fn(&str) -> Vec<&str>; 4] =
        [pieces, |row| characters(row.trim()), one_space_apart, characters];
    let rows = rows(text);
    let drawn = text.contains('|').then(|| grid(&rows));
    // A lone row may be a list of rows: `X.. .O. ...` or `["X..", ".O.", "..."]`.
    let lone = rows.first().copied().filter(|_| rows.len() == 1);
    let listed = lone
        .into_iter()
        .map(|row| pieces(row).into_iter().map(|row| characters(unquoted(row))).collect());
    let cut = cuts.into_iter().map(move |cut| rows.iter().map(|row| cut(row)).collect());
    drawn.into_iter().chain(cut).chain(listed)
}

/// The innermost lists of a printed list, or else the lines or what stands between slashes.
fn rows(text: &str) -> Vec<&str> {
    if !text.contains(['[', '(']) {
        return text.split(['\n', '\r', '/']).filter(|row| !row.is_empty()).collect();
    }
    let lists = text.split([']', ')']).filter_map(|piece| Some(piece.rsplit_once(['[', '('])?.1));
    // A list of strings may end in a comma, which is no cell.
    let trimmed = lists.map(|list| {
        list.trim_end().strip_suffix(',').filter(|_| list.contains(QUOTES)).unwrap_or(list)
    });
    trimmed.collect()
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

/// A drawn grid, less its rules, labels, notes and border.
fn grid<'a>(lines: &[&'a str]) -> Layout<'a> {
    let is_rule = |line: &str| {
        line.trim().is_empty() || line.contains("--") && line.chars().all(|c| "-+| ".contains(c))
    };
    let mut lines = lines.iter().copied().filter(|line| !is_rule(line)).peekable();
    let heading = lines.next_if(|line| !line.contains('|')).map(str::trim_start);
    let cell = |text| if NOTES.iter().any(|note| bare(text).starts_with(note)) { "" } else { text };
    let row = |line: &'a str| {
        let labelled = heading.and_then(|_| line.trim_start().split_once(' '));
        labelled.map_or(line, |(_, rest)| rest).split('|').map(cell).collect()
    };
    let mut rows: Layout<'a> = lines.map(row).collect();

    // A cell is never zero columns wide, so such a first cell is what lies outside a border.
    if heading.is_none()
        && rows
            .iter()
            .all(|row| matches!(row[..], ["", _, _, _, .., last] if last.trim().is_empty()))
    {
        rows = rows.iter().map(|row| row[1..row.len() - 1].to_vec()).collect();
    }
    match heading.and_then(|heading| heading.split(' ').next()) {
        None | Some("A" | "a") => rows,
        // Numbers along the top: the board was drawn flipped.
        Some("1") => {
            let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(u8::MAX.into());
            (0..width)
                .map(|at| rows.iter().filter_map(|row| row.get(at).copied()).collect())
                .collect()
        }
        Some(_) => Layout::new(),
    }
}
