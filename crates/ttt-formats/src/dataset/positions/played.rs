//! Reads the move of each row, and notices if another reading would make more of them legal.

use ttt_core::{MnkBoard, Position, Square};
use ttt_text::echo;

use super::Positions;
use crate::{
    dataset::{Row, RowError, Turn},
    notation::{Style, square::Written},
};

/// Reads the move of each row, and keeps count of how each style would have read it.
#[derive(Debug)]
pub struct PlayedMoves {
    style: Style,
    /// Whether each position is the one after its move.
    is_after: bool,
    /// How many moves were written as squares, whether or not they were on the board.
    written: u64,
    /// Each style, with how many of them it puts on an empty square, and how many on a taken one.
    counts: Vec<(Style, [u64; 2])>,
    /// The first value that was no square in our style, safe to print.
    unreadable: Option<String>,
}

impl PlayedMoves {
    /// `is_after` says whether each position is logged after its move.
    pub fn new(style: Style, is_after: bool) -> Self {
        let counts = Style::all().map(|style| (style, [0; 2])).collect();
        Self { style, is_after, written: 0, counts, unreadable: None }
    }

    /// The position before the move in this row, and that move if there is one that can be read.
    #[inline]
    pub fn read(
        &mut self,
        row: &Row<'_>,
        positions: &mut Positions,
    ) -> Result<(MnkBoard, Option<Square>), RowError> {
        let shown = if self.is_after { positions.read_marks(row)? } else { positions.read(row)? };
        let played = row.played().and_then(|text| self.square(&text, shown));
        if !self.is_after {
            return Ok((shown, played));
        }
        let before = played.and_then(|played| positions.reader.take_back(shown, played));
        let before = before.ok_or(RowError::MoveNotMade)??;
        // A turn that is given is that of the player who moved.
        let mover = match positions.turn {
            Turn::Always(mark) => Some(mark),
            Turn::InColumn(_) => positions.mark(row.fields.get(row.schema.turns[0])),
            Turn::Unstated => None,
        };
        if mover == Some(!before.turn()) {
            Err(RowError::MoveNotMade)
        } else {
            Ok((before, played))
        }
    }

    /// The square that this text names. `position` is the one in the row, as it is written.
    fn square(&mut self, text: &str, position: MnkBoard) -> Option<Square> {
        let square = self.style.read(text, position.rules()).ok();
        if square.is_none() && self.unreadable.is_none() {
            self.unreadable = Some(echo::short(text));
        }
        let written = Written::parse(text).ok()?;
        self.written += 1;
        for (style, counts) in &mut self.counts {
            if let Ok(square) = style.square(written, position.rules()) {
                counts[usize::from(position.get(square).is_some())] += 1;
            }
        }
        square
    }

    /// If no move could be read, one of them, safe to print.
    pub fn unreadable(&self) -> Option<&str> {
        self.unreadable.as_deref().filter(|_| self.counts[self.style as usize].1 == [0; 2])
    }

    /// The styles in which more of the moves would fit their positions, and whether those must then
    /// be taken as the ones after the moves. Nine moves in ten must fit, because about half of them
    /// would fit even a wrong style.
    pub fn better_reading(&self) -> Option<(Vec<Style>, bool)> {
        let own = self.counts[self.style as usize].1;
        if !self.is_after && self.written > 0 && own[1] == self.written {
            return Some((Vec::new(), true));
        }
        [self.is_after, true].into_iter().find_map(|is_after| {
            let fitting =
                self.counts.iter().map(|&(style, counts)| (style, counts[usize::from(is_after)]));
            let most = fitting.clone().map(|(_, count)| count).max()?;
            let styles = fitting.filter(|&(_, count)| count == most).map(|(style, _)| style);
            let is_better = most > own[usize::from(self.is_after)] && 10 * most >= 9 * self.written;
            is_better.then(|| (styles.collect(), is_after != self.is_after))
        })
    }
}
