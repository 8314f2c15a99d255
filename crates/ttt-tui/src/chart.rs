//! The chart of X's chance from move to move. A click on it reviews that move.

use ratatui::{
    layout::Rect,
    text::Line,
    widgets::{Sparkline, SparklineBar, Widget},
};
use ttt_ai::Chance;
use ttt_coach::{Review, chance_of_x};
use ttt_core::Mark;

use super::{
    action::Action,
    canvas::Canvas,
    theme::{self, BOLD, FAINT},
};

/// The rows that it takes, with its title and a row for the mark under the move that is shown.
pub const HEIGHT: u16 = 5;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, Review { moves, .. }: &Review, shown: usize) {
    let chance = chance_of_x(&moves[shown - 1]);
    let title = chance.map_or("X's chance".to_owned(), |chance| format!("X's chance: {chance}"));
    Line::styled(title, FAINT).render(Rect { height: 1, ..area }, canvas.buffer);

    // A short game has several columns for each move, and a long one several moves for each column.
    let width = usize::from(area.width);
    let columns =
        if moves.len() > width { width } else { moves.len() * (width / moves.len()).min(3) };
    let plot = Rect { y: area.y + 1, height: HEIGHT - 2, ..area };
    let mut bars = Vec::new();
    for (column, strip) in plot.columns().take(columns).enumerate() {
        let first = column * moves.len() / columns;
        let is_shown =
            (first..((column + 1) * moves.len() / columns).max(first + 1)).contains(&(shown - 1));
        let index = if is_shown { shown - 1 } else { first };
        let percent = chance_of_x(&moves[index]).map(Chance::percent);
        let leader = if percent >= Some(50) { Mark::X } else { Mark::O };
        let bar = SparklineBar::from(percent.map(|percent| u64::from(percent.max(5))));
        bars.push(bar.style(theme::mark(leader)));
        let target = Rect { height: HEIGHT - 1, ..strip };
        canvas.targets.areas.push((target, Action::Review(index + 1)));
        if is_shown {
            canvas.buffer.set_string(strip.x, strip.bottom(), "▲", BOLD);
        }
    }
    Sparkline::default().data(bars).max(100).render(plot, canvas.buffer);
}
