//! A 9x9 grid that is drawn in blocks of three, as Ultimate is.

use super::{Cut, MOST_LINES, is_bar, is_blank, is_strokes, labels::Labels, plain_lines};
use crate::notation::caption;

/// Whether the columns or the rows of a drawing stand in three groups of three.
pub fn is_drawn_in_blocks(text: &str) -> bool {
    let has_blocks = |line: &&str| {
        let between_cells: Vec<_> = line.split(|cell| "XOxo._-".contains(cell)).collect();
        let bars: Vec<_> = line.split(|c| !is_bar(c)).filter(|bars| !bars.is_empty()).collect();
        let is_rule = is_strokes(line) && line.contains(['|', '+']);
        !is_rule && are_in_threes(&between_cells) || are_in_threes(&bars)
    };
    let lines = || text.split(['\n', '\r', '/']).take(2 * MOST_LINES);
    lines().count() >= 9
        && (lines().filter(has_blocks).count() >= 9 || has_bands(&caption::split(text).0))
}

/// Whether the first nine rows stand in three bands of three. So do those of 3x3 with tall cells, but
/// they have nothing in the outer rows of a band.
pub fn has_bands(text: &str) -> bool {
    let (mut rows, mut gaps) = (Vec::new(), vec![String::new()]);
    for (line, drawn) in plain_lines(text).into_iter().zip(text.lines()) {
        let is_text = Labels::of_line(&line).is_some() || caption::is_caption(drawn);
        if is_text || !is_row(&line, text) {
            gaps[rows.len()].extend([drawn.trim(), "\n"]);
        } else if rows.len() < 9 {
            rows.push(line);
            gaps.push(String::new());
        } else if gaps[9].is_empty() {
            return false;
        }
    }
    let has_cells = |row: &String| row.contains(|cell| "XOxo._-".contains(cell));
    rows.len() == 9
        && are_in_threes(&gaps)
        && rows.chunks(3).any(|band| has_cells(&band[0]) || has_cells(&band[2]))
}

/// Whether these are the gaps between nine things in threes, with at most a frame and labels around.
fn are_in_threes<T: PartialEq>(gaps: &[T]) -> bool {
    gaps.len() <= 12
        && gaps.windows(8).any(|gaps| {
            let are_alike = [1, 3, 4, 6, 7].iter().all(|&at| gaps[at] == gaps[0]);
            are_alike && gaps[2] == gaps[5] && gaps[2] != gaps[0]
        })
}

/// Whether a cut that is not 9x9 could be of Ultimate with blank cells. Each block may then have been
/// taken for one cell, or each gap between the blocks for a row or a column.
pub fn could_hide_blocks(Cut { rows, labels: [across, down], .. }: &Cut<'_>, text: &str) -> bool {
    let (width, height) = (rows[0].len(), rows.len());
    let has_gaps = |cells: &Vec<&str>| is_blank(cells[3]) && is_blank(cells[7]);
    let has_nine_rows = height == 9
        || height == 11 && down.is_none() && [3, 7].iter().all(|&at| is_blank(&rows[at].concat()));
    let has_nine_columns = match (width, across) {
        (3, None) => text.contains("   ") && rows.iter().flatten().any(|cell| is_blank(cell)),
        (11, None) => rows.iter().all(has_gaps),
        _ => width == 9 && height != 9,
    };
    // A list has no gaps, and a rule under every row shows that there are no blocks.
    let is_unruled = || (height..2 * height - 1).contains(&text.lines().count());
    has_nine_rows && has_nine_columns && is_unruled() && !text.contains([',', '\'', '"'])
}

/// The drawing with nothing but spaces between its blocks, under a rule that shows it to be a drawing.
pub fn without_bars(text: &str) -> String {
    let lines = plain_lines(&text.replace('/', "\n"));
    let rows = lines.iter().filter(|line| is_row(line, text)).map(|line| {
        if is_strokes(line) { ".".repeat(9) } else { with_dots(line).replace('|', " ") }
    });
    rows.fold("+-\n".to_owned(), |text, row| text + &row + "\n")
}

/// Nine strokes are a row of empty cells and no rule, if other rows write empty cells as strokes.
fn is_row(line: &str, drawing: &str) -> bool {
    let has_nine = line.matches(['-', '_']).count() == 9 && !line.contains('+');
    let has_strokes = |row: &str| !is_strokes(row) && row.contains(['-', '_']);
    if is_strokes(line) { has_nine && drawing.lines().any(has_strokes) } else { !is_blank(line) }
}

/// Writes dots in the blank cells of a row that has bars only between its blocks, and perhaps a frame.
fn with_dots(row: &str) -> String {
    let bars: Vec<_> = row.match_indices('|').map(|(at, _)| at).collect();
    let (&[left, right] | &[_, left, right, _]) = &bars[..] else { return row.to_owned() };
    if row.contains(['.', '_', '-']) || Labels::of_line(row).is_some() {
        return row.to_owned();
    }
    // The outer blocks are as wide as the middle one, and each cell stands a third of that apart.
    let width = right - left;
    let middles = [left.saturating_sub(width.div_ceil(2)), left + width / 2, right + width / 2];
    let cells =
        middles.map(|middle| [middle.saturating_sub(width / 3), middle, middle + width / 3]);
    let is_cell = |at| cells.as_flattened().contains(&at);
    let padded = format!("{row:0$}", right + width);
    padded.char_indices().map(|(at, c)| if c == ' ' && is_cell(at) { '.' } else { c }).collect()
}
