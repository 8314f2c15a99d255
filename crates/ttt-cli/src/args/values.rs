//! Parsers for the values of options.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ttt_ai::{Level, Verdict};
use ttt_coach::Letters;
use ttt_core::{Mark, Rules, RulesError};
use ttt_formats::Style;

pub fn level() -> impl TypedValueParser<Value = Level> {
    let levels =
        Level::ALL.iter().map(|&level| PossibleValue::new(level.name()).help(about(level)));
    PossibleValuesParser::new(levels).try_map(|name| name.parse::<Level>())
}

fn about(level: Level) -> &'static str {
    match level {
        Level::FirstEmpty => "The first empty square: A1, A2, A3, B1, ...",
        Level::Random => "Any empty square",
        Level::Easy => "Takes a win",
        Level::Medium => "Also blocks, but falls to forks",
        Level::Hard => "Also makes and avoids forks",
        _ => "Sets traps. Unbeatable on 3x3, and exact up to 16 squares",
    }
}

pub fn mark() -> impl TypedValueParser<Value = Mark> {
    PossibleValuesParser::new(["x", "o"]).try_map(|name| name.parse::<Mark>())
}

/// Any program that keeps the rules is `correct`, however it plays.
pub fn verdict() -> impl TypedValueParser<Value = Verdict> {
    PossibleValuesParser::new(["perfect", "unbeatable", "beatable", "correct"]).map(|name| {
        match &*name {
            "perfect" => Verdict::Perfect,
            "unbeatable" => Verdict::Unbeatable,
            _ => Verdict::Beatable,
        }
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer times are cut to thirty years, which can be added to any clock without overflowing.
    const LONGEST: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST))),
        _ => Err("give a number of seconds above 0, such as 5 or 0.5"),
    }
}

pub fn size(text: &str) -> Result<(u8, u8), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let rules = match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Rules::new(width, height),
        _ => Err(RulesError::Size),
    };
    let rules = rules.map_err(|error| format!("{error}, as in 4 or 6x5"))?;
    Ok((rules.width(), rules.height()))
}

pub fn letters() -> impl TypedValueParser<Value = Letters> {
    PossibleValuesParser::new(["columns", "rows"])
        .map(|name| if name == "rows" { Letters::Rows } else { Letters::Columns })
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::all().map(Style::name))
        .map(|name| Style::all().find(|style| style.name() == name).expect("clap has checked it"))
}

/// Checks the three values of `--cells` for `--call`. They are kept exactly as they were written,
/// because a function can tell a space from an empty string.
pub fn cell_values(text: &str) -> Result<String, &'static str> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, o, empty] if x != o && x != empty && o != empty => Ok(text.to_owned()),
        _ => Err("give three values that differ, as in 1,-1,0"),
    }
}
