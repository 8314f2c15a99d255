//! A game written as its moves: `A1 B2 C3`, `A1B2C3`, `159`, `[1, 5, 9]`, `1. B2 A3` or
//! `X B2, O A3`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use ttt_core::{Game, Mark, MnkBoard, Rules, Square};

use super::{
    rules::PartialRules,
    square::{SquareError, Written, is_digits, to_half_width},
    style::Style,
};
use crate::text::{echo, limit::Limit};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
/// What people draw between one move and the next.
const ARROWS: [char; 4] = ['-', '>', '→', '|'];

/// A move as it was written, with its player's mark if that was given.
struct Move {
    text: String,
    mark: Option<Mark>,
}

/// Reads a game. A word is one move if it can be read as one, and otherwise any number of moves.
/// If the game reads in another style, or on a larger board, the error names the flag for that.
pub fn read_game(words: &[&str], flags: PartialRules, style: Style) -> Result<Game<MnkBoard>> {
    refuse_sgf(words.first().unwrap_or(&""))?;
    read_in_style(words, flags, style).map_err(|error| {
        let styles = Style::ALL.into_iter();
        let flag = Style::flag(styles.filter(|&other| read_in_style(words, flags, other).is_ok()));
        let advice = flag.map(|flag| format!("the game reads with {flag}"));
        match advice.or_else(|| board_advice(words, flags, style)) {
            Some(advice) => anyhow!("{error:#}; {advice}"),
            None => error,
        }
    })
}

/// Says how large a board the names in a game need, if that is why it can't be read.
fn board_advice(words: &[&str], flags: PartialRules, style: Style) -> Option<String> {
    const LARGEST: usize = 11;
    let mut side = 0;
    for played in split_into_moves(words, Rules::CLASSIC, style).ok()? {
        let Ok(Written::Name { letter, number }) = Written::parse(&played.text) else {
            return None;
        };
        side = side.max(letter + 1).max(number);
    }
    if side > LARGEST {
        return Some(format!("a board past {LARGEST}x{LARGEST} is not read"));
    }
    let length = u8::try_from(side).ok().filter(|_| flags.board.is_none())?;
    read_in_style(words, PartialRules { board: Some((length, length)), ..flags }, style).ok()?;
    Some(format!("the game reads with --board {side}"))
}

/// Refuses the start of a record in the Smart Game Format.
pub fn refuse_sgf(text: &str) -> Result<()> {
    ensure!(
        !text.trim_start().starts_with("(;"),
        "it is SGF, which is not read; write the moves as in A1 B2 C3"
    );
    Ok(())
}

/// Whether a text begins as a list of moves does.
pub fn begins_with_a_move(text: &str) -> bool {
    let start: String = text.chars().take(100).collect();
    let moves = split_into_moves(&[&start], Rules::CLASSIC, Style::From0).unwrap_or_default();
    moves.first().is_some_and(|first| match Written::parse(&first.text) {
        Ok(name @ Written::Name { .. }) => name.named_square().is_some(),
        parsed => parsed.is_ok(),
    })
}

/// Reads a game, and gives no advice if it can't.
pub fn read_in_style(
    words: &[&str],
    mut flags: PartialRules,
    style: Style,
) -> Result<Game<MnkBoard>> {
    ensure!(!is_too_long(words), "the moves are longer than the limit of {}", Limit::TYPED_LINE);
    if !style.is_pair()
        && let Some(pair) = first_of_pairs(&words.join(" "))
    {
        bail!("move 1 is illegal: `{}` {}", echo::short(pair), SquareError::Pair);
    }
    let mut moves = split_into_moves(words, flags.rules()?, style)?;
    if style.is_pair() {
        moves = join_into_pairs(moves);
    }
    ensure!(!moves.is_empty(), "there are no moves; write them as in A1 B2 C3");
    flags.first = flags.first.or(moves[0].mark);
    let rules = flags.rules()?;
    let turns = [rules.first(), rules.first().opponent()].into_iter().cycle();
    let squares = moves.iter().zip(turns).map(|(Move { text, mark }, turn)| {
        ensure!(mark.is_none_or(|mark| mark == turn), "it is {turn}'s turn");
        style.read(text, rules).map_err(|refusal| anyhow!("`{}` {refusal}", echo::short(text)))
    });
    replay(rules, squares)
}

/// Plays these moves from the empty board. The error for a bad move gives its number.
pub fn replay(rules: Rules, moves: impl Iterator<Item = Result<Square>>) -> Result<Game<MnkBoard>> {
    let mut game = Game::new(MnkBoard::new(rules));
    for (square, number) in moves.zip(1..) {
        let played = square.and_then(|square| Ok(game.play(square)?));
        played.with_context(|| format!("move {number} is illegal"))?;
    }
    Ok(game)
}

/// If brackets, semicolons or spaces group all of the text's numbers in twos, gives the first two.
fn first_of_pairs(text: &str) -> Option<&str> {
    let has_nested_brackets = text.matches(BRACKETS).count() > 2;
    [&BRACKETS[..], &[';'], &[' ']].into_iter().find_map(|separators| {
        let groups: Vec<_> =
            text.split(separators).filter(|group| group.contains(char::is_numeric)).collect();
        let is_grouped = groups.len() > 1 || has_nested_brackets && separators == BRACKETS;
        let are_pairs =
            groups.iter().all(|group| matches!(Written::parse(group), Ok(Written::Pair(..))));
        groups.first().copied().filter(|_| is_grouped && are_pairs)
    })
}

fn is_too_long(words: &[&str]) -> bool {
    let characters = words.iter().flat_map(|word| word.bytes());
    characters.filter(|byte| !byte.is_ascii_whitespace()).nth(Limit::TYPED_LINE.bytes()).is_some()
}

fn split_into_moves(words: &[&str], rules: Rules, style: Style) -> Result<Vec<Move>> {
    let has_parentheses = words.iter().any(|word| word.contains('('));
    let words: Vec<String> =
        words.iter().map(|word| normalize_move_numbers(word, has_parentheses)).collect();
    let tokens = words.iter().flat_map(|word| split_into_tokens(word)).collect();

    let mut moves = Vec::new();
    let mut pending_mark = None;
    for token in drop_move_numbers(tokens)? {
        let mut squares = token;
        if let Some((mark, rest)) = strip_mark(token) {
            ensure!(
                pending_mark.is_none(),
                "`{}` follows a mark, where a square belongs",
                echo::short(token)
            );
            pending_mark = Some(mark);
            squares = rest;
        }
        for text in split_joined_moves(squares, rules, style) {
            moves.push(Move { text: text.to_owned(), mark: pending_mark.take() });
        }
    }
    ensure!(pending_mark.is_none(), "the last mark has no square");
    Ok(moves)
}

/// Splits a word at spaces and punctuation, unless all of it is one name, as `b 2` is.
fn split_into_tokens(word: &str) -> Vec<&str> {
    if is_one_name(word.trim()) {
        return vec![word.trim()];
    }
    word.split(|c: char| c.is_whitespace() || ",;:'\"".contains(c) || BRACKETS.contains(&c))
        .filter(|token| !token.chars().all(|c| c == '.' || ARROWS.contains(&c)))
        .collect()
}

fn is_one_name(text: &str) -> bool {
    const LONGEST: usize = "(K11)".len();
    text.len() <= LONGEST && Written::parse(text).is_ok_and(|it| it.named_square().is_some())
}

/// Takes a player's mark off the front of a token. No column is called X or O, so this is safe.
fn strip_mark(token: &str) -> Option<(Mark, &str)> {
    let (first, rest) = token.split_at_checked(1)?;
    let mark = first.parse().ok()?;
    (!rest.contains(char::is_alphabetic) || is_one_name(rest)).then_some((mark, rest))
}

/// Rewrites the move numbers `1:` and `1)` as `1.`, and full-width characters as ASCII.
fn normalize_move_numbers(text: &str, has_parentheses: bool) -> String {
    let endings: &[char] = if has_parentheses { &[':'] } else { &[':', ')'] };
    let text = to_half_width(text);
    let words = text.split(' ').map(|word| match word.strip_suffix(endings) {
        Some(number) if is_digits(number) => format!("{number}."),
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Splits `2.C3` or `2.` into the move's number and whatever follows the full stop.
fn split_move_number(token: &str) -> Option<(&str, &str)> {
    let (number, rest) = token.split_once('.')?;
    (is_digits(number) && !rest.starts_with(char::is_numeric)).then_some((number, rest))
}

/// Drops the `1.`, `2.`, … from a game whose moves are numbered. If every token is a number with a
/// full stop, as in `1. 5. 9.`, the tokens are the moves themselves.
fn drop_move_numbers(tokens: Vec<&str>) -> Result<Vec<&str>> {
    let begins_with_a_number = tokens.first().and_then(|token| split_move_number(token)).is_some();
    let are_all_numbers = tokens.iter().all(|it| matches!(split_move_number(it), Some((_, ""))));
    if !begins_with_a_number || are_all_numbers {
        return Ok(tokens);
    }
    let mut moves = Vec::new();
    let mut expected = 1;
    for (index, &token) in tokens.iter().enumerate() {
        let is_last = index + 1 == tokens.len();
        match split_move_number(token) {
            Some((number, rest)) if !is_last || !rest.is_empty() => {
                ensure!(
                    number == expected.to_string(),
                    "`{}` stands where `{expected}.` belongs",
                    echo::short(token)
                );
                expected += 1;
                moves.push(rest);
            }
            Some((number, _)) if number == expected.to_string() => {
                bail!("`{token}` at the end is ambiguous: it could be a move, or a move's number")
            }
            _ => moves.push(token),
        }
    }
    Ok(moves)
}

/// Splits moves that were written without spaces: `A1B2` before each letter, `1-5-9` at each dash,
/// and, on 3x3, `159` after each digit.
fn split_joined_moves(text: &str, rules: Rules, style: Style) -> Vec<&str> {
    let lowest_digit = if style.spelling().base() == 0 { '0' } else { '1' };
    if rules.is_3x3() && text.chars().all(|digit| (lowest_digit..='9').contains(&digit)) {
        return text.split_inclusive(|_| true).collect();
    }
    if text.is_empty() {
        return Vec::new();
    }
    if Written::parse(text) != Err(SquareError::Unreadable) {
        return vec![text];
    }
    let mut pieces: Vec<_> = text.split(ARROWS).flat_map(split_before_letters).collect();
    pieces.retain(|piece| !piece.is_empty());
    if pieces.len() > 1 { pieces } else { vec![text] }
}

/// Splits a text wherever a letter follows a digit.
fn split_before_letters(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (pair, end) in text.as_bytes().windows(2).zip(1..) {
        if pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic() {
            pieces.push(&text[start..end]);
            start = end;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Joins each number to the one that follows it, so that the two are read as one square.
fn join_into_pairs(moves: Vec<Move>) -> Vec<Move> {
    let mut paired: Vec<Move> = Vec::new();
    for next in moves {
        match paired.last_mut() {
            Some(last) if is_digits(&last.text) && next.mark.is_none() => {
                last.text = format!("{} {}", last.text, next.text);
            }
            _ => paired.push(next),
        }
    }
    paired
}
