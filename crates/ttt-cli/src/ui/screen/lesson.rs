//! An explanation as it is drawn on the board, with the one sentence that goes beside it.

use ttt_ai::{Explanation, Score, Slip, Tactic, Value};
use ttt_core::{
    Mark, Square, SquareSet,
    variant::{Playable, VariantPosition},
};

use crate::report::wording::Wording;

/// The most moves of a forced win that are drawn. More would be too hard to follow.
const MOST_STEPS: usize = 15;

#[derive(Default)]
pub struct Lesson {
    pub sentence: String,
    /// The move to play.
    pub star: Option<Square>,
    /// The squares that are lit up, each set in one player's colour.
    pub lit: Vec<(Mark, SquareSet)>,
    /// The moves of a forced win, in order.
    pub steps: Vec<(Mark, Square)>,
}

impl Lesson {
    /// Shows a good move, and what it does.
    pub fn of_hint(hint: &Explanation<VariantPosition>, wording: Wording) -> Self {
        let position = hint.position();
        let mover = position.turn();
        let square = hint.square();
        let mut lesson = Self { star: Some(square), ..Self::default() };
        let value = hint.score().map(Score::value);
        let reason = match (hint.tactics().first(), hint.continuation()) {
            (Some(&Tactic::Win(line)), _) => {
                lesson.lit.push((mover, line));
                format!("wins with the {}", wording.line(line, position.grid()))
            }
            (_, Some(moves)) if value == Some(Value::Win) => {
                lesson.play_out(position, &[&[square], moves].concat());
                format!("wins {}", how_it_wins(moves.len() + 1))
            }
            _ => {
                let effect = lesson.light_effect(hint, wording);
                let outlook = match value {
                    Some(Value::Win) => "and wins by force".to_owned(),
                    Some(Value::Draw) => "and keeps the draw".to_owned(),
                    Some(Value::Loss) => format!("but {} can still win", mover.opponent()),
                    None => "and is my best guess".to_owned(),
                };
                format!("{effect}, {outlook}")
            }
        };
        Self { sentence: format!("★ {square} {reason}."), ..lesson }
    }

    /// Shows, on the board after a bad move, how it is punished and what to play instead.
    pub fn of_slip(slip: &Slip<VariantPosition>) -> Self {
        let played = slip.played();
        let square = played.square();
        let after = played.position().play(square).expect("it was played");
        let other = played.position().turn().opponent();
        let star = slip.instead();
        let mut lesson = Self { star: Some(star), ..Self::default() };
        let harm = match played.continuation() {
            _ if played.score().map(Score::value) == Some(Value::Draw) => {
                "gives away the win".to_owned()
            }
            Some([]) => "makes a line and loses".to_owned(),
            Some(moves) => {
                lesson.play_out(after, moves);
                format!("lets {other} win {}", how_it_wins(moves.len()))
            }
            None => format!("lets {other} win by force"),
        };
        let advice = match slip {
            Slip::Mistake(_) => "is better",
            Slip::Blunder(blunder) => match blunder.alternative().tactics().first() {
                Some(Tactic::Block(_)) => "would block",
                _ => "is worth a try",
            },
        };
        Self { sentence: format!("{square} {harm}; ★ {star} {advice}."), ..lesson }
    }

    /// Numbers the moves, and lights the line that they end with.
    fn play_out(&mut self, mut position: VariantPosition, moves: &[Square]) {
        for &square in moves.iter().take(MOST_STEPS) {
            self.steps.push((position.turn(), square));
            position = position.play(square).expect("a line of play is legal");
        }
        let maker = position.turn().opponent();
        self.lit.extend(position.completed_lines().map(|line| (maker, line)));
    }

    /// Lights the lines that a move's first effect is about, and says what that effect is.
    fn light_effect(&mut self, hint: &Explanation<VariantPosition>, wording: Wording) -> String {
        let position = hint.position();
        let mover = position.turn();
        let after = position.play(hint.square()).expect("a hint is legal");
        let Some(&tactic) = hint.tactics().first() else {
            self.lit.extend(hint.open_line());
            return wording
                .quiet_effect(hint)
                .unwrap_or_else(|| "is as good as any square".to_owned());
        };
        self.lit.push(match tactic {
            Tactic::Block(line) => (mover.opponent(), line),
            Tactic::StopFork { squares, .. } => {
                (mover.opponent(), lines_lacking(2, position, mover.opponent(), squares))
            }
            Tactic::ThreatenFork { squares, .. } => {
                (mover, lines_lacking(2, after, mover, squares))
            }
            _ => (mover, lines_lacking(1, after, mover, after.winning_squares(mover))),
        });
        wording.effect(tactic, position).unwrap_or_default()
    }
}

/// Ends a sentence about a win that takes this many moves, as in `wins as the numbers show`.
const fn how_it_wins(moves: usize) -> &'static str {
    match moves {
        0 | 1 => "at once",
        2..=MOST_STEPS => "as the numbers show",
        _ => "by force, starting as the numbers show",
    }
}

/// The squares of each line that `mark` can complete with exactly `marks` more marks, and that
/// includes a square of `through`.
fn lines_lacking(
    marks: usize,
    position: VariantPosition,
    mark: Mark,
    through: SquareSet,
) -> SquareSet {
    let lines = position.grid().lines().filter(|&line| {
        (line - position.marks(mark)).len() == marks
            && line.is_disjoint(position.marks(mark.opponent()))
            && !line.is_disjoint(through)
    });
    lines.flatten().collect()
}
