//! Reads files that have one game in each row. The game may be the whole line, a list of moves in
//! one column, or one move in each of several columns.

use ttt_core::{
    Game,
    variant::{Playable, VariantPosition},
};
use ttt_text::words;

use super::{
    FileError, Place, RowError,
    columns::{MOST_COLUMNS, find_heading},
    fields::{Fields, Format},
    schema::Row,
    subject::{Fit, Subject, is_skipped},
};
use crate::notation::{
    GameError, GameReader,
    cell::bare,
    moves::{self, record},
    square::is_digits,
};

/// A field with fewer moves than this is more likely an id or a score than a game.
const FEWEST_MOVES: usize = 3;
const SHORTEST_WIN: usize = 5;

impl GameReader {
    /// The game in this row.
    pub fn read_row(&self, row: &Row<'_>) -> Result<Game<VariantPosition>, RowError> {
        let Row { schema, fields, .. } = row;
        // Rows with a column for each move may stop where their game does.
        let is_short = fields.len() < schema.first_row.len()
            || schema.place.iter().any(|&at| at + 1 >= fields.len());
        if !(schema.place.len() > 1 && is_short || row.has_usual_width()) {
            return Err(row.wrong_width());
        }
        let texts = fields.at(&schema.place);
        self.game(&texts).map_err(|_| self.fault_at(&texts))
    }

    fn game(&self, texts: &[&str]) -> Result<Game<VariantPosition>, RowError> {
        let played = without_padding(texts).and_then(|played| Ok((played, self.read(played)?)));
        let (played, game) = played.map_err(|error| RowError::Game(error, Vec::new()))?;
        if texts.len() > 1 && game.moves().len() != played.len() {
            return Err(RowError::SeveralMoves);
        }
        Ok(game)
    }

    /// How many moves a text has, or none if it is no game.
    fn length_of(&self, text: &str) -> usize {
        self.game(&[text]).map_or(0, |game| game.moves().len())
    }

    /// Whether a line's first number is unlike the moves after it, as in `1 B2` and in `1,5 9`.
    fn begins_with_an_id(&self, line: &str) -> bool {
        let (id, rest) = line.split_once([',', ';', '\t', ' ']).unwrap_or_default();
        let has_list = rest.split([',', ';', '\t']).any(|field| field.trim().contains(' '));
        // A delimiter before a list with spaces ends a column, unless it may stand within a pair.
        let ends_a_column = has_list && !line[id.len()..].starts_with(' ') && !self.style.is_pair();
        is_digits(id) && (ends_a_column || rest.contains(char::is_alphabetic))
    }

    /// Whether a field is certainly a game. A field of digits could be an id, so it counts only if
    /// its moves make a finished game.
    fn is_surely_a_game(&self, text: &str) -> bool {
        self.game(&[text]).is_ok_and(|game| {
            game.moves().len() >= FEWEST_MOVES
                && (!is_digits(bare(text)) || game.position().is_over())
        })
    }
}

impl Subject for GameReader {
    const NOUN: &str = "game";

    fn refusal_of(&self, lines: &[&str]) -> Option<FileError> {
        let mut games = lines.to_vec();
        games.retain(|line| !is_skipped(self, line) && self.resembles(&[line]));
        // A later line goes on with a game if it counts on, or if only it has the result.
        let has_result = |line: &str| record::without_result(line, self.style).is_some();
        let goes_on = games.windows(2).any(|pair| {
            matches!(self.read(&[pair[1]]), Err(GameError::Misnumbered(_, 1)))
                || !has_result(pair[0]) && has_result(pair[1])
        });
        (goes_on || lines.iter().any(|line| record::is_header(line))).then_some(FileError::Records)
    }

    fn item(&self, texts: &[&str]) -> Option<String> {
        self.game(texts).ok().map(|game| words::spaced(game.moves()))
    }

    fn could_be_count(&self, texts: &[&str]) -> bool {
        let digits = bare(texts[0]).trim_end_matches(".0");
        texts.len() == 1 && is_digits(digits) && digits.len() < SHORTEST_WIN
    }

    fn named_places(&self, headings: &[String]) -> Vec<Place> {
        let stems = [("move", 0), ("move", 1), ("move_", 0), ("move_", 1)].into_iter();
        let families = stems.map(|(stem, first)| {
            let names = (first..MOST_COLUMNS).map(|number| format!("{stem}{number}"));
            names.map_while(|name| find_heading(headings, &name)).collect::<Place>()
        });
        let mut families = families.filter(|place| place.len() >= FEWEST_MOVES);
        Vec::from_iter(find_heading(headings, "moves").map(|at| vec![at]).or(families.next()))
    }

    fn places_in(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        let line = fields.all().join(",");
        // The line `1,5` is a game of two moves, unless a header shows that it has two columns.
        let is_one_game =
            headings.is_empty() && !self.begins_with_an_id(&line) && self.fit(&[&line]) == Fit::Yes;
        let columns = (0..fields.len().min(MOST_COLUMNS)).map(|at| vec![at]);
        match (format, is_one_game) {
            // A file with one move on every line is a single game.
            (Format::Line, true) if self.length_of(&line) > 1 => vec![vec![0]],
            (Format::Line | Format::Spaces, _) | (_, true) => Vec::new(),
            _ => columns.filter(|place| self.is_surely_a_game(fields.get(place[0]))).collect(),
        }
    }

    fn fit(&self, texts: &[&str]) -> Fit {
        if self.game(texts).is_ok() && !is_numbering(texts) { Fit::Yes } else { Fit::No }
    }

    fn resembles(&self, texts: &[&str]) -> bool {
        let is_a_move = |text: &&str| moves::begins_with_a_move(text, self.rules.size().0);
        !is_numbering(texts) && texts.iter().take(MOST_COLUMNS).any(is_a_move)
    }

    fn fault_at(&self, texts: &[&str]) -> RowError {
        match (self.game(texts), without_padding(texts)) {
            (Err(RowError::Game(error, _)), Ok(played)) => {
                RowError::Game(error, self.remedies(played))
            }
            (read, _) => read.err().unwrap_or(RowError::NoGame),
        }
    }

    fn fault_in(&self, fields: &[&str]) -> RowError {
        let lengths = fields.iter().take(MOST_COLUMNS).map(|field| self.length_of(field));
        if lengths.max() == Some(1)
            && fields.len() <= SHORTEST_WIN
            && fields.iter().all(|field| !field.trim().contains(' '))
        {
            RowError::OneMove
        } else if self.resembles(fields) {
            self.fault_at(fields)
        } else {
            RowError::NoGame
        }
    }
}

/// The columns of a game, without the padding after its last move.
fn without_padding<'a>(texts: &'a [&'a str]) -> Result<&'a [&'a str], GameError> {
    let played = texts.iter().position(|text| is_padding(text)).unwrap_or(texts.len());
    if !texts[played..].iter().all(|text| is_padding(text)) {
        return Err(GameError::Missing(played + 1));
    }
    Ok(&texts[..played])
}

fn is_padding(text: &str) -> bool {
    matches!(bare(text), "" | "?" | "-1" | "-1.0")
}

/// Whether these texts count up from 0 or 1. Such a line is a header that numbers its columns,
/// although it could be read as a game.
fn is_numbering(texts: &[&str]) -> bool {
    let numbers = texts.iter().take_while(|text| !text.contains(char::is_alphabetic));
    let count_from = |first| numbers.clone().zip(first..).all(|(text, n)| text.parse() == Ok(n));
    numbers.clone().count() >= SHORTEST_WIN && (count_from(0_usize) || count_from(1))
}
