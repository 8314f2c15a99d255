//! Draws Ultimate: the small boards, those that are won, and where play is and would go.

use ratatui::{layout::Rect, style::Style};
use ttt_coach::ultimate::stays;
use ttt_core::{Mark, Square, SquareSet, UltimateBoard, variant::Playable};

use super::{Painter, has_large_marks, middle};
use crate::{
    marks,
    outline::{self, DASHED, DOUBLE, HEAVY, Strokes},
};

const ALL_CELLS: u16 = 0o777;

impl Painter<'_> {
    pub(super) fn ultimate(&mut self, position: &UltimateBoard) {
        let overlay = self.scene.overlay;
        for board in 0..9 {
            // A won board keeps its small marks while an explanation is about one of its squares.
            let mut taught = overlay.steps.iter().map(|&(_, square)| square).chain(overlay.star);
            let cells = UltimateBoard::squares(board, ALL_CELLS);
            let is_taught = taught.any(|square| cells.contains(square));
            let owner = [Mark::X, Mark::O]
                .into_iter()
                .find(|&mark| !is_taught && position.won_boards(mark) >> board & 1 == 1);
            if let Some(mark) = owner {
                self.large_mark(board, mark);
            }
            for square in cells {
                self.labels(square);
                let mark = [Mark::X, Mark::O]
                    .into_iter()
                    .find(|&mark| position.marks(mark).contains(square));
                match (owner, mark) {
                    (None, Some(mark)) => self.mark(square, mark),
                    (None, None) => self.notes(square),
                    (Some(_), _) => {}
                }
            }
        }
        let mover = position.turn();
        // The frames of an explanation take the place of those that show where play goes.
        let is_explaining = overlay.star.is_some();
        if !is_explaining {
            self.frame(position.legal_moves(), HEAVY, self.theme.mark(mover));
        }
        for &(mark, squares) in &overlay.lit {
            self.highlight(mark, squares);
        }
        self.frame(position.completed_line().unwrap_or_default(), HEAVY, self.theme.mark(!mover));
        if let Some(cursor) = self.scene.cursor.filter(|_| self.scene.is_open) {
            if let Ok(next) = position.play(cursor)
                && !stays(position, &next)
                && !is_explaining
            {
                self.frame(next.legal_moves(), DASHED, self.theme.mark(!mover));
            }
            self.cursor(cursor);
        }
    }

    /// Frames the boards that are wholly among these squares, and fills in any other squares.
    fn highlight(&mut self, mark: Mark, squares: SquareSet) {
        let boards = (0..9).map(|board| UltimateBoard::squares(board, ALL_CELLS));
        let whole: SquareSet = boards.filter(|board| board.is_subset(squares)).flatten().collect();
        self.frame(whole, DOUBLE, self.theme.mark(mark));
        for square in squares - whole {
            let cell = self.layout.cell(square);
            // A large mark would be hard to read in reverse, and stands out as it is.
            if !has_large_marks(cell) || self.scene.position.get(square).is_none() {
                let row = Rect { y: middle(cell, 1), height: 1, ..cell };
                self.buffer.set_style(row, self.theme.mark(mark).reversed());
            }
        }
    }

    fn area_of(&self, board: usize) -> Rect {
        let cells =
            UltimateBoard::squares(board, ALL_CELLS).iter().map(|square| self.layout.cell(square));
        cells.reduce(Rect::union).unwrap_or_default()
    }

    /// Outlines each board that has any of these squares.
    fn frame(&mut self, squares: SquareSet, strokes: Strokes, style: Style) {
        let boards =
            (0..9).filter(|&board| !UltimateBoard::squares(board, ALL_CELLS).is_disjoint(squares));
        let areas: Vec<_> = boards.map(|board| self.area_of(board)).collect();
        outline::draw(self.buffer, areas.into_iter(), strokes, style);
    }

    fn large_mark(&mut self, board: usize, mark: Mark) {
        let area = self.area_of(board);
        let pixels = ((area.width - 2) / 2 * 2).min(2 * area.height);
        for (text, y) in marks::lines(mark, pixels, area.height).iter().zip(area.y..) {
            self.buffer.set_string(
                area.x + (area.width - pixels) / 2,
                y,
                text,
                self.theme.mark(mark),
            );
        }
    }

    /// The digit that plays this cell, if one does.
    pub(super) fn digit(&self, position: &UltimateBoard, square: Square) -> Option<usize> {
        let (board, cell) = UltimateBoard::place_of(square)?;
        (self.scene.is_open && position.sent_to() == Some(board)).then_some(cell + 1)
    }
}
