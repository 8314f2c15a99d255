//! Decides exactly whether a player can force a win in a few moves. The solver and the tactical
//! search take any win that they find, and the lookahead sees only two moves by each player.

use ttt_core::{
    Mark, Outcome, Position, SquareSet,
    variant::{Playable, VariantPosition},
};

use super::Judged;
use crate::{Budget, budget::Result};

/// What a position costs the budget, beside one unit for each line that is looked at.
const POSITION_WORK: usize = 16;

/// Whether `winner` can force a win with at most this many more moves of their own, whoever is to
/// move. It is `None` if the budget runs out. On a large board, more than four moves take very long.
///
/// ```
/// use ttt_ai::{Budget, wins_within, ttt_core::{Board, Mark}};
///
/// let board: Board = "XO./.../...".parse()?;
/// assert_eq!(wins_within(board, Mark::X, 2, &mut Budget::unlimited()), Some(false));
/// assert_eq!(wins_within(board, Mark::X, 3, &mut Budget::unlimited()), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn wins_within(
    position: impl Judged,
    winner: Mark,
    moves: u8,
    budget: &mut Budget<'_>,
) -> Option<bool> {
    let position = position.into();
    let lines = match position {
        VariantPosition::Mnk(board) if !position.grid().is_misere() => {
            Some(Position::rules(board).lines().collect::<Vec<_>>())
        }
        VariantPosition::Mnk(_) | VariantPosition::Ultimate(_) => None,
    };
    search(position, winner, moves, lines.as_deref(), budget).ok()
}

/// `lines` holds every line that the winner might complete in time. It is `None` in a game that is
/// not won by a line of marks.
fn search(
    position: VariantPosition,
    winner: Mark,
    moves: u8,
    lines: Option<&[SquareSet]>,
    budget: &mut Budget<'_>,
) -> Result<bool> {
    budget.visit(POSITION_WORK + lines.map_or(0, <[_]>::len))?;
    let mover = position.turn();
    let is_attacking = mover == winner;
    if position.is_over() || is_attacking && moves == 0 {
        return Ok(position.outcome() == Some(Outcome::Won(winner)));
    } else if !position.winning_squares(mover).is_empty() {
        return Ok(is_attacking);
    }
    let needs: Option<Vec<_>> = lines.map(|lines| {
        let (own, other) = (position.marks(winner), position.marks(!winner));
        let open = lines.iter().filter(|line| line.is_disjoint(other));
        open.map(|&line| line - own).filter(|needs| needs.len() <= moves.into()).collect()
    });
    let groups = match &needs {
        Some(needs) if needs.is_empty() => return Ok(false),
        Some(needs) => moves_by_urgency(needs, position, is_attacking, moves),
        None => vec![position.legal_moves()],
    };
    let mut tried = SquareSet::EMPTY;
    for group in groups {
        for square in group - tried {
            let next = position.play(square).expect("the move is legal");
            let moves = moves - u8::from(is_attacking);
            // The attacker needs one move that wins, and the defender one that escapes.
            if search(next, winner, moves, needs.as_deref(), budget)? == is_attacking {
                return Ok(is_attacking);
            }
        }
        tried |= group;
    }
    Ok(!is_attacking)
}

/// The moves that must be searched, in groups, with the most promising first. `needs` holds the empty
/// squares of each line that the winner could complete in time.
fn moves_by_urgency(
    needs: &[SquareSet],
    position: VariantPosition,
    is_attacking: bool,
    moves: u8,
) -> Vec<SquareSet> {
    let threats = position.winning_squares(!position.turn());
    if !threats.is_empty() {
        return vec![threats];
    }
    let mut groups = Vec::new();
    for length in 2..=usize::from(moves) {
        let (mut in_one, mut in_several) = (SquareSet::EMPTY, SquareSet::EMPTY);
        for &squares in needs.iter().filter(|squares| squares.len() == length) {
            in_several |= in_one & squares;
            in_one |= squares;
        }
        groups.extend([in_several, in_one]);
    }
    // A move on none of those lines can only prepare a win that is there without it. If that win is
    // just a fork, the fork also wins now. A longer one may need a counterattack stopped first.
    if !is_attacking || moves > 3 {
        groups.push(position.legal_moves());
    }
    groups
}
