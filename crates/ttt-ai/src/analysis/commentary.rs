//! Chooses which moves of a position are worth explaining.

use ttt_core::{Board, SquareSet};

use super::{Analysis, Explanation, advise_within, analyze, explanation::explain};
use crate::{Budget, Judged, Score};

/// The work allowed for finding the lines of play in one report. It is chosen to take half a
/// second at most.
pub(super) const LINE_WORK: u64 = 50_000_000;

/// A move to recommend in a position, and one to warn of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Commentary<P = Board> {
    best: SquareSet,
    recommended: Explanation<P>,
    sets_trap: bool,
    losing: SquareSet,
    pitfall: Option<Explanation<P>>,
}

/// Comments on an analysis. Returns `None` in a finished game, and where the value is not proved.
///
/// ```
/// use ttt_ai::{Budget, analyze, comment, ttt_core::{Board, Square}};
///
/// let analysis = analyze("X../.../...".parse::<Board>()?, &mut Budget::unlimited());
/// let commentary = comment(&analysis).unwrap();
/// assert_eq!((commentary.recommended().square(), commentary.losing().len()), (Square::B2, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn comment<P: Judged>(analysis: &Analysis<P>) -> Option<Commentary<P>> {
    comment_within(analysis, &mut Budget::work(LINE_WORK))
}

pub(super) fn comment_within<P: Judged>(
    analysis: &Analysis<P>,
    budget: &mut Budget<'_>,
) -> Option<Commentary<P>> {
    let position = analysis.position();
    let best = analysis.top_moves();
    let square = analysis.recommended()?;
    let recommended = explain(position, square, analysis.score(), budget);
    Some(Commentary::new(analysis, best, recommended, budget))
}

/// Comments on the move that [`advise_within`] gives, proved or not. Returns `None` in a finished
/// game.
pub fn hint<P: Judged>(position: P, budget: &mut Budget<'_>) -> Option<Commentary<P>> {
    hint_preferring(position, SquareSet::EMPTY, budget)
}

/// The same as [`hint`], but for one of the `preferred` moves, if one is known to be as good.
pub fn hint_preferring<P: Judged>(
    position: P,
    preferred: SquareSet,
    budget: &mut Budget<'_>,
) -> Option<Commentary<P>> {
    let advice = advise_within(position, budget);
    // The advice has used up the time for searching, so this analysis only looks things up.
    let analysis = analyze(position, &mut Budget::work(0));
    let choices =
        [advice.choices() & preferred, analysis.top_moves() & preferred, advice.choices()];
    let choices = choices.into_iter().find(|choices| !choices.is_empty())?;
    let square = choices.first()?;
    let commentary = budget.lend(LINE_WORK, |budget| {
        let recommended = explain(position, square, advice.score(), budget);
        Commentary::new(&analysis, choices, recommended, budget)
    });
    let rules = position.into().grid();
    let sets_trap = rules.is_3x3()
        && !rules.is_misere()
        && advice.score() == Some(Score::DRAW)
        && advice.choices().contains(square)
        && advice.choices() != analysis.best();
    Some(Commentary { sets_trap, ..commentary })
}

impl<P: Judged> Commentary<P> {
    fn new(
        analysis: &Analysis<P>,
        best: SquareSet,
        recommended: Explanation<P>,
        budget: &mut Budget<'_>,
    ) -> Self {
        let position = analysis.position();
        let losing = position.legal_moves() - analysis.unrefuted();
        let must_block = !position.into().winning_squares(position.turn().opponent()).is_empty();
        let pitfall = losing
            .iter()
            .min_by_key(|&square| analysis.score_of(square))
            .filter(|_| analysis.score() == Some(Score::DRAW) && !must_block)
            .map(|worst| explain(position, worst, analysis.score_of(worst), budget));
        Self { best, recommended, sets_trap: false, losing, pitfall }
    }

    /// The moves that are as good as the recommended one, itself included.
    pub const fn best(&self) -> SquareSet {
        self.best
    }

    /// The move to recommend, which is one of the [`best`](Self::best).
    pub const fn recommended(&self) -> &Explanation<P> {
        &self.recommended
    }

    /// Whether that move was chosen, among others that draw, for its chance of beating
    /// [`Level::Medium`](crate::Level::Medium).
    pub const fn sets_trap(&self) -> bool {
        self.sets_trap
    }

    /// The moves that are proved to lose.
    pub const fn losing(&self) -> SquareSet {
        self.losing
    }

    /// The move that loses soonest. It is given only in a drawn position where there is no threat
    /// to block, since a threat makes the danger plain already.
    pub const fn pitfall(&self) -> Option<&Explanation<P>> {
        self.pitfall.as_ref()
    }
}
