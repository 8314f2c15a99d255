//! Limits on the size of input.

use std::fmt;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const GIB: usize = 1 << 30;

/// A number of bytes. It prints as `64 KiB`, so a message can't disagree with the limit it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(usize);

impl Limit {
    /// The longest line that a person may type, or that a bot may answer with.
    pub const TYPED_LINE: Self = Self(4 * KIB);
    /// The longest line of a file.
    pub const FILE_LINE: Self = Self(64 * KIB);
    /// The largest saved game or single position.
    pub const DOCUMENT: Self = Self(MIB);

    /// A limit of this many bytes.
    pub const fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    /// The number of bytes.
    pub const fn bytes(self) -> usize {
        self.0
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")];
        match units.into_iter().find(|&(size, _)| self.0.is_multiple_of(size)) {
            Some((size, unit)) => write!(f, "{} {unit}", self.0 / size),
            None => write!(f, "{} bytes", self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_prints_in_the_largest_unit_that_is_exact() {
        let limits = [Limit::TYPED_LINE, Limit::DOCUMENT, Limit::new(1500)];
        assert_eq!(limits.map(|limit| limit.to_string()), ["4 KiB", "1 MiB", "1500 bytes"]);
    }
}
