//! Draws what stands beside the board: the turn, the score, the latest news and the moves.

use ratatui::{layout::Rect, text::Span};
use ttt_ai::Value;
use ttt_coach::phrases;
use ttt_core::{
    Mark, Rules,
    variant::{Playable, Variant},
};
use ttt_text::echo;

use super::{
    action::Action,
    canvas::{Canvas, TextRow, buttons, paragraphs},
    chart, news,
    state::{Mode, Screen},
    theme::{self, BOLD, FAINT},
};

/// The columns of one move in the list, as in ` 12 X K10? `.
const MOVE_WIDTH: usize = 11;

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, screen: &Screen) {
    let mut news = paragraphs(news::paragraphs(screen), area.width);
    news.extend(buttons(&news::buttons(screen), area.width));
    let mut facts = facts(screen);
    if let (&Mode::Review(shown), Some(review)) = (&screen.mode, &screen.thoughts.review)
        && review.is_estimated()
        && area.height >= 3 * chart::HEIGHT
    {
        area.height -= chart::HEIGHT;
        let below = Rect { y: area.bottom(), height: chart::HEIGHT, ..area };
        chart::draw(canvas, below, review, shown);
        facts.clear();
    }
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut rows = vec![TextRow::text(headline(screen)), TextRow::default()];
    // If the panel is too short for both, the news is kept and the level and score are left out.
    if rows.len() + facts.len() + news.len() <= height {
        rows.extend(facts);
    }
    rows.extend(news);
    rows.extend(paragraphs(screen.memory.file.warning(), area.width));
    rows.extend(moves(screen, width, height.saturating_sub(rows.len())));
    canvas.draw_rows(area, rows);
}

fn headline(screen: &Screen) -> Span<'static> {
    let controller = &screen.controller;
    let turn = controller.position().turn();
    let (text, style) = if let Mode::Review(shown) = screen.mode {
        (format!("Review: move {shown} of {}", controller.game().moves().len()), BOLD)
    } else if let Some(outcome) = screen.outcome() {
        let style = outcome.winner().map_or(BOLD, theme::mark);
        (format!(" {} ", phrases::result(controller, outcome)), style.reversed())
    } else if screen.waits_for_coach() {
        ("Wait a moment!".to_owned(), BOLD)
    } else if controller.is_two_players() {
        (format!("{turn} to move"), theme::mark(turn))
    } else if !controller.is_computer(turn) {
        (format!("Your move, as {turn}"), theme::mark(turn))
    } else if screen.thoughts.is_bot_broken {
        ("The bot is broken".to_owned(), theme::mark(turn))
    } else {
        (format!("Thinking, as {turn}…"), theme::mark(turn))
    };
    Span::styled(text, style)
}

fn facts(screen: &Screen) -> Vec<TextRow> {
    let controller = &screen.controller;
    let results = screen.memory.results(controller);
    let [wins, losses, draws] = [Value::Win, Value::Loss, Value::Draw]
        .map(|result| results.map_or(0, |results| results.count(result)));
    let [first, second] = if controller.is_two_players() { ["X", "O"] } else { ["you", "me"] };
    let opponent = controller.opponents_name().map(str::to_owned);
    let file = screen.saved_file().and_then(std::path::Path::file_name);
    let facts = [
        (if controller.level().is_some() { "Level" } else { "Bot" }, opponent),
        ("Score", Some(format!("{first} {wins}, {second} {losses}, drawn {draws}"))),
        ("Rules", name(controller.rules())),
        ("Saved", file.map(|name| echo::path(name.as_ref()))),
    ];
    let rows = facts.into_iter().filter_map(|(label, text)| {
        let action = matches!(label, "Level" | "Rules").then_some(Action::OpenMenu);
        Some(TextRow::text(Span::styled(format!("{label:6}"), FAINT)).with(text?, action))
    });
    rows.chain([TextRow::default()]).collect()
}

/// Names the rules, unless they are the classic ones.
fn name(rules: Variant) -> Option<String> {
    Some(match rules.with_first(Mark::X) {
        Variant::Mnk(Rules::CLASSIC) => return None,
        Variant::Mnk(Rules::GOMOKU) => "Gomoku: 5 in a row wins".to_owned(),
        Variant::Mnk(rules) if rules.is_misere() => format!("{} in a row loses", rules.line()),
        Variant::Mnk(rules) => format!("{} in a row wins", rules.line()),
        Variant::Ultimate(rules) if rules.is_most_boards() => "Ultimate, most boards".to_owned(),
        Variant::Ultimate(_) => "Ultimate".to_owned(),
    })
}

/// Lists the moves in at most `room` rows, scrolled so that the move on the board is visible. A
/// click on a move reviews it.
fn moves(screen: &Screen, width: usize, room: usize) -> Vec<TextRow> {
    let review = screen.finished_review();
    let shown = if let Mode::Review(shown) = screen.mode { Some(shown) } else { None };
    let across = (width / MOVE_WIDTH / 2 * 2).clamp(2, 4);
    let mut rows = Vec::<TextRow>::new();
    for ((before, square), number) in screen.controller.game().history().zip(1..) {
        let flag =
            if review.is_some_and(|review| review.slip(number).is_some()) { "?" } else { "" };
        let text = format!("{} {square}{flag}", before.turn());
        let padding = " ".repeat(MOVE_WIDTH - 4 - text.len());
        let style = theme::mark(before.turn()).not_bold();
        let style = if shown == Some(number) { style.reversed() } else { style };
        let action = Some(Action::Review(number));
        let row = rows.pop_if(|_| !(number - 1).is_multiple_of(across)).unwrap_or_default();
        let row = row.with(Span::styled(format!("{number:>3} "), FAINT), action);
        rows.push(row.with(Span::styled(text, style), action).with(padding, None));
    }
    let needed = shown.map_or(rows.len(), |shown| shown.div_ceil(across));
    rows.into_iter().skip(needed.saturating_sub(room)).take(room).collect()
}
