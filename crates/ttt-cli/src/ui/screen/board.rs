//! Draws the board: its lines and labels, the marks, and what is written in empty squares.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};
use ttt_ai::{Analysis, Score, Value};
use ttt_core::{Mark, MnkBoard, Position, Square, SquareSet};
use ttt_render::Grid;

use super::{
    layout::{Layout, MARGIN},
    marks,
    theme::Theme,
};
use crate::report::wording::Wording;

/// What is to be seen on the board.
pub struct Scene<'a> {
    pub position: MnkBoard,
    pub last_move: Option<Square>,
    pub cursor: Option<Square>,
    /// The squares of a hint, or those that were better than a mistake.
    pub starred: SquareSet,
    pub values: Option<&'a Analysis<MnkBoard>>,
}

pub fn draw(buffer: &mut Buffer, layout: &Layout, scene: &Scene<'_>, theme: Theme) {
    let mut painter = Painter { buffer, layout, scene, theme };
    if layout.cells.rule > 0 {
        painter.lines();
    }
    let line: SquareSet = scene.position.completed_lines().flatten().collect();
    for square in scene.position.rules().squares() {
        painter.labels(square);
        match scene.position.get(square) {
            Some(mark) => painter.mark(square, mark, line),
            None => painter.notes(square),
        }
    }
    if let Some(square) = scene.cursor {
        painter.cursor(square);
    }
}

struct Painter<'a> {
    buffer: &'a mut Buffer,
    layout: &'a Layout,
    scene: &'a Scene<'a>,
    theme: Theme,
}

impl Painter<'_> {
    fn lines(&mut self) {
        let (board, size, pitch) =
            (self.layout.board, self.layout.cells.size, self.layout.cells.pitch());
        for at in board.positions() {
            let is_upright = (at.x - board.x) % pitch.width == size.width;
            let is_level = (at.y - board.y) % pitch.height == size.height;
            let symbol = match (is_upright, is_level) {
                (true, true) => '┼',
                (true, false) => '│',
                (false, true) => '─',
                (false, false) => continue,
            };
            self.buffer[at].set_char(symbol).set_style(self.theme.faint());
        }
    }

    /// The labels above a square and beside it. Those of the cursor stand out.
    fn labels(&mut self, square: Square) {
        let (board, cell) = (self.layout.board, self.layout.cell(square));
        let cursor = self.scene.cursor.map(|cursor| self.layout.cell(cursor));
        let style = |is_cursors| if is_cursors { Style::new().bold() } else { self.theme.faint() };
        let (letter, number) = (square.letter().to_string(), (square.row() + 1).to_string());
        let (above, beside) =
            if self.layout.cells.is_flipped { (number, letter) } else { (letter, number) };
        if cell.y == board.y {
            let label = Line::styled(above, style(cursor.is_some_and(|at| at.x == cell.x)));
            label.centered().render(Rect::new(cell.x, board.y - 1, cell.width, 1), self.buffer);
        }
        if cell.x == board.x {
            let label = Line::styled(beside, style(cursor.is_some_and(|at| at.y == cell.y)));
            let area = Rect::new(board.x - MARGIN, middle(cell, 1), MARGIN - 1, 1);
            label.right_aligned().render(area, self.buffer);
        }
    }

    /// The squares of a finished `line` are filled in, and all others fade.
    fn mark(&mut self, square: Square, mark: Mark, line: SquareSet) {
        let cell = self.layout.cell(square);
        let mut style = self.theme.mark(mark);
        if line.contains(square) {
            style = style.reversed();
        } else if !line.is_empty() {
            style = self.theme.faint();
        }
        let is_last = self.scene.last_move == Some(square) && line.is_empty();
        self.buffer.set_style(cell, style);
        if cell.height == 1 {
            let style = if is_last { style.underlined() } else { style };
            self.buffer.set_string(cell.x + 1, cell.y, mark.to_string(), style);
            return;
        }
        let clearance = if cell.height > 3 { 1 + cell.height / 8 } else { 0 };
        let pixels = (cell.width - 2).min(2 * (cell.height - clearance));
        for (text, y) in marks::lines(mark, pixels, cell.height).iter().zip(cell.y..) {
            self.buffer.set_string(cell.x + (cell.width - pixels) / 2, y, text, style);
        }
        if is_last {
            self.buffer.set_string(cell.x, middle(cell, 1), "•", style);
        }
    }

    /// A star, a value, or failing those the number that plays the square.
    fn notes(&mut self, square: Square) {
        let cell = self.layout.cell(square);
        let mut notes = Vec::new();
        if self.scene.starred.contains(square) {
            let star = if cell.width < 8 { "★" } else { "★ best" };
            notes.push(Span::styled(star, self.theme.value(Value::Win)));
        }
        if let Some(analysis) = self.scene.values
            && analysis.position().legal_moves().contains(square)
        {
            notes.push(self.value(analysis.score_of(square), cell.width));
        }
        if notes.is_empty() {
            notes.push(Span::styled(self.blank(square), self.theme.faint()));
        }
        notes.truncate(cell.height.into());
        let top = middle(cell, if notes.len() > 1 { 2 } else { 1 });
        for (note, y) in notes.into_iter().zip(top..) {
            Line::from(note).centered().render(Rect { y, height: 1, ..cell }, self.buffer);
        }
    }

    fn value(&self, score: Option<Score>, width: u16) -> Span<'static> {
        let Some(score) = score else { return Span::styled("?", self.theme.faint()) };
        let word = score.value().to_string();
        let text = match (width, score.plies()) {
            (..6, _) => word[..1].to_uppercase(),
            (12.., Some(plies)) => format!("{word} in {plies}"),
            _ => word,
        };
        Span::styled(text, self.theme.value(score.value()))
    }

    fn blank(&self, square: Square) -> String {
        let cells = self.layout.cells;
        match Wording::new(Grid::new().with_flip(cells.is_flipped))
            .with_numbers(cells.rules)
            .number(square)
        {
            Some(number) if cells.rules.is_3x3() && self.scene.cursor.is_some() => {
                number.to_string()
            }
            _ if cells.rule == 0 => "·".to_owned(),
            _ => String::new(),
        }
    }

    /// Brackets, in the colour of the player to move.
    fn cursor(&mut self, square: Square) {
        let (cell, style) = (self.layout.cell(square), self.theme.mark(self.scene.position.turn()));
        let (last_x, last_y) = (cell.right() - 1, cell.bottom() - 1);
        let (top, bottom) = if cell.height == 1 {
            (["[", "]"], ["[", "]"])
        } else {
            (["┏", "┓"], ["┗", "┛"])
        };
        for ([left, right], y) in [(top, cell.y), (bottom, last_y)] {
            self.buffer.set_string(cell.x, y, left, style);
            self.buffer.set_string(last_x, y, right, style);
        }
    }
}

/// The first of so many rows in the middle of a cell.
fn middle(cell: Rect, rows: u16) -> u16 {
    cell.y + (cell.height - rows) / 2
}
