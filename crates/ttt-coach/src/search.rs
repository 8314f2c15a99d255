//! The searches that a player waits for: the coach's, and those for the values of a position.

use ttt_ai::{Analysis, Budget, Estimate, Value};
use ttt_core::{
    Game,
    variant::{Variant, VariantPosition},
};

use crate::{Annotation, Wording};

/// The work for the values of one position. It is chosen so that they appear within a second.
const VALUES_WORK: u64 = 80_000_000;
/// The work for proving that a game is drawn. It is chosen to be too short to notice.
const PROOF_WORK: u64 = 20_000_000;

/// What the coach says of a bad move.
pub struct Objection {
    /// What was wrong with it.
    pub annotation: Annotation,
    /// The better move, as a hint in the position before the bad one.
    pub hint: Annotation,
}

impl Objection {
    /// What the coach says of the last move, if it was a bad one.
    pub fn find(
        game: &Game<VariantPosition>,
        wording: &Wording,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let slip = ttt_ai::coach(game, budget)?;
        let (position, played) = (slip.played().position(), Some(slip.played().square()));
        Some(Self {
            annotation: Annotation::of_slip(&slip, wording).with_rule(position, played),
            hint: Annotation::of_better(&slip, wording).with_rule(position, played),
        })
    }
}

/// What each move leads to.
pub struct Values {
    /// What is proved.
    pub analysis: Analysis<VariantPosition>,
    /// The moves that look best, if the value is not proved.
    pub estimate: Option<Estimate<VariantPosition>>,
}

impl Values {
    /// The search stops early once `is_wanted` returns `false`.
    pub fn find(position: VariantPosition, is_wanted: impl Fn() -> bool + Sync) -> Self {
        let budget = || Budget::while_true(|_| is_wanted());
        let analysis = ttt_ai::analyze(position, &mut budget().with_work(VALUES_WORK));
        Self { estimate: ttt_ai::estimate(&analysis, &mut budget()), analysis }
    }
}

/// Whether a glance proves that these rules give a draw with best play.
pub fn is_drawn(rules: Variant) -> bool {
    let solution = ttt_ai::solve(rules.start(), &mut Budget::work(PROOF_WORK));
    solution.is_some_and(|solution| solution.score.value() == Value::Draw)
}
