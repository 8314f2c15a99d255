//! The rules of a game, as far as they were asked for.

use ttt_core::{Mark, Rules, RulesError, UltimateRules, variant::Variant};

/// A width and a height.
pub type Size = (u8, u8);

pub const fn size_of(rules: Rules) -> Size {
    (rules.width(), rules.height())
}

pub const ULTIMATE_SIZE: Size = size_of(Variant::Ultimate(UltimateRules::USUAL).grid());

/// The rules that were asked for. What they leave open may be settled later, as when a position
/// that is written in rows gives the size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartialRules {
    /// The width and the height.
    pub board: Option<Size>,
    /// The length of a line.
    pub line: Option<u8>,
    /// Whether a line loses.
    pub misere: bool,
    /// Who moves first.
    pub first: Option<Mark>,
    /// Whether the game is Ultimate.
    pub ultimate: bool,
    /// Whether a game of Ultimate without a line goes to whoever won more boards.
    pub most_boards: bool,
}

impl PartialRules {
    /// The width and height, where nothing else gives them.
    pub(crate) fn size(self) -> Size {
        self.board.unwrap_or(if self.ultimate { ULTIMATE_SIZE } else { size_of(Rules::CLASSIC) })
    }

    /// The game that was asked for, with the classic rules for whatever is left open.
    pub fn variant(self) -> Result<Variant, RulesError> {
        if self.ultimate { Ok(self.for_ultimate().into()) } else { self.grid().map(Variant::Mnk) }
    }

    pub(crate) fn grid(self) -> Result<Rules, RulesError> {
        self.on(self.size())
    }

    pub(crate) fn for_ultimate(self) -> UltimateRules {
        let first = self.first.unwrap_or(Mark::X);
        UltimateRules::USUAL.with_most_boards(self.most_boards).with_first(first)
    }

    /// Whether anything was asked for that Ultimate does not have.
    pub fn has_mnk_rules(self) -> bool {
        self.board.is_some() || self.line.is_some() || self.misere
    }

    /// The rules on a board of this size.
    pub(crate) fn on(self, (width, height): Size) -> Result<Rules, RulesError> {
        let rules = Rules::new(width, height)?.with_misere(self.misere);
        let rules = rules.with_first(self.first.unwrap_or(Mark::X));
        self.line.map_or(Ok(rules), |line| rules.with_line(line))
    }

    /// Whether all that was asked for says the same as `variant`.
    pub fn agree_with(self, variant: Variant) -> bool {
        let whole = Self::from(variant);
        (self.board.is_none() || self.board == whole.board)
            && (self.line.is_none() || self.line == whole.line)
            && (self.first.is_none() || self.first == whole.first)
            && (!self.misere || whole.misere)
            && (!self.ultimate || whole.ultimate)
            && (!self.most_boards || whole.most_boards)
    }
}

impl From<Variant> for PartialRules {
    fn from(variant: Variant) -> Self {
        let open = Self { first: Some(variant.first()), ..Self::default() };
        match variant {
            Variant::Mnk(rules) => {
                let (board, line) = (Some(size_of(rules)), Some(rules.line()));
                Self { board, line, misere: rules.is_misere(), ..open }
            }
            Variant::Ultimate(rules) => {
                Self { ultimate: true, most_boards: rules.is_most_boards(), ..open }
            }
        }
    }
}
