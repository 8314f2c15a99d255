//! Goes through a game, to find what each move kept or gave away.
//!
//! A first impression of every position gives the chances, and a longer glance improves them.
//! Rounds of proofs then replace those that they can.
//! Wherever a move seems to cost much, the position gets the same search as a hint, so that the two
//! agree.

use std::cmp::Reverse;

use ttt_core::{Game, SquareSet};

use super::{
    Analysis, ReviewedMove, Slip, advise_within,
    reviewed::{Care, Opinion, costliest_move_of_the_loser},
    rounds, slips,
};
use crate::{
    Budget, Judged, Score, Solution, Value,
    engine::{Goal, Judge},
};

/// The work of a first impression of one position. It is chosen to take a millisecond.
const IMPRESSION_WORK: u64 = 150_000;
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
/// The most work for the coach's judgement, the part of it that goes into the opponent's reply, the
/// rounds of proofs that it waits for, and its work for the explanation.
const COACH_WORK: u64 = 115_000_000;
const COACH_REPLY_WORK: u64 = 30_000_000;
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
    review_with_progress(game, budget, |_, _| {})
}

/// The same as [`review`]. It calls `progress` with what it has found so far and the
/// [work](Budget::work) that the budget has spent: first when every move has a chance, and then
/// after each search.
pub fn review_with_progress<P: Judged>(
    game: &Game<P>,
    budget: &mut Budget<'_>,
    mut progress: impl FnMut(&[ReviewedMove<P>], u64),
) -> Vec<ReviewedMove<P>> {
    let mut judge = Judge::new(budget);
    // With no work, an analysis holds only what can be looked up.
    let look_up = |position| Analysis::shallow(position, &mut Judge::new(&mut Budget::work(0)));
    let mut moves: Vec<_> = game
        .history()
        .map(|(position, square)| ReviewedMove::new(square, look_up(position)))
        .collect();
    // The latest positions come first throughout. They are the ones that a small budget can solve,
    // and what they prove helps with the earlier ones.
    for index in (0..=moves.len()).rev() {
        glance(&mut moves, index, &mut judge, IMPRESSION_WORK, Care::Impression);
    }
    progress(&moves, judge.budget.spent());
    for ReviewedMove { analysis, .. } in moves.iter_mut().rev() {
        if analysis.unscored_moves() > 0 {
            *analysis = Analysis::shallow(analysis.position, &mut judge);
        }
    }
    let glance_work = GLANCE_WORK.min(ALL_GLANCES_WORK / (moves.len() as u64 + 1));
    for index in (0..=moves.len()).rev() {
        glance(&mut moves, index, &mut judge, glance_work, Care::Glance);
        progress(&moves, judge.budget.spent());
    }
    for work in rounds() {
        let mut may_prove_more = false;
        for index in (0..moves.len()).rev() {
            may_prove_more |= moves[index].analysis.deepen(&mut judge, work);
            progress(&moves, judge.budget.spent());
        }
        share_values(&mut moves);
        if !may_prove_more {
            break;
        }
        for _ in 0..LOOKS_IN_A_ROUND {
            let suspect = most_suspicious(&moves).filter(|_| !judge.budget.is_exhausted());
            let Some(index) = suspect else { break };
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

/// Explains a game's last move, if it was a bad one. This is a short review, of about a second at
/// most. The position gets the same search as a hint, so the coach misses no win that a hint finds.
pub fn coach<P: Judged>(game: &Game<P>, budget: &mut Budget<'_>) -> Option<Slip<P>> {
    let (before, square) = game.history().last()?;
    let moves = budget.lend(COACH_WORK, |budget| {
        let mut judge = Judge::new(budget);
        let mut moves = [ReviewedMove::new(square, Analysis::shallow(before, &mut judge))];
        glance(&mut moves, 1, &mut judge, COACH_REPLY_WORK, Care::Glance);
        for work in rounds().take(COACH_ROUNDS) {
            moves[0].analysis.deepen(&mut judge, work);
        }
        if moves[0].before().is_none() {
            look_again(&mut moves[0], &mut judge, GLANCE_WORK);
        }
        moves
    });
    budget.lend(COACH_LINE_WORK, |budget| slips(&moves, budget)).pop()
}

/// Forms an opinion of the position after this many moves, unless it has a value.
fn glance<P: Judged>(
    moves: &mut [ReviewedMove<P>],
    played: usize,
    judge: &mut Judge<'_, '_>,
    work: u64,
    care: Care,
) {
    let (earlier, later) = moves.split_at_mut(played);
    let (previous, following) = (earlier.last_mut(), later.first_mut());
    let position = match (&previous, &following) {
        (_, Some(following)) => following.before().is_none().then_some(following.analysis.position),
        (Some(last), None) => last.after().is_none().then(|| last.position_after()),
        (None, None) => None,
    };
    let Some(position) = position.filter(|_| !judge.budget.is_exhausted()) else { return };
    let best = judge.search(position, Goal::Glance, work);
    // A search that was cut short knows less than the one before it.
    if judge.budget.is_exhausted() && best.score().is_none() {
        return;
    }
    let opinion = Some(Opinion { favourites: best.choices(), chance: best.chance(), care });
    // Only the longer search leaves its proof, since it may find a quicker win.
    let solution = best.solution().filter(|_| care > Care::Impression);
    if let Some(previous) = previous {
        previous.next = opinion;
        if let (Some(solution), None) = (solution, &following) {
            previous.analysis.record_move_value(previous.square, solution.score);
        }
    }
    if let Some(following) = following {
        following.opinion = opinion;
        solution.inspect(|&solution| following.analysis.record_solution(solution));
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
                opinion.care < Care::Hint
                    || opinion.favourites.is_disjoint(reviewed.analysis.unrefuted())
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
        Opinion { favourites: advice.choices(), chance: advice.chance(), care: Care::Hint };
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
        let reply = judge.search(next, Goal::Glance, glance_work);
        if judge.budget.is_exhausted() {
            return;
        }
        reply.score().inspect(|&score| reviewed.analysis.record_move_value(square, score));
        opinion.chance = !reply.chance();
        // The hint's own move is blamed only if it is proved to lose, and another is far from lost.
        let is_excused = was_the_hint && opinion.chance.percent() < FAR_FROM_LOST;
        opinion.favourites = SquareSet::from(is_excused.then_some(reviewed.square)).with(square);
    }
    reviewed.opinion = Some(opinion);
}
