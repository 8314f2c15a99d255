//! Finds the columns of a row that could hold its board.

use itertools::Itertools;
use ttt_core::{Mark, Position};
use ttt_text::echo;

use super::Positions;
use crate::{
    dataset::{
        FileError, Place, RowError,
        columns::find_heading,
        fields::{Fields, Format, is_blank, is_word, unpadded_len},
        headings,
        subject::{Fit, Subject},
    },
    notation::{
        PositionError,
        cell::{Cell, bare, number},
        grid::blocks::has_bands,
        position::ultimate::split_board,
    },
};

const BOARD_HEADINGS: [&str; 3] = ["board", "position", "state"];
/// The fewest fields, or characters, that could be meant as a board with some of it missing.
const FEWEST_CELLS: usize = 6;
/// A run of cells that is longer than a board by this many is a larger board, or a one-hot one.
const LARGER_BY: usize = 7;
/// A one-hot board has at least this many columns: one for each player on each of nine squares.
const FEWEST_ONE_HOT: usize = 18;
/// A drawn grid of Ultimate, with a title and a rule under each row, ends within this many lines.
const LINES_OF_A_GRID: usize = 30;

impl Positions {
    fn is_whole_board(&self, text: &str, is_alone: bool) -> bool {
        // Beside other fields, `123456789` is an id or a heading.
        let is_id = (!is_alone || text.contains([',', ';', '\t', ' ']))
            && self.reader.codes.is_none()
            && !text.split([',', ';', '\t', ' ']).any(is_word);
        !is_blank(text) && !is_id && self.fit(&[text]) >= Fit::Typo
    }

    /// Finds each run of fields that has a cell for every square, or for all but one. If all such
    /// runs are blank and follow a word, the line is a title that a spreadsheet has padded.
    fn runs_of_cells(&self, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        let area = self.reader.area();
        let texts = fields.all();
        let width = unpadded_len(&texts).max(unpadded_len(headings)).min(texts.len());
        if self.longest_run(&texts[..width]) >= area + LARGER_BY {
            return Vec::new();
        }
        let fitting = texts.windows(area).enumerate().filter(|(_, run)| self.fit(run) > Fit::No);
        let mut places: Vec<Place> =
            fitting.map(|(start, _)| (start..start + area).collect()).collect();
        // Where empty squares are spelled out, blank fields are only padding.
        let has_blank = |place: &Place| fields.at(place).into_iter().any(is_blank);
        let is_spelled = |texts: Vec<&str>| self.fit(&texts).is_item() && self.spells_empty(texts);
        if places.iter().any(|place| !has_blank(place) && is_spelled(fields.at(place))) {
            places.retain(|place| !has_blank(place));
        }
        let mut boards = places.iter().filter(|place| self.fit(&fields.at(place)).is_item());
        let is_title = boards.clone().all(|place| fields.at(place).into_iter().all(is_blank))
            && boards.next().is_none_or(|place| texts[..place[0]].iter().any(|text| is_word(text)));
        if is_title { Vec::new() } else { places }
    }

    fn longest_run(&self, texts: &[&str]) -> usize {
        texts.split(|text| !self.is_cell(text)).map(<[_]>::len).max().unwrap_or(0)
    }

    /// How nearly some texts that are no board make one.
    fn nearness(&self, texts: &[&str]) -> Fit {
        if let [whole] = texts {
            let cells = bare(whole).split_inclusive(|_| true).filter(|&cell| cell != "/");
            let cells: Vec<_> = cells.take(self.reader.area() + 2).collect();
            let wrong = cells.iter().filter(|cell| !self.is_cell(cell)).count();
            let is_near = wrong + cells.len().abs_diff(self.reader.area()) == 1 && !is_blank(whole);
            return if is_near { Fit::Typo } else { Fit::No };
        }
        let mut wrong = texts.iter().filter(|text| !self.is_cell(text)).map(|text| bare(text));
        match (wrong.next(), wrong.next()) {
            (Some(text), None) if text.chars().count() < 2 && number(text).is_none() => Fit::Typo,
            (Some(text), None) if text.len() <= 2 => Fit::Stray,
            _ => Fit::No,
        }
    }
}

impl Subject for Positions {
    const NOUN: &str = "board";

    fn refusal_of(&self, lines: &[&str]) -> Option<FileError> {
        let has_cells = |line: &str| line.matches(['X', 'O', 'x', 'o', '.']).count() >= 81;
        let is_ultimate = lines.iter().any(|line| split_board(line).is_some() && has_cells(line));
        let start = lines[..lines.len().min(LINES_OF_A_GRID)].join("\n");
        (is_ultimate || has_bands(&start)).then_some(FileError::Ultimate)
    }

    fn item(&self, texts: &[&str]) -> Option<String> {
        let board = self.board(texts, Some(Mark::X)).or_else(|_| self.board(texts, Some(Mark::O)));
        board.ok().filter(|board| board.move_count() > 0).map(|board| board.to_string())
    }

    fn named_places(&self, headings: &[String]) -> Vec<Place> {
        let whole = BOARD_HEADINGS.iter().filter_map(|name| find_heading(headings, name));
        let families = self.reader.rules.grid().map(|grid| headings::families(headings, grid));
        whole.map(|at| vec![at]).chain(families.unwrap_or_default()).collect()
    }

    fn places_in(&self, _: Format, fields: &Fields<'_>, headings: &[String]) -> Vec<Place> {
        let whole =
            (0..fields.len()).filter(|&at| self.is_whole_board(fields.get(at), fields.len() == 1));
        // With no headings to tell several whole boards apart, the first is meant.
        let most = if headings.is_empty() { 1 } else { usize::MAX };
        let places: Vec<Place> = whole.take(most).map(|at| vec![at]).collect();
        let mut runs = self.runs_of_cells(fields, headings);
        runs.retain(|place| places.is_empty() || !fields.at(place).into_iter().all(is_blank));
        [places, runs].concat()
    }

    fn fit(&self, texts: &[&str]) -> Fit {
        match self.board(texts, None) {
            _ if texts.len() != 1 && texts.len() != self.reader.area() => Fit::No,
            Ok(_) | Err(PositionError::OStarted) => Fit::Yes,
            Err(error) if error.is_board() => Fit::Impossible,
            Err(_) => self.nearness(texts),
        }
    }

    fn is_cell(&self, text: &str) -> bool {
        matches!(self.reader.cell(text), Cell::Mark(_) | Cell::Empty)
    }

    /// A repeated text suggests cells, because headings differ from each other and cells have only
    /// three values.
    fn resembles(&self, texts: &[&str]) -> bool {
        let filled = || texts.iter().map(|text| bare(text)).filter(|text| !text.is_empty());
        let has_mark = filled().any(|text| matches!(Cell::read(text, None), Cell::Mark(_)));
        texts.len() >= FEWEST_CELLS && (has_mark || !filled().all_unique())
            || texts.iter().any(|text| could_be_board(text))
    }

    fn fault_at(&self, texts: &[&str]) -> RowError {
        let area = self.reader.area();
        match self.board(texts, None) {
            _ if texts.len() != 1 && texts.len() != area => {
                RowError::ColumnCount(texts.len(), area)
            }
            Err(_) if is_one_hot(texts) => RowError::OneHot,
            Err(error) => error.into(),
            Ok(_) => RowError::NoBoard(echo::short(&texts.join(","))),
        }
    }

    fn fault_in(&self, fields: &[&str]) -> RowError {
        let area = self.reader.area();
        let known =
            |run: &&[&str]| run.iter().filter(|text| Cell::read(text, None) != Cell::Other).count();
        if is_one_hot(fields) {
            RowError::OneHot
        } else if let Some(whole) = fields.iter().find(|text| could_be_board(text)) {
            self.fault_at(&[whole])
        } else if self.longest_run(fields) > area {
            PositionError::CellCount(self.longest_run(fields), area).into()
        } else if let Some(cells) =
            fields.windows(area).max_by_key(known).filter(|run| self.resembles(run))
        {
            self.fault_at(cells)
        } else {
            RowError::NoBoard(echo::short(&fields.join(",")))
        }
    }
}

fn is_one_hot(texts: &[&str]) -> bool {
    const BITS: [&str; 8] = ["0", "1", "0.0", "1.0", "0.", "1.", "true", "false"];
    let text = texts.join(",").to_lowercase();
    let words: Vec<_> = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty()).collect();
    let mut runs = words.split(|word| !BITS.contains(&bare(word)));
    runs.any(|run| run.len() >= FEWEST_ONE_HOT && ![25, 49].contains(&run.len()))
}

/// Whether a text looks like an attempt at a board. It must have rows of dots between slashes, or
/// else have marks or their usual codes and at most one other letter, which may be repeated.
fn could_be_board(text: &str) -> bool {
    let words = ["none", "null", "nan", "empty"];
    let text = words.iter().fold(text.to_lowercase(), |text, word| text.replace(word, "."));
    let has_no_word = text.chars().filter(|&c| c.is_alphabetic() && !"xob".contains(c)).all_equal();
    let is_coded =
        text.matches(['0', '1', '2']).count() > 8 && !text.contains(|c| matches!(c, '3'..='9'));
    let has_rows = text.matches('/').count() > 1 && text.contains("..") && !text.contains(' ');
    has_rows
        || text.len() + 1 >= FEWEST_CELLS && has_no_word && (text.contains(['x', 'o']) || is_coded)
}
