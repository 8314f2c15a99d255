//! Writes CSV that holds other people's text.

use std::io::{self, Write};

/// Writes one row, guarded so that a spreadsheet does not run any field as a formula.
pub fn write_row<'a>(
    out: &mut impl Write,
    fields: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    // The row is written apart, so that an error of `out` keeps its kind.
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(fields.into_iter().map(guarded))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Puts a `'` before a field that a spreadsheet would run as a formula, or that would make its line
/// look like a comment.
pub fn guarded(field: &str) -> String {
    let guard = if field.trim_start().starts_with(['=', '+', '-', '@', '#']) { "'" } else { "" };
    format!("{guard}{field}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_guarded_and_a_comma_or_a_quote_is_quoted() {
        let mut row = Vec::new();
        super::write_row(&mut row, ["plain", "=1,2", "say \"x\"", ""]).unwrap();
        assert_eq!(row, b"plain,\"'=1,2\",\"say \"\"x\"\"\",\n");
    }
}
