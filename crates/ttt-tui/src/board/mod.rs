//! Draws the board: its lines and labels, the marks, and what is written in empty squares.

mod ultimate;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};
use ttt_ai::{Analysis, Value};
use ttt_coach::Wording;
use ttt_core::{
    Mark, Outcome, Square, SquareSet,
    variant::{Playable, VariantPosition},
};
use ttt_render::Grid;

use super::{
    action::Action,
    canvas::Canvas,
    layout::{LABEL_WIDTH, Layout},
    marks,
    outline::{self, DASHED, DOUBLE, HEAVY, Strokes},
    overlay::Overlay,
    theme::Theme,
};

/// What is to be seen on the board.
pub struct Scene<'a> {
    pub position: VariantPosition,
    pub last_move: Option<Square>,
    /// Whether a square can be chosen. The cursor is drawn only then.
    pub is_open: bool,
    pub cursor: Option<Square>,
    pub overlay: &'a Overlay,
    pub values: Option<&'a Analysis<VariantPosition>>,
    /// The moves that look best, where values are not known.
    pub candidates: &'a [Square],
    /// How far the animation at the end of the game has got, from 0 to 1, while it runs.
    pub animation: Option<f32>,
}

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, scene: &Scene<'_>) {
    let squares = scene.position.grid().squares();
    if scene.is_open {
        canvas
            .targets
            .areas
            .extend(squares.iter().map(|square| (layout.cell(square), Action::Play(square))));
    }
    let mut painter = Painter { buffer: canvas.buffer, layout, scene, theme: canvas.theme };
    if layout.cells.gridline > 0 {
        painter.lines();
    }
    if let VariantPosition::Ultimate(position) = scene.position {
        return painter.ultimate(&position);
    }
    for square in squares {
        painter.labels(square);
        match scene.position.get(square) {
            Some(mark) => painter.mark(square, mark),
            None => painter.notes(square),
        }
    }
    for &(mark, squares) in &scene.overlay.lit {
        painter.light(squares, HEAVY, painter.theme.mark(mark));
    }
    painter.ending();
    if let Some(square) = scene.cursor.filter(|_| scene.is_open) {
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
        let Layout { board, cells, .. } = *self.layout;
        for at in board.positions() {
            let is_vertical = (at.x - board.x) % cells.pitch().width == cells.pitch().width - 1;
            let is_horizontal = (at.y - board.y) % cells.pitch().height == cells.pitch().height - 1;
            let symbol = match (is_vertical, is_horizontal) {
                (true, true) => '┼',
                (true, false) => '│',
                (false, true) => '─',
                (false, false) => continue,
            };
            self.buffer[at].set_char(symbol).set_style(self.theme.faint());
        }
    }

    /// Draws the labels for a square on the top or left edge. The cursor's row and column are bold.
    fn labels(&mut self, square: Square) {
        let board = self.layout.board;
        let cell = self.layout.cell(square);
        let cursor =
            self.scene.cursor.filter(|_| self.scene.is_open).map(|cursor| self.layout.cell(cursor));
        let mut labels = [square.letter().to_string(), (square.row() + 1).to_string()];
        if self.layout.cells.is_flipped {
            labels.reverse();
        }
        let [above, beside] = labels;
        if cell.y == board.y {
            let area = Rect::new(cell.x, board.y - 1 - self.layout.cells.gridline, cell.width, 1);
            self.label(above, cursor.is_some_and(|at| at.x == cell.x))
                .centered()
                .render(area, self.buffer);
        }
        if cell.x == board.x {
            let area = Rect::new(board.x - LABEL_WIDTH, middle(cell, 1), LABEL_WIDTH - 1, 1);
            self.label(beside, cursor.is_some_and(|at| at.y == cell.y))
                .right_aligned()
                .render(area, self.buffer);
        }
    }

    fn label(&self, text: String, is_at_cursor: bool) -> Line<'static> {
        Line::styled(text, if is_at_cursor { Style::new().bold() } else { self.theme.faint() })
    }

    /// Draws a mark. Once a line is made, the marks outside it are dimmed, but keep their colours.
    fn mark(&mut self, square: Square, mark: Mark) {
        let cell = self.layout.cell(square);
        let line = self.finished_line();
        let is_dimmed = !line.is_empty() && !line.contains(square);
        let style =
            if is_dimmed { self.theme.mark(mark).not_bold().dim() } else { self.theme.mark(mark) };
        let is_last = self.scene.last_move == Some(square) && line.is_empty();
        if !has_large_marks(cell) {
            let style = if is_last { style.underlined() } else { style };
            let row = Rect { y: middle(cell, 1), height: 1, ..cell };
            Line::from(Span::styled(mark.to_string(), style)).centered().render(row, self.buffer);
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

    fn finished_line(&self) -> SquareSet {
        self.scene.position.completed_lines().flatten().collect()
    }

    /// Outlines these squares. Where the board has no lines to draw on, they are filled in.
    fn light(&mut self, squares: SquareSet, strokes: Strokes, style: Style) {
        let cells = squares.iter().map(|square| self.layout.cell(square));
        if self.layout.cells.gridline > 0 {
            outline::draw(self.buffer, cells, strokes, style);
        } else {
            let style = if strokes == DASHED { style.crossed_out() } else { style.reversed() };
            cells.for_each(|cell| self.buffer.set_style(cell, style));
        }
    }

    /// Draws the end of a game. A finished line lights up square by square, and after a draw a wave
    /// crosses the board.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_precision_loss,
        clippy::cast_sign_loss,
        reason = "a board is small"
    )]
    fn ending(&mut self) {
        let position = self.scene.position;
        let rules = position.grid();
        let progress = self.scene.animation.unwrap_or(1.0);
        let line = self.finished_line();
        let lit = line.iter().take((progress * line.len() as f32).ceil() as usize).collect();
        match position.outcome() {
            Some(Outcome::Won(_)) if rules.is_misere() => {
                self.light(lit, DASHED, self.theme.value(Value::Loss))
            }
            Some(Outcome::Won(mark)) => self.light(lit, HEAVY, self.theme.mark(mark)),
            Some(Outcome::Draw) => {
                let front = (progress * f32::from(rules.width() + rules.height() - 1)) as u8;
                let wave =
                    rules.squares().iter().filter(|square| square.row() + square.column() == front);
                self.light(wave.collect(), HEAVY, Style::new().bold());
            }
            None => {}
        }
    }

    /// Fills an empty square with what the explanation or the values say about it, or else with its
    /// number.
    fn notes(&mut self, square: Square) {
        let cell = self.layout.cell(square);
        let overlay = self.scene.overlay;
        let mut notes = Vec::new();
        let is_starred = overlay.star == Some(square);
        let step = overlay.steps.iter().zip(1..).find(|&(&(_, at), _)| at == square);
        let (is_ultimate, key) = match self.scene.position {
            VariantPosition::Mnk(_) => (false, None),
            VariantPosition::Ultimate(position) => (true, self.digit(&position, square)),
        };
        // Where a digit plays a square, no other square shows that digit by itself.
        let has_keys = is_ultimate || self.layout.cells.rules.is_3x3();
        if is_starred && (cell.height > 1 || step.is_none() || has_keys) {
            let star = match (key, cell.width) {
                (Some(digit), ..6) => format!("★{digit}"),
                (Some(digit), _) => format!(" ★ {digit} "),
                (None, ..8) => " ★ ".to_owned(),
                (None, _) => " ★ here ".to_owned(),
            };
            notes.push(Span::styled(star, self.theme.accent().reversed()));
        }
        if let Some((&(mark, _), number)) = step {
            let place = if has_keys { ordinal(number) } else { number.to_string() };
            let text = match cell.width {
                ..6 if is_starred && !has_keys => format!("★{place}"),
                ..6 => place,
                _ => format!(" {mark} {place} "),
            };
            let style = self.theme.mark(mark);
            notes.push(Span::styled(text, if cell.width < 6 { style } else { style.reversed() }));
        }
        notes.extend(self.value(square, cell.width));
        if notes.is_empty() {
            notes.push(Span::styled(self.blank(square), self.theme.faint()));
        }
        notes.truncate(cell.height.into());
        let top = middle(cell, notes.len().try_into().unwrap_or(1));
        for (note, y) in notes.into_iter().zip(top..) {
            Line::from(note).centered().render(Rect { y, height: 1, ..cell }, self.buffer);
        }
    }

    fn value(&self, square: Square, width: u16) -> Option<Span<'static>> {
        if let Some(index) = self.scene.candidates.iter().position(|&guess| guess == square) {
            return Some(Span::styled(format!("~{}", index + 1), self.theme.accent()));
        }
        let score = self.scene.values?.score_of(square)?;
        let word = score.value().to_string();
        let text = match (width, score.plies()) {
            (..6, _) => word[..1].to_uppercase(),
            (12.., Some(plies)) => format!("{word} in {plies}"),
            _ => word,
        };
        Some(Span::styled(text, self.theme.value(score.value())))
    }

    /// The text for an empty square that has no note. On 3x3 that is its number, except while an
    /// explanation shows numbered moves.
    fn blank(&self, square: Square) -> String {
        if let VariantPosition::Ultimate(position) = self.scene.position {
            let digit =
                self.digit(&position, square).filter(|_| self.scene.overlay.steps.is_empty());
            return digit.map_or("·".to_owned(), |digit| digit.to_string());
        }
        let cells = self.layout.cells;
        let wording =
            Wording::new(Grid::new().with_flip(cells.is_flipped)).with_numbers(cells.rules);
        let has_numbers =
            cells.rules.is_3x3() && self.scene.is_open && self.scene.overlay.steps.is_empty();
        match wording.number(square) {
            Some(number) if has_numbers => number.to_string(),
            _ if cells.gridline == 0 => "·".to_owned(),
            _ => String::new(),
        }
    }

    fn cursor(&mut self, square: Square) {
        let cell = self.layout.cell(square);
        if self.layout.cells.gridline > 0 && self.layout.cells.block == 1 {
            self.light(square.into(), DOUBLE, Style::new());
        } else {
            // A bracket is left out where a note has already filled its place.
            for (x, bracket) in [(cell.x, '['), (cell.right() - 1, ']')] {
                let place = &mut self.buffer[(x, middle(cell, 1))];
                if place.symbol() == " " {
                    place.set_char(bracket).set_style(Style::new().bold());
                }
            }
        }
    }
}

/// Whether a cell has room for a mark that is drawn with blocks.
const fn has_large_marks(cell: Rect) -> bool {
    cell.width >= 6 && cell.height > 1
}

/// The top row of a block that is `rows` tall and is centred in a cell.
fn middle(cell: Rect, rows: u16) -> u16 {
    cell.y + (cell.height - rows) / 2
}

/// Gives `1st` to `9th`. A larger number is no key, and has no room for an ending.
fn ordinal(number: usize) -> String {
    let ending = ["st", "nd", "rd"].get(number - 1).unwrap_or(&"th");
    if number < 10 { format!("{number}{ending}") } else { number.to_string() }
}
