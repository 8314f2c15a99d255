//! A best move and why, for the prompt.

use ttt_ai::{Budget, Score, Value, advise, analyze};
use ttt_core::{Position, Rules};
use ttt_render::Grid;

use super::{reason::Teller, words};

/// `is_numbered` says that the reader sees numbers in the squares.
pub fn text(position: impl Position, grid: Grid, is_numbered: bool) -> String {
    let (advice, mut teller) = (advise(position), Teller::new(grid.is_flipped()));
    let merit =
        advice.choices().first().map(|square| teller.merit(position, square, advice.score()));
    // The time for searching has gone on the advice, so this is only what can be looked up.
    let analysis = analyze(position, &mut Budget::work(0));
    let is_drawn = advice.score().map(Score::value) == Some(Value::Draw);
    let more =
        if is_drawn && position.rules() == Rules::CLASSIC && advice.choices() != analysis.best() {
            "It also has the best chance of trapping a player who sees two moves ahead.".to_owned()
        } else {
            teller.warning(&analysis).unwrap_or_default()
        };
    let number = (1..=position.rules().area())
        .find(|&n| is_numbered && grid.square(position.rules(), n) == advice.choices().first());
    let number = number.map(|number| format!("play {number}. ")).unwrap_or_default();
    words::wrap(&format!("Hint: {number}{}. {more}", merit.unwrap_or_default()))
}
