use std::collections::BTreeSet;

use ttt_core::Position;

use crate::{TooLargeError, exact};

/// Every position that play can reach from `start`, itself included, fewest marks first.
///
/// ```
/// assert_eq!(ttt_ai::positions(ttt_core::Board::new())?.count(), 5478);
/// # Ok::<(), ttt_ai::TooLargeError>(())
/// ```
pub fn positions<P: Position>(start: P) -> Result<impl Iterator<Item = P>, TooLargeError> {
    exact::require(start.rules())?;
    Ok(reachable(start))
}

pub(crate) fn reachable<P: Position>(start: P) -> impl Iterator<Item = P> {
    let deeper = |layer: &BTreeSet<P>| {
        let successors = layer.iter().flat_map(|position| position.successors());
        Some(successors.map(|(_, next)| next).collect()).filter(|_| !layer.is_empty())
    };
    std::iter::successors(Some(BTreeSet::from([start])), deeper).flatten()
}
