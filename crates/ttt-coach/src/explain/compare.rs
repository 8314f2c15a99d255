//! Picks the reasons that set a move apart from others.

use ttt_core::{
    Square,
    variant::{Playable, VariantPosition},
};

use super::{
    mnk,
    reason::{Kind, Reason},
    ultimate,
};
use crate::Wording;

/// More reasons than this would make a sentence too long to follow.
const MOST_REASONS: usize = 2;

/// The reasons that `better` has and `played` lacks.
pub fn against(
    position: VariantPosition,
    better: Square,
    played: Square,
    wording: &Wording,
) -> Vec<Reason> {
    let [reasons, others] = [better, played].map(lister(position, wording));
    strongest(reasons.iter().filter(|reason| !reason.holds_for(&others)))
}

/// The reasons that most other moves lack, or else those that any other move lacks.
pub fn against_all(position: VariantPosition, square: Square, wording: &Wording) -> Vec<Reason> {
    let list = lister(position, wording);
    let others: Vec<_> = position.legal_moves().without(square).iter().map(&list).collect();
    let reasons = list(square);
    let lacking = |reason: &Reason| others.iter().filter(|other| !reason.holds_for(other)).count();
    let lacked_by = |count| strongest(reasons.iter().filter(|reason| lacking(reason) >= count));
    let rare = lacked_by((others.len() / 2).max(1));
    if rare.is_empty() { lacked_by(1) } else { rare }
}

/// Gives a function that lists all the reasons for a legal move, strongest first.
pub fn lister(
    position: VariantPosition,
    wording: &Wording,
) -> Box<dyn Fn(Square) -> Vec<Reason> + '_> {
    match position {
        VariantPosition::Mnk(board) => {
            let explainer = mnk::Explainer::new(board, wording);
            Box::new(move |square| explainer.reasons(square))
        }
        VariantPosition::Ultimate(board) => {
            Box::new(move |at| ultimate::reasons(&board, at, wording))
        }
    }
}

/// The first reason on each topic. Quiet ones count only if there is no other.
fn strongest<'a>(reasons: impl Iterator<Item = &'a Reason> + Clone) -> Vec<Reason> {
    let reasons = reasons.filter(|reason| !reason.is_unsaid);
    let is_all_quiet = reasons.clone().all(|reason| reason.is_quiet);
    let mut chosen = Vec::<Reason>::new();
    for reason in reasons.filter(|reason| is_all_quiet || !reason.is_quiet) {
        if chosen.iter().all(|known| known.topic != reason.topic) {
            chosen.push(reason.clone());
        }
    }
    let is_a_win = chosen.first().is_some_and(|reason| reason.kind == Kind::Win);
    chosen.truncate(if is_a_win { 1 } else { MOST_REASONS });
    chosen
}
