//! All that can be good about a move in Ultimate.
//!
//! A set of boards, or of the cells of one board, is a `u16` with a bit for each.

use ttt_core::{Mark, Rules, Square, SquareSet, UltimateBoard};
use ttt_text::words;

use super::reason::{
    Kind, Reason,
    Topic::{Attack, Defence, Destination},
};
use crate::{
    Wording,
    ultimate::{line as name_of_line, name},
};

/// A board is of little use to a player if it is in at most this many of their lines of boards.
const FEW_LINES: usize = 2;

/// A legal move, with what it changes.
struct Move<'a> {
    before: &'a UltimateBoard,
    after: UltimateBoard,
    board: usize,
    cell: usize,
    mover: Mark,
    wins_its_board: bool,
}

/// The reasons for a legal move, strongest first.
pub fn reasons(before: &UltimateBoard, square: Square, wording: &Wording) -> Vec<Reason> {
    let (after, mover) = (before.play(square).expect("the move is legal"), before.turn());
    let (board, cell) = UltimateBoard::place_of(square).expect("it is on the grid");
    let wins_its_board = has(after.won_boards(mover), board);
    let played = Move { before, after, board, cell, mover, wins_its_board };
    let mut reasons = if wins_its_board { played.captures() } else { Vec::new() };
    reasons.extend(played.defences());
    reasons.extend(played.threats(wording));
    reasons.extend(played.placement());
    reasons.extend(after.sent_to().into_iter().flat_map(|board| destination(&after, board)));
    reasons
}

impl Move<'_> {
    /// The squares of the lines through this move's cell in which `mark` has two marks.
    fn row(&self, position: &UltimateBoard, mark: Mark) -> SquareSet {
        let rows = pairs(position, mark, self.board).filter(|&row| has(row, self.cell));
        squares(self.board, rows)
    }

    /// What winning the board does for the lines of boards.
    fn captures(&self) -> Vec<Reason> {
        let Self { before, board, mover, .. } = *self;
        let (wins, row) = (format!("wins {}", name(board)), self.row(before, mover));
        let reason = |kind, words| Reason::new(Attack, kind, words).lighting(mover, row);
        let win = self.after.completed_line().map(|line| {
            let words = format!("completes the {}", name_of_line(line));
            Reason::new(Attack, Kind::Win, words).lighting(mover, line).lighting(mover, row)
        });
        let own = key_line(before, mover, board).map(|(_, line)| {
            let words = format!("{wins}, for two boards in a row");
            reason(Kind::TwoBoards, words).lighting(mover, line)
        });
        let blocked = key_line(before, !mover, board).map(|(won, line)| {
            let words = format!("{wins}, and so blocks {}'s {}", !mover, name_of_line(line));
            reason(Kind::BlockBoards, words).of_degree(won).lighting(!mover, line)
        });
        let mut lines: Vec<_> = own.into_iter().chain(blocked).collect();
        lines.sort_by_key(|reason| reason.degree < 2);
        win.into_iter().chain(lines).chain([reason(Kind::WinBoard, wins)]).collect()
    }

    /// A block, and the boards that the opponent threatened to win and can't win next.
    fn defences(&self) -> impl Iterator<Item = Reason> {
        /// A block ranks below a guard that saves the game, and above most others.
        const RANK_OF_BLOCK: Option<(usize, bool)> = Some((2, false));
        let Self { before, after, mover, .. } = *self;
        let other = !mover;
        let mut guards = Vec::new();
        for board in boards(threatened(before, other) & !winnable(&after)) {
            let keys = [mover, other]
                .map(|mark| key_line(before, mark, board).map(|(won, line)| (won, mark, line)));
            let key = keys.into_iter().flatten().max_by_key(|&(won, ..)| won);
            let stake = match key {
                Some((2, mark, _)) if mark == other => ", and the game with it".to_owned(),
                Some((_, mark, line)) => format!(", in {mark}'s {}", name_of_line(line)),
                None => String::new(),
            };
            let (_, mark, lit) = key.unwrap_or((0, other, whole(1 << board)));
            let rank = key.map(|(won, mark, _)| (won, mark == other));
            let is_idle = board == self.board && self.wins_its_board
                || winnable(&after) != 0 && rank < RANK_OF_BLOCK;
            let words = format!("keeps {other} from winning {}{stake}", name(board));
            let cells = squares(board, pairs(before, other, board));
            let guard = Reason::new(Defence, Kind::Guard(board), words).unsaid_if(is_idle);
            guards.push((rank, guard.lighting(other, cells).lighting(mark, lit)));
        }
        let blocked = self.row(before, other);
        if !blocked.is_empty() {
            let words = format!("blocks {other}'s line on {}", name(self.board));
            let block = Reason::new(Defence, Kind::Block, words).unsaid_if(self.wins_its_board);
            guards.push((RANK_OF_BLOCK, block.lighting(other, blocked)));
        }
        guards.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        guards.into_iter().map(|(_, reason)| reason)
    }

    /// A move that wins its board does all that a threat to win it does, so it has these too.
    fn threats(&self, wording: &Wording) -> Vec<Reason> {
        let Self { before, after, board, mover, wins_its_board, .. } = *self;
        let made = self.row(&after, mover);
        if made.is_empty() && !wins_its_board {
            return Vec::new();
        }
        let places = wording.list(made - after.marks(mover), "or");
        let threat = format!("threatens to win {} at {places}", name(board));
        let reason = |kind, words| {
            Reason::new(Attack, kind, words).lighting(mover, made).unsaid_if(wins_its_board)
        };
        let key = key_line(before, mover, board).map(|(won, line)| {
            let gain = if won == 2 { "and the game with it" } else { "for two boards in a row" };
            let words = format!("{threat}, {gain}");
            reason(Kind::ThreatenKeyBoard, words).of_degree(won).lighting(mover, line)
        });
        key.into_iter().chain([reason(Kind::Threat, threat)]).collect()
    }

    /// How many lines the board and the cell are in.
    fn placement(&self) -> impl Iterator<Item = Reason> {
        let Self { before, board, cell, mover, .. } = *self;
        let (count, lines) = lines_of_boards(before, mover, board);
        let words = format!("plays on {}, which is in {lines}", name(board));
        let major = Reason::new(Attack, Kind::MajorBoard, words).lighting(mover, whole(1 << board));
        let open: Vec<_> = open_rows(before, mover, board).filter(|&row| has(row, cell)).collect();
        let lines = words::count(open.len(), "line");
        let words = format!("lies on {lines} that {mover} can still make on its board");
        let cell = Reason::new(Attack, Kind::OpenLines, words).of_degree(open.len());
        let reasons = [major.of_degree(count), cell.lighting(mover, squares(board, open))];
        reasons.into_iter().filter(|reason| reason.degree > 1).map(Reason::quiet)
    }
}

/// What is good about the board that the opponent is sent to.
fn destination(after: &UltimateBoard, board: usize) -> Vec<Reason> {
    let (other, mover, replies) = (after.turn(), !after.turn(), after.legal_moves());
    let reason = |kind, why: &str| {
        Reason::new(Destination, kind, format!("sends {other} to {}, {why}", name(board)))
            .lighting(other, whole(1 << board))
            .unsaid_if(winnable(after) != 0)
    };
    let mut reasons = Vec::new();
    let gives_a_board = |&reply: &Square| after.play(reply).is_ok_and(|next| winnable(&next) != 0);
    let costly: SquareSet = replies.iter().filter(gives_a_board).collect();
    if 2 * costly.len() >= replies.len() {
        let some = format!("{} of the {} moves", costly.len(), replies.len());
        let moves = if costly == replies { "every move" } else { &some };
        let why = format!("where {moves} would let {mover} win a board");
        let wins = boards(threatened(after, mover))
            .flat_map(|board| UltimateBoard::squares(board, after.winning_cells(mover, board)));
        let reason =
            reason(Kind::CostlyReplies, &why).of_degree(100 * costly.len() / replies.len());
        reasons.push(reason.lighting(other, costly).lighting(mover, wins.collect()));
    }
    reasons.push(reason(Kind::NoFreeChoice, "with no free choice"));
    if open_rows(after, other, board).all(|row| row & after.cells(other, board) == 0) {
        let why = format!("where {other} can make no threat");
        reasons.push(reason(Kind::NoThreatInReply, &why).quiet());
    }
    let (count, lines) = lines_of_boards(after, other, board);
    let why = match count {
        0 => &format!("which is in no line of boards that {other} can still make"),
        FEW_LINES if board % 2 == 1 => "which is on an edge, and so in few lines of boards",
        _ => &format!("which is in only {lines}"),
    };
    let fewer = FEW_LINES.checked_sub(count);
    reasons.extend(fewer.map(|fewer| reason(Kind::MinorBoard, why).quiet().of_degree(fewer)));
    reasons
}

/// Whether a set of boards or of cells has this one.
const fn has(set: u16, member: usize) -> bool {
    set >> member & 1 == 1
}

fn boards(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |&board| has(set, board))
}

/// All the squares of some boards.
fn whole(set: u16) -> SquareSet {
    boards(set).flat_map(|board| UltimateBoard::squares(board, 0o777)).collect()
}

/// The squares of some lines of one board.
fn squares(board: usize, rows: impl IntoIterator<Item = u16>) -> SquareSet {
    rows.into_iter().flat_map(|row| UltimateBoard::squares(board, row)).collect()
}

/// The boards on which `mark` lacks one mark of a line.
fn threatened(position: &UltimateBoard, mark: Mark) -> u16 {
    let open = boards(!position.closed_boards());
    open.filter(|&board| position.winning_cells(mark, board) != 0).map(|board| 1 << board).sum()
}

/// The boards that the player to move can win at once.
fn winnable(position: &UltimateBoard) -> u16 {
    position.playable_boards() & threatened(position, position.turn())
}

/// The eight lines, as sets of boards or of cells.
fn triples() -> impl Iterator<Item = u16> {
    let bit = |square| Rules::CLASSIC.index_of(square).map_or(0, |index| 1 << index);
    Rules::CLASSIC.lines().map(move |line| line.iter().map(bit).sum())
}

/// The lines of one board that `mark` can still make.
fn open_rows(position: &UltimateBoard, mark: Mark, board: usize) -> impl Iterator<Item = u16> {
    let blockers = position.cells(!mark, board);
    triples().filter(move |row| row & blockers == 0)
}

/// Those of them in which it has two marks.
fn pairs(position: &UltimateBoard, mark: Mark, board: usize) -> impl Iterator<Item = u16> {
    let own = position.cells(mark, board);
    open_rows(position, mark, board).filter(move |row| (row & own).count_ones() == 2)
}

/// The lines of boards through a board that `mark` can still make.
fn board_lines(position: &UltimateBoard, mark: Mark, board: usize) -> impl Iterator<Item = u16> {
    let is_lost = |&board: &usize| {
        has(position.won_boards(!mark), board) || open_rows(position, mark, board).next().is_none()
    };
    let lost: u16 = (0..9).filter(is_lost).map(|board| 1 << board).sum();
    triples().filter(move |&line| has(line, board) && line & lost == 0)
}

/// How many of those there are, as a number and in words.
fn lines_of_boards(position: &UltimateBoard, mark: Mark, board: usize) -> (usize, String) {
    let count = board_lines(position, mark, board).count();
    (count, format!("{} of boards that {mark} can still make", words::count(count, "line")))
}

/// Of those lines, the one in which it has won the most boards, if it has won any: how many, and
/// the line's squares.
fn key_line(position: &UltimateBoard, mark: Mark, board: usize) -> Option<(usize, SquareSet)> {
    let won = |line: u16| (line & position.won_boards(mark)).count_ones() as usize;
    let line = board_lines(position, mark, board).max_by_key(|&line| won(line))?;
    (won(line) > 0).then(|| (won(line), whole(line)))
}
