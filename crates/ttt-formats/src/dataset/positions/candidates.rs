//! Where a row could have its board, for the survey.

use ttt_core::{Mark, Position};

use super::Positions;
use crate::{
    dataset::{
        Fit, Place, Subject,
        columns::find_heading,
        fields::{Fields, Format, is_blank, is_word},
        headings,
    },
    notation::{
        cell::{Cell, bare},
        position::PositionError,
    },
};

const BOARD_HEADINGS: [&str; 3] = ["board", "position", "state"];
/// The fewest fields, or characters, that could be meant as a board with some of it missing.
const FEWEST_CELLS: usize = 6;
/// Headings that rule a column out as a cell. An index often has none.
const OTHER_HEADINGS: [&str; 20] = [
    "", "id", "index", "idx", "row", "line", "game", "name", "class", "label", "target", "y",
    "winner", "result", "outcome", "to_move", "turn", "player", "move", "value",
];

impl Positions {
    /// The fields that are whole boards. Beside others, `123456789` is an id or a heading.
    fn whole_boards(&self, fields: Fields<'_>) -> Vec<Place> {
        let is_id = |text: &str| {
            let is_among_others = fields.len() > 1 || text.contains([',', ';', '\t', ' ']);
            is_among_others
                && !self.reader.has_codes()
                && !text.split([',', ';', '\t', ' ']).any(is_word)
        };
        let is_board = |text: &str| !is_blank(text) && !is_id(text) && self.fit(&[text]) > Fit::No;
        (0..fields.len()).filter(|&at| is_board(fields.get(at))).map(|at| vec![at]).collect()
    }

    /// Each run of fields that are all cells. Blank ones after a word are a padded title.
    fn runs_of_cells(&self, fields: Fields<'_>, headings: &[String]) -> Vec<Place> {
        let is_ruled_out = |at: usize| {
            headings.get(at).is_some_and(|heading| {
                OTHER_HEADINGS.iter().any(|other| bare(heading).eq_ignore_ascii_case(other))
            })
        };
        let are_cells: Vec<bool> = (0..fields.len())
            .map(|at| self.has_cell(fields.get(at)) && !is_ruled_out(at))
            .collect();
        let area = self.reader.area();
        let starts = are_cells.windows(area).enumerate().filter(|(_, run)| !run.contains(&false));
        let places: Vec<Place> = starts.map(|(start, _)| (start..start + area).collect()).collect();
        let is_all_blank = places.iter().all(|place| fields.at(place).into_iter().all(is_blank));
        let is_title = is_all_blank
            && places.first().is_some_and(|place| fields.iter().take(place[0]).any(is_word));
        if is_title { Vec::new() } else { places }
    }
}

impl Subject for Positions {
    const NOUN: &str = "board";
    const ADVICE: &str = "give one to a line, as in X../.O./..., or name other codes with --cells and the columns with --columns";
    const IS_WHOLE_LINE_RISKY: bool = false;

    fn named(&self, headings: &[String]) -> Vec<Place> {
        let whole = BOARD_HEADINGS.iter().filter_map(|name| find_heading(headings, name));
        let families = self.reader.flags().rules().map(|rules| headings::families(headings, rules));
        whole.map(|at| vec![at]).chain(families.unwrap_or_default()).collect()
    }

    fn candidates(&self, format: Format, fields: Fields<'_>, headings: &[String]) -> Vec<Place> {
        let (mut whole, mut runs) =
            (self.whole_boards(fields), self.runs_of_cells(fields, headings));
        if headings.is_empty() {
            whole.truncate(1);
        }
        if !whole.is_empty() {
            runs.retain(|place| !fields.at(place).into_iter().all(is_blank));
        } else if runs.is_empty() && format != Format::Line {
            // Spaces alone may be the empty board, if the row has nothing better.
            whole.extend(
                fields
                    .iter()
                    .position(|text| text.len() == self.reader.area() && is_blank(text))
                    .map(|at| vec![at]),
            );
        }
        whole.into_iter().chain(runs).collect()
    }

    fn fit(&self, texts: &[&str]) -> Fit {
        if texts.len() != 1 && texts.len() != self.reader.area() {
            return Fit::No;
        }
        match self.board(texts, None) {
            Ok(_) | Err(PositionError::OStarted) => Fit::Yes,
            Err(error) if error.is_board() => Fit::Impossible,
            Err(_) => Fit::No,
        }
    }

    fn is_same(&self, these: &[&str], those: &[&str]) -> bool {
        let marks = |texts| {
            self.board(texts, Some(Mark::X)).or_else(|_| self.board(texts, Some(Mark::O))).ok()
        };
        marks(these).is_some_and(|board| {
            board.legal_moves().len() < self.reader.area() && Some(board) == marks(those)
        })
    }

    fn has_cell(&self, text: &str) -> bool {
        self.reader.cell(text).is_plain()
    }

    fn shows_padding(&self, texts: &[&str]) -> bool {
        texts.len() > 1
            && !texts.iter().any(|text| is_blank(text))
            && self.fit(texts) > Fit::No
            && texts.iter().any(|text| self.reader.cell(text) == Cell::Empty)
    }

    /// Headings differ from each other, and cells can't.
    fn resembles(&self, texts: &[&str]) -> bool {
        let mut filled: Vec<_> =
            texts.iter().map(|text| bare(text)).filter(|text| !text.is_empty()).collect();
        filled.sort_unstable();
        let has_mark = filled.iter().any(|text| matches!(Cell::read(text, None), Cell::Mark(_)));
        let has_cells = texts.len() >= FEWEST_CELLS
            && (has_mark || filled.windows(2).any(|pair| pair[0] == pair[1]));
        has_cells || texts.iter().any(|text| could_be_board(text))
    }

    fn fault(&self, texts: &[&str]) -> Option<String> {
        let area = self.reader.area();
        if texts.len() != 1 && texts.len() != area {
            return Some(format!(
                "--columns names {} columns, where a board takes one, or {area}",
                texts.len()
            ));
        }
        self.board(texts, None).err().map(|error| error.to_string())
    }

    fn guess_fault(&self, fields: &[&str]) -> Option<String> {
        let cells = fields.windows(self.reader.area()).find(|cells| self.resembles(cells));
        let whole = || fields.iter().find(|text| could_be_board(text)).map(std::slice::from_ref);
        match self.board(cells.or_else(whole)?, None) {
            Ok(_) | Err(PositionError::Shape(..)) => None,
            Err(error) => Some(error.to_string()),
        }
    }
}

/// Whether a text has marks or their usual codes, and no word: at most one letter that is no cell.
fn could_be_board(text: &str) -> bool {
    let text = ["none", "null", "nan", "empty"]
        .iter()
        .fold(text.to_lowercase(), |text, word| text.replace(word, "."));
    let mut letters = text.chars().filter(|&c| c.is_alphabetic() && !"xob".contains(c));
    let first = letters.next();
    let is_coded =
        text.matches(['0', '1', '2']).count() > 8 && !text.contains(|c| matches!(c, '3'..='9'));
    let has_rows = text.matches('/').count() > 1 && text.contains("..");
    has_rows && !text.contains(' ')
        || text.len() + 1 >= FEWEST_CELLS
            && letters.all(|letter| Some(letter) == first)
            && (text.contains(['x', 'o']) || is_coded)
}
