//! Draws what stands beside the board: the turn, the score, the latest news and the moves.

use ratatui::{layout::Rect, style::Style, text::Span};
use ttt_ai::Value;
use ttt_coach::phrases;
use ttt_core::{
    Outcome, Rules,
    variant::{Playable, Variant},
};
use ttt_text::{echo, words};

use super::{
    action::Action,
    canvas::{Canvas, TextRow},
    chart,
    news::{News, news},
    overlay::Overlay,
    state::{Mode, Screen},
    theme::Theme,
};

/// The columns of one move in the list, as in ` 12 X K10? `.
const MOVE_WIDTH: usize = 11;

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, screen: &Screen, overlay: &Overlay) {
    let news = news_rows(news(screen, overlay.has_more_steps), area.width);
    let mut facts = facts(screen, canvas.theme);
    if let (Mode::Review(shown), Some(review)) = (&screen.mode, &screen.thoughts.review)
        && review.is_estimated()
        && area.height >= 3 * chart::HEIGHT
    {
        area.height -= chart::HEIGHT;
        chart::draw(
            canvas,
            Rect { y: area.bottom(), height: chart::HEIGHT, ..area },
            &review.moves,
            *shown,
        );
        facts.clear();
    }
    let width = usize::from(area.width);
    let height = usize::from(area.height);
    let mut rows = vec![TextRow::text(headline(screen, canvas.theme)), TextRow::default()];
    // If the panel is too short for both, the news is kept and the level and score are left out.
    if rows.len() + facts.len() + news.len() <= height {
        rows.extend(facts);
    }
    rows.extend(news);
    let warning =
        News { paragraphs: Vec::from_iter(screen.memory.file.warning()), buttons: vec![] };
    rows.extend(news_rows(warning, area.width));
    rows.extend(moves(screen, width, height.saturating_sub(rows.len()), canvas.theme));
    canvas.draw_rows(area, rows);
}

fn headline(screen: &Screen, theme: Theme) -> Span<'static> {
    let controller = &screen.controller;
    let turn = controller.position().turn();
    if let Mode::Review(shown) = screen.mode {
        let text = format!("Review: move {shown} of {}", controller.game().moves().len());
        return Span::styled(text, Style::new().bold());
    }
    if let Some(outcome) =
        controller.position().outcome().or(screen.is_decided().then_some(Outcome::Draw))
    {
        let style = match outcome {
            Outcome::Won(mark) => theme.mark(mark),
            Outcome::Draw => Style::new().bold(),
        };
        return Span::styled(
            format!(" {} ", phrases::result(controller, outcome)),
            style.reversed(),
        );
    }
    let text = if screen.waits_for_coach() {
        return Span::styled("Wait a moment!", Style::new().bold());
    } else if controller.is_two_players() {
        format!("{turn} to move")
    } else if !controller.is_computer(turn) {
        format!("Your move, as {turn}")
    } else if screen.current_fault().is_some() {
        "The bot is broken".to_owned()
    } else {
        format!("Thinking, as {turn}…")
    };
    Span::styled(text, theme.mark(turn))
}

fn facts(screen: &Screen, theme: Theme) -> Vec<TextRow> {
    let controller = &screen.controller;
    let results = screen.memory.results(controller);
    let [wins, losses, draws] = [Value::Win, Value::Loss, Value::Draw]
        .map(|result| results.map_or(0, |results| results.count(result)));
    let mut facts = Vec::new();
    if let Some(name) = controller.opponents_name() {
        facts.push((if controller.level().is_some() { "Level" } else { "Bot" }, name.to_owned()));
        facts.push(("Score", format!("you {wins}, me {losses}, drawn {draws}")));
    } else {
        facts.push(("Score", format!("X {wins}, O {losses}, drawn {draws}")));
    }
    if let Variant::Ultimate(rules) = controller.rules() {
        facts.push((
            "Rules",
            if rules.is_most_boards() { "Ultimate, most boards" } else { "Ultimate" }.to_owned(),
        ));
    } else if let Variant::Mnk(rules) = controller.rules()
        && rules != Rules::CLASSIC.with_first(rules.first())
    {
        let result = if rules.is_misere() { "loses" } else { "wins" };
        let name = if rules == Rules::GOMOKU.with_first(rules.first()) { "Gomoku: " } else { "" };
        facts.push(("Rules", format!("{name}{} in a row {result}", rules.line())));
    }
    if let Some(file) = screen.saved_file() {
        facts.push(("Saved", echo::path(file.file_name().unwrap_or_default().as_ref())));
    }
    let rows = facts.into_iter().map(|(label, text)| {
        let action = matches!(label, "Level" | "Rules").then_some(Action::OpenMenu);
        TextRow::text(Span::styled(format!("{label:6}"), theme.faint())).with(text, action)
    });
    rows.chain([TextRow::default()]).collect()
}

pub fn news_rows(News { paragraphs, buttons }: News, width: u16) -> Vec<TextRow> {
    let mut rows = Vec::new();
    for paragraph in paragraphs {
        // The second wrap breaks any word, such as a file's name, that is wider than the panel.
        let text = words::wrap_to(&paragraph, width.into());
        let lines = text.lines().flat_map(|line| textwrap::wrap(line, usize::from(width)));
        rows.extend(lines.map(|line| TextRow::text(line.into_owned())));
        rows.push(TextRow::default());
    }
    let mut row = TextRow::default();
    for &(label, action) in &buttons {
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

/// Lists the moves in at most `room` rows, scrolled so that the move on the board is visible. A
/// click on a move reviews it.
fn moves(screen: &Screen, width: usize, room: usize, theme: Theme) -> Vec<TextRow> {
    let review = screen.finished_review();
    let shown = if let Mode::Review(shown) = screen.mode { Some(shown) } else { None };
    let across = (width / MOVE_WIDTH / 2 * 2).clamp(2, 4);
    let mut rows = Vec::<TextRow>::new();
    for ((before, square), number) in screen.controller.game().history().zip(1..) {
        let flag =
            if review.is_some_and(|review| review.slip(number).is_some()) { "?" } else { "" };
        let text = format!("{} {square}{flag}", before.turn());
        let padding = " ".repeat(MOVE_WIDTH - 4 - text.len());
        let style = theme.mark(before.turn()).not_bold();
        let style = if shown == Some(number) { style.reversed() } else { style };
        let action = Some(Action::Review(number));
        let row = rows.pop_if(|_| !(number - 1).is_multiple_of(across)).unwrap_or_default();
        let row = row.with(Span::styled(format!("{number:>3} "), theme.faint()), action);
        rows.push(row.with(Span::styled(text, style), action).with(padding, None));
    }
    let needed = shown.map_or(rows.len(), |shown| shown.div_ceil(across));
    rows.into_iter().skip(needed.saturating_sub(room)).take(room).collect()
}
