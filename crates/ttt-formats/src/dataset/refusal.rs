//! Finds the cause when a file's schema can't be settled.

use super::{
    FileError, RowError,
    fields::Format,
    records::Record,
    schema::Schema,
    settle::Candidates,
    subject::{Subject, is_skipped, looks_like_a_row},
};

/// Takes the one candidate that is left, or says why there is none.
pub fn settle_or_refuse<S: Subject>(
    mut candidates: Candidates<'_, S>,
    sample: &[Record],
) -> Result<Schema, FileError> {
    let Candidates { subject, options, .. } = candidates;
    let mut rows = sample.iter().filter(|record| !is_skipped(subject, record.text()));
    // A file may begin with titles, so we take a line near the end as a typical row.
    let typical = rows.clone().rfind(|record| looks_like_a_row(subject, record.text()));
    let Some(record @ &Record { line, .. }) = typical.or(rows.next_back()) else {
        return Err(match sample.iter().find(|record| record.text.is_none()) {
            Some(&Record { line, .. }) => {
                FileError::Unreadable { line, place: None, cause: RowError::TooLong }
            }
            None => FileError::Empty,
        });
    };
    let text = record.text();
    // A column headed `state` may hold `won` and `lost`, and so be no board after all.
    let named = candidates.named.first().filter(|table| {
        let Some(row) = table.schema.row(line, text) else { return false };
        row.fields.len() >= table.schema.headings.len()
            && (candidates.found.is_none()
                || subject.resembles(&row.fields.at(&table.places[0].place)))
    });
    if let Some(table) = candidates.found.take_if(|_| named.is_none()) {
        return candidates.conclude(table);
    }

    let table = named.cloned().unwrap_or_else(|| candidates.table(Format::of(text)[0], text));
    let Schema { header, headings, .. } = &table.schema;
    if *header == Some(line) {
        return Err(FileError::OnlyAHeader);
    } else if options.others().count() > 0 && subject.fit(&[text]).is_item() {
        return Err(FileError::NoOtherColumn);
    }
    let Some(row) = table.schema.row(line, text) else {
        return Err(FileError::Unreadable { line, place: None, cause: RowError::no_object(text) });
    };
    let place = match (table.places.first(), &options.columns) {
        (Some(named), _) => Some(named.place.clone()),
        (None, Some(columns)) => {
            let found = columns.iter().map(|column| column.require(headings, row.fields.len()));
            Some(found.collect::<Result<_, _>>()?)
        }
        (None, None) => None,
    };
    let cause = match &place {
        _ if header.is_some() && row.fields.len() > headings.len() => {
            RowError::Width(row.fields.len(), headings.len())
        }
        Some(place) => subject.fault_at(&row.fields.at(place)),
        None => subject.fault_in(&row.fields.all()),
    };
    Err(FileError::Unreadable {
        line,
        place: place.map(|place| table.schema.describe(&place)),
        cause,
    })
}
