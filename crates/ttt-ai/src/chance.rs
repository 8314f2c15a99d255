//! How a position looks, whether or not its value is proved.

use std::{fmt, ops::Not};

use crate::Value;

/// A player's expected share of the points against an equal, strong opponent.
///
/// It is exactly 0, a half or 1 where the value is proved. Otherwise it is an estimate, which is
/// never 0 or 1, and which prints as `about 70%`. `!` gives the other player's chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    percent: u8,
    is_proved: bool,
}

impl Chance {
    /// The estimate for this logarithm of the odds.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "it is from 1 to 99"
    )]
    pub(crate) fn from_logit(logit: f64) -> Self {
        Self {
            percent: (100.0 / (1.0 + (-logit).exp())).round().clamp(1.0, 99.0) as u8,
            is_proved: false,
        }
    }

    /// The share, from 0 to 100.
    pub const fn percent(self) -> u8 {
        self.percent
    }

    /// The share, from 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.percent) / 100.0
    }

    /// Whether it comes from a proved value.
    pub const fn is_proved(self) -> bool {
        self.is_proved
    }
}

impl From<Value> for Chance {
    fn from(value: Value) -> Self {
        Self { percent: 50 * value as u8, is_proved: true }
    }
}

impl Not for Chance {
    type Output = Self;

    fn not(self) -> Self {
        Self { percent: 100 - self.percent, ..self }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}%", if self.is_proved { "" } else { "about " }, self.percent)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Chance {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.share())
    }
}
