//! The ways that a text can be cut into rows of cells, before knowing what the cells mean.

/// The text of each cell, row by row.
pub type CellRows<'a> = Vec<Vec<&'a str>>;

const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
const QUOTES: [char; 2] = ['\'', '"'];
/// If a text has one of these characters, it writes its empty cells out, and a space is not a cell.
const BLANKS: [char; 9] = ['.', '_', '-', 'b', 'B', 'N', 'n', '\'', '"'];

/// Each way to read `text`, likeliest first. A space may be a cell or stand between cells, so
/// there are several, and the caller takes the one that makes a board.
pub fn candidates(text: &str) -> impl Iterator<Item = CellRows<'_>> {
    let has_blanks = text.contains(BLANKS);
    let mut rows = rows(text);
    if !text.contains('/') {
        rows.retain(|row| !(has_blanks && row.trim().is_empty()));
    }

    // A lone row may be a list of rows: `X.. .O. ...` or `["X..", ".O.", "..."]`.
    let lone = rows.first().copied().filter(|_| rows.len() == 1);
    let listed = lone
        .into_iter()
        .map(|row| pieces(row).into_iter().map(|row| characters(unquoted(row))).collect());

    let cuts: [fn(&str) -> Vec<&str>; 5] = [
        |row| pieces(row.trim_end().strip_suffix(',').unwrap_or_default()),
        pieces,
        |row| characters(row.trim()),
        one_space_apart,
        characters,
    ];
    // The first cut ignores a comma at the end of each row, and applies only if empty cells are
    // written out. The third trims each row. If a space may be a cell, that is safe only when all
    // rows have the same indent, or when no row has a space inside it.
    let mut indents = rows.iter().map(|row| row.len() - row.trim_start().len());
    let first_indent = indents.next();
    let is_evenly_indented = indents.all(|indent| Some(indent) == first_indent);
    let may_trim =
        has_blanks || is_evenly_indented || !rows.iter().any(|row| row.trim().contains(' '));
    let cut = cuts
        .into_iter()
        .zip([has_blanks, true, may_trim, true, true])
        .filter_map(|(cut, applies)| applies.then_some(cut))
        .map(move |cut| rows.iter().map(|row| cut(row)).collect());
    cut.chain(listed)
}

/// Reads the lines as a square board whose marks stand one space apart, and whose lines have lost
/// the blanks at their ends. Gives no rows if they can't be read in that way.
pub fn spaced_and_trimmed(text: &str) -> CellRows<'_> {
    let lines: Vec<_> = text.lines().collect();
    if lines.len() < 3 || text.contains(|character: char| !"XOxo \r\n".contains(character)) {
        return Vec::new();
    }
    let rows = lines.iter().map(|line| {
        let mut cells = one_space_apart(line);
        let fits = cells.len() <= lines.len() && (!cells.is_empty() || line.is_empty());
        cells.resize(lines.len(), "");
        fits.then_some(cells)
    });
    let is_trimmed = lines.iter().all(|line| !line.ends_with(' '));
    rows.collect::<Option<_>>().filter(|_| is_trimmed).unwrap_or_default()
}

/// The innermost lists of a printed list, or else the lines or what stands between slashes.
fn rows(text: &str) -> Vec<&str> {
    if text.contains(['[', '(']) {
        text.split([']', ')']).filter_map(|piece| Some(piece.rsplit_once(['[', '('])?.1)).collect()
    } else {
        text.split(['\n', '\r', '/']).filter(|row| !row.is_empty()).collect()
    }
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
