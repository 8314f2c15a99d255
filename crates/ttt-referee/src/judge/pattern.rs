//! Finds what the games that fail in one way have in common.

use ttt_core::{Mark, MnkBoard, Outcome, Position, Rules, SquareSet};

use crate::findings::Pattern;

/// Fewer failing games than this show no pattern.
const FEWEST_GAMES: usize = 3;
/// If more lines than this fail, the lines are not the cause.
const MOST_LINES: usize = 4;

/// Finds the patterns in some failing games. `failing` has the last position of each game with the
/// fault, and `passing` that of each game without a fault.
pub fn patterns(failing: &[MnkBoard], passing: &[MnkBoard]) -> Vec<Pattern> {
    if failing.len() < FEWEST_GAMES {
        return Vec::new();
    }
    if failing.iter().any(|position| !position.is_over()) {
        return shared_squares(failing).map(Pattern::Squares).into_iter().collect();
    }
    let (draws, wins): (Vec<_>, Vec<_>) = failing.iter().copied().partition(|&end| is_drawn(end));
    let do_all_draws_fail = !draws.is_empty() && !passing.iter().any(|&end| is_drawn(end));
    let of_draws = do_all_draws_fail.then_some(Pattern::Draws);
    of_wins(&wins, passing).into_iter().chain(of_draws).collect()
}

fn of_wins(failing: &[MnkBoard], passing: &[MnkBoard]) -> Option<Pattern> {
    let winner = winner_of(*failing.first()?)?;
    let passing: Vec<_> = passing.iter().copied().filter(|&end| winner_of(end).is_some()).collect();
    let is_ninth = |position: &MnkBoard| position.move_count() == Rules::CLASSIC.area();
    if failing.iter().all(is_ninth) && !passing.iter().any(is_ninth) {
        return Some(Pattern::NinthMove);
    }
    let mut lines: Vec<_> = Rules::CLASSIC.lines().collect();
    lines.retain(|&line| {
        failing.iter().any(|&end| is_won_by_only(end, line))
            && !passing.iter().any(|&end| is_won_by_only(end, line))
    });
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
fn shared_squares(positions: &[MnkBoard]) -> Option<SquareSet> {
    let marks = positions.iter().map(|position| position.marks(position.turn().opponent()));
    let squares = marks.reduce(|shared, marks| shared & marks)?;
    (squares.len() == 3 && !Rules::CLASSIC.lines().any(|line| line == squares)).then_some(squares)
}

fn is_won_by_only(position: MnkBoard, line: SquareSet) -> bool {
    position.completed_lines().eq([line])
}

fn winner_of(position: MnkBoard) -> Option<Mark> {
    position.outcome()?.winner()
}

fn is_drawn(position: MnkBoard) -> bool {
    position.outcome() == Some(Outcome::Draw)
}
