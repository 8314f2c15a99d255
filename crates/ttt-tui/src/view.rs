//! Draws one frame from the screen's state.

use ratatui::{
    Frame,
    layout::{Constraint, Rect},
    style::Style,
    text::Span,
};
use ttt_core::variant::Playable;

use super::{
    action::Action,
    board::{self, Scene},
    canvas::{Canvas, Targets, TextRow},
    dialogs,
    layout::Layout,
    overlay::Overlay,
    panel, practice_panel,
    state::{KeyMove, Mode, Screen},
    theme::Theme,
};

/// Draws a frame, and returns what can be clicked in it.
pub fn draw(frame: &mut Frame<'_>, screen: &Screen, theme: Theme) -> Targets {
    let window = frame.area();
    let mut canvas = Canvas { buffer: frame.buffer_mut(), theme, targets: Targets::default() };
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
        canvas.buffer.set_style(window, theme.faint().not_bold().not_reversed());
    }
    match &screen.mode {
        Mode::Menu(menu) => dialogs::draw_menu(&mut canvas, menu),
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
    let overlay = annotation.map(|it| Overlay::new(it, screen.more_steps)).unwrap_or_default();
    board::draw(canvas, layout, &scene(screen, &overlay));
    match page {
        _ if !has_panel => {}
        Some(page) => practice_panel::draw(canvas, layout.panel, screen, page),
        None => {
            if let (Mode::Play, Some(star), true) =
                (&screen.mode, overlay.star, screen.waits_for_coach())
            {
                canvas.targets.areas.push((layout.cell(star), Action::Retry(star)));
            }
            panel::draw(canvas, layout.panel, screen, &overlay);
        }
    }
}

fn scene<'a>(screen: &'a Screen, overlay: &'a Overlay) -> Scene<'a> {
    let game = screen.game();
    let plain = Scene {
        position: game.position(),
        last_move: game.moves().last().copied(),
        is_open: screen.is_a_persons_turn(),
        cursor: (!screen.is_cursor_hidden).then_some(screen.cursor),
        overlay,
        values: None,
        candidates: &[],
        animation: screen.animation(),
    };
    if screen.practice.is_some() {
        return plain;
    }
    let values = screen.thoughts.values.as_ref().filter(|_| screen.shows_values);
    let playing = Scene {
        position: screen.hinted_objection().map_or(game.position(), |objection| objection.position),
        is_open: !game.position().is_over() && !screen.waits_for_coach(),
        values: values.map(|values| &values.analysis),
        candidates: values
            .and_then(|values| values.estimate.as_ref())
            .map_or(&[], |estimate| estimate.candidates()),
        ..plain
    };
    let Mode::Review(shown) = screen.mode else { return playing };
    let review = screen.thoughts.review.as_ref().filter(|_| screen.shows_values);
    Scene {
        position: game.history().nth(shown).map_or(game.position(), |(position, _)| position),
        last_move: Some(game.moves()[shown - 1]),
        is_open: false,
        // These are the values from before the move, so they show what the player could choose.
        values: review.map(|review| review.moves[shown - 1].analysis()),
        candidates: &[],
        ..playing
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
        Mode::Menu(_) => vec![
            ("↑ ↓", "move", Action::MoveInMenu(1)),
            ("← →", "choose", Action::ChangeInMenu(1)),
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
            row = row.with(Span::styled(format!("{label} "), canvas.theme.faint()), Some(action));
        }
        if row.width() <= area.width || keys.len() <= 3 {
            return canvas
                .draw_rows(area.centered_horizontally(Constraint::Length(row.width())), vec![row]);
        }
        keys.remove(keys.len() - 4);
    }
}
