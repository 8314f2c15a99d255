//! Draws what stands in front of the board: the menu, the help and a question.

use ratatui::{
    layout::{Constraint, Rect, Size},
    style::Style,
    text::Span,
    widgets::{Block, BorderType, Clear, Padding, Widget},
};
use ttt_ai::Level;
use ttt_coach::phrases;
use ttt_core::variant::{Playable, Variant};
use ttt_text::words;

use super::{
    action::Action,
    canvas::{Canvas, TextRow},
    menu::{Menu, Rival, Setting},
    news::News,
    panel::news_rows,
    state::Screen,
    theme::Theme,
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
        TextRow::text(Span::styled(format!("{key:8}"), Style::new().bold())).with(action, None)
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
    let buttons = TextRow::default()
        .with_button("Yes, leave", Action::Confirm)
        .with_button("No, stay", Action::Back);
    let rows = vec![
        TextRow::text(reason),
        TextRow::text("Leave it for a new one?"),
        TextRow::default(),
        buttons,
    ];
    draw_box(canvas, " New game ", rows, 3);
}

pub fn draw_offer(canvas: &mut Canvas<'_>) {
    let buttons = TextRow::default()
        .with_button("Continue", Action::Back)
        .with_button("New game", Action::Confirm);
    let rows = vec![TextRow::text("You left this game unfinished."), TextRow::default(), buttons];
    draw_box(canvas, " Welcome back ", rows, 2);
}

pub fn draw_too_small(canvas: &mut Canvas<'_>, Size { width, height }: Size) {
    let window = canvas.buffer.area;
    let text = format!(
        "Too small: this game needs a window of {width}x{height}. Make it larger, or choose another game."
    );
    let buttons = vec![("Menu (m)", Action::OpenMenu), ("Quit (q)", Action::Quit)];
    canvas.draw_rows(
        window,
        news_rows(News { paragraphs: vec![text], buttons }, window.width.max(1)),
    );
}

pub fn draw_menu(canvas: &mut Canvas<'_>, menu: &Menu) {
    let (mut rows, mut current) = (Vec::new(), 0);
    for (index, choices) in menu.rows().into_iter().enumerate() {
        if matches!(choices[0], Setting::Mark(_) | Setting::Course) {
            rows.push(TextRow::default());
        }
        if index == menu.current_row {
            current = rows.len();
        }
        // In a narrow window, the choices on the left make room for the chosen one.
        let chosen = choices.iter().position(|&choice| menu.is_chosen(choice)).unwrap_or(0);
        let fits = |&first: &usize| {
            let labels = choices[first..=chosen].iter().map(|&choice| label(choice).len() + 2);
            16 + labels.sum::<usize>() <= canvas.buffer.area.width.into()
        };
        let first = (0..chosen).find(fits).unwrap_or(chosen);
        rows.push(menu_row(menu, index, &choices[first..], canvas.theme));
    }
    let buttons = TextRow::text(" ".repeat(13)).with_button("New game", Action::StartFromMenu);
    rows.extend([TextRow::default(), buttons.with_button("Back", Action::Back)]);
    draw_box(canvas, " Menu ", rows, current);
}

fn menu_row(menu: &Menu, index: usize, choices: &[Setting], theme: Theme) -> TextRow {
    let (title, note) = match choices[0] {
        Setting::Rival(rival) => {
            (if index == 0 { "Opponent" } else { "" }, describe(rival, menu.rules))
        }
        Setting::Mark(_) => ("Your mark", ""),
        Setting::Board(..) | Setting::Ultimate => ("Board", ""),
        Setting::MostBoards(_) => ("Tie-break", "with no line, most boards win"),
        Setting::Line(_) if menu.is_drawn => ("Line", "a draw with best play"),
        Setting::Line(_) => ("Line", "marks in a row"),
        Setting::Misere(_) => ("Misère", "whoever makes a line loses"),
        Setting::Coach(_) => ("Coach", "stops you after a bad move"),
        Setting::Course => ("Learn", "five rules that never lose"),
        Setting::Puzzles => ("", "find the win, on that board"),
    };
    let pointer = if index == menu.current_row { "▸" } else { " " };
    let mut row = TextRow::text(Span::styled(format!("{title:10}{pointer} "), Style::new().bold()));
    for &choice in choices {
        // The brackets show what is chosen where there is no colour.
        let span = if menu.is_chosen(choice) {
            Span::styled(format!("[{}]", label(choice)), theme.accent())
        } else {
            Span::raw(format!(" {} ", label(choice)))
        };
        row = row.with(span, Some(action_of(choice)));
    }
    let padding = " ".repeat(28_usize.saturating_sub(row.width().into()));
    let is_alone = matches!(choices[0], Setting::Rival(_) | Setting::Course | Setting::Puzzles);
    let action = is_alone.then(|| action_of(choices[0]));
    row.with(Span::styled(format!("{padding}{note}"), theme.faint()), action)
}

const fn action_of(choice: Setting) -> Action {
    match choice {
        Setting::Course => Action::Learn,
        Setting::Puzzles => Action::Puzzles,
        _ => Action::Set(choice),
    }
}

fn label(choice: Setting) -> String {
    match choice {
        Setting::Rival(Rival::Level(level)) => level.to_string(),
        Setting::Rival(Rival::Person) => "two players".to_owned(),
        Setting::Rival(Rival::Bot) => "your bot".to_owned(),
        Setting::Mark(mark) => mark.to_string(),
        Setting::Board(15, 15) => "gomoku".to_owned(),
        Setting::Board(width, height) => format!("{width}x{height}"),
        Setting::Line(line) => line.to_string(),
        Setting::Ultimate => "Ultimate".to_owned(),
        Setting::Course => "course".to_owned(),
        Setting::Puzzles => "puzzles".to_owned(),
        Setting::Misere(is_on) | Setting::MostBoards(is_on) | Setting::Coach(is_on) => {
            if is_on { "on" } else { "off" }.to_owned()
        }
    }
}

const fn describe(rival: Rival, rules: Variant) -> &'static str {
    let is_ultimate = matches!(rules, Variant::Ultimate(_));
    match rival {
        Rival::Level(Level::Easy) if is_ultimate => "takes a board when it can",
        Rival::Level(Level::Medium) if is_ultimate => "minds where it sends you",
        Rival::Level(Level::Hard) if is_ultimate => "looks three moves ahead",
        Rival::Level(Level::Random) => "plays anywhere",
        Rival::Level(Level::Easy) => "takes a win, but won't block",
        Rival::Level(Level::Medium) => "blocks, but falls for forks",
        Rival::Level(Level::Hard) => "makes forks and sees yours",
        Rival::Level(Level::FirstEmpty) => "takes the squares in order",
        Rival::Level(_) => "plays as well as it can",
        Rival::Person => "you and a second person",
        Rival::Bot => "the program that you named",
    }
}

/// Draws a box above the footer. If the window is too small, the margins go first, and then the rows
/// scroll so that the one at index `focus` is seen.
fn draw_box(canvas: &mut Canvas<'_>, title: &'static str, mut rows: Vec<TextRow>, focus: usize) {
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
