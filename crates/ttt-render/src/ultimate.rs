//! The grid of Ultimate, with lines only between its small boards.

use std::fmt;

use anstyle::Style;
use ttt_core::{Mark, Square, UltimateBoard};

use crate::{Drawing, palette};

/// A board that is won shows one large mark, as the texts of its nine cells.
const LARGE_X: [&str; 9] = ["\\", "", "/", "", "X", "", "/", "", "\\"];
const LARGE_O: [&str; 9] = ["/", "-", "\\", "|", "O", "|", "\\", "-", "/"];

impl Drawing {
    /// Draws each empty cell of the board that the mover was sent to as its digit, and any other
    /// empty cell as a dot. The letters always run along the top.
    pub(crate) fn write_ultimate(
        &self,
        position: &UltimateBoard,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let width = self.notes.values().map(|(note, _)| note.chars().count()).fold(1, usize::max);
        let pad = |text: &str, style: Style| {
            let style = if self.grid.color && !text.is_empty() { style } else { Style::new() };
            format!("{style}{text:^width$}{style:#}")
        };
        let join = |cells: Vec<String>, bar: &str| {
            let boards: Vec<_> = cells.chunks(3).map(|three| three.join(" ")).collect();
            boards.join(bar).trim_end().to_owned()
        };
        let margin = if self.grid.labels { "  " } else { "" };
        if self.grid.labels {
            let letters = ('A'..='I').map(|letter| pad(&letter.to_string(), palette::FAINT));
            writeln!(f, "{margin} {}", join(letters.collect(), "   "))?;
        }
        for row in 0..9 {
            if row == 3 || row == 6 {
                writeln!(f, "{margin}{}", vec!["-".repeat(3 * width + 4); 3].join("+"))?;
            }
            if self.grid.labels {
                let faint = if self.grid.color { palette::FAINT } else { Style::new() };
                write!(f, "{faint}{}{faint:#} ", row + 1)?;
            }
            let cells =
                (0..9).filter_map(|column| self.ultimate_cell(position, Square::new(column, row)?));
            writeln!(
                f,
                " {}",
                join(cells.map(|(text, style)| pad(&text, style)).collect(), " | ")
            )?;
        }
        Ok(())
    }

    fn ultimate_cell(&self, position: &UltimateBoard, square: Square) -> Option<(String, Style)> {
        let (board, cell) = UltimateBoard::place_of(square)?;
        let is_in_the_line = position.completed_line().is_some_and(|line| line.contains(square));
        for (mark, large) in [(Mark::X, LARGE_X), (Mark::O, LARGE_O)] {
            let style =
                if is_in_the_line { palette::mark(mark).invert() } else { palette::mark(mark) };
            if position.won_boards(mark) >> board & 1 == 1 {
                return Some((large[cell].to_owned(), style));
            } else if position.cells(mark, board) >> cell & 1 == 1
                && position.won_boards(!mark) >> board & 1 == 0
            {
                return Some((
                    mark.to_string(),
                    if self.last_move == Some(square) { style.underline() } else { style },
                ));
            }
        }
        Some(match self.notes.get(&square) {
            Some((note, tone)) if !note.is_empty() => (note.clone(), tone.style()),
            _ if position.sent_to() == Some(board) && self.notes.is_empty() => {
                ((cell + 1).to_string(), Style::new())
            }
            _ => (".".to_owned(), palette::FAINT),
        })
    }
}
