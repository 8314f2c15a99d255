//! Goes through a game, to find what each move kept or gave away.
//!
//! A glance at every position gives the chances. Rounds of proofs then replace those that they can.
//! Wherever a move seems to cost much, the position gets the same search as a hint, so that the two
//! agree.

use std::cmp::Reverse;

use ttt_core::{Game, SquareSet};

use super::{
    ADVICE_WORK, Analysis, ReviewedMove, Slip, advise_within,
    reviewed::{Opinion, costliest_move_of_the_loser},
    rounds, slips,
};
use crate::{Budget, Judged, Score, Solution, Value, engine::Judge};

/// The work of a glance at one position, and of all the glances at a long game. They are chosen to
/// take a tenth of a second, and three seconds.
const GLANCE_WORK: u64 = 12_000_000;
const ALL_GLANCES_WORK: u64 = 400_000_000;
/// A move gets a second look if it seems to cost this many percentage points.
const SUSPICIOUS_COST: u8 = 12;
/// A chance of this many percent is far from lost.
const FAR_FROM_LOST: u8 = 30;
/// How many moves get a second look before the next round of proofs.
const LOOKS_IN_A_ROUND: usize = 3;
/// The most work for the coach's judgement, the rounds of proofs that it waits for, and its work for
/// the explanation.
const COACH_WORK: u64 = 170_000_000;
const COACH_ROUNDS: usize = 2;
const COACH_LINE_WORK: u64 = 15_000_000;

/// Goes through a game, finished or not, as far as the budget goes.
///
/// ```
/// use ttt_ai::{Budget, review, ttt_core::{Board, Game, Square}};
///
/// let mut game = Game::new(Board::new());
/// game.play(Square::A1)?;
/// game.play(Square::B1)?;
/// let reply = &review(&game, &mut Budget::unlimited())[1];
/// assert_eq!(reply.is_mistake(), Some(true));
/// assert_eq!(reply.analysis().best(), Square::B2.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review<P: Judged>(game: &Game<P>, budget: &mut Budget<'_>) -> Vec<ReviewedMove<P>> {
    review_in(usize::MAX, GLANCE_WORK, game, budget)
}

/// Explains a game's last move, if it was a bad one. This is a short review, of about a second at
/// most.
pub fn coach<P: Judged>(game: &Game<P>, budget: &mut Budget<'_>) -> Option<Slip<P>> {
    let (before, square) = game.history().last()?;
    let mut last_move = Game::new(before);
    last_move.play(square).ok()?;
    let moves =
        budget.lend(COACH_WORK, |budget| review_in(COACH_ROUNDS, ADVICE_WORK, &last_move, budget));
    budget.lend(COACH_LINE_WORK, |budget| slips(&moves, budget)).pop()
}

/// `end_work` is for the position after the last move. The coach spends most of its time there,
/// because it has no later moves to learn from.
fn review_in<P: Judged>(
    most_rounds: usize,
    end_work: u64,
    game: &Game<P>,
    budget: &mut Budget<'_>,
) -> Vec<ReviewedMove<P>> {
    let mut judge = Judge::new(budget);
    // The latest positions come first throughout. They are the ones that a small budget can solve,
    // and what they prove helps with the earlier ones.
    let history: Vec<_> = game.history().collect();
    let latest_first = history.into_iter().rev();
    let mut moves: Vec<_> = latest_first
        .map(|(position, square)| {
            ReviewedMove::new(square, Analysis::shallow(position, &mut judge))
        })
        .collect();
    moves.reverse();
    let glance_work = GLANCE_WORK.min(ALL_GLANCES_WORK / (moves.len() as u64 + 1));
    glance(&mut moves, &mut judge, glance_work, end_work);
    for work in rounds().take(most_rounds) {
        let mut may_prove_more = false;
        for reviewed in moves.iter_mut().rev() {
            may_prove_more |= reviewed.analysis.deepen(&mut judge, work);
        }
        share_values(&mut moves);
        if !may_prove_more {
            break;
        }
        for _ in 0..LOOKS_IN_A_ROUND {
            let Some(index) = most_suspicious(&moves).filter(|_| !judge.budget.is_exhausted())
            else {
                break;
            };
            look_again(&mut moves[index], &mut judge, glance_work);
            if index > 0 {
                moves[index - 1].next = moves[index].opinion;
            }
            share_values(&mut moves);
        }
    }
    if let Some(index) = costliest_move_of_the_loser(&moves) {
        moves[index].is_turning_point = true;
    }
    moves
}

/// Forms an opinion of each position that has no value yet, and of the one after the last move.
fn glance<P: Judged>(
    moves: &mut [ReviewedMove<P>],
    judge: &mut Judge<'_, '_>,
    work: u64,
    end_work: u64,
) {
    let mut next = None;
    if let Some(last) = moves.last_mut()
        && last.after().is_none()
        && !judge.budget.is_exhausted()
        && let Ok(end) = last.analysis.position.play(last.square)
    {
        let best = judge.glance(end, end_work);
        best.score.inspect(|&score| last.analysis.record_move_value(last.square, score));
        next = Some(Opinion::of(best));
    }
    for reviewed in moves.iter_mut().rev() {
        reviewed.next = next.take();
        if reviewed.before().is_none() && !judge.budget.is_exhausted() {
            let best = judge.glance(reviewed.analysis.position, work);
            best.solution().inspect(|&solution| reviewed.analysis.record_solution(solution));
            reviewed.opinion = Some(Opinion::of(best));
            next = reviewed.opinion;
        }
    }
}

/// Passes what is proved of each position on to its neighbours.
fn share_values<P: Judged>(moves: &mut [ReviewedMove<P>]) {
    // The value of each position is also the value of the move that led to it.
    let mut next = None;
    for ReviewedMove { analysis, square, .. } in moves.iter_mut().rev() {
        next.inspect(|&next| analysis.record_move_value(*square, next));
        next = analysis.score();
    }
    // After a move that is proved to win, the other player is lost, whatever they play.
    for index in 1..moves.len() {
        if moves[index - 1].after() == Some(Value::Win) {
            moves[index].analysis.record_loss();
        }
    }
}

/// The index of the move that most needs a second look, if any does.
fn most_suspicious<P: Judged>(moves: &[ReviewedMove<P>]) -> Option<usize> {
    let costliest = costliest_move_of_the_loser(moves);
    let is_suspicious = |&index: &usize| {
        let reviewed = &moves[index];
        let seems_bad = reviewed.fall() >= SUSPICIOUS_COST || reviewed.after() == Some(Value::Loss);
        reviewed.before().is_none()
            && reviewed.opinion.is_some_and(|opinion| {
                !opinion.is_careful || opinion.favourites.is_disjoint(reviewed.analysis.unrefuted())
            })
            && (seems_bad || costliest == Some(index))
    };
    (0..moves.len()).filter(is_suspicious).min_by_key(|&index| Reverse(moves[index].fall()))
}

/// Asks for the hint, and glances at the position after it as we did after the move that was played,
/// so that the two chances can be compared.
fn look_again<P: Judged>(
    reviewed: &mut ReviewedMove<P>,
    judge: &mut Judge<'_, '_>,
    glance_work: u64,
) {
    let position = reviewed.analysis.position;
    let advice = advise_within(position, judge.budget);
    if judge.budget.is_exhausted() {
        return;
    }
    let mut opinion =
        Opinion { favourites: advice.choices(), chance: advice.chance(), is_careful: true };
    let unrefuted = reviewed.analysis.unrefuted();
    let was_the_hint = advice.choices().contains(reviewed.square);
    if let Some(score) = advice.score() {
        let score = Score::untimed(score.value());
        reviewed.analysis.record_solution(Solution { score, square: advice.choices().first() });
    } else if !was_the_hint || !unrefuted.contains(reviewed.square) {
        let others = (advice.choices() & unrefuted)
            .first()
            .or_else(|| judge.guess(position, unrefuted, 2 * glance_work));
        let Some((square, Ok(next))) = others.map(|square| (square, position.play(square))) else {
            return reviewed.analysis.record_loss();
        };
        let reply = judge.glance(next, glance_work);
        if judge.budget.is_exhausted() {
            return;
        }
        reply.score.inspect(|&score| reviewed.analysis.record_move_value(square, score));
        opinion.chance = !reply.chance;
        // The hint's own move is blamed only if it is proved to lose, and another is far from lost.
        let is_excused = was_the_hint && opinion.chance.percent() < FAR_FROM_LOST;
        opinion.favourites = SquareSet::from(is_excused.then_some(reviewed.square)).with(square);
    }
    reviewed.opinion = Some(opinion);
}
