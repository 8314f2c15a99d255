//! Finds the cause when a file's schema can't be settled.

use ttt_text::echo;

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
    candidates: Candidates<'_, S>,
    sample: &[Record],
) -> Result<Schema, FileError> {
    let Candidates { subject, options, .. } = candidates;
    let noun = S::NOUN;
    let unreadable = |line, place, source| FileError::Unreadable { noun, line, place, source };
    let mut rows = sample.iter().filter(|record| !is_skipped(subject, &record.text));
    // A file may begin with titles, so we take a line near the end as a typical row.
    let typical = rows.clone().rfind(|record| looks_like_a_row(subject, &record.text));
    let Some(record @ &Record { line, .. }) = typical.or(rows.next_back()) else {
        let too_long = sample.iter().find(|record| record.is_too_long);
        let error = too_long.map(|record| unreadable(record.line, None, RowError::TooLong));
        return Err(error.unwrap_or(FileError::Empty { noun }));
    };
    let text = &*record.text;
    // A column headed `state` may hold `won` and `lost`, and so be no board after all.
    let named = candidates.named.first().filter(|(schema, places)| {
        schema.row(line, text).is_some_and(|row| {
            let is_meant = subject.resembles(&row.fields.at(&places[0]));
            row.fields.len() >= schema.headings.len() && (candidates.held.is_empty() || is_meant)
        })
    });
    let (schema, places) = match named {
        Some(named) => named.clone(),
        None if candidates.held.is_empty() => {
            (candidates.bare_schema(Format::of(text)[0], text), Vec::new())
        }
        None => return candidates.conclude(),
    };
    let Schema { header, headings, .. } = &schema;
    if *header == Some(line) {
        return Err(FileError::OnlyAHeader { noun });
    }
    let no_object = || unreadable(line, None, RowError::NoObject(echo::short(text)));
    let row = schema.row(line, text).ok_or_else(no_object)?;
    let unfound = options.columns.iter().flatten().filter(|_| places.is_empty());
    for column in options.others().chain(unfound) {
        column.require(headings, row.fields.len())?;
    }
    let place = places.first().cloned().or_else(|| options.place(headings));
    let texts = place.as_ref().map_or(vec![text], |place| row.fields.at(place));
    let cause = match &place {
        _ if header.is_some() && row.fields.len() > headings.len() => {
            RowError::Width(row.fields.len(), headings.len())
        }
        _ if options.columns.is_none() && subject.could_be_count(&texts) => RowError::Count,
        Some(_) => subject.fault_at(&texts),
        None => subject.fault_in(&row.fields.all()),
    };
    Err(unreadable(line, place.map(|place| schema.describe(&place)), cause))
}
