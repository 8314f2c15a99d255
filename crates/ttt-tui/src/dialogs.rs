//! Draws what stands in front of the board: the menu, the help and a question.

use ratatui::{
    layout::{Constraint, Rect, Size},
    text::Span,
    widgets::{Block, BorderType, Clear, Padding, Widget},
};
use ttt_coach::phrases;
use ttt_core::variant::Playable;
use ttt_text::words;

use super::{
    action::Action,
    canvas::{Canvas, TextRow, buttons, paragraphs},
    menu::Row,
    state::{Menu, Screen},
    theme::{ACCENT, BOLD, FAINT},
};

const HELP: [(&str, &str); 13] = [
    ("Arrows", "Move the cursor; so does a name, such as b2"),
    ("Enter", "Play there; so do Space and a click"),
    ("1 to 9", "Play that cell, on 3x3 or in Ultimate"),
    ("h", "Mark a good move, and show why"),
    ("u", "Undo your last move, even at the end"),
    ("v", "Show or hide what each square leads to"),
    ("r", "Review the game, from your worst move"),
    ("n", "New game, with the other side starting"),
    ("l, L", "The next level, or the one before"),
    ("m", "Menu: opponent, board, coach, course and puzzles"),
    ("s", "Save to a new file"),
    ("?", "This help"),
    ("q", "Quit"),
];

pub fn draw_help(canvas: &mut Canvas<'_>, screen: &Screen) {
    canvas.targets.areas.push((canvas.buffer.area, Action::Back));
    let is_for_games = |key| matches!(key, "u" | "v" | "r" | "n" | "l, L" | "s");
    let keys = HELP.into_iter().filter(|&(key, _)| screen.practice.is_none() || !is_for_games(key));
    let rows = keys.map(|(key, action)| {
        TextRow::text(Span::styled(format!("{key:8}"), BOLD)).with(action, None)
    });
    let mut rows: Vec<_> = rows.collect();
    if let Some(rules) = phrases::how_to_play(screen.game().start().rules()) {
        let rules = words::wrap_to(rules, 60);
        rows.push(TextRow::default());
        rows.extend(rules.lines().map(|line| TextRow::text(line.to_owned())));
    }
    draw_box(canvas, " Keys ", rows, 0);
}

pub fn draw_question(canvas: &mut Canvas<'_>, screen: &Screen) {
    let reason = match screen.save_error {
        Some(_) => "This game could not be saved.",
        None => "This game is not finished.",
    };
    let answers = [("Yes, leave", Action::Confirm), ("No, stay", Action::Back)];
    ask(canvas, " New game ", &[reason, "Leave it for a new one?"], answers);
}

pub fn draw_offer(canvas: &mut Canvas<'_>) {
    let answers = [("Continue", Action::Back), ("New game", Action::Confirm)];
    ask(canvas, " Welcome back ", &["You left this game unfinished."], answers);
}

fn ask(canvas: &mut Canvas<'_>, title: &str, lines: &[&'static str], answers: [(&str, Action); 2]) {
    let mut rows: Vec<_> = lines.iter().copied().chain([""]).map(TextRow::text).collect();
    rows.push(buttons(&answers, u16::MAX).remove(0));
    draw_box(canvas, title, rows, lines.len() + 1);
}

pub fn draw_too_small(canvas: &mut Canvas<'_>, Size { width, height }: Size) {
    let window = canvas.buffer.area;
    let text = format!(
        "Too small: this game needs a window of {width}x{height}. Make it larger, or choose another game."
    );
    let mut rows = paragraphs([text], window.width.max(1));
    let ways_out = [("Menu (m)", Action::OpenMenu), ("Quit (q)", Action::Quit)];
    rows.extend(buttons(&ways_out, window.width));
    canvas.draw_rows(window, rows);
}

pub fn draw_menu(canvas: &mut Canvas<'_>, menu: Menu) {
    let (mut rows, mut current) = (Vec::new(), 0);
    for (index, row) in menu.rows().iter().enumerate() {
        if matches!(row.title, "Your mark" | "Learn") {
            rows.push(TextRow::default());
        }
        if index == menu.current_row {
            current = rows.len();
        }
        rows.push(menu_row(row, index == menu.current_row, canvas.buffer.area.width));
    }
    let buttons = TextRow::text(" ".repeat(13)).with_button("New game", Action::StartFromMenu);
    rows.extend([TextRow::default(), buttons.with_button("Back", Action::Back)]);
    draw_box(canvas, " Menu ", rows, current);
}

fn menu_row(row: &Row, is_current: bool, window_width: u16) -> TextRow {
    let Row { title, note, choices, chosen } = row;
    let pointer = if is_current { "▸" } else { " " };
    let mut row = TextRow::text(Span::styled(format!("{title:10}{pointer} "), BOLD));
    // In a narrow window, the choices on the left make room for the chosen one.
    let last = chosen.unwrap_or(0);
    let width = |first| choices[first..=last].iter().map(|it| it.0.len() + 2).sum::<usize>();
    let first = (0..last).find(|&first| 16 + width(first) <= window_width.into()).unwrap_or(last);
    for (index, (label, action)) in choices.iter().enumerate().skip(first) {
        // The brackets show what is chosen where there is no colour.
        let span = if Some(index) == *chosen {
            Span::styled(format!("[{label}]"), ACCENT)
        } else {
            Span::raw(format!(" {label} "))
        };
        row = row.with(span, Some(*action));
    }
    let padding = " ".repeat(28_usize.saturating_sub(row.width().into()));
    let action = (choices.len() == 1).then(|| choices[0].1);
    row.with(Span::styled(format!("{padding}{note}"), FAINT), action)
}

/// Draws a box above the footer. If the window is too small, the margins go first, and then the rows
/// scroll so that the one at index `focus` is seen.
fn draw_box(canvas: &mut Canvas<'_>, title: &str, mut rows: Vec<TextRow>, focus: usize) {
    let width = rows.iter().map(TextRow::width).max().unwrap_or(0);
    let height = u16::try_from(rows.len()).unwrap_or(u16::MAX);
    let window = Rect { height: canvas.buffer.area.height.saturating_sub(1), ..canvas.buffer.area };
    let area = window.centered(Constraint::Length(width + 6), Constraint::Length(height + 4));
    let margins = [1 + u16::from(area.width == width + 6), u16::from(area.height == height + 4)];
    let border = Block::bordered().border_type(BorderType::Rounded).title(title);
    let border = border.padding(Padding::symmetric(margins[0], margins[1]));
    let inside = border.inner(area);
    Clear.render(area, canvas.buffer);
    border.render(area, canvas.buffer);
    rows.drain(..(focus + 1).saturating_sub(inside.height.into()));
    canvas.draw_rows(inside, rows);
}
