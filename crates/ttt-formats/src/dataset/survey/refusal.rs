//! The one message for a file whose schema can't be settled: the cause, and the flag that cures it.

use anyhow::{Error, Result, anyhow, ensure};

use super::{Survey, is_nothing, looks_like_a_row};
use crate::{
    dataset::{
        Column, Subject,
        columns::describe,
        fields::{Format, Splitter},
    },
    notation::cell::{bare, number},
    text::{echo, limit::Limit},
};

const JSON: &str = "it is a JSON document; write it as JSON Lines, with one object to a line, as `jq -c '.[]'` does";
/// A code for each of two players, for each square of the smallest board.
const FEWEST_ONE_HOT: usize = 18;

/// Refuses a file whose first line opens a JSON value that is more than one row.
pub fn refuse_json_document(first_line: &str) -> Result<()> {
    let text = first_line.trim();
    let is_open = text.matches(['[', '{']).count() > text.matches([']', '}']).count()
        && text.ends_with(['[', '{', ',']);
    let is_list_of_objects =
        text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
    ensure!(!(text.starts_with(['[', '{']) && is_open || is_list_of_objects), JSON);
    Ok(())
}

/// Where a column that a flag names is, among `width` fields.
pub fn require(column: &Column, headings: &[String], width: usize) -> Result<usize> {
    column.find(headings).filter(|&at| at < width.max(headings.len())).ok_or_else(|| {
        match (column, headings) {
            (Column::At(_), _) => anyhow!("there is no column {column}: the rows have {width}"),
            (_, []) => {
                anyhow!("there is no column {column}, nor any header; give its number, from 1")
            }
            _ => anyhow!("there is no column {column} among `{}`", echo::long(&headings.join(","))),
        }
    })
}

/// Whether the place that a header names holds something like a board, though no row was read.
pub fn is_named_rightly(survey: &Survey<'_, impl Subject>) -> bool {
    let Some((_, text)) = last_line(survey) else { return true };
    survey.headers.iter().any(|header| {
        let fields = Splitter::new().owned(header.format, text, &header.headings);
        let resembles = |place: &Vec<usize>| {
            survey.subject.resembles(&place.iter().map(|&at| &*fields[at]).collect::<Vec<_>>())
        };
        fields.len() == header.headings.len() && header.places.iter().any(resembles)
    })
}

pub fn explain<S: Subject>(survey: &Survey<'_, S>) -> Error {
    let noun = S::NOUN;
    let Some((line, text)) = last_line(survey) else {
        return match survey.lines.iter().find(|record| record.text.is_none()) {
            Some(record) => anyhow!(
                "line {} is longer than the limit of {}; a JSON document must become JSON Lines",
                record.line,
                Limit::FILE_LINE
            ),
            None => anyhow!("there is no {noun} in it"),
        };
    };
    let fault = fault(survey, text);
    let is_json = text.trim_start().starts_with(['{', '['])
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    if is_json && survey.lines.len() == 1 && fault.is_none() {
        return anyhow!("{JSON}; if it is one row, name its {noun} with --columns");
    } else if is_one_hot(survey) {
        return anyhow!(
            "its cells look one-hot, with several columns of 0 and 1 to a square, and those are not read: \
             give each square one code, and name the codes with --cells and the columns with --columns"
        );
    } else if let Some(doubt) = &survey.doubt {
        let places: Vec<_> = doubt
            .places
            .iter()
            .take(3)
            .map(|(place, _)| describe(place, &doubt.headings))
            .collect();
        let more = if doubt.places.len() > places.len() { " or others" } else { "" };
        return anyhow!(
            "it is ambiguous where the {noun} is: in {}{more}; say with --columns",
            places.join(", or ")
        );
    }
    match fault {
        Some(fault) => anyhow!("there is no {noun} that can be read; in line {line}, {fault}"),
        None => anyhow!(
            "there is no {noun} in lines such as {line}, `{}`: {}",
            echo::short(text),
            S::ADVICE
        ),
    }
}

/// The line that stands for the rows, since titles come first.
fn last_line<'a>(survey: &'a Survey<'_, impl Subject>) -> Option<(u64, &'a str)> {
    let lines = || {
        survey.lines.iter().rev().filter_map(|record| Some((record.line, record.text.as_deref()?)))
    };
    let mut content = lines().filter(|(_, text)| !is_nothing(survey.subject, text));
    content
        .clone()
        .find(|(_, text)| looks_like_a_row(survey.subject, text))
        .or_else(|| content.next())
}

/// What is wrong at the place that a flag or a header names, or else anywhere in a row.
fn fault(survey: &Survey<'_, impl Subject>, text: &str) -> Option<String> {
    let mut splitter = Splitter::new();
    Format::of(text).into_iter().find_map(|format| {
        let header = survey.headers.iter().find(|header| header.format == format);
        let headings = header.map_or(&[][..], |header| &header.headings);
        let fields = splitter.split(format, text, headings)?;
        let place = match (header, &survey.wishes.columns) {
            (Some(header), _) => header.places[0].clone(),
            (None, Some(columns)) => match columns.find(headings) {
                Some(place) => place,
                None => {
                    return Some(format!(
                        "--columns finds nothing: no header has {}",
                        columns.0[0]
                    ));
                }
            },
            (None, None) => return survey.subject.guess_fault(&fields.iter().collect::<Vec<_>>()),
        };
        survey.subject.fault(&fields.at(&place))
    })
}

/// Whether each row has a long run of noughts and ones.
fn is_one_hot(survey: &Survey<'_, impl Subject>) -> bool {
    let is_bit = |word: &&str| {
        let word = bare(word);
        [Some(0.0), Some(1.0)].contains(&number(word))
            || ["true", "false"].contains(&&*word.to_lowercase())
    };
    let has_run = |text: &str| {
        let words: Vec<_> =
            text.split([',', ';', '\t', ' ', '[', ']']).filter(|word| !word.is_empty()).collect();
        words.split(|word| !is_bit(word)).any(|run| run.len() >= FEWEST_ONE_HOT)
    };
    let rows = survey.lines.iter().filter_map(|record| record.text.as_deref());
    let rows: Vec<_> = rows
        .filter(|text| !is_nothing(survey.subject, text))
        .skip_while(|text| !has_run(text))
        .collect();
    !rows.is_empty() && rows.into_iter().all(has_run)
}
