//! Finds the board in a line of a text or CSV file.

use std::ops::Range;

use ttt_core::MnkBoard;

use super::{
    cell::{self, Cell, bare},
    fields::{Fields, Splitter},
    near_miss,
    position::{Reader, Refusal},
};

/// The fewest bytes that can hold a whole board.
const SHORTEST_BOARD: usize = 9;

#[derive(Debug, PartialEq, Eq)]
pub enum Row {
    /// An empty line or a comment.
    Nothing,
    /// Nothing like a board. Above the first board, that is a title or a header.
    Text,
    Board(Result<MnkBoard, Refusal>),
}

pub struct RowReader {
    splitter: Splitter,
    finder: Finder,
}

impl RowReader {
    pub fn new(reader: Reader) -> Self {
        let finder = Finder { reader, cells: Vec::new(), has_blank_cells: false };
        Self { splitter: Splitter::new(), finder }
    }

    pub fn read(&mut self, line: &str) -> Row {
        if let Some(board) = self.finder.reader.plain(line) {
            return Row::Board(Ok(board));
        }
        // Files that were joined end to end have a byte-order mark at each seam.
        let line = line.trim_start_matches('\u{feff}');
        let content = line.trim_start();
        if content.trim_start_matches('"').starts_with('#')
            || content.is_empty() && !line.contains('\t')
        {
            return Row::Nothing;
        }
        let mut is_split = false;
        let in_fields = |fields: Fields<'_>| {
            is_split = true;
            self.finder.in_fields(fields)
        };
        let is_list = content.starts_with(['[', '(']);
        if !is_list && let Some(row) = self.splitter.find_map(line, in_fields) {
            return row;
        }
        // A position may have commas of its own, but without rows or quotes those were fields.
        let quoted = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let whole = quoted.filter(|inner| !inner.contains('"')).unwrap_or(line);
        let is_whole = !is_split || whole != line || whole.contains('/');
        if is_whole && let Some(board) = self.finder.whole_board(whole) {
            return Row::Board(board);
        }
        let reader = &self.finder.reader;
        let refusal = self.splitter.find_map(line, |fields| near_miss::in_fields(reader, fields));
        let refusal = refusal.or_else(|| near_miss::in_text(reader, whole).filter(|_| is_whole));
        refusal.map_or(Row::Text, |refusal| Row::Board(Err(refusal)))
    }
}

struct Finder {
    reader: Reader,
    cells: Vec<Cell>,
    /// Some board so far had an empty field for an empty square.
    has_blank_cells: bool,
}

impl Finder {
    /// The first field that holds a whole board, or the one run of fields that are its cells.
    fn in_fields(&mut self, fields: Fields<'_>) -> Option<Row> {
        let needed = self.reader.area();
        self.cells.clear();
        self.cells.extend(fields.iter().map(|field| self.reader.cell(field)));
        let is_filled = |&at: &usize| !fields.get(at).trim_ascii().is_empty();
        let filled = (0..self.cells.len()).find(is_filled);
        if filled.is_none() && self.cells.len() != needed {
            return Some(Row::Nothing);
        }

        let mut runs = runs(&self.cells).filter(|run| run.len() >= needed).map(|run| {
            // Empty fields at the ends are padding, if the rest make a board by themselves.
            let ends = run.clone().find(is_filled).zip(run.clone().rfind(is_filled));
            let inner = ends.map(|(first, last)| first..last + 1);
            (inner.is_none(), inner.filter(|inner| inner.len() == needed).unwrap_or(run))
        });
        let first = runs.next();
        let before = match &first {
            Some((false, run)) => run.start,
            _ => self.cells.len(),
        };
        // Among other columns, `123456789` is an id and not the empty board.
        let is_id = |field: &str| {
            !self.reader.has_codes() && field.trim_ascii().bytes().all(|byte| byte.is_ascii_digit())
        };
        let whole = |field| self.whole_board(field).filter(|_| !is_id(field));
        if let Some(board) = fields.iter().take(before).find_map(whole) {
            return Some(Row::Board(board));
        }

        let (is_blank, run) = first?;
        let is_title = |at| at < run.start && cell::number(bare(fields.get(at))).is_none();
        if is_blank && !self.has_blank_cells && filled.is_some_and(is_title) {
            return Some(Row::Text);
        }
        let others = runs.filter(|(is_blank, _)| !is_blank).map(|(_, run)| run.len());
        let found = run.len() + others.sum::<usize>();
        if found > needed {
            return Some(Row::Board(Err(Refusal::Unclear { found, needed })));
        }
        self.has_blank_cells = self.has_blank_cells || !run.clone().all(|at| is_filled(&at));
        Some(Row::Board(self.reader.flat(&self.cells[run])))
    }

    /// The board in `text`, or why it is a bad one. `None` if the text is something else.
    fn whole_board(&self, text: &str) -> Option<Result<MnkBoard, Refusal>> {
        if text.len() < SHORTEST_BOARD || text.trim_ascii().is_empty() {
            return None;
        }
        match self.reader.read(text) {
            Err(Refusal::Shape(..) | Refusal::Cell(_)) => None,
            // Without a mark, it is as likely to be a date or a list of scores.
            Err(Refusal::Ambiguous) if !text.contains(near_miss::MARKS) => None,
            board => Some(board),
        }
    }
}

/// Where cells stand side by side.
pub fn runs(cells: &[Cell]) -> impl Iterator<Item = Range<usize>> {
    cells.split(|cell| !cell.is_plain()).scan(0, |start, run| {
        let range = *start..*start + run.len();
        *start = range.end + 1;
        Some(range)
    })
}
