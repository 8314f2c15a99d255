//! The format of a saved game. Every version that was ever written must stay readable.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ttt_ai::Level;
use ttt_core::{
    Game, Mark, Square,
    variant::{Playable, Variant, VariantPosition},
};

use crate::storage::parse_versioned;

/// Version 2 adds `first` to the rules. Version 3 adds Ultimate. A game is written as the earliest
/// version that can hold it.
const VERSION: u64 = 3;

/// All that is saved of a game.
#[derive(Serialize, Deserialize, Clone, PartialEq)]
#[serde(try_from = "Fields", into = "Fields")]
pub struct SavedGame {
    /// Its rules and its moves.
    pub game: Game<VariantPosition>,
    /// Who the person plays against.
    pub opponent: Opponent,
    /// Whether the board is drawn with labels.
    pub labels: bool,
    /// What the letters name.
    pub letters: Letters,
}

/// The keys of its file.
#[derive(Serialize, Deserialize)]
struct Fields {
    version: u64,
    rules: Variant,
    opponent: Opponent,
    labels: bool,
    letters: Letters,
    moves: Vec<Square>,
}

/// What the letters name in the drawing.
#[derive(Serialize, Deserialize, Clone, Copy, Default, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the comment above covers them")]
pub enum Letters {
    #[default]
    Columns,
    Rows,
}

/// Who the person plays against. `mark` is the computer's mark. A bot's command is never saved,
/// because opening a file must not run a program.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "the comment above covers them")]
pub enum Opponent {
    Person,
    Level { mark: Mark, level: Level },
    Bot { mark: Mark },
}

impl Opponent {
    /// The computer's level, if it has one.
    pub fn level(self) -> Option<Level> {
        if let Self::Level { level, .. } = self { Some(level) } else { None }
    }

    /// The computer's mark, if it has one.
    pub fn mark(self) -> Option<Mark> {
        match self {
            Self::Person => None,
            Self::Level { mark, .. } | Self::Bot { mark } => Some(mark),
        }
    }
}

impl SavedGame {
    /// A game with no moves yet.
    pub fn new(start: VariantPosition, opponent: Opponent) -> Self {
        Self { game: Game::new(start), opponent, labels: false, letters: Letters::default() }
    }

    /// Reads and checks the text of a saved game.
    pub fn parse(text: &str) -> Result<Self> {
        parse_versioned::<Fields>(text, "saved game", VERSION)?.try_into()
    }
}

impl TryFrom<Fields> for SavedGame {
    type Error = anyhow::Error;

    fn try_from(Fields { rules, opponent, labels, letters, moves, .. }: Fields) -> Result<Self> {
        let mut game = Game::new(rules.start());
        for (square, number) in moves.into_iter().zip(1..) {
            game.play(square).with_context(|| format!("move {number} is illegal"))?;
        }
        Ok(Self { game, opponent, labels, letters })
    }
}

impl From<SavedGame> for Fields {
    fn from(SavedGame { game, opponent, labels, letters }: SavedGame) -> Self {
        let rules = game.start().rules();
        let version = match rules {
            Variant::Mnk(_) if rules.first() == Mark::X => 1,
            Variant::Mnk(_) => 2,
            Variant::Ultimate(_) => 3,
        };
        Self { version, rules, opponent, labels, letters, moves: game.moves().to_vec() }
    }
}
