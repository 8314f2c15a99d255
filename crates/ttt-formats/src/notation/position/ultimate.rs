//! A position of any game. Without the flag, an `@` shows that it is one of Ultimate.

use ttt_core::{
    Mark,
    ParseUltimateError::{Impossible, NotSentThere},
    SetupError::{OStarted, XStarted},
    Square, UltimateBoard,
    variant::VariantPosition,
};

use super::{PositionReader, marks::Marks};
use crate::notation::{PartialRules, PositionError, rules::ULTIMATE_SIZE};

impl PositionReader {
    /// The position in a text, whichever game it is of.
    pub fn read_any(
        &self,
        text: &str,
        turn: Option<Mark>,
    ) -> Result<VariantPosition, PositionError> {
        let (cells, board) = match split_board(text) {
            Some(_) if self.rules.has_mnk_rules() => return Err(PositionError::NotForUltimate),
            Some((cells, board)) => (cells, Some(board)),
            None if self.rules.ultimate => (text.to_owned(), None),
            None => return self.read(text, turn).map(Into::into),
        };
        let rules = PartialRules { ultimate: true, board: Some(ULTIMATE_SIZE), ..self.rules };
        // Programs often keep a list for each small board, which looks just like a list of rows.
        let is_nested = cells.split_whitespace().collect::<String>().contains("[[");
        let reader = Self::new(rules, self.codes.clone());
        let position = reader.read_captioned(&cells, turn, |marks, turn| {
            let other = by_boards(marks);
            if is_nested && other != marks && self.ultimate(other, board, turn).is_ok() {
                return Err(PositionError::ListOfBoards);
            }
            self.ultimate(marks, board, turn)
        });
        position.map(Into::into)
    }

    fn ultimate(
        &self,
        marks: Marks,
        board: Option<char>,
        turn: Option<Mark>,
    ) -> Result<UltimateBoard, PositionError> {
        // Who began follows from whose turn it is, and from whether both have moved equally often.
        let began = turn.map(|turn| if marks.x.len() == marks.o.len() { turn } else { !turn });
        let rules = PartialRules { first: self.rules.first.or(began), ..self.rules }.for_ultimate();
        let text = format!("{}@{}", marks.to_text(), board.unwrap_or('*'));
        let read = UltimateBoard::parse(&text, rules);
        let has_begun = !(marks.x | marks.o).is_empty();
        let is_in_progress = has_begun && read.is_ok_and(|position| position.outcome().is_none());
        match (read, turn) {
            _ if board.is_none() && (is_in_progress || read == Err(NotSentThere)) => {
                Err(PositionError::NoBoardToPlay)
            }
            (Ok(position), _) if turn != Some(!position.turn()) => Ok(position),
            (Ok(_) | Err(Impossible(OStarted | XStarted)), Some(turn)) => {
                Err(PositionError::Turn(turn))
            }
            (Err(Impossible(OStarted)), None) => Err(PositionError::OStarted),
            _ => read.map_err(PositionError::Ultimate),
        }
    }
}

/// Takes out the `@` and the board to play on. The mark to move and the legal moves may follow them,
/// as a bot is sent them, and that mark is kept.
pub fn split_board(text: &str) -> Option<(String, char)> {
    let (cells, rest) = text.rsplit_once('@').filter(|(cells, _)| cells.len() >= 81)?;
    let (line, below) = rest.split_once(['\n', '\r']).unwrap_or((rest, ""));
    let mut words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    let board = Some(words.next().unwrap_or("")).filter(|word| word.len() < 3)?;
    let board = board.parse().unwrap_or('?');
    let turn = words.next().and_then(|word| word.parse::<Mark>().ok());
    let caption = turn.map(|turn| format!("{turn} to move\n")).unwrap_or_default();
    Some((format!("{}\n{caption}{below}", cells.trim_end_matches([',', ' '])), board))
}

/// The marks, if each row that they were read from was really a small board.
fn by_boards(marks: Marks) -> Marks {
    let moved = |square: Square| UltimateBoard::squares(square.row().into(), 1 << square.column());
    let [x, o] = [marks.x, marks.o].map(|marks| marks.iter().flat_map(moved).collect());
    Marks { x, o, ..marks }
}
