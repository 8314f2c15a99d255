//! What a frame is drawn on. It remembers what each part of the frame does when it is clicked.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};
use ttt_text::words;

use super::action::Action;

/// What can be done in a frame.
#[derive(Default)]
pub struct Targets {
    /// The parts that can be clicked. Later ones lie on top.
    pub areas: Vec<(Rect, Action)>,
    /// Whether the frame shows neither the board nor a dialog, so that keys would act unseen.
    pub is_too_small: bool,
}

impl Targets {
    pub fn at(&self, x: u16, y: u16) -> Option<Action> {
        let target = self.areas.iter().rfind(|(area, _)| area.contains(Position::new(x, y)));
        target.map(|&(_, action)| action)
    }
}

/// A line of text, in which some parts can be clicked.
#[derive(Default)]
pub struct TextRow(pub Vec<(Span<'static>, Option<Action>)>);

impl TextRow {
    pub fn text(span: impl Into<Span<'static>>) -> Self {
        Self::default().with(span, None)
    }

    pub fn with(mut self, span: impl Into<Span<'static>>, action: Option<Action>) -> Self {
        self.0.push((span.into(), action));
        self
    }

    pub fn with_button(self, label: &str, action: Action) -> Self {
        let button = Span::styled(format!(" {label} "), Style::new().reversed());
        self.with(button, Some(action)).with("  ", None)
    }

    pub fn width(&self) -> u16 {
        self.0.iter().map(|(span, _)| span.width()).sum::<usize>().try_into().unwrap_or(u16::MAX)
    }
}

/// Wraps paragraphs to this width, and leaves a blank row after each.
pub fn paragraphs(texts: impl IntoIterator<Item = String>, width: u16) -> Vec<TextRow> {
    let mut rows = Vec::new();
    for text in texts {
        // The second wrap breaks any word, such as a file's name, that is wider than the panel.
        let text = words::wrap_to(&text, width.into());
        let lines = text.lines().flat_map(|line| textwrap::wrap(line, usize::from(width)));
        rows.extend(lines.map(|line| TextRow::text(line.into_owned())).chain([TextRow::default()]));
    }
    rows
}

/// Sets buttons side by side as far as they fit, and leaves a blank row after each row of them.
pub fn buttons(buttons: &[(&str, Action)], width: u16) -> Vec<TextRow> {
    let (mut rows, mut row) = (Vec::new(), TextRow::default());
    for &(label, action) in buttons {
        if usize::from(row.width()) + label.len() + 2 > width.into() {
            rows.extend([std::mem::take(&mut row), TextRow::default()]);
        }
        row = row.with_button(label, action);
    }
    if !buttons.is_empty() {
        rows.extend([row, TextRow::default()]);
    }
    rows
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub targets: Targets,
}

impl Canvas<'_> {
    /// Draws as much of these rows as the area has room for.
    pub fn draw_rows(&mut self, area: Rect, rows: Vec<TextRow>) {
        for (row, mut rest) in rows.into_iter().zip(area.rows()) {
            for (span, action) in row.0 {
                let width = rest.width.min(span.width().try_into().unwrap_or(u16::MAX));
                let part = Rect { width, ..rest };
                Line::from(span).render(part, self.buffer);
                self.targets.areas.extend(action.map(|action| (part, action)));
                rest = Rect { x: part.right(), width: rest.width - width, ..rest };
            }
        }
    }
}
