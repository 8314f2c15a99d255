//! Finds the columns of a row that could hold its board.

use ttt_core::{Mark, MnkBoard, Position};

use super::Positions;
use crate::{
    dataset::{
        Place,
        columns::find_heading,
        fields::{Fields, Format, is_blank, is_word},
        headings,
        subject::{Fit, Subject},
    },
    notation::{
        cell::{Cell, bare},
        position::PositionError,
    },
    text::echo,
};

const BOARD_HEADINGS: [&str; 3] = ["board", "position", "state"];
/// The fewest fields, or characters, that could be meant as a board with some of it missing.
const FEWEST_CELLS: usize = 6;
/// A column with one of these headings is never a cell. The empty heading is here because an index
/// column often has none.
const OTHER_HEADINGS: [&str; 20] = [
    "", "id", "index", "idx", "row", "line", "game", "name", "class", "label", "target", "y",
    "winner", "result", "outcome", "to_move", "turn", "player", "move", "value",
];

impl Positions {
    fn is_whole_board(&self, text: &str, is_alone: bool) -> bool {
        // Beside other fields, `123456789` is an id or a heading.
        let is_id = (!is_alone || text.contains([',', ';', '\t', ' ']))
            && !self.reader.has_codes()
            && !text.split([',', ';', '\t', ' ']).any(is_word);
        !is_blank(text) && !is_id && self.fit(&[text]) > Fit::No
    }

    /// Finds each run of fields that has one cell for every square. If all such runs are blank and
    /// follow a word, the line is a title that a spreadsheet has padded, and it has none.
    fn runs_of_cells(&self, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        let mut are_cells: Vec<_> =
            fields.all().into_iter().map(|text| self.is_cell(text)).collect();
        for (is_cell, heading) in are_cells.iter_mut().zip(headings) {
            *is_cell &=
                !OTHER_HEADINGS.iter().any(|other| bare(heading).eq_ignore_ascii_case(other));
        }
        let area = self.reader.area();
        let runs = are_cells.windows(area).enumerate().filter(|(_, run)| !run.contains(&false));
        let places: Vec<Place> = runs.map(|(start, _)| (start..start + area).collect()).collect();
        let is_title = places.iter().all(|place| fields.at(place).into_iter().all(is_blank))
            && places
                .first()
                .is_some_and(|place| fields.all().into_iter().take(place[0]).any(is_word));
        if is_title { Vec::new() } else { places }
    }

    fn any_board(&self, texts: &[&str]) -> Option<MnkBoard> {
        [Mark::X, Mark::O].into_iter().find_map(|turn| self.board(texts, Some(turn)).ok())
    }
}

impl Subject for Positions {
    const NOUN: &str = "board";
    const HAS_CELLS: bool = true;

    fn named_places(&self, headings: &[String]) -> Vec<Place> {
        let whole = BOARD_HEADINGS.iter().filter_map(|name| find_heading(headings, name));
        let families = self.reader.flags().rules().map(|rules| headings::families(headings, rules));
        whole.map(|at| vec![at]).chain(families.unwrap_or_default()).collect()
    }

    fn places_in(&self, format: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        let whole =
            (0..fields.len()).filter(|&at| self.is_whole_board(fields.get(at), fields.len() == 1));
        let most = if headings.is_empty() { 1 } else { fields.len() };
        let mut places: Vec<Place> = whole.take(most).map(|at| vec![at]).collect();
        let mut runs = self.runs_of_cells(fields, headings);
        if !places.is_empty() {
            runs.retain(|place| !fields.at(place).into_iter().all(is_blank));
        } else if runs.is_empty() && format != Format::Line {
            // Spaces alone may be the empty board, if the row has nothing better.
            let spaces = fields
                .all()
                .into_iter()
                .position(|text| text.len() == self.reader.area() && is_blank(text));
            places.extend(spaces.map(|at| vec![at]));
        }
        [places, runs].concat()
    }

    fn narrow(&self, fields: &Fields<'_>, places: &mut Vec<Place>) {
        // A row may have its board both whole and in cells.
        if let [whole, others @ ..] = &places[..]
            && whole.len() == 1
            && others.iter().all(|place| place.len() > 1)
            && let Some(board) = self.any_board(&fields.at(whole)).filter(|it| it.move_count() > 0)
            && others.iter().any(|place| self.any_board(&fields.at(place)) == Some(board))
        {
            places.truncate(1);
        }
        // Where empty squares are spelled out, blank fields are only padding.
        if places.iter().map(|place| fields.at(place)).any(|texts| {
            texts.len() > 1
                && !texts.iter().any(|text| is_blank(text))
                && texts.iter().any(|text| self.reader.cell(text) == Cell::Empty)
                && self.fit(&texts) > Fit::No
        }) {
            places.retain(|place| !fields.at(place).into_iter().any(is_blank));
        }
    }

    fn fit(&self, texts: &[&str]) -> Fit {
        match self.board(texts, None) {
            _ if texts.len() != 1 && texts.len() != self.reader.area() => Fit::No,
            Ok(_) | Err(PositionError::OStarted) => Fit::Yes,
            Err(error) if error.is_board() => Fit::Impossible,
            Err(_) => Fit::No,
        }
    }

    fn is_cell(&self, text: &str) -> bool {
        self.reader.cell(text).is_plain()
    }

    /// A repeated text suggests cells, because headings differ from each other and cells have only
    /// three values.
    fn resembles(&self, texts: &[&str]) -> bool {
        let mut filled: Vec<_> =
            texts.iter().map(|text| bare(text)).filter(|text| !text.is_empty()).collect();
        filled.sort_unstable();
        let has_mark = filled.iter().any(|text| matches!(Cell::read(text, None), Cell::Mark(_)));
        let has_repeat = filled.windows(2).any(|pair| pair[0] == pair[1]);
        texts.len() >= FEWEST_CELLS && (has_mark || has_repeat)
            || texts.iter().any(|text| could_be_board(text))
    }

    fn explain(&self, texts: &[&str], is_place: bool) -> String {
        let area = self.reader.area();
        if is_place && texts.len() != 1 && texts.len() != area {
            return format!(
                "--columns names {} columns, where a board takes one, or {area}",
                texts.len()
            );
        }
        let whole = texts.iter().find(|text| could_be_board(text)).map(std::slice::from_ref);
        let cells = texts
            .windows(area)
            .max_by_key(|run| run.iter().filter(|it| Cell::read(it, None) != Cell::Other).count());
        let suspect =
            if is_place { Some(texts) } else { whole.or(cells.filter(|it| self.resembles(it))) };
        match suspect.map(|texts| self.board(texts, None)) {
            Some(Err(error)) => error.to_string(),
            _ => format!(
                "`{}` is no board: write one as in X../.O./..., or name other codes with --cells and the columns with --columns",
                echo::short(&texts.join(","))
            ),
        }
    }
}

/// Whether a text looks like an attempt at a board. It must have rows of dots between slashes, or
/// else have marks or their usual codes and at most one other letter, which may be repeated.
pub(super) fn could_be_board(text: &str) -> bool {
    let words = ["none", "null", "nan", "empty"];
    let text = words.iter().fold(text.to_lowercase(), |text, word| text.replace(word, "."));
    let mut letters = text.chars().filter(|&c| c.is_alphabetic() && !"xob".contains(c));
    let first = letters.next();
    let has_no_word = letters.all(|letter| Some(letter) == first);
    let is_coded =
        text.matches(['0', '1', '2']).count() > 8 && !text.contains(|c| matches!(c, '3'..='9'));
    let has_rows = text.matches('/').count() > 1 && text.contains("..") && !text.contains(' ');
    has_rows
        || text.len() + 1 >= FEWEST_CELLS && has_no_word && (text.contains(['x', 'o']) || is_coded)
}
