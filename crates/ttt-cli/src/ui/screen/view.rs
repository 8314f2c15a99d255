//! Draws one frame from the screen's state.

use ratatui::{
    Frame,
    layout::{Constraint, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap},
};
use ttt_core::{Position, SquareSet};
use ttt_render::Grid;

use super::{
    board::{self, Scene},
    layout::Layout,
    panel,
    state::{Mode, Screen},
    theme::Theme,
};

const HELP: [(&str, &str); 11] = [
    ("Arrows", "Move the cursor"),
    ("Enter", "Play there; so do Space and a click"),
    ("1 to 9", "Play that square, on 3x3"),
    ("h", "Mark a best move, and say why"),
    ("u", "Undo your last move, even at the end"),
    ("v", "Show or hide what each square leads to"),
    ("r", "Review the game, move by move"),
    ("n", "New game, with the other side starting"),
    ("l", "Next level"),
    ("?", "This help"),
    ("q", "Quit"),
];

/// Gives where things were put, or `None` if the window is too small.
pub fn draw(frame: &mut Frame<'_>, screen: &Screen, theme: Theme) -> Option<Layout> {
    let is_flipped = screen.controller.style(Grid::new()).is_flipped();
    let Some(layout) = Layout::new(frame.area(), screen.controller.rules(), is_flipped) else {
        let plea = Paragraph::new("Too small. Make the window larger to go on, or press q.");
        frame.render_widget(plea.wrap(Wrap { trim: true }), frame.area());
        return None;
    };
    board::draw(frame.buffer_mut(), &layout, &scene(screen), theme);
    panel::draw(frame.buffer_mut(), layout.panel, screen, theme);
    frame.render_widget(footer(screen, layout.footer, theme), layout.footer);
    if screen.mode == Mode::Help {
        draw_help(frame);
    }
    Some(layout)
}

fn scene(screen: &Screen) -> Scene<'_> {
    let (game, findings) = (screen.controller.game(), &screen.findings);
    let Mode::Review(shown) = screen.mode else {
        let position = game.position();
        return Scene {
            position,
            last_move: game.moves().last().copied(),
            cursor: position.outcome().is_none().then_some(screen.cursor),
            starred: findings.hint.iter().map(|hint| hint.recommended().square()).collect(),
            values: findings.values.as_ref().filter(|_| screen.shows_values),
        };
    };
    let review = findings.review.as_ref();
    let mistake =
        review.and_then(|it| it.mistakes.iter().find(|mistake| mistake.number() == shown));
    // The values are those that the player chose among.
    let values = review.map(|review| review.moves[shown - 1].analysis());
    Scene {
        position: game.history().nth(shown).map_or(game.position(), |(position, _)| position),
        last_move: Some(game.moves()[shown - 1]),
        cursor: None,
        starred: mistake.map_or(SquareSet::EMPTY, |mistake| mistake.better().best()),
        values: values.filter(|_| screen.shows_values),
    }
}

/// The keys. Those that don't fit give way to the last two.
fn footer(screen: &Screen, area: Rect, theme: Theme) -> Line<'static> {
    let mut keys = match screen.mode {
        Mode::Help => vec![("any key", "back")],
        Mode::Review(_) => vec![("← →", "step"), ("v", "values"), ("r", "back"), ("n", "new game")],
        Mode::Play => {
            vec![("h", "hint"), ("u", "undo"), ("v", "values"), ("r", "review"), ("n", "new game")]
        }
    };
    if screen.mode == Mode::Play && screen.controller.level().is_some() {
        keys.push(("l", "level"));
    }
    let spans = |&(key, action): &(&'static str, &str)| {
        [
            Span::styled(format!(" {key} "), Style::new().bold()),
            Span::styled(format!("{action} "), theme.faint()),
        ]
    };
    loop {
        let line: Line<'_> =
            keys.iter().chain(&[("?", "help"), ("q", "quit")]).flat_map(spans).collect();
        if line.width() <= area.width.into() || keys.pop().is_none() {
            return line.centered();
        }
    }
}

fn draw_help(frame: &mut Frame<'_>) {
    let line = |(key, action)| {
        Line::from(vec![Span::styled(format!("{key:8}"), Style::new().bold()), Span::raw(action)])
    };
    let border = Block::bordered().border_type(BorderType::Rounded).title(" Keys ");
    let help =
        Paragraph::new(HELP.map(line).to_vec()).block(border.padding(Padding::new(2, 2, 1, 0)));
    let area = frame.area().centered(Constraint::Length(52), Constraint::Length(15));
    frame.render_widget(Clear, area);
    frame.render_widget(help, area);
}
