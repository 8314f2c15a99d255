//! The words that only Ultimate needs.

use ttt_core::{Outcome, Square, SquareSet, UltimateBoard};

/// The rules, for a newcomer.
pub const RULES: &str = "Three in a row wins a small board. Win three small boards in a row. The cell \
    that you play sends your opponent to the matching board. If that one is won or full, they may \
    play on any open board.";

/// Names a line of three boards, given as all their squares.
pub(crate) fn line(squares: SquareSet) -> String {
    let [first, last] = [squares.first(), squares.iter().next_back()].map(|square| {
        let place = square.and_then(UltimateBoard::place_of);
        UltimateBoard::name_of(place.map_or(0, |(board, _)| board))
    });
    format!("line of boards from {first} to {last}")
}

/// Names the board that the player to move must play on.
pub fn destination(position: &UltimateBoard) -> String {
    position.sent_to().map_or("any open board".to_owned(), name)
}

pub(crate) fn name(board: usize) -> String {
    format!("the {} board", UltimateBoard::name_of(board))
}

/// Whether both players must play on the same board, one after the other.
pub fn stays(position: &UltimateBoard, next: &UltimateBoard) -> bool {
    next.sent_to().is_some() && next.sent_to() == position.sent_to()
}

/// The square that a digit stands for: that cell of the board that the player was sent to.
pub fn square_of_digit(position: &UltimateBoard, digit: usize) -> Result<Square, &'static str> {
    let board =
        position.sent_to().ok_or("You may choose any open board, so name the square, as in E5.")?;
    let cell = if (1..=9).contains(&digit) { 1 << (digit - 1) } else { 0 };
    UltimateBoard::squares(board, cell).first().ok_or("The cells of a board are 1 to 9.")
}

/// Says why a game without a line ended as it did.
pub fn ending(end: &UltimateBoard) -> String {
    let Some(Outcome::Won(mark)) = end.outcome() else {
        return "No move is left and nobody has three boards in a row, so it is a draw.".to_owned();
    };
    let [more, fewer] = [mark, !mark].map(|mark| end.won_boards(mark).count_ones());
    format!("No move is left, and {mark} won more boards: {more} to {fewer}.")
}
