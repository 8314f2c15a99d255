//! Finds the moves among the tokens of a list, by its labels, its lines and its brackets.

use itertools::Itertools;
use ttt_core::Mark;

use super::tokens::{Gap, Token};
use crate::notation::{GameError, Style};

/// A move as it was written, with its player's mark if that was given.
pub struct WrittenMove {
    pub text: String,
    pub mark: Option<Mark>,
}

type Tokens = Vec<(Gap, Token)>;

/// `has_one_digit_squares` says whether `159` can be three moves.
pub fn moves(
    tokens: Tokens,
    style: Style,
    has_one_digit_squares: bool,
) -> Result<Vec<WrittenMove>, GameError> {
    let tokens = settle_labels(tokens)?;
    let tokens = if has_one_digit_squares { split_digits(tokens, style) } else { tokens };
    let mut moves = Vec::new();
    let mut mark = None;
    let mut is_square_due = false;
    for group in groups(&tokens, style)? {
        let text = match &group[0].1 {
            Token::Label(_) if !is_square_due => None,
            Token::Mark(next) if mark.is_none() => {
                mark = Some(*next);
                None
            }
            Token::Label(_) | Token::Mark(_) => return Err(GameError::NoSquare),
            // `1.5` is not rounded, since it could be the first move, on square 5.
            Token::Word(word) if word.contains('.') => return Err(GameError::MayBeNumbered),
            Token::Word(word) => Some(word.clone()),
            Token::Number(_) => Some(group.iter().filter_map(digits_of).join(" ")),
        };
        is_square_due = text.is_none();
        moves.extend(text.map(|text| WrittenMove { text, mark: mark.take() }));
    }
    if is_square_due { Err(GameError::NoSquare) } else { Ok(moves) }
}

fn digits_of((_, token): &(Gap, Token)) -> Option<&str> {
    if let Token::Number(digits) = token { Some(digits) } else { None }
}

/// Decides which numbers count the moves, and checks that they do so in order.
fn settle_labels(mut tokens: Tokens) -> Result<Tokens, GameError> {
    let is_label = |(_, token): &(Gap, Token)| matches!(token, Token::Label(_));
    // In `1. 5. 9.` and in `1, 5, 9.` the stops are only punctuation.
    let last = tokens.len().saturating_sub(1);
    if tokens.iter().all(is_label) || !tokens[..last].iter().any(is_label) {
        for (_, token) in &mut tokens {
            if let Token::Label(number) = token {
                *token = Token::Number(number.to_string());
            }
        }
        return label_bare_numbers(tokens);
    }
    let mut expected = usize::from(tokens[0].1 != Token::Label(0));
    for (index, (_, token)) in tokens.iter_mut().enumerate() {
        match *token {
            Token::Label(number) if index == last && number == expected => {
                return Err(GameError::MayBeNumbered);
            }
            Token::Label(number) if index == last => *token = Token::Number(number.to_string()),
            Token::Label(number) if number == expected => expected += 1,
            Token::Label(number) => return Err(GameError::Misnumbered(number, expected)),
            _ if index == 0 => return Err(GameError::MayBeNumbered),
            _ => {}
        }
    }
    Ok(tokens)
}

/// Numbers that count up between names, as in `1 B2 2 C3`, are labels if each begins a line.
/// Otherwise they could as well be moves.
fn label_bare_numbers(mut tokens: Tokens) -> Result<Tokens, GameError> {
    let stands_before_a_name = |&index: &usize| {
        digits_of(&tokens[index]).is_some()
            && tokens.get(index + 1).is_some_and(|next| digits_of(next).is_none())
    };
    let places: Vec<_> = (0..tokens.len()).filter(stands_before_a_name).collect();
    if places.first() != Some(&0) || !count_up(places.iter().map(|&index| &tokens[index])) {
        return Ok(tokens);
    }
    if places[1..].iter().any(|&index| tokens[index].0 < Gap::Line) {
        return Err(GameError::MayBeNumbered);
    }
    for index in places {
        tokens[index].1 = Token::Label(0);
    }
    Ok(tokens)
}

/// Whether there are several of these numbers, and they count from 0 or 1.
fn count_up<'a>(tokens: impl Iterator<Item = &'a (Gap, Token)>) -> bool {
    let numbers: Vec<_> = tokens.map(|token| digits_of(token)?.parse().ok()).collect();
    let count_from = |first| numbers.iter().copied().eq((first..).map(Some).take(numbers.len()));
    numbers.len() > 1 && (count_from(0) || count_from(1))
}

/// Splits `159` into three moves, or `02` into a pair. Beside other single numbers, `12` is more
/// likely a square of a larger board.
fn split_digits(tokens: Tokens, style: Style) -> Tokens {
    let lowest = if style.spelling().base() == 0 { '0' } else { '1' };
    let may_split = style.is_pair() || tokens.len() == 1;
    let are_squares = |digits: &str| digits.chars().all(|digit| (lowest..='9').contains(&digit));
    let mut split = Vec::new();
    for (gap, token) in tokens {
        match &token {
            Token::Number(digits) if may_split && are_squares(digits) => {
                let gaps = [gap].into_iter().chain(std::iter::repeat(Gap::Sign));
                split.extend(gaps.zip(digits.chars().map(|digit| Token::Number(digit.into()))));
            }
            _ => split.push((gap, token)),
        }
    }
    split
}

/// Splits the tokens so that each group is one square, or one token that is no number.
fn groups(tokens: &Tokens, style: Style) -> Result<Vec<&[(Gap, Token)]>, GameError> {
    let are_numbers = |one: &(Gap, Token), next: &(Gap, Token)| {
        digits_of(one).is_some() && digits_of(next).is_some()
    };
    let gaps =
        tokens.windows(2).filter(|pair| are_numbers(&pair[0], &pair[1])).map(|pair| pair[1].0);
    let tightest = gaps.min().filter(|&gap| gap < Gap::Line);
    let runs: Vec<_> =
        tokens.chunk_by(|one, next| are_numbers(one, next) && Some(next.0) == tightest).collect();
    let numbers: Vec<_> = runs.iter().filter(|run| digits_of(&run[0]).is_some()).collect();
    let is_labelled = matches!(tokens.first(), Some((_, Token::Label(_))));
    // A flat list has nothing but its order to go by.
    let is_flat = runs.len() == 1;

    if style.is_pair() {
        return match numbers.iter().find(|run| run.len() > 2 && !(is_flat && run.len() % 2 == 0)) {
            Some(run) => Err(GameError::Group(run.len())),
            None => Ok(runs.iter().flat_map(|run| run.chunks(2)).collect()),
        };
    }
    let longest = numbers.iter().map(|run| run.len()).max().unwrap_or(0);
    let are_alike = numbers.iter().map(|run| run.len()).all_equal();
    let is_bracketed = numbers.iter().skip(1).any(|run| run[0].0 == Gap::Bracket);
    let is_a_round = is_labelled && longest <= 2 && tightest != Some(Gap::Sign);
    if is_flat || longest <= 1 || is_a_round {
        Ok(tokens.chunks(1).collect())
    } else if are_alike && longest == 2 {
        // These are left as pairs, which this style then refuses.
        Ok(runs)
    } else if count_up(numbers.iter().map(|run| &run[0])) || count_up(tokens.iter().step_by(2)) {
        Err(GameError::MayBeNumbered)
    } else if are_alike && numbers.len() > 1 || is_bracketed || is_labelled && numbers.len() > 1 {
        Err(GameError::Group(longest))
    } else {
        Ok(tokens.chunks(1).collect())
    }
}
