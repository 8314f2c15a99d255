//! Every position of a small board.

use std::collections::BTreeSet;

use ttt_core::{Mark, Position};

use crate::{
    TooLargeError,
    engine::{
        exact,
        packing::{pack, unpack},
    },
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
    exact::require(start.rules())?;
    // A layer is all the positions that have the same number of marks.
    let mut layer = BTreeSet::new();
    let mut next_layer = BTreeSet::from([pack(start, Mark::X)]);
    Ok(std::iter::from_fn(move || {
        if layer.is_empty() {
            layer = std::mem::take(&mut next_layer);
        }
        let position: P = unpack(start.rules(), layer.pop_first()?, Mark::X);
        next_layer.extend(position.successors().map(|(_, after)| pack(after, Mark::X)));
        Some(position)
    }))
}
