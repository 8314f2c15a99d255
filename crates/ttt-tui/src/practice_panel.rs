//! Draws what stands beside the board in the course and the puzzles.

use ratatui::{layout::Rect, style::Style, text::Span};
use ttt_coach::{Choice, Lesson, Page};

use super::{
    action::Action,
    canvas::{Canvas, TextRow, buttons, paragraphs},
    news,
    state::Screen,
    theme::{ACCENT, BOLD, FAINT},
};

/// The list of lessons ends on this row of a taller panel.
const LIST_FOOT: u16 = 22;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen, page: Page) {
    let text = screen.notice.clone().unwrap_or(page.annotation.text);
    let mut news = paragraphs(news::typing(screen).into_iter().chain([text]), area.width);
    let choices = page.choices.iter().map(|&choice| (label(choice), Action::Choose(choice)));
    news.extend(buttons(&choices.collect::<Vec<_>>(), area.width));

    let mut rows = vec![TextRow::text(Span::styled(page.title, ACCENT))];
    let introduction = paragraphs([page.introduction], area.width);
    // If the panel is too short for both, the news and its buttons are kept.
    if 3 + introduction.len() + news.len() <= area.height.into() {
        rows.extend(introduction);
    }
    if let Some((right, needed, unit)) = page.score {
        let dots = "● ".repeat(right) + &"○ ".repeat(needed.saturating_sub(right));
        let dots = TextRow::text(Span::styled(dots, ACCENT));
        let count = Span::styled(format!("{right} of {needed} {unit}"), FAINT);
        rows.extend([dots.with(count, None), TextRow::default()]);
    }
    rows.extend(news);
    rows.extend(paragraphs(screen.memory.file.warning(), area.width));
    if let Some(current) = screen.lesson() {
        // The list stays at the foot of the panel, so that it does not jump as the text changes.
        let top = usize::from(area.height.min(LIST_FOOT)).saturating_sub(Lesson::all().count());
        rows.resize_with(rows.len().max(top), TextRow::default);
        rows.extend(Lesson::all().map(|lesson| {
            let tick =
                if screen.memory.file.get().has_passed(lesson.number()) { "✓" } else { " " };
            let style = if lesson == current { BOLD } else { Style::new() };
            let name = Span::styled(format!(" {} {}", lesson.number(), lesson.name()), style);
            TextRow::text(Span::styled(tick, ACCENT)).with(name, Some(Action::OpenLesson(lesson)))
        }));
    }
    canvas.draw_rows(area, rows);
}

const fn label(choice: Choice) -> &'static str {
    match choice {
        Choice::Hint => "Hint",
        Choice::TryAgain => "Try again",
        Choice::Next => "Next",
        Choice::PlayPerfect => "Play the best level",
    }
}

/// The keys for the footer, each with its label and its action.
pub fn keys(screen: &Screen) -> Vec<(&'static str, &'static str, Action)> {
    let choices = screen.page().map(|page| page.choices).unwrap_or_default();
    let keys = choices.into_iter().map(|choice| match choice {
        Choice::Hint => ("h", "hint", Action::Choose(choice)),
        Choice::Next => ("n", "next", Action::Choose(choice)),
        Choice::TryAgain => ("Enter", "try again", Action::Choose(choice)),
        Choice::PlayPerfect => ("Enter", "play the best", Action::Choose(choice)),
    });
    let lesson = screen.lesson().map(|it| ("Tab", "lesson", Action::OpenLesson(it.following())));
    let always = [
        ("p", "play a game", Action::Back),
        ("m", "menu", Action::OpenMenu),
        ("?", "help", Action::Help),
    ];
    keys.chain(lesson).chain(always).collect()
}
