//! The reader, which turns each reply of a program into an event.

use std::collections::HashSet;

use ttt_core::Square;
use ttt_sandbox::{Status, error_report};
use ttt_text::echo;

use super::{Frame, Picture, ScreenText};
use crate::findings::Dialect;

/// A new game's board has at most this many marks by the time that we see it: the computer's
/// opening move, our move and its reply.
const MARKS_OF_A_NEW_GAME: usize = 3;
/// With this many marks in the right places, text is a board even if it has not the usual frame.
const MARKS_WITHOUT_A_FRAME: usize = 3;
/// A line that ends with a known prompt counts as that prompt, if the prompt has at least this many
/// letters. A shorter one could match by chance.
const LONG_PROMPT: usize = 10;
/// An event keeps at most this many of the lines that are unusual.
const MOST_UNUSUAL_LINES: usize = 40;
/// A prompt has at most this many lines.
const MOST_PROMPT_LINES: usize = 12;

/// How a program talks, as far as it has been learned.
#[derive(Clone)]
pub struct Conventions {
    pub dialect: Dialect,
    pub frame: Frame,
    /// Boards that it draws before the game and that are not part of it, such as an example.
    pub examples: Vec<Picture>,
    /// The [`wording`] of each way that it asks for a move.
    pub prompts: HashSet<String>,
    /// The [`line_key`] of each line that it prints in the middle of a game.
    pub usual_lines: HashSet<String>,
    /// Whether it pauses between moves.
    pub has_pauses: bool,
}

/// What one reply shows.
pub struct Event {
    /// The last board of this game that it drew. Empty boards are left out, because many programs
    /// draw one as a key to the squares.
    pub board: Option<Picture>,
    /// Whether it went on to draw the board of a new game.
    pub has_restarted: bool,
    /// The lines that it does not print in the middle of a game, safe to print.
    pub words: Vec<String>,
    /// The last lines outside the board, which may name whose turn it is.
    pub prompt: Vec<String>,
    /// What it did at the end. One that has printed an error report counts as killed.
    pub status: Status,
    /// What it asks for, if it waits.
    pub asks: Option<Prompt>,
}

/// What a program asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A move, in words that it has used for that before.
    ForMove,
    /// It waits without a word, as it has before when it wanted a move.
    Silent,
    /// It has not asked for a move in this way before.
    Unfamiliar,
}

/// Reads the replies of one conversation, in order.
pub struct Reader<'a> {
    conventions: &'a Conventions,
    /// The last board of the game.
    known: Picture,
}

impl<'a> Reader<'a> {
    pub fn new(conventions: &'a Conventions) -> Self {
        Self { conventions, known: Picture::default() }
    }

    /// Reads the reply to what was `typed`, or with `None` the beginning of a game.
    pub fn read(&mut self, output: &str, status: Status, typed: Option<&str>) -> Event {
        let conventions = self.conventions;
        let screen = ScreenText::new(output);
        let square = typed.and_then(|text| conventions.dialect.square_of(text));
        let pictures = self.pictures(&screen, square);
        let mut text = conventions.text_lines(&screen, &pictures, typed.unwrap_or_default());
        let is_unusual = |line: &&String| !conventions.usual_lines.contains(&line_key(line));
        let status = if error_report::is_in(output) { Status::Killed } else { status };
        let mut event = Event {
            board: None,
            has_restarted: false,
            words: text.iter().filter(is_unusual).take(MOST_UNUSUAL_LINES).cloned().collect(),
            prompt: text.split_off(text.len().saturating_sub(MOST_PROMPT_LINES)),
            status,
            asks: (status == Status::Waiting).then(|| conventions.kind_of_prompt(output)),
        };

        let mut boards: Vec<_> = pictures.into_iter().map(|(_, picture)| picture).collect();
        for example in conventions.examples.iter().filter(|_| typed.is_none()) {
            if let Some(index) = boards.iter().position(|board| board == example) {
                boards.remove(index);
            }
        }
        for board in boards.into_iter().filter(|board| board.count() > 0) {
            event.has_restarted =
                board.count() <= MARKS_OF_A_NEW_GAME && board.count() < self.known.count();
            if !event.has_restarted {
                event.board = Some(board);
            }
        }
        // At the beginning, a board with more than the computer's move is that of the game before.
        self.known =
            event.board.filter(|board| typed.is_some() || board.count() == 1).unwrap_or(self.known);
        event
    }

    /// The boards on the screen. The last board of a game is often drawn in another way, with a
    /// line through it or a message beside it, so if no framed board is of this game, we look for
    /// its marks alone.
    fn pictures(&self, screen: &ScreenText<'_>, typed: Option<Square>) -> Vec<(usize, Picture)> {
        let frame = &self.conventions.frame;
        let expected = self.known.taken() | typed.into();
        let fit =
            |picture: Picture| (picture.contains(self.known), (expected & picture.taken()).len());
        let mut pictures = frame.pictures(screen, fit);
        let is_found = pictures.iter().any(|(_, picture)| picture.count() >= self.known.count());
        if !is_found && expected.len() >= MARKS_WITHOUT_A_FRAME {
            let mut all =
                screen.line_numbers().map(|top| (top, frame.lattice.picture(screen, top)));
            pictures.extend(all.rfind(|&(_, picture)| fit(picture) == (true, expected.len())));
            pictures.sort_by_key(|&(top, _)| top);
        }
        pictures
    }
}

impl Event {
    /// The [`wording`] of its last line.
    pub fn question(&self) -> String {
        self.prompt.last().map(|line| wording(line)).unwrap_or_default()
    }

    pub fn is_unfamiliar(&self) -> bool {
        self.asks == Some(Prompt::Unfamiliar)
    }

    pub fn asks_for_a_move(&self) -> bool {
        self.asks.is_some() && !self.is_unfamiliar()
    }
}

impl Conventions {
    /// Those of a program none of whose words have been seen yet.
    pub fn new(dialect: Dialect, frame: Frame) -> Self {
        let (examples, prompts, usual_lines) = Default::default();
        Self { dialect, frame, examples, prompts, usual_lines, has_pauses: false }
    }

    /// Takes the lines of this output for ones that are printed in the middle of a game.
    pub fn add_usual_lines(&mut self, output: &str, typed: &str) {
        let screen = ScreenText::new(output);
        let lines = self.text_lines(&screen, &self.frame.pictures(&screen, |_| ()), typed);
        self.usual_lines.extend(lines.iter().map(|line| line_key(line)));
    }

    /// The lines that are neither the echo of what we typed, nor a board with no words beside it. They
    /// are safe to print.
    fn text_lines(
        &self,
        screen: &ScreenText<'_>,
        pictures: &[(usize, Picture)],
        typed: &str,
    ) -> Vec<String> {
        let lattice = self.frame.lattice;
        let is_drawing = |number: usize| {
            pictures.iter().any(|&(top, _)| lattice.lines(top).contains(&number))
                && words_in(screen.lines[number]).all(|word| word == "None")
        };
        let numbers = screen.line_numbers().filter(|&number| !is_drawing(number));
        let lines = numbers.map(|number| screen.lines[number].trim());
        // Each typed line is echoed once, on a line of its own or after a prompt.
        let mut echoes = typed.lines().peekable();
        let lines = lines.filter(|line| {
            echoes.next_if(|echo| line.ends_with(echo)) != Some(line) && !line.is_empty()
        });
        lines.map(|line| echo::long(&line.replace('\t', " "))).collect()
    }

    /// Compares the prompt at the end of some output with the known ones. We match the end of the
    /// line too, because the program may print a message before its prompt without a line break.
    pub fn kind_of_prompt(&self, output: &str) -> Prompt {
        let wording = prompt(output);
        let matches = |known: &String| {
            *known == wording || known.len() >= LONG_PROMPT && wording.ends_with(known)
        };
        if !self.prompts.iter().any(matches) {
            Prompt::Unfamiliar
        } else if wording.is_empty() {
            Prompt::Silent
        } else {
            Prompt::ForMove
        }
    }
}

/// The [`wording`] of the last line that has any text.
pub fn prompt(output: &str) -> String {
    wording(output.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default())
}

/// The words of a line, without its numbers, marks and names of squares.
fn wording(line: &str) -> String {
    words_in(line).collect()
}

fn words_in(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphabetic())
        .filter(|word| word.len() > 1 && word.contains(|letter| !"XOxo".contains(letter)))
}

/// A key that is the same for a line on every turn, whatever numbers and marks it has. A line
/// without words is its own key. A line that ends in a number has a key of its own, so that the
/// score `X wins: 0` does not hide the result `O wins!`.
fn line_key(line: &str) -> String {
    let wording = wording(line);
    let text = line.trim_end_matches(|character: char| !character.is_alphanumeric());
    if wording.is_empty() {
        line.trim().to_owned()
    } else if text.ends_with(char::is_numeric) {
        wording + "#"
    } else {
        wording
    }
}
