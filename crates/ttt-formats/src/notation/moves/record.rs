//! What stands around the moves in a game's record: tags and a result, or Piskvork's header.

use itertools::Itertools;
use ttt_core::Rules;
use ttt_text::echo;

use crate::notation::{GameError, PartialRules, Style, cell::bare, square::Written};

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The moves of a game, and the rules with the size of the board if its record gives that.
pub fn read(
    text: &str,
    rules: PartialRules,
    style: Style,
) -> Result<(String, PartialRules), GameError> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let lines: Vec<_> =
        lines.filter(|line| !line.is_empty() && line.matches("```").count() != 1).collect();
    if let Some((width, height)) = lines.first().and_then(|line| piskvork_size(line)) {
        return Ok((piskvork_moves(&lines[1..])?, with_size(rules, width, height)?));
    }
    let (tags, rest) = lines.split_at(lines.iter().map_while(|line| tag(line)).count());
    let is_unmet = |(name, value): (String, String)| match &*name {
        "fen" | "position" => true,
        "size" | "boardsize" => value.split('x').next() != Some(&rules.size().0.to_string()),
        _ => value.replace('è', "e").contains("misere") && !rules.misere,
    };
    if let Some(line) = tags.iter().find(|line| tag(line).is_some_and(is_unmet)) {
        return Err(GameError::Tag(echo::short(line)));
    } else if rest.iter().any(|line| is_header(line)) {
        return Err(GameError::Several);
    }
    let moves = rest.join("\n");
    Ok((without_result(&moves, style).unwrap_or(&moves).to_owned(), rules))
}

/// Whether a line is a tag, or the first line of a `.psq` file.
pub fn is_header(line: &str) -> bool {
    tag(line).is_some() || piskvork_size(line).is_some()
}

/// The name and the value, in lower case, of a tag such as `[Event "Lunch"]`.
fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let is_name = name.len() > 2 && name.starts_with(char::is_alphabetic);
    let is_tag = is_name && value.contains(['"', '“']);
    is_tag.then(|| (name.to_lowercase(), bare(value).to_lowercase()))
}

fn with_size(rules: PartialRules, width: usize, height: usize) -> Result<PartialRules, GameError> {
    let side = |side| u8::try_from(side).ok().filter(|&side| side <= Rules::GOMOKU.width());
    let size = side(width).zip(side(height)).ok_or(GameError::TooLarge(width, height))?;
    let is_open = rules.board.is_none() && !rules.ultimate;
    let fits = Rules::new(size.0, size.1).is_ok() && (is_open || size == rules.size());
    fits.then_some(PartialRules { board: Some(size), ..rules })
        .ok_or(GameError::Size(size.0, size.1))
}

fn piskvork_size(line: &str) -> Option<(usize, usize)> {
    let (width, rest) = line.trim_start_matches('"').strip_prefix("Piskvorky ")?.split_once('x')?;
    width.parse().ok().zip(rest.split([',', ';', '\t', '"']).next()?.parse().ok())
}

/// Each move is a column and a row, from 1, and a time. The players' names and some codes follow.
fn piskvork_moves(lines: &[&str]) -> Result<String, GameError> {
    let name = |line: &&str| {
        let numbers = line.split([',', ';', '\t']).map_while(|number| number.trim().parse().ok());
        let (column, number): (usize, _) = numbers.take(2).collect_tuple()?;
        Some(Written::Name { letter: column.checked_sub(1)?, number }.to_text(""))
    };
    let moves: Vec<_> = lines.iter().map_while(name).collect();
    let goes_on = lines[moves.len()..].iter().any(|line| name(line).is_some());
    if goes_on { Err(GameError::Missing(moves.len() + 1)) } else { Ok(moves.join(" ")) }
}

/// The moves before a result, if there is one. Where numbers with dashes between them count from 0,
/// `1-0` is a move.
pub fn without_result(text: &str, style: Style) -> Option<&str> {
    let (moves, last) =
        text.trim_end_matches(['`', ' ', '\t', '\n', '\r']).rsplit_once(char::is_whitespace)?;
    let could_be_move = style.spelling().base() == 0 && last.len() == 3 && moves.contains('-');
    (RESULTS.contains(&last) && !could_be_move).then_some(moves)
}
