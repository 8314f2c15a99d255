//! The rules of a game, as far as they were asked for.

use ttt_core::{Mark, Rules, RulesError, variant::Variant};

/// The rules that were asked for. What they leave open may be settled later, as when a position
/// that is written in rows gives the size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartialRules {
    /// The width and the height.
    pub board: Option<(u8, u8)>,
    /// The length of a line.
    pub line: Option<u8>,
    /// Whether a line loses.
    pub misere: bool,
    /// Who moves first.
    pub first: Option<Mark>,
}

impl PartialRules {
    /// The width and height, where nothing else gives them.
    pub fn size(self) -> (u8, u8) {
        self.board.unwrap_or((Rules::CLASSIC.width(), Rules::CLASSIC.height()))
    }

    /// The rules, with the classic ones for whatever is left open.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let (width, height) = self.size();
        self.on(width, height)
    }

    /// The game that was asked for.
    pub fn variant(self) -> Result<Variant, RulesError> {
        self.rules().map(Variant::Mnk)
    }

    /// The rules on a board of this size.
    pub fn on(self, width: u8, height: u8) -> Result<Rules, RulesError> {
        let rules = Rules::new(width, height)?.with_misere(self.misere);
        let rules = rules.with_first(self.first.unwrap_or(Mark::X));
        self.line.map_or(Ok(rules), |line| rules.with_line(line))
    }

    /// Whether all that was asked for says the same as `variant`.
    pub fn agree_with(self, variant: Variant) -> bool {
        let rules = variant.grid();
        self.board.is_none_or(|size| size == (rules.width(), rules.height()))
            && self.line.is_none_or(|line| line == rules.line())
            && self.first.is_none_or(|first| first == rules.first())
            && (rules.is_misere() || !self.misere)
    }
}

impl From<Variant> for PartialRules {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Mnk(rules) => Self {
                board: Some((rules.width(), rules.height())),
                line: Some(rules.line()),
                misere: rules.is_misere(),
                first: Some(rules.first()),
            },
        }
    }
}
