//! Draws what stands beside the board: the turn, the score, the latest news and the moves.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span, Text},
    widgets::Widget,
};
use ttt_core::{Mark, Outcome, Position, Rules};
use ttt_referee::Failure;

use super::{
    job::Job,
    state::{Mode, Score, Screen, Trouble},
    theme::Theme,
};
use crate::{
    report::{fault, review, words},
    ui::phrases,
};

/// The columns of one move in the list, as in ` 12 X K10? `.
const MOVE_WIDTH: usize = 11;

pub fn draw(buffer: &mut Buffer, area: Rect, screen: &Screen, theme: Theme) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let news = news(screen).join("\n\n");
    let news = words::wrap_to(&news, width);
    let mut lines = vec![headline(screen, theme), Line::default()];
    // Where room is short, what was just asked for comes before what seldom changes.
    let facts = facts(screen, theme);
    if lines.len() + facts.len() + news.lines().count() <= height {
        lines.extend(facts);
    }
    for line in news.lines() {
        // A file's name may be longer than the panel is wide.
        lines.extend(
            textwrap::wrap(line, width).into_iter().map(|part| Line::from(part.into_owned())),
        );
    }
    if !news.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(moves(screen, width, height.saturating_sub(lines.len()), theme));
    Text::from(lines).render(area, buffer);
}

fn headline(screen: &Screen, theme: Theme) -> Line<'static> {
    let controller = &screen.controller;
    let turn = controller.position().turn();
    if let Mode::Review(shown) = screen.mode {
        let text = format!("Review: move {shown} of {}", controller.game().moves().len());
        return Line::styled(text, Style::new().bold());
    }
    if let Some(outcome) = controller.position().outcome() {
        let style = match outcome {
            Outcome::Won(mark) => theme.mark(mark),
            Outcome::Draw => Style::new().bold(),
        };
        return Span::styled(
            format!(" {} ", phrases::result(controller, outcome)),
            style.reversed(),
        )
        .into();
    }
    let text = if controller.is_two_players() {
        format!("{turn} to move")
    } else if !controller.is_computer(turn) {
        format!("Your move, as {turn}")
    } else if screen.job().is_some() {
        format!("Thinking, as {turn}…")
    } else {
        "The bot is broken".to_owned()
    };
    Line::styled(text, theme.mark(turn))
}

fn facts(screen: &Screen, theme: Theme) -> Vec<Line<'static>> {
    let controller = &screen.controller;
    let Score { wins, losses, draws } = screen.score();
    let mut facts = Vec::new();
    if let Some(name) = controller.opponents_name() {
        facts.push((if controller.level().is_some() { "Level" } else { "Bot" }, name.to_owned()));
        facts.push(("Score", format!("you {wins}, me {losses}, drawn {draws}")));
    } else {
        facts.push(("Score", format!("X {wins}, O {losses}, drawn {draws}")));
    }
    let rules = controller.rules();
    if rules != Rules::CLASSIC {
        let result = if rules.is_misere() { "loses" } else { "wins" };
        facts.push(("Rules", format!("{} in a row {result}", rules.line())));
    }
    let line = |(label, text)| {
        Line::from(vec![Span::styled(format!("{label:6}"), theme.faint()), Span::raw(text)])
    };
    facts.into_iter().map(line).chain([Line::default()]).collect()
}

/// The paragraphs that there are to read, the most pressing first.
fn news(screen: &Screen) -> Vec<String> {
    let controller = &screen.controller;
    let wording = phrases::wording(controller);
    if let Mode::Review(shown) = screen.mode {
        return vec![verdict(screen, shown)];
    }
    let mut news = Vec::new();
    match &screen.trouble {
        Some(Trouble::Save(error)) => news.push(format!("Sorry, I {error:#}")),
        Some(Trouble::Bot(fault)) => {
            let Failure { what, cause, .. } = Failure::of(fault);
            news.push(format!("Asked to move, {what}. {}", fault::advice(cause)));
        }
        None => {}
    }
    news.extend(screen.notice.clone());
    if let Some(found) = &screen.findings.hint {
        news.push(format!("Hint: {}", wording.hint(found)));
    } else if let Some(mistake) = &screen.coaching {
        news.push(format!("Coach: {} Press u to undo it.", wording.harm(mistake)));
    }
    let position = controller.position();
    if position.outcome().is_some() {
        news.push(format!(
            "{} Press n to play again, or r to review.",
            phrases::ending(controller)
        ));
    } else if matches!(screen.job(), Some(Job::Hint | Job::Values)) {
        news.push("Looking ahead…".to_owned());
    } else if let Some(values) = screen.findings.values.as_ref().filter(|_| screen.shows_values) {
        let is_open = values.moves().any(|(_, score)| score.is_none());
        let open = if is_open { " A ? is not known." } else { "" };
        news.push(format!(
            "Each square shows a win, draw or loss for {}, with best play.{open}",
            position.turn()
        ));
    } else if news.is_empty() && !controller.has_human_moved() {
        let digits = if position.rules().is_3x3() { ", type its number," } else { "" };
        news.push(format!("Choose a square with the arrows and Enter{digits} or click it."));
    }
    news
}

/// What the review makes of one move.
fn verdict(screen: &Screen, number: usize) -> String {
    let Some(found) = &screen.findings.review else { return "Going over the game…".to_owned() };
    let (played, wording) = (&found.moves[number - 1], phrases::wording(&screen.controller));
    if let Some(mistake) = found.mistakes.iter().find(|mistake| mistake.number() == number) {
        return format!(
            "Mistake: {}\n\nBetter: {}",
            wording.harm(mistake),
            wording.best(mistake.better())
        );
    }
    let (square, outlook) = (played.square(), review::outlook(played));
    match (played.is_mistake(), played.after()) {
        (Some(_), _) => format!("{square} gave nothing away. With best play: {outlook}."),
        (None, Some(_)) => format!("After {square}, with best play: {outlook}."),
        (None, None) => format!("What {square} leads to is not known."),
    }
}

/// As many rows of moves as there is room for, ending no sooner than the one on the board.
fn moves(screen: &Screen, width: usize, room: usize, theme: Theme) -> Vec<Line<'static>> {
    let game = screen.controller.game();
    let review = screen.findings.review.as_ref();
    let shown = if let Mode::Review(shown) = screen.mode { Some(shown) } else { None };
    let entry = |number: usize, mark: Mark, name: String| {
        let is_mistake = review.is_some_and(|it| it.moves[number - 1].is_mistake() == Some(true));
        let style = if shown == Some(number) { Style::new().reversed() } else { Style::new() };
        let text = format!("{mark} {name}{}", if is_mistake { "?" } else { "" });
        let padding = " ".repeat(MOVE_WIDTH - 4 - text.len());
        let number = Span::styled(format!("{number:>3} "), theme.faint());
        [number, Span::styled(text, theme.mark(mark).not_bold().patch(style)), Span::raw(padding)]
    };
    let entries: Vec<_> = (1..)
        .zip(game.history())
        .map(|(number, (before, square))| entry(number, before.turn(), square.to_string()))
        .collect();
    let across = (width / MOVE_WIDTH / 2 * 2).clamp(2, 4);
    let needed = shown.unwrap_or(entries.len()).div_ceil(across);
    let rows = entries.chunks(across).skip(needed.saturating_sub(room)).take(room);
    rows.map(|row| Line::from(row.concat())).collect()
}
