//! A game written as its moves: `A1 B2 C3`, `A1B2C3`, `159`, `[1, 5, 9]`, `1. B2 A3` or
//! `X B2, O A3`.

pub mod record;
mod structure;
mod tokens;

#[cfg(test)]
mod tests;

use ttt_core::{
    Game, Mark, Rules,
    variant::{Playable, VariantPosition},
};
use ttt_text::{Limit, echo};

use self::{
    structure::WrittenMove,
    tokens::{Token, tokens},
};
use super::{GameError, PartialRules, SquareError, Style, rules::size_of, square::Written};

/// Reads games, by the rules and the numbering that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameReader {
    /// The rules that the games are played by.
    pub rules: PartialRules,
    /// How their squares are numbered.
    pub style: Style,
}

impl GameReader {
    /// Reads a game from the parts that it is given in, such as the words of a command line.
    pub fn read(self, parts: &[&str]) -> Result<Game<VariantPosition>, GameError> {
        let (text, rules) = record::read(&join(parts), self.rules, self.style)?;
        let moves = Self { rules, ..self }.written_moves(text)?;
        let first = rules.first.or(moves.first().ok_or(GameError::NoMoves)?.mark);
        let rules = PartialRules { first, ..rules }.variant()?;
        let mut game = Game::new(rules.start());
        for (WrittenMove { text, mark }, number) in moves.iter().zip(1..) {
            let turn = game.position().turn();
            if mark.is_some_and(|mark| mark != turn) {
                return Err(GameError::Turn(number, turn));
            }
            let square = self.style.read(text, rules.grid());
            let square =
                square.map_err(|error| GameError::Square(number, echo::short(text), error))?;
            game.play(square).map_err(|error| GameError::Illegal(number, error))?;
        }
        Ok(game)
    }

    fn written_moves(self, text: String) -> Result<Vec<WrittenMove>, GameError> {
        let length = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
        if length > Limit::TYPED_LINE.bytes() {
            return Err(GameError::TooLong);
        }
        // A lone square may be written in more ways than one in a list.
        let is_lone = match Written::parse(&text) {
            Ok(Written::Pair(..)) => text.trim_start().starts_with("[[") && !text.contains("]["),
            _ => {
                !text.trim().bytes().all(|byte| byte.is_ascii_digit())
                    && self.style.read(&text, self.rules.grid().unwrap_or_default()).is_ok()
            }
        };
        if is_lone {
            return Ok(vec![WrittenMove { text, mark: None }]);
        }
        let splits_digits = self.rules.size() == (3, 3) || self.style == Style::BoardCell;
        structure::moves(tokens(&text, self.rules.size().0), self.style, splits_digits)
    }

    /// The other readers that can read a game which this one can't.
    pub fn remedies(self, parts: &[&str]) -> Vec<Self> {
        let mut others: Vec<_> = Style::all().map(|style| Self { style, ..self }).collect();
        others.push(Self { rules: PartialRules { first: Some(Mark::O), ..self.rules }, ..self });
        let can_read = |other: &Self| other.read(parts).is_ok();
        if let Err(GameError::Square(_, text, SquareError::OffBoard)) = self.read(parts)
            && !others.iter().any(can_read)
        {
            let ultimate = PartialRules { ultimate: true, board: None, ..self.rules };
            let board = Some(size_of(Rules::GOMOKU));
            let gomoku = PartialRules { ultimate: false, board, ..self.rules };
            // Numbers would fit almost any larger board, so they do not speak for gomoku.
            if text.contains(char::is_alphabetic) {
                others.extend([ultimate, gomoku].map(|rules| Self { rules, ..self }));
            } else if !self.rules.ultimate {
                others.push(Self { rules: ultimate, style: Style::BoardCell });
            }
        }
        others.retain(can_read);
        others
    }
}

/// Joins the parts of a game. One that has several words is like a line, unless it is one name.
fn join(parts: &[&str]) -> String {
    let name = |part: &str| Some(Written::parse(part).ok()?.named_square()?.to_string());
    let parts: Vec<_> = parts.iter().map(|&part| name(part).unwrap_or(part.to_owned())).collect();
    parts.join(if parts.iter().any(|part| part.trim().contains(' ')) { "\n" } else { " " })
}

/// Whether a text begins as a record in the Smart Game Format does.
pub fn is_sgf(text: &str) -> bool {
    let rest = text.trim_start_matches(['\u{feff}', ' ', '\n', '\r', '"']).strip_prefix('(');
    rest.is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Whether a text begins as a list of moves does. Headings such as `m1` are common, so a letter past
/// K counts only on a board of a width that has it.
pub fn begins_with_a_move(text: &str, width: u8) -> bool {
    let start: String = text.chars().take(100).collect();
    let mut tokens = tokens(&start, width).into_iter();
    match tokens.find(|(_, token)| !matches!(token, Token::Mark(_) | Token::Label(_))) {
        Some((_, Token::Word(word))) => {
            let square = Written::parse(&word).ok().and_then(Written::named_square);
            square.is_some_and(|square| square.letter() <= 'K' || square.column() < width)
        }
        first => first.is_some(),
    }
}
