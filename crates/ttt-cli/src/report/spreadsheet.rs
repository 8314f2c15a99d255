//! Writes CSV that holds other people's text.

use std::io::{self, Write};

/// Writes one row, guarded so that a spreadsheet does not run any field as a formula.
pub fn write_row<'a>(
    out: &mut impl Write,
    fields: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    let fields: Vec<_> = fields.into_iter().map(guarded).collect();
    // At worst, every byte of a field is doubled, and it gains two quotes and a comma.
    let mut row = vec![0; fields.iter().map(|field| 2 * field.len() + 3).sum()];
    let mut writer = csv_core::Writer::new();
    let mut length = 0;
    for (index, field) in fields.iter().enumerate() {
        if index > 0 {
            length += writer.delimiter(&mut row[length..]).1;
        }
        length += writer.field(field.as_bytes(), &mut row[length..]).2;
    }
    length += writer.terminator(&mut row[length..]).1;
    out.write_all(&row[..length])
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
