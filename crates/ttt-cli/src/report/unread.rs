//! Says why a square, a position, a game or a file was not read, and which flag would help.

use ttt_core::{Mark, Rules, RulesError};
use ttt_formats::{
    Column, FileError, GameError, GameReader, PositionError, RowError, SquareError, Style,
};
use ttt_text::{Limit, echo};

pub const SGF: &str = "it is SGF, which is not read; write the moves as in A1 B2 C3";
pub const NOT_FOR_ULTIMATE: &str =
    "--ultimate has its own board, so it takes no --board, --gomoku, --line or --misere";
pub const ULTIMATE_FILE: &str = "--file does not read positions of Ultimate; give one at a time, as in \
    `ttt analyze --ultimate - < FILE`";
const WHERE_MOVES: &str = "if the line has other columns, say where the moves are with --columns";
const LARGEST_SIDE: usize = Rules::GOMOKU.width() as usize;

/// The words that follow a quoted square.
pub const fn square(error: SquareError) -> &'static str {
    match error {
        SquareError::OffBoard => "is off the board",
        SquareError::Pair => "is ambiguous: a pair of numbers could be row first or column first",
        SquareError::Single => "is one number, and --squares calls for a pair",
        SquareError::Numpad => "is a key of the numpad, which only fits a 3x3 board",
        SquareError::BoardCell => "is a board and a cell, which need --ultimate",
        SquareError::NotText => "is not UTF-8 text",
        SquareError::Unreadable => "is not a square",
    }
}

/// The flag for these styles, as in `--squares from-0 or numpad`.
pub fn squares_flag(styles: &[Style]) -> String {
    let names: Vec<_> = styles.iter().map(|style| style.name()).collect();
    format!("--squares {}", names.join(" or "))
}

pub fn line(error: RulesError) -> String {
    format!("--line does not fit the board: {error}")
}

pub fn position(error: &PositionError) -> String {
    match error {
        PositionError::Shape(width, height) => {
            format!(
                "that is no {width}x{height} board: write equal rows joined by /, as in X../.O./..."
            )
        }
        &PositionError::CellCount(cells, area) => {
            let side = cells.isqrt();
            let advice = if cells == 81 {
                "give --ultimate for Ultimate, or --board 9 for five in a row".to_owned()
            } else if side * side == cells && side > 2 {
                format!("give --board {side}")
            } else {
                "write equal rows joined by /, as in X../.O./..., or give --board".to_owned()
            };
            format!("there are {cells} cells, where the board has {area}: {advice}")
        }
        PositionError::Cell(text) => {
            format!("`{text}` is not a cell: write X, O or a dot, or name other codes with --cells")
        }
        PositionError::Numbers => {
            "numbers in cells are ambiguous: say which is which with --cells \
            X,O,EMPTY, as in --cells 1,-1,0"
                .to_owned()
        }
        PositionError::TwoReadings(one, other) => format!(
            "the grid is ambiguous, as it could be {one} or {other}: give its labels, or its size \
            with --board, or write its empty squares as dots"
        ),
        PositionError::TooLarge(side) => format!("the board is {side}x{side}, and {}", too_large()),
        PositionError::List(boards) => format!(
            "it is a list of {boards} boards, or else one board of another size, which needs --board"
        ),
        PositionError::OtherSize(width, height) => {
            format!(
                "the position is {width}x{height}, but --board or --ultimate gives another size"
            )
        }
        PositionError::Line(error) => line(*error),
        PositionError::Turn(mark) => format!("impossible position: it can't be {mark}'s turn"),
        PositionError::Caption => {
            "the caption gives a result that the board does not have".to_owned()
        }
        PositionError::OStarted => {
            "impossible position: O started; if that is so, give --first o, \
            or --turn for whose move it is"
                .to_owned()
        }
        PositionError::Impossible(error) => error.to_string(),
        PositionError::Ultimate(error) => echo::long(&error.to_string()),
        PositionError::NotForUltimate => NOT_FOR_ULTIMATE.to_owned(),
        PositionError::Blocks => {
            "it is drawn in blocks of three, as Ultimate is; give --ultimate, \
            or for five in a row write its rows with no gaps"
                .to_owned()
        }
        PositionError::NoBoardToPlay => {
            "the marks do not say where the next move goes: after them, \
            write @ and the board to play on, from 1 to 9, or @* for any"
                .to_owned()
        }
        PositionError::ListOfBoards => "it is ambiguous whether its nine lists are rows or small \
            boards; write the nine rows, joined by /"
            .to_owned(),
    }
}

fn too_large() -> String {
    format!("a board past {LARGEST_SIDE}x{LARGEST_SIDE} is not read")
}

pub fn game(error: &GameError, remedies: &[GameReader]) -> String {
    let cause = match error {
        GameError::Line(error) => line(*error),
        GameError::TooLong => {
            format!("the moves are longer than the limit of {}", Limit::TYPED_LINE)
        }
        &GameError::Size(width, height) if width.max(height) > LARGEST_SIDE => {
            format!("its board is {width}x{height}, and {}", too_large())
        }
        GameError::Size(width, height) => {
            format!("its header gives a board of {width}x{height}, which does not fit the rules")
        }
        GameError::Several => "it has tags below other lines, as a file of several games has; give one game, with its tags at the top".to_owned(),
        GameError::Tag(tag) => format!(
            "`{tag}` gives other rules than the flags do, or a position to start from, which is not read"
        ),
        GameError::NoMoves => "there are no moves; write them as in A1 B2 C3".to_owned(),
        GameError::Misnumbered(found, expected) => {
            format!("the move number {found} stands where {expected} belongs")
        }
        GameError::MayBeNumbered => {
            "the numbers are ambiguous: some could be moves, or could count \
            the moves; write the moves alone, as in 5 9 7"
                .to_owned()
        }
        GameError::Group(count) => {
            format!("a move has {count} numbers, where a square takes one or two")
        }
        GameError::NoSquare => "a mark or a move's number has no square after it".to_owned(),
        GameError::Missing(number) => format!("move {number} is missing"),
        GameError::Square(number, text, error) => {
            format!("move {number} is illegal: `{text}` {}", square(*error))
        }
        GameError::Turn(number, turn) => format!("move {number} is illegal: it is {turn}'s turn"),
        GameError::Illegal(number, error) => format!("move {number} is illegal: {error}"),
    };
    // Another numbering leaves the board as it is.
    let is_off_board = matches!(error, GameError::Square(_, _, SquareError::OffBoard))
        && remedies.iter().all(|other| other.style == Style::default());
    let flags = remedies.iter().map(flags_for);
    let flags = flags.collect::<Vec<_>>().join(" or ");
    let cure = if flags.is_empty() { flags } else { format!("; the game reads with {flags}") };
    let size = if is_off_board {
        format!("; for a game on another board, give its size with --board, up to {LARGEST_SIDE}")
    } else {
        String::new()
    };
    format!("{cause}{cure}{size}")
}

/// The flags that ask for this reader.
fn flags_for(GameReader { rules, style }: &GameReader) -> String {
    let flags = [
        rules.ultimate.then(|| "--ultimate".to_owned()),
        (rules.board == Some((15, 15))).then(|| "--gomoku".to_owned()),
        (rules.first == Some(Mark::O)).then(|| "--first o".to_owned()),
        (*style != Style::default()).then(|| squares_flag(&[*style])),
    ];
    let flags: Vec<_> = flags.into_iter().flatten().collect();
    if flags.is_empty() { squares_flag(&[*style]) } else { flags.join(" ") }
}

pub fn row(error: &RowError) -> String {
    match error {
        RowError::TooLong => format!("it is longer than the limit of {}", Limit::FILE_LINE),
        RowError::NoObject(text) => format!("`{text}` is no JSON object"),
        RowError::Width(found, usual) => {
            format!("the rows have {usual} fields, and it has {found}")
        }
        RowError::NoBoard(text) => format!("there is no board in `{text}`"),
        RowError::ColumnCount(count, area) => {
            format!("--columns names {count} columns, where a board takes one, or {area}")
        }
        RowError::OneHot => {
            "its cells look one-hot, with several columns of 0 and 1 to a square, and \
            those are not read: give each square one code, and name the codes with --cells and the \
            columns with --columns"
                .to_owned()
        }
        // `--first o` would give the wrong side in the games that X began.
        RowError::Position(PositionError::OStarted) => "impossible position: O started".to_owned(),
        RowError::Position(error) => position(error),
        RowError::AmbiguousTurn => {
            "it could be either player's turn; say whose with --turn".to_owned()
        }
        RowError::NoMark(text, column) => {
            format!("`{text}` in {column} does not say whose move it is")
        }
        RowError::MoveNotMade => {
            "the played square does not hold the mark of the player who has just moved".to_owned()
        }
        RowError::NoGame => format!("there are no moves such as A1 B2 C3; {WHERE_MOVES}"),
        RowError::Count => {
            "a number of up to four digits could be a count of the moves; if it is the \
            game itself, name its column with --columns"
                .to_owned()
        }
        RowError::OneMove => "there is one move to a row, and a row must hold a whole game; for a \
            single game, use `ttt review - < FILE`"
            .to_owned(),
        RowError::SeveralMoves => "a column does not hold exactly one move".to_owned(),
        RowError::Game(error, remedies) => game(error, remedies),
    }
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

/// `noun` is what each row should hold: a board or a game.
pub fn file(error: &FileError, noun: &str) -> String {
    match error {
        FileError::Io(error) => error.to_string(),
        FileError::InDocument(error) => format!(
            "{}; it is a JSON document, so each of its items is a line, and must hold one {noun}",
            file(error, noun)
        ),
        FileError::BoardOrList => {
            "it is ambiguous whether this JSON array is one board or a list of \
            them; give the size with --board"
                .to_owned()
        }
        FileError::Sgf => SGF.to_owned(),
        FileError::Ultimate => ULTIMATE_FILE.to_owned(),
        FileError::Records => {
            "its games have tags or run over several lines, and --file needs one \
            bare game on each line; put each game in a file of its own, and use `ttt review FILE`"
                .to_owned()
        }
        FileError::Empty => format!("there is no {noun} in it"),
        FileError::OnlyAHeader => format!("there is no {noun} in it, only a header"),
        FileError::OtherOrder(line) => {
            format!("line {line} is the header again, but with its columns in another order")
        }
        FileError::Ambiguous(places) => format!(
            "it is ambiguous where the {noun} is: in {}; say with --columns",
            places.join(", or ")
        ),
        FileError::NoColumn { column: missing, header, width } => match missing {
            Column::At(_) => {
                format!("there is no column {}: the rows have {width}", column(missing))
            }
            _ if header.is_empty() => {
                format!("no header has the column {}; give its number, from 1", column(missing))
            }
            Column::Heading(_) => {
                format!("there is no column {} among `{header}`", column(missing))
            }
        },
        FileError::Unreadable { line, place, cause } => {
            let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
            let advice = match cause {
                RowError::NoBoard(_) => {
                    ": write one as in X../.O./..., or name other codes with --cells and the columns with --columns".to_owned()
                }
                RowError::Game(_, remedies) if place.is_empty() && remedies.is_empty() => format!("; {WHERE_MOVES}"),
                _ => String::new(),
            };
            format!(
                "there is no {noun} that can be read; in line {line}, {place}{}{advice}",
                row(cause)
            )
        }
    }
}

pub fn column(column: &Column) -> String {
    match column {
        Column::Heading(name) => format!("`{}`", echo::short(name)),
        Column::At(at) => (at + 1).to_string(),
    }
}
