//! The transposition table.

use std::hash::{Hash, Hasher};

use ttt_core::{Square, SquareSet};

use super::Effort;

const FEWEST_ENTRIES: usize = 1 << 9;
const MOST_ENTRIES: usize = (128 << 20) / size_of::<Entry>();

/// Two independent 64-bit hashes of a position: one finds its slot, and the other checks it.
///
/// A wrong answer needs the check to match by chance, which is 1 in 2^64 for each look-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    slot: u64,
    check: u64,
}

impl Key {
    /// The key of two collections of sets. The order within each makes no difference.
    pub(super) fn of<I: IntoIterator<Item = SquareSet>>(collections: [I; 2]) -> Self {
        let mut key = Self::default();
        for sets in collections {
            sets.into_iter().for_each(|set| set.hash(&mut key));
            key = Self::mix(key.slot, key.check);
        }
        key
    }

    /// Folded multiplication, twice over for the check. The constants are digits of pi.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the halves are folded together")]
    fn mix(low: u64, high: u64) -> Self {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let first = fold(low ^ 0x243F_6A88_85A3_08D3, high ^ 0x1319_8A2E_0370_7344);
        let second = fold(low ^ 0xA409_3822_299F_31D0, high ^ 0x082E_FA98_EC4E_6C89);
        Self { slot: fold(second, 0x4528_21E6_38D0_1377), check: fold(first, second) }
    }
}

impl Hasher for Key {
    /// Adds one set, which arrives as its sixteen bytes.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        assert_eq!(bytes.len(), 16, "a set of squares hashes as one u128");
        let word = |bytes: Option<&[u8; 8]>| bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes));
        let mixed = Self::mix(word(bytes.first_chunk()), word(bytes.last_chunk()));
        self.slot = self.slot.wrapping_add(mixed.slot);
        self.check = self.check.wrapping_add(mixed.check);
    }

    fn finish(&self) -> u64 {
        self.check
    }
}

/// What was found out about a position where the attacker is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    WinsAt(Square),
    FailsWith(Effort),
}

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u64,
    known: Option<Known>,
}

/// A table that starts small and doubles as it fills. A new entry replaces an old one.
pub(super) struct Cache {
    entries: Vec<Entry>,
    stores: usize,
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { entries: vec![Entry::default(); FEWEST_ENTRIES], stores: 0 }
    }

    pub(super) fn get(&self, key: Key) -> Option<Known> {
        let entry = self.entries[self.slot(key)];
        entry.known.filter(|_| entry.check == key.check)
    }

    pub(super) fn put(&mut self, key: Key, known: Known) {
        self.stores += 1;
        let size = self.entries.len();
        // One more bit of the key now picks the slot, so each entry is copied to both that it
        // might pick. If memory is short, the table just stays as it is.
        if self.stores == size / 4
            && size * 2 <= MOST_ENTRIES
            && self.entries.try_reserve_exact(size).is_ok()
        {
            self.entries.extend_from_within(..);
        }
        let slot = self.slot(key);
        self.entries[slot] = Entry { check: key.check, known: Some(known) };
    }

    #[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
    fn slot(&self, key: Key) -> usize {
        key.slot as usize & (self.entries.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use ttt_core::{Mark, MnkBoard, Position, Rules};

    use super::*;

    fn keys() -> Vec<Key> {
        let positions = crate::positions::reachable(MnkBoard::new(Rules::new(4, 3).unwrap()));
        positions.map(|at| Key::of([[at.marks(Mark::X)], [at.marks(Mark::O)]])).collect()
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
        let (mut cache, keys) = (Cache::new(), keys());
        for &key in &keys {
            cache.put(key, Known::FailsWith(1));
        }
        assert!(keys.iter().filter(|&&key| cache.get(key).is_some()).count() > keys.len() / 2);
        assert_eq!(cache.entries.len(), 1 << 19);
        (0..MOST_ENTRIES / 2).for_each(|_| cache.put(keys[0], Known::FailsWith(1)));
        assert!(((64 << 20) + 1..=128 << 20).contains(&size_of_val(&cache.entries[..])));
    }
}
