//! The ways that a text can be cut into rows of cells, before knowing what the cells mean.

pub type Layout<'a> = Vec<Vec<&'a str>>;

const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
const QUOTES: [char; 2] = ['\'', '"'];
/// A text with one of these writes its empty cells out, so its spaces are only spaces.
const BLANKS: [char; 9] = ['.', '_', '-', 'b', 'B', 'N', 'n', '\'', '"'];

/// Each way to read `text`, likeliest first. A space may be a cell or stand between cells, so
/// there are several, and the caller takes the one that makes a board.
pub fn candidates(text: &str) -> impl Iterator<Item = Layout<'_>> {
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
    // The first cut takes a comma at the end of each row for no cell.
    let cut = cuts
        .into_iter()
        .skip(usize::from(!has_blanks))
        .map(move |cut| rows.iter().map(|row| cut(row)).collect());
    cut.chain(listed)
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
