//! Gives the reason that a square, a position, a game or a file was not read, and adds the flag that
//! would help.

use itertools::Itertools;
use ttt_core::{Mark, Rules, RulesError};
use ttt_formats::{FileError, GameError, GameReader, PositionError, RowError, SquareError, Style};

pub const NOT_FOR_ULTIMATE: &str =
    "--ultimate has its own board, so it takes no --board, --gomoku, --line or --misere";
pub const ULTIMATE_FILE: &str = "--file does not read positions of Ultimate; give one at a time, as in \
    `ttt analyze --ultimate - < FILE`";
const WHERE_MOVES: &str = "; if the line has other columns, say where the moves are with --columns";
const LARGEST_SIDE: u8 = Rules::GOMOKU.width();

/// The words that follow a quoted square.
pub fn square(error: SquareError) -> String {
    format!("{error}{}", square_advice(error))
}

fn square_advice(error: SquareError) -> &'static str {
    match error {
        SquareError::Single => ", and --squares calls for a pair",
        SquareError::BoardCell => ", which need --ultimate",
        _ => "",
    }
}

pub fn line(error: RulesError) -> String {
    format!("--line does not fit the board: {error}")
}

pub fn position(error: &PositionError) -> String {
    let advice = match *error {
        PositionError::Line(error) => return line(error),
        PositionError::NotForUltimate => return NOT_FOR_ULTIMATE.to_owned(),
        PositionError::CellCount(81, _) => {
            ": give --ultimate for Ultimate, or --board 9 for five in a row"
        }
        PositionError::CellCount(cells @ 9.., _) if cells.isqrt().pow(2) == cells => {
            &format!(": give --board {}", cells.isqrt())
        }
        PositionError::CellCount(..) => {
            ": write equal rows joined by /, as in X../.O./..., or give --board"
        }
        PositionError::Cell(_) => ", or name other codes with --cells",
        PositionError::Numbers => {
            ": say which is which with --cells X,O,EMPTY, as in --cells 1,-1,0"
        }
        PositionError::TwoReadings(..) => {
            ": give its labels, or its size with --board, or write its empty squares as dots"
        }
        PositionError::List(_) => ", which needs --board",
        PositionError::OtherSize(..) => ", but --board or --ultimate gives another size",
        PositionError::OStarted => {
            "; if that is so, give --first o, or --turn for whose move it is"
        }
        PositionError::Blocks => {
            "; give --ultimate, or for five in a row write its rows with no gaps"
        }
        PositionError::MayBeBlocks(..) => {
            ": give its size with --board, or write its empty cells as dots and give --ultimate"
        }
        _ => "",
    };
    format!("{error}{advice}")
}

/// `remedies` are the other readers that can read the game.
pub fn game(error: &GameError, remedies: &[GameReader]) -> String {
    let mut message = match *error {
        GameError::Line(error) => line(error),
        GameError::Square(_, _, cause) => format!("{error}{}", square_advice(cause)),
        _ => error.to_string(),
    };
    if !remedies.is_empty() {
        message.extend(["; the game reads with ", &remedies.iter().map(flags_for).join(" or ")]);
    }
    // Another numbering leaves the board as it is.
    if matches!(error, GameError::Square(_, _, SquareError::OffBoard))
        && remedies.iter().all(|other| other.style == Style::default())
    {
        return format!(
            "{message}; for a game on another board, give its size with --board, up to {LARGEST_SIDE}"
        );
    }
    message
}

/// The flags that ask for this reader.
fn flags_for(GameReader { rules, style }: &GameReader) -> String {
    let squares = format!("--squares {style}");
    let flags = [
        rules.ultimate.then_some("--ultimate"),
        (rules.board == Some((LARGEST_SIDE, LARGEST_SIDE))).then_some("--gomoku"),
        (rules.first == Some(Mark::O)).then_some("--first o"),
        (*style != Style::default()).then_some(&squares),
    ];
    let flags = flags.iter().flatten().join(" ");
    if flags.is_empty() { squares } else { flags }
}

pub fn row(error: &RowError) -> String {
    let advice = match error {
        // `--first o` would give the wrong side in the games that X began.
        RowError::Position(error) if *error != PositionError::OStarted => return position(error),
        RowError::Game(error, remedies) => return game(error, remedies),
        RowError::ColumnCount(..) => return format!("--columns names {error}"),
        RowError::OneHot => {
            ": give each square one code, and name the codes with --cells and the columns with --columns"
        }
        RowError::AmbiguousTurn => "; say whose with --turn",
        RowError::NoGame => WHERE_MOVES,
        RowError::Count => "; if it is the game itself, name its column with --columns",
        RowError::OneMove => "; for a single game, use `ttt review - < FILE`",
        _ => "",
    };
    format!("{error}{advice}")
}

/// What is wrong, in words that fit every row with this kind of fault.
pub fn kind_of_row(error: &RowError) -> String {
    let kind = match error {
        RowError::NoObject(_) => "no JSON object",
        RowError::Width(..) => "the wrong number of fields",
        RowError::NoBoard(_) => "no board",
        RowError::NoMark(..) => "no mark for whose move it is",
        RowError::Game(..) => "moves that make no game",
        RowError::Position(PositionError::Cell(_)) => "something that is not a cell",
        RowError::Position(PositionError::CellCount(..)) => "the wrong number of cells",
        RowError::Position(PositionError::TwoReadings(..)) => "a grid that is ambiguous",
        _ => return row(error),
    };
    kind.to_owned()
}

pub fn file(error: &FileError) -> String {
    let advice = match error {
        FileError::InDocument { source, .. } => return format!("{}; {error}", file(source)),
        FileError::Ultimate => return ULTIMATE_FILE.to_owned(),
        FileError::BoardOrList => "; give the size with --board",
        FileError::Records => {
            ", and --file needs one bare game on each line; put each game in a file of its own, \
            and use `ttt review FILE`"
        }
        FileError::Ambiguous { .. } => "; say with --columns",
        FileError::Unreadable { line, place, source, .. } => {
            let advice = match source {
                RowError::NoBoard(_) => {
                    ": write one as in X../.O./..., or name other codes with --cells and the \
                    columns with --columns"
                }
                RowError::Game(_, remedies) if place.is_none() && remedies.is_empty() => {
                    WHERE_MOVES
                }
                _ => "",
            };
            let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
            &format!("; in line {line}, {place}{}{advice}", row(source))
        }
        _ => "",
    };
    format!("{error}{advice}")
}
