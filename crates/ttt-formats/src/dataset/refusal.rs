//! Explains why a file's schema can't be settled, in one message that gives the cause and the flag
//! that would help.

use anyhow::{Result, bail, ensure};
use serde::de::IgnoredAny;

use super::{
    fields::Format,
    records::Record,
    schema::Schema,
    settle::Candidates,
    subject::{Fit, Subject, is_skipped, looks_like_a_row},
};
use crate::{
    notation::{cell::bare, moves::refuse_sgf},
    text::limit::Limit,
};

const JSON: &str = "it is a JSON document; write it as JSON Lines, with one object to a line, as `jq -c '.[]'` does";
const ONE_HOT: &str = "its cells look one-hot, with several columns of 0 and 1 to a square, and those are not read: \
    give each square one code, and name the codes with --cells and the columns with --columns";
/// A one-hot board has at least this many columns: one for each player on each of nine squares.
const FEWEST_ONE_HOT: usize = 18;

/// Refuses a file whose first line shows a format that is not read.
pub fn refuse_by_first_line(line: &str) -> Result<()> {
    let text = line.trim();
    let is_left_open = text.starts_with(['[', '{'])
        && text.ends_with(['[', '{', ','])
        && text.matches(['[', '{']).count() > text.matches([']', '}']).count();
    ensure!(!is_left_open && !text.replace(' ', "").starts_with("[{"), JSON);
    refuse_sgf(text)
}

/// Takes the one candidate that is left, or says why there is none.
pub fn settle_or_refuse<S: Subject>(
    mut candidates: Candidates<'_, S>,
    sample: &[Record],
) -> Result<Schema> {
    let Candidates { subject, options, .. } = candidates;
    let noun = S::NOUN;
    let rows = sample.iter().filter(|record| !is_skipped(subject, record.text()));
    // A file may begin with titles, so we take a line near the end as a typical row.
    let typical = rows.clone().rfind(|it| looks_like_a_row(subject, it.text()));
    let Some(record) = typical.or(rows.clone().next_back()) else {
        let long = sample.iter().find(|record| record.text.is_none()).map(|record| record.line);
        let Some(line) = long else { bail!("there is no {noun} in it") };
        let limit = Limit::FILE_LINE;
        bail!(
            "line {line} is longer than the limit of {limit}; a JSON document must become JSON Lines"
        );
    };
    let text = record.text();
    // A column headed `state` may hold `won` and `lost`, and so be no board after all.
    let named = candidates.named.first().filter(|table| {
        let row =
            table.schema.row(text).filter(|it| it.fields.len() >= table.schema.headings.len());
        row.is_some_and(|it| {
            candidates.found.is_none() || subject.resembles(&it.fields.at(&table.places[0]))
        })
    });
    if let Some(table) = candidates.found.take_if(|it| it.places.len() == 1 && named.is_none()) {
        return candidates.conclude(table);
    }
    let mut are_one_hot = rows.map(|record| S::HAS_CELLS && has_run_of_bits(record.text()));
    ensure!(!(are_one_hot.any(|it| it) && are_one_hot.all(|it| it)), ONE_HOT);
    if let Some(table) = candidates.found.as_ref().filter(|_| named.is_none()) {
        let places = table.places.iter().take(3).map(|place| table.schema.describe(place));
        let places = places.collect::<Vec<_>>().join(", or ");
        bail!("it is ambiguous where the {noun} is: in {places}; say with --columns");
    }

    let table = named.cloned().unwrap_or_else(|| candidates.table(Format::of(text)[0], text));
    let fields = table.schema.row(text).map(|row| row.fields).unwrap_or_default();
    let flagged = options.columns.iter().flat_map(|columns| &columns.0);
    let flagged = flagged.map(|column| column.require(&table.schema.headings, fields.len()));
    let place = table.places.first().cloned().map_or_else(|| flagged.collect(), Ok)?;
    let cause = if table.schema.header.is_some() && fields.len() > table.schema.headings.len() {
        "there are more fields than the header has".to_owned()
    } else if options.others().count() > 0 && subject.fit(&[text]) > Fit::No {
        format!("there is a {noun} and no other column, so --turn and --played can name none")
    } else if place.is_empty() {
        subject.explain(&fields.all(), false)
    } else {
        format!("{}: {}", table.schema.describe(&place), subject.explain(&fields.at(&place), true))
    };
    let is_json = text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    ensure!(!is_json || sample.len() > 1, "{JSON}. As one row, {cause}");
    bail!("there is no {noun} that can be read; in line {}, {cause}", record.line)
}

fn has_run_of_bits(text: &str) -> bool {
    const BITS: [&str; 8] = ["0", "1", "0.0", "1.0", "0.", "1.", "true", "false"];
    let text = text.to_lowercase();
    let words: Vec<_> =
        text.split([',', ';', '\t', ' ', '[', ']']).filter(|it| !it.is_empty()).collect();
    words.split(|word| !BITS.contains(&bare(word))).any(|run| run.len() >= FEWEST_ONE_HOT)
}
