//! Draws one frame from the screen's state.

use ratatui::{
    Frame,
    layout::{Constraint, Rect},
    style::Style,
    text::Span,
    widgets::{Paragraph, Wrap},
};
use ttt_core::variant::Playable;
use ttt_render::Grid;

use super::{
    action::Action,
    board::{self, Scene},
    canvas::{Canvas, Targets, TextRow},
    dialogs,
    layout::Layout,
    overlay::Overlay,
    panel,
    state::{KeyMove, Mode, Screen},
    theme::Theme,
};

/// Draws a frame. Returns what can be clicked in it, or `None` if the window is too small.
pub fn draw(frame: &mut Frame<'_>, screen: &Screen, theme: Theme) -> Option<Targets> {
    let is_flipped = screen.controller.style(Grid::new()).is_flipped();
    let Some(layout) = Layout::new(frame.area(), screen.controller.rules(), is_flipped) else {
        let message = Paragraph::new("Too small. Make the window larger to go on, or press q.");
        frame.render_widget(message.wrap(Wrap { trim: true }), frame.area());
        return None;
    };
    let mut canvas = Canvas { buffer: frame.buffer_mut(), theme, targets: Targets::default() };
    let overlay = screen
        .annotation()
        .map(|annotation| Overlay::new(annotation, screen.more_steps))
        .unwrap_or_default();
    board::draw(&mut canvas, &layout, &scene(screen, &overlay));
    if let (Mode::Play, Some(star), true) = (&screen.mode, overlay.star, screen.waits_for_coach()) {
        canvas.targets.0.push((layout.cell(star), Action::Retry(star)));
    }
    if matches!(screen.mode, Mode::Play | Mode::Review(_)) {
        panel::draw(&mut canvas, layout.panel, screen, &overlay);
    } else {
        canvas.targets.0.clear();
        canvas.buffer.set_style(canvas.buffer.area, theme.faint().not_bold().not_reversed());
    }
    match &screen.mode {
        Mode::Menu(menu) => dialogs::draw_menu(&mut canvas, menu),
        Mode::Question(_) => dialogs::draw_question(&mut canvas, screen),
        Mode::Help => dialogs::draw_help(&mut canvas, screen),
        Mode::Play | Mode::Review(_) => {}
    }
    draw_footer(&mut canvas, layout.footer, &screen.mode);
    Some(canvas.targets)
}

fn scene<'a>(screen: &'a Screen, overlay: &'a Overlay) -> Scene<'a> {
    let game = screen.controller.game();
    let values = screen.thoughts.values.as_ref().filter(|_| screen.shows_values);
    let is_open = !game.position().is_over() && !screen.waits_for_coach();
    let playing = Scene {
        position: screen.hinted_objection().map_or(game.position(), |objection| objection.position),
        last_move: game.moves().last().copied(),
        cursor: is_open.then_some(screen.cursor),
        overlay,
        values: values.map(|values| &values.analysis),
        candidates: values
            .and_then(|values| values.estimate.as_ref())
            .map_or(&[], |estimate| estimate.candidates()),
        animation: screen.animation(),
    };
    let Mode::Review(shown) = screen.mode else { return playing };
    let review = screen.thoughts.review.as_ref().filter(|_| screen.shows_values);
    Scene {
        position: game.history().nth(shown).map_or(game.position(), |(position, _)| position),
        last_move: Some(game.moves()[shown - 1]),
        cursor: None,
        // These are the values from before the move, so they show what the player could choose.
        values: review.map(|review| review.moves[shown - 1].analysis()),
        candidates: &[],
        ..playing
    }
}

/// Lists the keys. If they don't all fit, the last three are kept, and the others are dropped from
/// the right.
fn draw_footer(canvas: &mut Canvas<'_>, area: Rect, mode: &Mode) {
    let mut keys = match *mode {
        Mode::Help => vec![("any key", "back", Action::Back)],
        Mode::Question(_) => vec![("y", "leave", Action::Confirm), ("n", "stay", Action::Back)],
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
