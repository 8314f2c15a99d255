//! Cuts a list of moves into its words, and notes how tightly each is bound to the one before.

use itertools::Itertools;
use ttt_core::Mark;

use crate::notation::square::{is_digits, to_half_width};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// The number of a move, as in `1.`, `1:`, `1)` or `Move 1`.
    Label(usize),
    Mark(Mark),
    /// Digits, with any minus sign.
    Number(String),
    /// The name of a square, or else something that is no move.
    Word(String),
}

/// What stands between two tokens. The tightest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, or one sign such as a comma or a dash.
    Sign,
    Space,
    /// A sign and a space, or an underscore.
    Pause,
    /// A semicolon, a bar or an arrow.
    Stop,
    Line,
    Bracket,
}

/// Each token, after the gap that comes before it, for a board of this width.
pub fn tokens(text: &str, width: u8) -> Vec<(Gap, Token)> {
    let text = without_comments(&to_half_width(text));
    // Where O is a column, `O5` is a square, unless X's moves show that marks stand before numbers.
    let mut after_x = text.split(['X', 'x']).skip(1).map(str::trim_start);
    let is_o_a_column = width > b'O' - b'A'
        && !after_x.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    let mut tokens: Vec<(Gap, Token)> = Vec::new();
    let mut depth = 0;
    let mut rest = text.as_str();
    while let Some(start) = rest.find(|character| !is_punctuation(character)) {
        let (between, after) = rest.split_at(start);
        depth = (depth + between.matches(OPENING).count())
            .saturating_sub(between.matches(CLOSING).count());
        let (word, after) = after.split_at(length_of_word(after, is_o_a_column));
        rest = after;
        let is_negative = between.ends_with('-') && (tokens.is_empty() || between.len() > 1);
        let number = word.parse().ok().filter(|_| is_digits(word));
        // The word before a move's number, as in `Move 1`, is part of its label.
        let heading = tokens.pop_if(|(_, last)| {
            number.is_some() && matches!(last, Token::Word(last) if is_a_heading(last))
        });
        let ends_a_label = rest.starts_with([':', '.']) || depth == 0 && rest.starts_with(')');
        let token = match (number, word.parse()) {
            (Some(number), _) if heading.is_some() || ends_a_label && !is_negative => {
                Token::Label(number)
            }
            (_, Ok(mark)) => Token::Mark(mark),
            _ if word.eq_ignore_ascii_case("black") => Token::Mark(Mark::X),
            _ if word.eq_ignore_ascii_case("white") => Token::Mark(Mark::O),
            _ if is_digits(word) && is_negative => Token::Number(format!("-{word}")),
            // Data frames write whole numbers as `2.0`.
            _ if is_digits(word.trim_end_matches(".0")) => Token::Number(word.replace(".0", "")),
            _ => Token::Word(word.to_owned()),
        };
        tokens.push((heading.map_or(gap_of(between), |(gap, _)| gap), token));
    }
    tokens
}

fn is_a_heading(word: &str) -> bool {
    ["move", "turn", "ply", "round"].iter().any(|heading| word.eq_ignore_ascii_case(heading))
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || "[](){},;:.'\"`-_>→|/!?\u{feff}".contains(character)
}

/// A word ends at punctuation, unless that is a decimal point. Names may be joined, as in `A1B2`,
/// and a mark may be joined to its square, as in `X5`.
fn length_of_word(text: &str, is_o_a_column: bool) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let is_letter = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_alphabetic);
    let letter = bytes[0].to_ascii_uppercase();
    let is_before_a_number = is_digit(1) && !(letter == b'O' && is_o_a_column);
    if matches!(letter, b'X' | b'O') && (is_before_a_number || is_letter(1) && is_digit(2)) {
        return 1;
    }
    let ends_it = |&(index, character): &(usize, char)| match character {
        _ if index == 0 => false,
        '.' => !(is_digit(0) && is_digit(index + 1)),
        _ => is_punctuation(character) || is_letter(0) && is_digit(index - 1) && is_letter(index),
    };
    text.char_indices().find(ends_it).map_or(text.len(), |(index, _)| index)
}

fn gap_of(between: &str) -> Gap {
    if between.contains(OPENING) || between.contains(CLOSING) {
        Gap::Bracket
    } else if between.contains(['\n', '\r']) {
        Gap::Line
    } else if between.contains([';', '|', '>', '→']) {
        Gap::Stop
    } else if between != "_" && !between.contains(char::is_whitespace) {
        Gap::Sign
    } else if between.contains([',', '-', '/', '_']) {
        Gap::Pause
    } else {
        Gap::Space
    }
}

/// Removes whatever follows `#` or `//` on a line, and remarks in brackets.
fn without_comments(text: &str) -> String {
    let mut lines = text.split(['\n', '\r']).map(|line| {
        let is_hash = |&(at, _): &(usize, &str)| {
            !line[at + 1..].starts_with(|next: char| next.is_ascii_digit())
        };
        let starts = line.match_indices('#').filter(is_hash).chain(line.match_indices("//"));
        &line[..starts.map(|(at, _)| at).min().unwrap_or(line.len())]
    });
    let text = lines.join("\n");
    let pieces =
        text.split_inclusive([')', '}']).map(|piece| match piece.rsplit_once(['(', '{']) {
            Some((before, inner)) if is_a_remark(inner) => format!("{before} "),
            _ => piece.to_owned(),
        });
    pieces.collect()
}

/// A remark begins with a plain word, as in `blocks A3)`. With a colon, it may be data.
fn is_a_remark(text: &str) -> bool {
    let word =
        text.trim_start().split([' ', ',', '!', '?', '.', ')', '}']).next().unwrap_or_default();
    word.chars().count() > 1
        && word.chars().all(char::is_alphabetic)
        && !is_a_heading(word)
        && text.ends_with([')', '}'])
        && !text.contains([':', '='])
}
