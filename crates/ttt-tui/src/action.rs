//! Everything that a person can do on the full screen, with a key or a click.

use ttt_coach::{Choice, Lesson};
use ttt_core::{Square, variant::Variant};

use super::state::{KeyMove, Menu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Square),
    /// Plays the square whose name has been typed.
    PlayTyped,
    /// Moves the cursor this far across and down, as the board is drawn.
    MoveCursor(i8, i8),
    /// Adds a letter or a digit to the name that is being typed.
    Type(char),
    /// Drops the whole of the name that is being typed.
    Erase,
    Hint,
    Undo,
    /// Lets the computer reply to a move that the coach objects to.
    GoOn,
    ToggleValues,
    NewGame,
    /// Goes up or down by this many levels.
    ChangeLevel(isize),
    Save,
    /// Takes back the move that the coach objects to, and plays this one.
    Retry(Square),
    /// Shows the next few moves of a forced win.
    MoreSteps,
    /// Reviews the game, at this move once that is known.
    ReviewAt(KeyMove),
    /// Reviews the game at the move with this number.
    Review(usize),
    /// Starts a new game from the position before the move that is being reviewed.
    PlayFromHere,
    OpenMenu,
    /// Changes a setting of the menu, or its current row.
    ShowMenu(Menu),
    /// Closes the menu, and starts a new game if its settings need one.
    AcceptMenu,
    /// Starts a new game with the menu's settings, even if they have not changed.
    StartFromMenu,
    /// Agrees to leave a game that is unfinished or not saved.
    Confirm,
    /// Starts a game against the level that is offered after some wins in a row.
    MoveUp,
    ToggleCoach,
    /// Opens the course at its first lesson that is not yet passed.
    Learn,
    OpenLesson(Lesson),
    Puzzles(Variant),
    /// Presses a button of the course or the puzzles.
    Choose(Choice),
    Help,
    /// Goes back to the game.
    Back,
    Quit,
}
