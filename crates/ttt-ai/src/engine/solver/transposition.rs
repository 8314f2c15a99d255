//! The solver's transposition table. It remembers what was found out about a position, so that the
//! position is not searched again when another order of moves reaches it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ttt_core::Square;

use super::conclusion::{Conclusion, Effort};
use crate::engine::zobrist::Key;

/// The table is split into this many parts, each with its own lock, so that threads seldom wait.
/// It is a choice: twice the most threads that a budget allows.
const SHARDS: usize = 64;
/// The number of slots that a shard starts with. It is a choice, so that a new table is cheap.
const MIN_SLOTS: usize = 8;
/// The most memory that the table takes. It is a choice, which any machine should be able to spare.
const MAX_BYTES: usize = 128 << 20;
/// The number of slots in each shard when the table is at its largest.
const MAX_SLOTS: usize = MAX_BYTES / SHARDS / size_of::<Slot>();
/// A shard doubles when it has only this many slots for each fact stored. It is a choice, so that
/// few facts are replaced while there is room to grow.
const SLOTS_PER_STORE: usize = 4;

/// What the table knows about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    /// The attacker wins, with this move if it is the attacker's turn.
    Win(Option<Square>),
    /// It is proved that the attacker cannot force a win.
    NoWin,
    /// A search with this much effort found no win.
    NoWinWith(Effort),
    /// A thread has started to search the position.
    InProgress,
}

impl Fact {
    /// What to remember of a search with this much effort.
    pub(super) fn of(conclusion: Conclusion, effort: Effort) -> Self {
        match conclusion {
            Conclusion::Win { square, .. } => Self::Win(square),
            Conclusion::NotYet => Self::NoWinWith(effort),
            Conclusion::Never => Self::NoWin,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The [`Key::check`] of the position that `fact` is about.
    check: u64,
    fact: Option<Fact>,
}

/// A table that starts small and doubles as it fills. A new fact replaces whatever was in its slot.
pub(super) struct ProofTable([Mutex<Shard>; SHARDS]);

struct Shard {
    slots: Vec<Slot>,
    /// How many facts have been stored, including those that were later replaced.
    stores: usize,
}

impl ProofTable {
    pub(super) fn new() -> Self {
        Self(std::array::from_fn(|_| {
            Mutex::new(Shard { slots: vec![Slot::default(); MIN_SLOTS], stores: 0 })
        }))
    }

    pub(super) fn get(&self, key: Key) -> Option<Fact> {
        let slot = *self.shard(key).slot(key);
        slot.fact.filter(|_| slot.check == key.check)
    }

    pub(super) fn put(&self, key: Key, fact: Fact) {
        let mut shard = self.shard(key);
        shard.stores += 1;
        let size = shard.slots.len();
        // When the shard doubles, one more bit of the key picks the slot. That bit is not stored,
        // so each fact is copied to both of the slots that it might pick. If memory is short, the
        // shard keeps its size.
        if shard.stores == size / SLOTS_PER_STORE
            && size * 2 <= MAX_SLOTS
            && shard.slots.try_reserve_exact(size).is_ok()
        {
            shard.slots.extend_from_within(..);
        }
        *shard.slot(key) = Slot { check: key.check, fact: Some(fact) };
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, Shard> {
        let shard = &self.0[(key.slot >> u32::BITS) as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shard {
    #[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
    fn slot(&mut self, key: Key) -> &mut Slot {
        let index = key.slot as usize & (self.slots.len() - 1);
        &mut self.slots[index]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use ttt_core::{Mark, MnkBoard, Position, Rules};

    use super::*;
    use crate::engine::zobrist::code;

    fn keys() -> Vec<Key> {
        let positions = crate::positions(MnkBoard::new(Rules::new(4, 3).unwrap())).unwrap();
        positions.map(|at| Key::of([Mark::X, Mark::O].map(|mark| [code(at.marks(mark))]))).collect()
    }

    #[test]
    fn every_bit_of_a_check_is_as_often_set_as_clear() {
        let checks: HashSet<u64> = keys().iter().map(|key| key.check).collect();
        assert_eq!(checks.len(), 111_973);
        for bit in 0..64 {
            let set = checks.iter().filter(|&check| check >> bit & 1 == 1).count();
            assert!(set.abs_diff(checks.len() / 2) < 1000, "bit {bit} is set {set} times");
        }
    }

    #[test]
    fn the_table_grows_to_its_limit_and_keeps_most_of_what_it_had() {
        let table = ProofTable::new();
        let keys = keys();
        for &key in &keys {
            table.put(key, Fact::NoWinWith(1));
        }
        assert!(keys.iter().filter(|&&key| table.get(key).is_some()).count() > keys.len() / 2);
        (0..MAX_SLOTS * 2).for_each(|_| table.put(keys[0], Fact::NoWinWith(1)));
        assert_eq!(size_of_val(&table.shard(keys[0]).slots[..]) * SHARDS, 128 << 20);
    }
}
