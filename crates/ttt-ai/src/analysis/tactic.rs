//! What a move does at once: wins, blocks, threats and forks.

use std::fmt;

use ttt_core::{Mark, Position, Square, SquareSet, UltimateBoard, variant::VariantPosition};

use crate::{Judged, engine::open_lines};

/// Something that a move does at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Tactic {
    /// It completes this line, and perhaps others.
    Win(SquareSet),
    /// It stops the opponent from completing this line there, and perhaps others.
    Block(SquareSet),
    /// It leaves its player several winning squares: these.
    Fork(SquareSet),
    /// It leaves its player one winning square: this one.
    Threat(Square),
    /// It leaves its player a fork to make next. Only an [`Explanation`](crate::Explanation) has
    /// this.
    #[non_exhaustive]
    ThreatenFork {
        /// Where the fork can be made.
        squares: SquareSet,
        /// Whether one of those forks has both its threats in the same direction. In five in a row,
        /// that is called an open three.
        is_open_three: bool,
    },
    /// It takes away every fork that the opponent had. Only an `Explanation` has this.
    #[non_exhaustive]
    StopFork {
        /// Where the opponent could have forked.
        squares: SquareSet,
        /// Whether one of those forks had both its threats in the same direction.
        is_open_three: bool,
    },
    /// In Ultimate, it wins the small board with this number.
    WinBoard(usize),
    /// In Ultimate, it takes a cell with which the opponent would have won this small board.
    BlockBoard(usize),
    /// In Ultimate, it decides where the opponent plays.
    #[non_exhaustive]
    Send {
        /// The small board, unless the opponent may choose.
        board: Option<usize>,
        /// Whether the opponent can then win a small board at once.
        offers_a_board: bool,
    },
}

impl Tactic {
    /// `win`, `block`, `fork`, `threat`, `threaten-fork`, `stop-fork`, `win-board`, `block-board`
    /// or `send`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Block(_) => "block",
            Self::Fork(_) => "fork",
            Self::Threat(_) => "threat",
            Self::ThreatenFork { .. } => "threaten-fork",
            Self::StopFork { .. } => "stop-fork",
            Self::WinBoard(_) => "win-board",
            Self::BlockBoard(_) => "block-board",
            Self::Send { .. } => "send",
        }
    }
}

impl fmt::Display for Tactic {
    /// Says what the move does, as in `threatens B3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(_) => f.write_str("completes a line"),
            Self::Block(_) => f.write_str("blocks a line"),
            Self::Fork(_) => f.write_str("makes a fork"),
            Self::Threat(square) => write!(f, "threatens {square}"),
            Self::ThreatenFork { .. } => f.write_str("threatens a fork"),
            Self::StopFork { .. } => f.write_str("stops a fork"),
            Self::WinBoard(board) => write!(f, "wins the {} board", UltimateBoard::name_of(*board)),
            Self::BlockBoard(board) => {
                write!(f, "blocks on the {} board", UltimateBoard::name_of(*board))
            }
            Self::Send { board: Some(board), .. } => {
                write!(f, "sends the opponent to the {} board", UltimateBoard::name_of(*board))
            }
            Self::Send { board: None, .. } => f.write_str("lets the opponent choose a board"),
        }
    }
}

/// What a move does at once. A win is listed alone. Otherwise a block comes first, if there is one,
/// and then a fork or a threat. In Ultimate, what it does on its own board comes first, and then where
/// it sends the opponent.
///
/// An illegal move does nothing, and neither does any move in misère.
///
/// ```
/// use ttt_ai::{Tactic, tactics, ttt_core::{Board, Square}};
///
/// let board: Board = "XX./.O./...".parse()?;
/// let top_row = [Square::A1, Square::B1, Square::C1].into();
/// assert_eq!(tactics(board, Square::C1), [Tactic::Block(top_row), Tactic::Threat(Square::A3)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tactics(position: impl Judged, square: Square) -> Vec<Tactic> {
    match position.into() {
        VariantPosition::Mnk(board) => line_tactics(board, square),
        VariantPosition::Ultimate(board) => ultimate_tactics(board, square).unwrap_or_default(),
    }
}

fn ultimate_tactics(position: UltimateBoard, square: Square) -> Option<Vec<Tactic>> {
    let next = position.play(square).ok()?;
    if let Some(line) = next.completed_line() {
        return Some(vec![Tactic::Win(line)]);
    }
    let (board, cell) = UltimateBoard::place_of(square)?;
    let wins_there = |mark| position.winning_cells(mark, board) >> cell & 1 == 1;
    let mut tactics = Vec::new();
    if wins_there(position.turn()) {
        tactics.push(Tactic::WinBoard(board));
    } else if wins_there(next.turn()) {
        tactics.push(Tactic::BlockBoard(board));
    }
    if next.outcome().is_none() {
        let offers_a_board = next
            .children()
            .any(|reply| reply.won_boards(next.turn()) != next.won_boards(next.turn()));
        tactics.push(Tactic::Send { board: next.sent_to(), offers_a_board });
    }
    Some(tactics)
}

fn line_tactics(position: impl Position, square: Square) -> Vec<Tactic> {
    let Ok(next) = position.play(square) else {
        return Vec::new();
    };
    if let Some(line) = line_won(position, position.turn(), square) {
        return vec![Tactic::Win(line)];
    }
    let mut tactics = Vec::new();
    tactics.extend(line_won(position, next.turn(), square).map(Tactic::Block));
    let threats = next.winning_squares(position.turn());
    if threats.len() > 1 {
        tactics.push(Tactic::Fork(threats));
    } else {
        tactics.extend(threats.first().map(Tactic::Threat));
    }
    tactics
}

/// Whether the game must end in a draw however it is played, because neither player has made a line
/// or can still make one.
///
/// ```
/// use ttt_ai::{is_dead_draw, ttt_core::Board};
///
/// assert!(is_dead_draw("XOX/XOO/OX.".parse::<Board>()?));
/// assert!(!is_dead_draw("XOX/XO./O..".parse::<Board>()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_dead_draw(position: impl Judged) -> bool {
    let position = match position.into() {
        VariantPosition::Mnk(board) => board,
        VariantPosition::Ultimate(_) => return false,
    };
    let empty = position.rules().area() - position.move_count();
    let moves_left =
        [(position.turn(), empty.div_ceil(2)), (position.turn().opponent(), empty / 2)];
    !moves_left.into_iter().any(|(mark, moves)| {
        open_lines(position.rules().lines(), position, mark).any(|needs| needs.len() <= moves)
    })
}

/// What a move does about forks that are one move away. Nothing is reported in misère, or on 3x3,
/// where nearly every move would have something to report.
pub(super) fn fork_tactics(position: impl Position, square: Square) -> Vec<Tactic> {
    let mut tactics = Vec::new();
    if position.rules().is_3x3() || position.rules().is_misere() {
        return tactics;
    }
    let Ok(next) = position.play(square) else { return tactics };
    let mover = position.turn();
    if let Some((squares, is_open_three)) = forks(position, mover.opponent())
        && forks(next, mover.opponent()).is_none()
    {
        tactics.push(Tactic::StopFork { squares, is_open_three });
    }
    if let Some((squares, is_open_three)) = forks(next, mover)
        && next.winning_squares(mover).is_empty()
    {
        tactics.push(Tactic::ThreatenFork { squares, is_open_three });
    }
    tactics
}

/// The squares where `mark` could make a fork, if there are any, and whether any of those forks lies
/// along a single direction.
fn forks(position: impl Position, mark: Mark) -> Option<(SquareSet, bool)> {
    let (own, empty) = (position.marks(mark), position.legal_moves());
    let needs_two = |&line: &SquareSet| (line - own).len() == 2 && (line - own).is_subset(empty);
    let lines: Vec<_> = position.rules().lines().filter(needs_two).collect();
    let overlaps = lines.iter().flat_map(|&first| lines.iter().map(move |&second| first & second));
    let mut forks = overlaps.filter(|&overlap| (overlap - own).len() == 1);
    let squares: SquareSet = forks.clone().flat_map(|overlap| overlap - own).collect();
    // Lines in different directions cross at only one square.
    (!squares.is_empty()).then(|| (squares, forks.any(|overlap| overlap.len() > 1)))
}

/// A line that `mark` would win with by playing `square`.
fn line_won(position: impl Position, mark: Mark, square: Square) -> Option<SquareSet> {
    if !position.winning_squares(mark).contains(square) {
        return None;
    }
    position.rules().lines().find(|&line| line - position.marks(mark) == square.into())
}
