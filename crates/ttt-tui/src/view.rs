//! Draws one frame from the screen's state.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::Style,
    text::Span,
};
use ttt_coach::Annotation;
use ttt_core::variant::Playable;

use super::{
    action::Action,
    board::{self, Scene},
    canvas::{Canvas, Targets, TextRow},
    dialogs,
    layout::Layout,
    panel, practice_panel,
    state::{KeyMove, Mode, Screen},
    theme::FAINT,
};

/// Draws a frame, and returns what can be clicked in it.
pub fn draw(buffer: &mut Buffer, screen: &Screen) -> Targets {
    let window = buffer.area;
    let mut canvas = Canvas { buffer, targets: Targets::default() };
    let has_dialog = !matches!(screen.mode, Mode::Play | Mode::Review(_));
    let (rules, is_flipped) = (screen.game().start().rules(), screen.style().is_flipped());
    match Layout::new(window, rules, is_flipped) {
        Some(layout) => draw_game(&mut canvas, &layout, screen, !has_dialog),
        None if has_dialog => {}
        None => {
            dialogs::draw_too_small(&mut canvas, Layout::least_window(rules, is_flipped));
            return Targets { is_too_small: true, ..canvas.targets };
        }
    }
    if has_dialog {
        canvas.targets.areas.clear();
        canvas.buffer.set_style(window, FAINT.not_bold().not_reversed());
    }
    match &screen.mode {
        Mode::Menu(menu) => dialogs::draw_menu(&mut canvas, *menu),
        Mode::Question(_) => dialogs::draw_question(&mut canvas, screen),
        Mode::Offer(_) => dialogs::draw_offer(&mut canvas),
        Mode::Help => dialogs::draw_help(&mut canvas, screen),
        Mode::Play | Mode::Review(_) => {}
    }
    draw_footer(&mut canvas, window.rows().next_back().unwrap_or_default(), screen);
    canvas.targets
}

fn draw_game(canvas: &mut Canvas<'_>, layout: &Layout, screen: &Screen, has_panel: bool) {
    let page = screen.page();
    let annotation = page.as_ref().map(|page| &page.annotation).or(screen.annotation());
    let overlay = annotation.cloned().unwrap_or_default().up_to(screen.steps_shown());
    board::draw(canvas, layout, &scene(screen, &overlay));
    match page {
        _ if !has_panel => {}
        Some(page) => practice_panel::draw(canvas, layout.panel, screen, page),
        None => panel::draw(canvas, layout.panel, screen),
    }
    if let (Mode::Play, None, Some(star)) = (&screen.mode, &screen.practice, overlay.star)
        && screen.waits_for_coach()
    {
        canvas.targets.areas.push((layout.cell(star), Action::Retry(star)));
    }
}

fn scene<'a>(screen: &'a Screen, overlay: &'a Annotation) -> Scene<'a> {
    let (game, thoughts) = (screen.game(), &screen.thoughts);
    let (mut position, mut moves) = (game.position(), game.moves());
    let (mut values, mut estimate, mut is_open) = (None, None, false);
    if let Some(practice) = &screen.practice {
        is_open = practice.is_asking();
    } else if let Mode::Review(shown) = screen.mode {
        position = game.history().nth(shown).map_or(position, |(position, _)| position);
        moves = &moves[..shown];
        // These are the values from before the move, so they show what the player could choose.
        values = thoughts.review.as_ref().map(|review| review.moves[shown - 1].analysis());
    } else {
        is_open = !position.is_over() && !screen.waits_for_coach();
        // While the coach waits, a hint is for the position before the bad move.
        if screen.waits_for_coach() && thoughts.hint.is_some() {
            position = game.history().last().map_or(position, |(before, _)| before);
        }
        values = thoughts.values.as_ref().map(|values| &values.analysis);
        estimate = thoughts.values.as_ref().and_then(|values| values.estimate.as_ref());
    }
    Scene {
        position,
        last_move: moves.last().copied(),
        is_open,
        cursor: (is_open && !screen.is_cursor_hidden).then_some(screen.cursor),
        digits: (1..=9).filter(|_| is_open).filter_map(|at| screen.square_of_digit(at)).collect(),
        overlay,
        values: values.filter(|_| screen.shows_values),
        candidates: estimate.filter(|_| screen.shows_values).map_or(&[], |it| it.candidates()),
        animation: screen.animation().unwrap_or(100),
    }
}

/// Lists the keys. If they don't all fit, the last three are kept, and the others are dropped from
/// the right.
fn draw_footer(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen) {
    let mut keys = match screen.mode {
        Mode::Help => vec![("any key", "back", Action::Back)],
        Mode::Question(_) => vec![("y", "leave", Action::Confirm), ("n", "stay", Action::Back)],
        Mode::Offer(_) => {
            vec![("Enter", "continue", Action::Back), ("n", "new game", Action::Confirm)]
        }
        Mode::Play if screen.practice.is_some() => practice_panel::keys(screen),
        Mode::Menu(menu) => vec![
            ("↑ ↓", "move", menu.move_by(1)),
            ("← →", "choose", menu.change_by(1)),
            ("Enter", "play", Action::AcceptMenu),
            ("Esc", "back", Action::Back),
        ],
        Mode::Review(shown) => vec![
            ("←", "earlier", Action::Review(shown - 1)),
            ("→", "later", Action::Review(shown + 1)),
            ("Tab", "mistake", Action::ReviewAt(KeyMove::NextMistake)),
            ("p", "replay", Action::PlayFromHere),
            ("v", "values", Action::ToggleValues),
            ("r", "back", Action::Back),
        ],
        Mode::Play => vec![
            ("h", "hint", Action::Hint),
            ("u", "undo", Action::Undo),
            ("n", "new", Action::NewGame),
            ("r", "review", Action::ReviewAt(KeyMove::Worst)),
            ("v", "values", Action::ToggleValues),
            ("s", "save", Action::Save),
            ("m", "menu", Action::OpenMenu),
            ("?", "help", Action::Help),
        ],
    };
    keys.push(("q", "quit", Action::Quit));
    loop {
        let mut row = TextRow::default();
        for &(key, label, action) in &keys {
            row = row.with(Span::styled(format!(" {key} "), Style::reset().bold()), Some(action));
            row = row.with(Span::styled(format!("{label} "), FAINT), Some(action));
        }
        if row.width() <= area.width || keys.len() <= 3 {
            let area = area.centered_horizontally(Constraint::Length(row.width()));
            return canvas.draw_rows(area, vec![row]);
        }
        keys.remove(keys.len() - 4);
    }
}
