//! Finds what the games that fail in one way have in common.

use itertools::Itertools;
use ttt_core::{Board, Mark, Outcome, Position, Rules, SquareSet};

use crate::findings::Pattern;

/// Fewer failing games than this show no pattern.
const FEWEST_GAMES: usize = 3;
/// If more lines than this fail, the lines are not the cause.
const MOST_LINES: usize = 4;

/// Finds the patterns in some failing games. `failing` has the last position of each game with the
/// fault, and `passing` that of each game without a fault.
pub fn patterns(failing: &[Board], passing: &[Board]) -> Vec<Pattern> {
    if failing.len() < FEWEST_GAMES {
        return Vec::new();
    }
    if failing.iter().any(|position| !position.is_over()) {
        return shared_squares(failing).map(Pattern::Squares).into_iter().collect();
    }
    let has_a_draw = |ends: &[Board]| ends.iter().any(|end| end.outcome() == Some(Outcome::Draw));
    let of_draws = (has_a_draw(failing) && !has_a_draw(passing)).then_some(Pattern::Draws);
    let wins =
        |ends: &[Board]| ends.iter().copied().filter(|&end| winner_of(end).is_some()).collect_vec();
    of_wins(&wins(failing), &wins(passing)).into_iter().chain(of_draws).collect()
}

fn of_wins(failing: &[Board], passing: &[Board]) -> Option<Pattern> {
    let winner = winner_of(*failing.first()?)?;
    let is_ninth = |position: &Board| position.move_count() == Rules::CLASSIC.area();
    if failing.iter().all(is_ninth) && !passing.iter().any(is_ninth) {
        return Some(Pattern::NinthMove);
    }
    let has_only = |ends: &[Board], line| ends.iter().any(|end| end.completed_lines().eq([line]));
    let mut lines: Vec<_> = Rules::CLASSIC.lines().collect();
    lines.retain(|&line| has_only(failing, line) && !has_only(passing, line));
    let are_all_explained =
        failing.iter().all(|position| position.completed_lines().any(|line| lines.contains(&line)));
    if lines.len() <= MOST_LINES && are_all_explained {
        return Some(Pattern::Lines(lines));
    }
    let is_one_sided = failing.iter().all(|&end| winner_of(end) == Some(winner))
        && passing.iter().all(|&end| winner_of(end) != Some(winner))
        && !passing.is_empty();
    is_one_sided.then_some(Pattern::WinsOf(winner))
}

/// The three squares that whoever moved last has in all of these positions, if there are just
/// three.
fn shared_squares(positions: &[Board]) -> Option<SquareSet> {
    let marks = positions.iter().map(|position| position.marks(position.turn().opponent()));
    let squares = marks.reduce(|shared, marks| shared & marks)?;
    (squares.len() == 3 && !Rules::CLASSIC.lines().any(|line| line == squares)).then_some(squares)
}

fn winner_of(position: Board) -> Option<Mark> {
    position.outcome()?.winner()
}
