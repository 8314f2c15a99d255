//! Every position of a small board.

use std::collections::BTreeSet;

use ttt_core::Position;

use crate::{
    TooLargeError,
    engine::{self, Packing},
};

/// Every position that play can reach from `start`, itself included, fewest marks first.
///
/// ```
/// assert_eq!(ttt_ai::positions(ttt_core::Board::new())?.count(), 5478);
/// # Ok::<(), ttt_ai::TooLargeError>(())
/// ```
///
/// # Errors
///
/// The board is not [fully solved](crate::is_fully_solved).
pub fn positions<P: Position>(start: P) -> Result<impl Iterator<Item = P>, TooLargeError> {
    engine::require_exact(start.rules())?;
    Ok(reachable(start))
}

/// The same as [`positions`], for a board that is already known to be small enough.
pub(crate) fn reachable<P: Position>(start: P) -> impl Iterator<Item = P> {
    let packing = Packing(start.rules());
    // A layer is all the positions that have the same number of marks.
    let mut layer = BTreeSet::new();
    let mut next_layer = BTreeSet::from([packing.pack(start)]);
    std::iter::from_fn(move || {
        if layer.is_empty() {
            layer = std::mem::take(&mut next_layer);
        }
        let position: P = packing.unpack(layer.pop_first()?);
        next_layer.extend(position.successors().map(|(_, after)| packing.pack(after)));
        Some(position)
    })
}
