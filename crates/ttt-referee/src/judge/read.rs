//! The reader, which turns each exchange of a transcript into an event.

use std::collections::HashSet;

use ttt_core::Square;
use ttt_sandbox::{Exchange, Status, error_report};
use ttt_text::echo;

use super::picture::{Frame, Picture, ScreenText};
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
    /// Whether it pauses for Enter between moves.
    pub has_pauses: bool,
}

/// What one exchange shows.
#[derive(Clone, Debug)]
pub struct Event {
    /// The square that we typed, unless this is the opening or we typed something else.
    pub typed: Option<Square>,
    /// The last board of this game that it drew. Empty boards are left out, because many programs
    /// draw one as a key to the squares.
    pub board: Option<Picture>,
    /// Whether it went on to draw the board of a new game.
    pub has_restarted: bool,
    /// The lines that it does not print in the middle of a game, safe to print.
    pub words: Vec<String>,
    /// The last lines outside the board, which may name whose turn it is.
    pub prompt: Vec<String>,
    pub next: Next,
}

/// What a program does at the end of an exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Asks(Prompt),
    Exits(i32),
    Crashes,
    TimesOut,
    Floods,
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

/// Reads the exchanges of one conversation, in order.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    conventions: &'a Conventions,
    /// The last board of the game.
    known: Picture,
}

impl<'a> Reader<'a> {
    pub fn new(conventions: &'a Conventions) -> Self {
        Self { conventions, known: Picture::default() }
    }

    pub fn read(&mut self, exchange: &Exchange) -> Event {
        let screen = ScreenText::new(&exchange.output);
        let typed =
            exchange.typed.as_ref().and_then(|text| self.conventions.dialect.square_of(text));
        let pictures = self.pictures(&screen, typed);
        let text = self.text_lines(&screen, &pictures, exchange);
        let is_unusual = |line: &&String| !self.conventions.usual_lines.contains(&line_key(line));
        let mut event = Event {
            typed,
            board: None,
            has_restarted: false,
            words: text.iter().filter(is_unusual).take(MOST_UNUSUAL_LINES).cloned().collect(),
            prompt: text[text.len().saturating_sub(MOST_PROMPT_LINES)..].to_vec(),
            next: self.next(exchange),
        };

        let mut boards: Vec<_> = pictures.into_iter().map(|(_, picture)| picture).collect();
        if exchange.typed.is_none() {
            self.remove_examples(&mut boards);
        }
        for board in boards.into_iter().filter(|board| board.count() > 0) {
            event.has_restarted =
                board.count() <= MARKS_OF_A_NEW_GAME && board.count() < self.known.count();
            if !event.has_restarted {
                event.board = Some(board);
            }
        }
        self.known = event.board.unwrap_or(self.known);
        event
    }

    /// The boards on the screen. The last board of a game is often drawn in another way, with a
    /// line through it or a message beside it, so if no framed board is of this game, we look for
    /// its marks alone.
    fn pictures(&self, screen: &ScreenText<'_>, typed: Option<Square>) -> Vec<(usize, Picture)> {
        let frame = &self.conventions.frame;
        let expected = self.known.taken() | typed.into();
        let fit =
            |picture: Picture| (picture.contains(self.known), expected.is_subset(picture.taken()));
        let mut pictures = frame.pictures(screen, fit);
        let is_found = pictures.iter().any(|(_, picture)| picture.count() >= self.known.count());
        if !is_found && expected.len() >= MARKS_WITHOUT_A_FRAME {
            let mut all =
                screen.line_numbers().map(|top| (top, frame.lattice.picture(screen, top)));
            pictures.extend(all.rfind(|&(_, picture)| fit(picture) == (true, true)));
            pictures.sort_by_key(|&(top, _)| top);
        }
        pictures
    }

    fn remove_examples(&self, boards: &mut Vec<Picture>) {
        for example in &self.conventions.examples {
            if let Some(index) = boards.iter().position(|board| board == example) {
                boards.remove(index);
            }
        }
    }

    /// The lines that are neither a board nor the echo of what we typed, safe to print.
    fn text_lines(
        &self,
        screen: &ScreenText<'_>,
        pictures: &[(usize, Picture)],
        exchange: &Exchange,
    ) -> Vec<String> {
        let lattice = self.conventions.frame.lattice;
        let typed = exchange.typed.as_deref().unwrap_or_default();
        screen
            .line_numbers()
            .filter(|number| !pictures.iter().any(|&(top, _)| lattice.lines(top).contains(number)))
            .map(|number| screen.lines[number].trim())
            .filter(|line| !line.is_empty() && !typed.lines().any(|echoed| echoed == *line))
            .map(|line| echo::long(&line.replace('\t', " ")))
            .collect()
    }

    fn next(&self, exchange: &Exchange) -> Next {
        match exchange.status {
            _ if error_report::is_in(&exchange.output) => Next::Crashes,
            Status::Killed => Next::Crashes,
            Status::Exited(code) => Next::Exits(code),
            Status::TimedOut => Next::TimesOut,
            Status::Flooding => Next::Floods,
            Status::Waiting => Next::Asks(self.conventions.kind_of_prompt(&exchange.output)),
        }
    }
}

impl Conventions {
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
    line.split(|character: char| !character.is_alphabetic())
        .filter(|word| word.len() > 1 && word.contains(|letter| !"XOxo".contains(letter)))
        .collect()
}

/// A key that is the same for a line on every turn, whatever numbers and marks it has. A line
/// without words is its own key. A line that ends in a number has a key of its own, so that the
/// score `X wins: 0` does not hide the result `O wins!`.
pub fn line_key(line: &str) -> String {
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

#[cfg(test)]
pub mod tests {
    use super::{
        super::picture::{GLYPHS, Lattice, Spacing},
        *,
    };

    /// The conventions of a game that takes the numbers 1 to 9 after `Move:`, and draws boards as
    /// [`drawn`] does.
    pub fn conventions() -> Conventions {
        let lattice = Lattice {
            spacing: Spacing::AsDrawn,
            along: 0,
            down: 1,
            across: 2,
            left: 0,
            glyphs: GLYPHS[0],
        };
        let boards = [drawn("........."), drawn("XOXOXOXOX")];
        let screens = boards.each_ref().map(|board| ScreenText::new(board));
        Conventions {
            dialect: Dialect::NUMBERS,
            frame: Frame::of(lattice, &screens.each_ref().map(|screen| (screen, 0))),
            examples: Vec::new(),
            prompts: HashSet::from([prompt("Move:")]),
            usual_lines: HashSet::from([line_key("Move:")]),
            has_pauses: false,
        }
    }

    /// Draws nine cells, such as `X...O....`, with bars between them.
    pub fn drawn(cells: &str) -> String {
        let rows = cells.as_bytes().chunks(3).map(|row| row.iter().map(|&cell| char::from(cell)));
        rows.map(|row| row.map(String::from).collect::<Vec<_>>().join("|") + "\n").collect()
    }

    fn read_last(outputs: &[&str]) -> Event {
        let conventions = conventions();
        let mut reader = Reader::new(&conventions);
        let events = outputs.iter().map(|&output| reader.read(&Exchange::new(Some("9"), output)));
        events.collect::<Vec<_>>().pop().unwrap()
    }

    fn count(event: &Event) -> Option<usize> {
        event.board.map(Picture::count)
    }

    #[test]
    fn a_score_is_not_the_same_line_as_a_result() {
        assert_eq!(line_key("X wins: 0"), line_key("O wins: 12"));
        assert_ne!(line_key("X wins: 0"), line_key("O wins!"));
    }

    #[test]
    fn of_many_boards_in_a_row_the_last_counts() {
        let output = drawn("X........").repeat(500) + &drawn("X...O....") + "Move: ";
        let event = read_last(&[&output]);
        assert_eq!(event.board.unwrap().o, Square::B2.into());
        assert_eq!(event.next, Next::Asks(Prompt::ForMove));
    }

    #[test]
    fn an_empty_board_after_the_real_one_is_ignored() {
        let event = read_last(&[&(drawn("X........") + &drawn("........."))]);
        assert_eq!((count(&event), event.has_restarted), (Some(1), false));
    }

    #[test]
    fn a_board_with_few_marks_after_one_with_many_is_a_new_game() {
        let event = read_last(&[&drawn("XX.OO...."), &(drawn("XXXOO....") + &drawn("....O...."))]);
        assert_eq!((count(&event), event.has_restarted), (Some(5), true));
    }

    #[test]
    fn a_last_board_without_its_frame_is_found_by_its_marks() {
        let event = read_last(&[&drawn("OO....XX."), "O O .\n. . .\nX-X-X\n"]);
        assert_eq!(count(&event), Some(5));
    }

    #[test]
    fn the_words_are_what_is_left_without_the_echo_the_board_and_the_usual_lines() {
        let event = read_last(&[&format!("9\n{}X wins!\nMove: ", drawn("OO....XXX"))]);
        assert_eq!(event.words, ["X wins!"]);
    }

    #[test]
    fn an_error_report_is_a_crash_even_if_the_program_goes_on() {
        let event = read_last(&["Traceback (most recent call last):\nKeyError\nMove: "]);
        assert_eq!(event.next, Next::Crashes);
    }
}
