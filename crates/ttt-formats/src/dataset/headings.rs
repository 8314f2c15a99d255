//! Finds the headings that name the squares of a board. A family is a set of headings that follow
//! one pattern, such as `c0`…`c8`, `TL`…`BR`, `A1`…`C3` or `a`…`i`.

use indexmap::IndexMap;
use itertools::Itertools;
use ttt_core::{Rules, Square};

use super::Place;
use crate::notation::{cell::bare, square};

/// The columns of each family that has exactly one heading for each square, in reading order.
pub fn families(headings: &[String], rules: Rules) -> Vec<Place> {
    let mut families: IndexMap<String, Vec<(Vec<usize>, usize)>> = IndexMap::new();
    for (column, heading) in headings.iter().enumerate().unique_by(|&(_, heading)| heading) {
        for (family, rank) in memberships(&bare(heading).to_lowercase(), rules) {
            families.entry(family).or_default().push((rank, column));
        }
    }
    let whole = families.into_values().filter(|members| members.len() == rules.area());
    let places = whole.map(|mut members| {
        if members.iter().all(|(rank, _)| !rank.is_empty()) {
            members.sort();
        }
        members.into_iter().map(|(_, column)| column).collect()
    });
    places.unique().collect()
}

/// The families that a heading could belong to, each with a rank by which to sort its columns. If
/// any member of a family has an empty rank, the columns stay in the file's order.
fn memberships(heading: &str, rules: Rules) -> Vec<(String, Vec<usize>)> {
    let mut memberships = Vec::new();
    let last_word = heading.rsplit(['_', ' ', '-', '.']).next().unwrap_or_default();
    let prefix = &heading[..heading.len() - last_word.len()];
    if let Some(number) = last_word.parse::<Square>().ok().and_then(|square| rules.number(square)) {
        memberships.push((format!("{prefix}<square>"), vec![number]));
    }
    if let Some(number) = initials(last_word).filter(|_| rules.is_3x3()) {
        memberships.push((format!("{prefix}<place>"), vec![number]));
    } else if let Some(number) = square::described_square(heading).filter(|_| rules.is_3x3()) {
        memberships.push(("<place>".to_owned(), vec![number]));
    }
    if heading.len() == 1 && ('a'..='z').take(rules.area()).any(|letter| heading.contains(letter)) {
        memberships.push(("<letter>".to_owned(), vec![]));
    }
    let stem: Vec<_> = heading.split(char::is_numeric).filter(|text| !text.is_empty()).collect();
    let runs = heading.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<usize> = runs.filter_map(|digits| digits.parse().ok()).collect();
    let rank = match (&numbers[..], stem.last().map(|text| text.trim_matches('_'))) {
        ([], _) => return memberships,
        (&[row, column], Some("c" | "col" | "column" | "x"))
        | (&[column, row], Some("r" | "row" | "y")) => vec![row, column],
        // On 3x3, two digits could be a row and a column in either order, so they give no rank.
        (&[number], _) if heading.matches(char::is_numeric).count() == 1 || rules.area() > 9 => {
            vec![number]
        }
        _ => vec![],
    };
    memberships.push((stem.concat(), rank));
    memberships
}

/// The number of the square that `tl` or `mm` stands for.
fn initials(word: &str) -> Option<usize> {
    let &[down, across] = word.as_bytes() else { return None };
    let row = ["tu", "mc", "bl"].iter().position(|letters| letters.as_bytes().contains(&down))?;
    let column =
        ["l", "mc", "r"].iter().position(|letters| letters.as_bytes().contains(&across))?;
    Some(3 * row + column + 1)
}
