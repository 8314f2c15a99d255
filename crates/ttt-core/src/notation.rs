//! Positions as text: rows of `X`, `O` and `.`, joined by `/`.

use core::{error::Error, fmt, fmt::Write, str::FromStr};

use crate::{
    Board, Mark, MnkBoard, Position, Rules, RulesError, SetupError, SquareSet, square::SIDE,
};

/// Which cell comes next can't be predicted, so a row is read without branching: each character
/// sets a bit in one 16-bit lane of a word, or for `.` in none.
const LANES: [u64; 256] = {
    let mut lanes = [1 << STRAY_LANE; 256];
    (lanes[b'X' as usize], lanes[b'x' as usize]) = (1 << X_LANE, 1 << X_LANE);
    (lanes[b'O' as usize], lanes[b'o' as usize]) = (1 << O_LANE, 1 << O_LANE);
    lanes[b'.' as usize] = 0;
    lanes
};
const X_LANE: u32 = 0;
const O_LANE: u32 = 16;
const STRAY_LANE: u32 = 32;

pub(crate) fn characters(position: impl Position) -> impl Iterator<Item = char> {
    position.rules().squares().iter().flat_map(move |square| {
        let slash = (square.column() == 0 && square.row() > 0).then_some('/');
        slash.into_iter().chain([match position.get(square) {
            Some(Mark::X) => 'X',
            Some(Mark::O) => 'O',
            None => '.',
        }])
    })
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        MnkBoard::from(*self).fmt(f)
    }
}

impl fmt::Display for MnkBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        characters(*self).try_for_each(|character| f.write_char(character))
    }
}

impl MnkBoard {
    /// Reads a position under the given rules. The slashes may be left out.
    ///
    /// ```
    /// use ttt_core::{Mark, MnkBoard, Outcome, Position, Rules};
    ///
    /// let board = MnkBoard::parse("XXX/OO./...", Rules::CLASSIC.with_misere(true))?;
    /// assert_eq!(board.outcome(), Some(Outcome::Won(Mark::O)));
    /// # Ok::<(), ttt_core::ParsePositionError>(())
    /// ```
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ParsePositionError> {
        let (width, height) = (usize::from(rules.width()), usize::from(rules.height()));
        let stride = match text.len() {
            length if length == rules.area() => width,
            length if length == rules.area() + height - 1 => width + 1,
            _ => return Err(fault(text)),
        };
        let (mut x, mut o, mut is_valid) = (0, 0, true);
        for row in (0..height).rev() {
            let (cells, rest) = text.as_bytes()[row * stride..].split_at(width);
            let lanes = cells.iter().rfold(0, |lanes, &cell| lanes << 1 | LANES[usize::from(cell)]);
            let lane = |place: u32| u128::from(lanes >> place & 0xffff);
            (x, o) = (x << SIDE | lane(X_LANE), o << SIDE | lane(O_LANE));
            is_valid &=
                lane(STRAY_LANE) == 0 && (stride == width || matches!(rest, [] | [b'/', ..]));
        }
        if !is_valid {
            return Err(fault(text));
        }
        Self::from_marks(rules, SquareSet(x), SquareSet(o)).map_err(ParsePositionError::Impossible)
    }
}

fn fault(text: &str) -> ParsePositionError {
    let is_stray = |character: &char| !matches!(character, 'X' | 'x' | 'O' | 'o' | '.' | '/');
    text.chars().find(is_stray).map_or(ParsePositionError::Shape, ParsePositionError::Character)
}

impl FromStr for MnkBoard {
    type Err = ParsePositionError;

    /// Reads a position whose rows give its size, with the line that [`Rules::new`] chooses.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some(width) = text.chars().position(|character| character == '/') else {
            return Self::parse(text, Rules::CLASSIC);
        };
        let side = |length| u8::try_from(length).unwrap_or(u8::MAX);
        let rules = Rules::new(side(width), side(text.split('/').count()));
        Self::parse(text, rules.map_err(ParsePositionError::Rules)?)
    }
}

impl FromStr for Board {
    type Err = ParsePositionError;

    /// Reads `X../.O./...`, in either case, with or without the slashes.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        MnkBoard::parse(text, Rules::CLASSIC)?.try_into().map_err(|_| ParsePositionError::Shape)
    }
}

/// Why a text is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// This character is not part of the notation.
    Character(char),
    /// There are too many or too few rows, or cells in a row.
    Shape,
    /// No board has that size.
    Rules(RulesError),
    /// No game reaches it.
    Impossible(SetupError),
}

impl fmt::Display for ParsePositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => write!(f, "{character:?} is not 'X', 'O', '.' or '/'"),
            Self::Shape => f.write_str("the rows and cells do not fit the board"),
            Self::Rules(error) => error.fmt(f),
            Self::Impossible(error) => error.fmt(f),
        }
    }
}

impl Error for ParsePositionError {}
