//! Draws the board: its lines and labels, the marks, and what is written in empty squares.

mod marks;
mod ultimate;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Style,
    symbols::merge::MergeStrategy,
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};
use ttt_ai::{Analysis, Value};
use ttt_coach::Annotation;
use ttt_core::{
    Outcome, Square, SquareSet,
    variant::{Playable, VariantPosition},
};

use super::{
    action::Action,
    canvas::Canvas,
    layout::{LABEL_WIDTH, Layout},
    theme::{self, ACCENT, BOLD, FAINT},
};

const HEAVY: BorderType = BorderType::Thick;
const DASHED: BorderType = BorderType::HeavyDoubleDashed;

/// What is to be seen on the board.
pub struct Scene<'a> {
    pub position: VariantPosition,
    pub last_move: Option<Square>,
    /// Whether a square can be chosen.
    pub is_open: bool,
    pub cursor: Option<Square>,
    /// The squares that the digits play, in order, if they play any.
    pub digits: Vec<Square>,
    pub overlay: &'a Annotation,
    pub values: Option<&'a Analysis<VariantPosition>>,
    /// The moves that look best, where values are not known.
    pub candidates: &'a [Square],
    /// How far the animation at the end of the game has got, in percent.
    pub animation: usize,
}

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, scene: &Scene<'_>) {
    let squares = scene.position.grid().squares();
    let open = squares.iter().filter(|_| scene.is_open);
    canvas.targets.areas.extend(open.map(|square| (layout.cell(square), Action::Play(square))));
    let mut painter = Painter { buffer: canvas.buffer, layout, scene };
    if layout.gridline > 0 {
        painter.lines();
    }
    squares.iter().for_each(|square| painter.labels(square));
    match scene.position {
        VariantPosition::Ultimate(position) => painter.ultimate(&position),
        VariantPosition::Mnk(_) => {
            squares.iter().for_each(|square| painter.square(square));
            for &(mark, squares) in &scene.overlay.lit {
                painter.light(squares, HEAVY, theme::mark(mark));
            }
            painter.ending();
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
}

impl Painter<'_> {
    fn lines(&mut self) {
        let Layout { board, cell_size, block, .. } = *self.layout;
        let is_on_line = |distance: u16, cell: u16| (distance + 1).is_multiple_of(block * cell + 1);
        for at in board.positions() {
            let is_vertical = is_on_line(at.x - board.x, cell_size.width);
            let is_horizontal = is_on_line(at.y - board.y, cell_size.height);
            let symbol = match (is_vertical, is_horizontal) {
                (true, true) => '┼',
                (true, false) => '│',
                (false, true) => '─',
                (false, false) => continue,
            };
            self.buffer[at].set_char(symbol).set_style(FAINT);
        }
    }

    /// Draws the labels for a square on the top or left edge. The cursor's row and column are bold.
    fn labels(&mut self, square: Square) {
        let (Layout { board, gridline, .. }, cell) = (self.layout, self.layout.cell(square));
        let cursor = self.scene.cursor.map(|cursor| self.layout.cell(cursor));
        let (letter, number) = (square.letter().to_string(), (square.row() + 1).to_string());
        let (above, beside) =
            if self.layout.is_flipped { (number, letter) } else { (letter, number) };
        let style = |is_bold| if is_bold { BOLD } else { FAINT };
        if cell.y == board.y {
            let label = Line::styled(above, style(cursor.is_some_and(|at| at.x == cell.x)));
            let area = Rect::new(cell.x, board.y - 1 - gridline, cell.width, 1);
            label.centered().render(area, self.buffer);
        }
        if cell.x == board.x {
            let label = Line::styled(beside, style(cursor.is_some_and(|at| at.y == cell.y)));
            let area = Rect { x: board.x - LABEL_WIDTH, width: LABEL_WIDTH - 1, ..middle(cell, 1) };
            label.right_aligned().render(area, self.buffer);
        }
    }

    /// Draws a square's mark, or else its notes. Once a line is made, the marks outside it are
    /// dimmed, but keep their colours.
    fn square(&mut self, square: Square) {
        let cell = self.layout.cell(square);
        let Some(mark) = self.scene.position.get(square) else {
            return self.write(cell, self.notes(square));
        };
        let (line, style) = (self.finished_line(), theme::mark(mark));
        let is_dimmed = !line.is_empty() && !line.contains(square);
        let style = if is_dimmed { style.not_bold().dim() } else { style };
        let is_last = self.scene.last_move == Some(square) && line.is_empty();
        if !has_large_marks(cell) {
            let style = if is_last { style.underlined() } else { style };
            return self.write(cell, vec![Span::styled(mark.to_string(), style)]);
        }
        let clearance = if cell.height > 3 { 1 + cell.height / 8 } else { 0 };
        let pixels = (cell.width - 2).min(2 * (cell.height - clearance));
        marks::draw(self.buffer, cell, mark, pixels, style);
        if is_last {
            self.buffer.set_string(cell.x, middle(cell, 1).y, "•", style);
        }
    }

    /// Writes as many of these lines as fit, in the middle of a cell.
    fn write(&mut self, cell: Rect, lines: Vec<Span<'_>>) {
        let area = middle(cell, cell.height.min(lines.len().try_into().unwrap_or(u16::MAX)));
        for (line, row) in lines.into_iter().zip(area.rows()) {
            Line::from(line).centered().render(row, self.buffer);
        }
    }

    fn finished_line(&self) -> SquareSet {
        self.scene.position.completed_lines().flatten().collect()
    }

    /// Outlines these squares. Where the board has no lines to draw on, they are filled in.
    fn light(&mut self, squares: SquareSet, strokes: BorderType, style: Style) {
        let cells = squares.iter().map(|square| self.layout.cell(square));
        if self.layout.gridline > 0 {
            outline(self.buffer, &cells.collect::<Vec<_>>(), strokes, style);
        } else {
            let style = if strokes == DASHED { style.crossed_out() } else { style.reversed() };
            cells.for_each(|cell| self.buffer.set_style(cell, style));
        }
    }

    /// Draws the end of a game. A finished line lights up square by square, and after a draw a wave
    /// crosses the board.
    fn ending(&mut self) {
        let Scene { position, animation, .. } = *self.scene;
        let (rules, line) = (position.grid(), self.finished_line());
        let lit = line.iter().take((animation * line.len()).div_ceil(100)).collect();
        match position.outcome() {
            Some(Outcome::Won(_)) if rules.is_misere() => {
                self.light(lit, DASHED, theme::value(Value::Loss))
            }
            Some(Outcome::Won(mark)) => self.light(lit, HEAVY, theme::mark(mark)),
            Some(Outcome::Draw) => {
                let front = animation * usize::from(rules.width() + rules.height() - 1) / 100;
                let is_in_wave =
                    |square: &Square| usize::from(square.row() + square.column()) == front;
                self.light(rules.squares().iter().filter(is_in_wave).collect(), HEAVY, BOLD);
            }
            None => {}
        }
    }

    /// What the explanation or the values say about an empty square. With nothing to say, it shows
    /// the digit that plays it, except while an explanation shows numbered moves.
    fn notes(&self, square: Square) -> Vec<Span<'static>> {
        let (cell, overlay) = (self.layout.cell(square), self.scene.overlay);
        let mut notes = Vec::new();
        let is_starred = overlay.star == Some(square);
        let step = overlay.steps.iter().zip(1..).find(|&(&(_, at), _)| at == square);
        let digit = self.scene.digits.iter().position(|&at| at == square).map(|index| index + 1);
        let is_ultimate = self.layout.block > 1;
        // Where a digit plays a square, no other square shows that digit by itself.
        let has_keys = is_ultimate || self.scene.position.grid().is_3x3();
        if is_starred && (cell.height > 1 || step.is_none() || has_keys) {
            let star = match (digit.filter(|_| is_ultimate), cell.width) {
                (Some(digit), ..6) => format!("★{digit}"),
                (Some(digit), _) => format!(" ★ {digit} "),
                (None, ..8) => " ★ ".to_owned(),
                (None, _) => " ★ here ".to_owned(),
            };
            notes.push(Span::styled(star, ACCENT.reversed()));
        }
        if let Some((&(mark, _), number)) = step {
            let place = if has_keys { ordinal(number) } else { number.to_string() };
            let style = theme::mark(mark);
            notes.push(match cell.width {
                ..6 if is_starred && !has_keys => Span::styled(format!("★{place}"), style),
                ..6 => Span::styled(place, style),
                _ => Span::styled(format!(" {mark} {place} "), style.reversed()),
            });
        }
        notes.extend(self.value(square, cell.width));
        if notes.is_empty() {
            let dot = if is_ultimate || self.layout.gridline == 0 { "·" } else { "" };
            let digit = digit.filter(|_| overlay.steps.is_empty()).map(|digit| digit.to_string());
            notes.push(Span::styled(digit.unwrap_or(dot.to_owned()), FAINT));
        }
        notes
    }

    fn value(&self, square: Square, width: u16) -> Option<Span<'static>> {
        if let Some(index) = self.scene.candidates.iter().position(|&guess| guess == square) {
            return Some(Span::styled(format!("~{}", index + 1), ACCENT));
        }
        let score = self.scene.values?.score_of(square)?;
        let word = score.value().to_string();
        let text = match (width, score.plies()) {
            (..6, _) => word[..1].to_uppercase(),
            (12.., Some(plies)) => format!("{word} in {plies}"),
            _ => word,
        };
        Some(Span::styled(text, theme::value(score.value())))
    }

    fn cursor(&mut self, square: Square) {
        if self.layout.gridline > 0 && self.layout.block == 1 {
            return self.light(square.into(), BorderType::Double, Style::new());
        }
        // A bracket is left out where a note has already filled its place.
        let row = middle(self.layout.cell(square), 1);
        for (x, bracket) in [(row.x, '['), (row.right() - 1, ']')] {
            let place = &mut self.buffer[(x, row.y)];
            if place.symbol() == " " {
                place.set_char(bracket).set_style(BOLD);
            }
        }
    }
}

/// Draws a box round each of these areas, on the lines of the board so that it touches no mark.
fn outline(buffer: &mut Buffer, areas: &[Rect], strokes: BorderType, style: Style) {
    let boxes = areas.iter().map(|area| area.outer(Margin::new(1, 1)));
    // They are drawn on a blank sheet first, so that they join each other and not the lines beneath.
    let blank = Buffer::empty(boxes.clone().reduce(Rect::union).unwrap_or_default());
    let mut sheet = blank.clone();
    for area in boxes {
        let border = Block::bordered().border_type(strokes).border_style(style);
        border.merge_borders(MergeStrategy::Exact).render(area, &mut sheet);
    }
    for (x, y, stroke) in blank.diff(&sheet) {
        buffer[(x, y)] = stroke.clone();
    }
}

/// Whether a cell has room for a mark that is drawn with blocks.
const fn has_large_marks(cell: Rect) -> bool {
    cell.width >= 6 && cell.height > 1
}

/// This many rows in the middle of a cell.
fn middle(cell: Rect, rows: u16) -> Rect {
    Rect { y: cell.y + (cell.height - rows) / 2, height: rows, ..cell }
}

/// Gives `1st` to `9th`. A larger number is no key, and has no room for an ending.
fn ordinal(number: usize) -> String {
    let ending = ["st", "nd", "rd"].get(number - 1).unwrap_or(&"th");
    if number < 10 { format!("{number}{ending}") } else { number.to_string() }
}
