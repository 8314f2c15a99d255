//! A 9x9 grid that is drawn in blocks of three, as Ultimate is.

use super::{MOST_LINES, is_bar, is_blank, is_strokes, labels::Labels, plain_lines};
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

/// Writes dots in the blank cells of a row that has bars only between its blocks.
fn with_dots(row: &str) -> String {
    let bars: Vec<_> = row.match_indices('|').map(|(at, _)| at).collect();
    let (&[left, right] | &[_, left, right, _]) = &bars[..] else { return row.to_owned() };
    let (block, mut dotted) = (right - left, format!("{row:0$}", 2 * right - left).into_bytes());
    for middle in [left.saturating_sub(block - block / 2), left + block / 2, right + block / 2] {
        for at in [middle.saturating_sub(block / 3), middle, middle + block / 3] {
            if let Some(cell @ b' ') = dotted.get_mut(at) {
                *cell = b'.';
            }
        }
    }
    let is_written_out = row.contains(['.', '_', '-']) || Labels::of_line(row).is_some();
    String::from_utf8(dotted).ok().filter(|_| !is_written_out).unwrap_or(row.to_owned())
}
