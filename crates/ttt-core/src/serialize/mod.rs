//! Serde for the types that have invariants: each is read through its checked constructor.

mod variant;

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Board, Game, Mark, MnkBoard, Position, Rules, RulesError, Square, SquareSet};

struct TextVisitor<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($Type:ty, $expecting:literal) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(TextVisitor($expecting, PhantomData))
            }
        }
    };
}

as_text!(Square, "a square such as \"B2\"");
as_text!(Board, "a position such as \"X../.O./...\"");

struct SetVisitor;

impl<'de> de::Visitor<'de> for SetVisitor {
    type Value = SquareSet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of squares")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut squares: A) -> Result<SquareSet, A::Error> {
        core::iter::from_fn(|| squares.next_element::<Square>().transpose()).collect()
    }
}

impl Serialize for SquareSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for SquareSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SetVisitor)
    }
}

/// An unknown field is refused: it could be a rule that this version would ignore. A side that is
/// left out is as long as the other one, or else 3.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields, expecting = "the rules of a game")]
struct RulesFields {
    #[serde(default, serialize_with = "bare", deserialize_with = "present")]
    width: Option<u8>,
    #[serde(default, serialize_with = "bare", deserialize_with = "present")]
    height: Option<u8>,
    #[serde(default, serialize_with = "bare", deserialize_with = "present")]
    line: Option<u8>,
    #[serde(default)]
    misere: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first: Option<Mark>,
}

/// Reads a key that may be left out. With [`bare`], this keeps the `Option` out of the format.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

#[expect(
    clippy::ref_option,
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn bare<S: Serializer>(number: &Option<u8>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(number.unwrap_or_default())
}

/// The form for binary formats, most of which can't leave a field out.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct CompactRules {
    width: u8,
    height: u8,
    line: u8,
    misere: bool,
}

/// This bit is set in the `line` of a [`CompactRules`] if O moves first.
const O_FIRST: u8 = 1 << 7;

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let width = self.width();
        let height = self.height();
        let misere = self.is_misere();
        let first = (self.first() == Mark::O).then_some(Mark::O);
        if serializer.is_human_readable() {
            return RulesFields {
                width: Some(width),
                height: Some(height),
                line: Some(self.line()),
                misere,
                first,
            }
            .serialize(serializer);
        }
        let line = self.line() | first.map_or(0, |_| O_FIRST);
        CompactRules { width, height, line, misere }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RulesFields { width, height, line, misere, first } = if deserializer.is_human_readable()
        {
            RulesFields::deserialize(deserializer)?
        } else {
            let CompactRules { width, height, line, misere } =
                CompactRules::deserialize(deserializer)?;
            RulesFields {
                width: Some(width),
                height: Some(height),
                line: Some(line),
                misere,
                first: None,
            }
        };
        // Under `#[serde(flatten)]` even a binary format claims to be human-readable, so the
        // `O_FIRST` bit can turn up in either form.
        let first = first.or(line.filter(|line| line & O_FIRST != 0).map(|_| Mark::O));
        let line = line.map(|line| line & !O_FIRST);
        RulesFields { width, height, line, misere, first }.rules().map_err(de::Error::custom)
    }
}

impl RulesFields {
    fn rules(self) -> Result<Rules, RulesError> {
        let side = self.width.or(self.height).unwrap_or(Rules::CLASSIC.width());
        let rules = Rules::new(side, self.height.unwrap_or(side))?;
        let rules = rules.with_line(self.line.unwrap_or(rules.line()))?;
        Ok(rules.with_misere(self.misere).with_first(self.first.unwrap_or(Mark::X)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "MnkBoard", deny_unknown_fields)]
struct BoardFields {
    rules: Rules,
    x: SquareSet,
    o: SquareSet,
}

impl Serialize for MnkBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BoardFields { rules: self.rules(), x: self.marks(Mark::X), o: self.marks(Mark::O) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MnkBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let BoardFields { rules, x, o } = BoardFields::deserialize(deserializer)?;
        Self::from_marks(rules, x, o).map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct GameFields<P, M> {
    start: P,
    moves: M,
}

/// A game as text. A file that `ttt` saved has `rules` in place of `start`, and other keys too.
#[derive(Deserialize)]
#[serde(rename = "Game", bound = "P: Deserialize<'de>")]
struct ReadableGame<P> {
    #[serde(default, deserialize_with = "present")]
    start: Option<P>,
    moves: Moves,
    #[serde(default, deserialize_with = "present")]
    rules: Option<Rules>,
}

/// A list of moves, read without allocating.
struct Moves([Option<Square>; Square::INDICES]);

impl<'de> de::Visitor<'de> for Moves {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut moves: A) -> Result<Self, A::Error> {
        let mut places = self.0.iter_mut();
        while let Some(square) = moves.next_element()? {
            *places.next().ok_or_else(|| de::Error::custom("no game has so many moves"))? =
                Some(square);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self([None; Square::INDICES]))
    }
}

impl<P: Position + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GameFields { start: self.start(), moves: self.moves() }.serialize(serializer)
    }
}

impl<'de, P: Position + Deserialize<'de>> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GameFields { start, moves: Moves(moves) } = if deserializer.is_human_readable() {
            let ReadableGame { start, moves, rules } = ReadableGame::deserialize(deserializer)?;
            let start = match (start, rules) {
                (Some(start), None) => start,
                (None, Some(rules)) => {
                    P::try_from(MnkBoard::new(rules)).map_err(de::Error::custom)?
                }
                _ => return Err(de::Error::custom("a game has either `start` or `rules`")),
            };
            GameFields { start, moves }
        } else {
            GameFields::deserialize(deserializer)?
        };
        let mut game = Self::new(start);
        moves
            .into_iter()
            .flatten()
            .try_for_each(|square| game.play(square))
            .map_err(de::Error::custom)?;
        Ok(game)
    }
}
