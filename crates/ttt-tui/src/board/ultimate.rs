//! Draws Ultimate: the small boards, those that are won, and where play is and would go.

use ratatui::{layout::Rect, widgets::BorderType};
use ttt_coach::ultimate::stays;
use ttt_core::{Mark, SquareSet, UltimateBoard, variant::Playable};

use super::{DASHED, HEAVY, Painter, has_large_marks, marks, middle, outline};
use crate::theme;

/// The squares of each small board.
fn boards() -> impl Iterator<Item = SquareSet> {
    (0..9).map(|board| UltimateBoard::squares(board, 0o777))
}

impl Painter<'_> {
    pub(super) fn ultimate(&mut self, position: &UltimateBoard) {
        let (overlay, mover) = (self.scene.overlay, position.turn());
        // A won board keeps its small marks while an explanation is about one of its squares.
        let taught: SquareSet =
            overlay.steps.iter().map(|&(_, at)| at).chain(overlay.star).collect();
        for (board, squares) in boards().enumerate() {
            let has_won = |&mark: &Mark| position.won_boards(mark) >> board & 1 == 1;
            match [Mark::X, Mark::O].into_iter().find(has_won) {
                Some(mark) if squares.is_disjoint(taught) => {
                    let area = self.area_of(squares);
                    let pixels = ((area.width - 2) / 2 * 2).min(2 * area.height);
                    marks::draw(self.buffer, area, mark, pixels, theme::mark(mark));
                }
                _ => squares.iter().for_each(|square| self.square(square)),
            }
        }
        // The frames of an explanation take the place of those that show where play goes.
        let is_explaining = overlay.star.is_some();
        if !is_explaining {
            self.frame(position.legal_moves(), HEAVY, mover);
        }
        for &(mark, squares) in &overlay.lit {
            self.highlight(mark, squares);
        }
        self.frame(position.completed_line().unwrap_or_default(), HEAVY, !mover);
        let next = self.scene.cursor.and_then(|cursor| position.play(cursor).ok());
        if let Some(next) = next.filter(|next| !stays(position, next) && !is_explaining) {
            self.frame(next.legal_moves(), DASHED, !mover);
        }
    }

    /// Frames the boards that are wholly among these squares, and fills in any other squares.
    fn highlight(&mut self, mark: Mark, squares: SquareSet) {
        let whole: SquareSet =
            boards().filter(|board| board.is_subset(squares)).flatten().collect();
        self.frame(whole, BorderType::Double, mark);
        for square in squares - whole {
            let cell = self.layout.cell(square);
            // A large mark would be hard to read in reverse, and stands out as it is.
            if !has_large_marks(cell) || self.scene.position.get(square).is_none() {
                self.buffer.set_style(middle(cell, 1), theme::mark(mark).reversed());
            }
        }
    }

    fn area_of(&self, squares: SquareSet) -> Rect {
        squares.iter().map(|at| self.layout.cell(at)).reduce(Rect::union).unwrap_or_default()
    }

    /// Outlines each board that has any of these squares, in a player's colour.
    fn frame(&mut self, squares: SquareSet, strokes: BorderType, mark: Mark) {
        let framed = boards().filter(|board| !board.is_disjoint(squares));
        let areas: Vec<_> = framed.map(|board| self.area_of(board)).collect();
        outline(self.buffer, &areas, strokes, theme::mark(mark));
    }
}
