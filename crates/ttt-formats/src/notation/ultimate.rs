//! A position of any game. The `@` shows that it is one of Ultimate.

use ttt_core::{Mark, ParseUltimateError, SetupError, UltimateBoard, variant::VariantPosition};

use super::{PositionError, PositionReader};

impl PositionReader {
    /// The position in a text, or the empty board if there is none, whichever game it is of.
    pub fn read_any(
        &self,
        text: Option<&str>,
        turn: Option<Mark>,
    ) -> Result<VariantPosition, PositionError> {
        let is_ultimate = self.flags().ultimate;
        match text {
            None if is_ultimate => {
                let rules = self.flags().for_ultimate();
                self.read_ultimate(&UltimateBoard::new(rules).to_string(), turn)
            }
            None => Ok(self.empty(turn)?.into()),
            Some(text) if is_ultimate || text.contains('@') && text.matches('/').count() > 3 => {
                self.read_ultimate(text, turn)
            }
            Some(text) => Ok(self.read(text, turn)?.into()),
        }
    }

    /// The position may be followed by the mark to move and the legal moves, as a bot is sent it.
    fn read_ultimate(
        &self,
        text: &str,
        turn: Option<Mark>,
    ) -> Result<VariantPosition, PositionError> {
        let flags = self.flags();
        if flags.has_mnk_rules() {
            return Err(PositionError::NotForUltimate);
        }
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let position = words.next().unwrap_or_default();
        let said = words
            .next()
            .map(str::parse)
            .transpose()
            .map_err(|_| PositionError::Ultimate(ParseUltimateError::Shape))?;
        let rules = flags.for_ultimate();
        let begun_by =
            |first| UltimateBoard::parse(position, rules.with_first(flags.first.unwrap_or(first)));
        let Some(turn) = turn.or(said) else {
            return match begun_by(Mark::X) {
                Err(ParseUltimateError::Impossible(SetupError::OStarted)) => {
                    Err(PositionError::OStarted)
                }
                read => read.map(Into::into).map_err(PositionError::Ultimate),
            };
        };
        let readings = [Mark::X, Mark::O].map(begun_by);
        match readings
            .into_iter()
            .flatten()
            .find(|board| board.turn() == turn && said != Some(!turn))
        {
            Some(board) => Ok(board.into()),
            None => Err(readings[0]
                .or(readings[1])
                .map_or_else(PositionError::Ultimate, |_| PositionError::Turn(turn))),
        }
    }
}
