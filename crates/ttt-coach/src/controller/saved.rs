//! The format of a saved game. Every version that was ever written must stay readable.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use ttt_ai::Level;
use ttt_core::{
    Game, Mark, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_text::Limit;

use crate::storage::{damaged, parse_versioned};

/// Version 2 adds `first` to the rules. Version 3 adds Ultimate. A game is written as the earliest
/// version that can hold it.
const VERSION: u64 = 3;

/// All that is saved of a game.
pub struct SavedGame {
    /// Its rules and its moves.
    pub game: Game<VariantPosition>,
    /// Who the person plays against.
    pub opponent: Opponent,
    /// Whether the board is drawn with labels.
    pub labels: bool,
    /// What the letters name.
    pub letters: Letters,
    /// The file as it was read, so that keys which someone else added can be written back.
    original: Object,
}

/// A JSON object whose values are kept as text, so that a long number loses no digits.
type Object = IndexMap<String, Box<RawValue>>;

/// The keys of a saved game that we read and write.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedFields {
    version: u64,
    rules: Variant,
    /// Who the person plays against.
    pub opponent: Opponent,
    labels: bool,
    letters: Letters,
    moves: Vec<Square>,
}

impl SavedFields {
    /// Plays the moves.
    pub fn game(&self) -> Result<Game<VariantPosition>> {
        let mut game = Game::new(self.rules.start());
        for (&square, number) in self.moves.iter().zip(1..) {
            game.play(square).with_context(|| format!("move {number} is illegal"))?;
        }
        Ok(game)
    }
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
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq)]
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
        let game = Game::new(start);
        Self { game, opponent, labels: false, letters: Letters::default(), original: Object::new() }
    }

    /// Reads and checks the text of a saved game.
    pub fn parse(text: &str) -> Result<Self> {
        let fields: SavedFields = parse_versioned(text, "saved game", VERSION)?;
        let original = serde_json::from_str(text).map_err(|error| damaged("saved game", &error))?;
        let SavedFields { opponent, labels, letters, .. } = fields;
        Ok(Self { game: fields.game()?, opponent, labels, letters, original })
    }

    /// Another game, drawn in the same way. It takes nothing else from this game's file.
    pub(super) fn next(&self, game: Game<VariantPosition>, opponent: Opponent) -> Self {
        Self { game, opponent, original: Object::new(), ..*self }
    }

    /// The keys that are written, for the game after these moves.
    pub(super) fn fields(&self, moves: &[Square]) -> SavedFields {
        let rules = self.game.start().rules();
        SavedFields {
            version: match rules {
                Variant::Mnk(_) if rules.first() == Mark::X => 1,
                Variant::Mnk(_) => 2,
                Variant::Ultimate(_) => 3,
            },
            rules,
            opponent: self.opponent,
            labels: self.labels,
            letters: self.letters,
            moves: moves.to_vec(),
        }
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let fields = self.fields(self.game.moves());
        let object = overlay(self.original.clone(), &to_raw_value(&fields)?)?;
        let mut text = serde_json::to_string_pretty(&object)? + "\n";
        let limit = Limit::DOCUMENT;
        if text.len() > limit.bytes() {
            text = serde_json::to_string(&object)?;
        }
        ensure!(text.len() <= limit.bytes(), "it would be larger than the limit of {limit}");
        Ok(text.into_bytes())
    }
}

/// Sets the keys of `ours` in `object`, at every depth, and keeps all of its other keys.
fn overlay(mut object: Object, ours: &RawValue) -> Result<Object> {
    for (key, mut value) in serde_json::from_str::<Object>(ours.get())? {
        if let Some(Ok(inner)) = object.get(&key).map(|old| serde_json::from_str(old.get()))
            && value.get().starts_with('{')
        {
            value = to_raw_value(&overlay(inner, &value)?)?;
        }
        object.insert(key, value);
    }
    Ok(object)
}
