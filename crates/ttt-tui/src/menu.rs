//! The rows of the menu. Each choice holds the whole menu as it would be after that choice.

use ttt_ai::Level;
use ttt_coach::Opponent;
use ttt_core::{Mark, Rules, UltimateRules, variant::Variant};

use super::{action::Action, state::Menu};

const LEVELS: [Level; 6] =
    [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Perfect, Level::FirstEmpty];
/// The side and the line of each square board that is offered. Five in a row on 5x5 is never made
/// against anyone who blocks.
const BOARDS: [(u8, u8); 6] = [(3, 3), (4, 4), (5, 4), (7, 5), (9, 5), (15, 5)];
const LONGEST_LINE: u8 = 6;

pub struct Row {
    pub title: &'static str,
    pub note: &'static str,
    /// The label of each choice, and what it does.
    pub choices: Vec<(String, Action)>,
    pub chosen: Option<usize>,
}

impl Menu {
    /// Each opponent has a row of its own.
    pub fn rows(self) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut add = |title, note, choices: Vec<(String, Self)>| {
            let chosen = choices.iter().position(|&(_, menu)| menu == self);
            let show = |menu| Action::ShowMenu(Self { current_row: rows.len(), ..menu });
            let choices = choices.into_iter().map(|(label, menu)| (label, show(menu))).collect();
            rows.push(Row { title, note, choices, chosen });
        };
        let switch = |[off, on]: [Self; 2]| vec![("off".to_owned(), off), ("on".to_owned(), on)];

        let (mark, mut title) = (self.computers_mark, "Opponent");
        let levels = LEVELS.map(|level| (level.name(), Opponent::Level { mark, level }));
        let bot = self.has_bot.then_some(("your bot", Opponent::Bot { mark }));
        for (label, opponent) in
            levels.into_iter().chain([("two players", Opponent::Person)]).chain(bot)
        {
            let choice = (label.to_owned(), Self { opponent, ..self });
            add(std::mem::take(&mut title), describe(opponent, self.rules), vec![choice]);
        }
        let marks = [Mark::X, Mark::O].map(|own| (own.to_string(), self.with_computers_mark(!own)));
        add("Your mark", "", marks.into());
        add("Board", "", self.boards());
        match self.rules {
            Variant::Mnk(rules) => {
                let lines = (3..=LONGEST_LINE.max(rules.line())).filter_map(|line| {
                    Some((line.to_string(), self.with_rules(rules.with_line(line).ok()?)))
                });
                let note = if self.is_drawn { "a draw with best play" } else { "marks in a row" };
                add("Line", note, lines.collect());
                let misere = [false, true].map(|on| self.with_rules(rules.with_misere(on)));
                add("Misère", "whoever makes a line loses", switch(misere));
            }
            Variant::Ultimate(rules) => {
                let most = [false, true].map(|on| self.with_rules(rules.with_most_boards(on)));
                add("Tie-break", "with no line, most boards win", switch(most));
            }
        }
        let coach = [false, true].map(|is_coached| Self { is_coached, ..self });
        add("Coach", "stops you after a bad move", switch(coach));
        for (title, note, label, action) in [
            ("Learn", "five rules that never lose", "course", Action::Learn),
            ("", "find the win, on that board", "puzzles", Action::Puzzles(self.rules)),
        ] {
            rows.push(Row { title, note, choices: vec![(label.to_owned(), action)], chosen: None });
        }
        rows
    }

    /// The present board is always among them, and keeps its other rules.
    fn boards(self) -> Vec<(String, Self)> {
        let squares =
            BOARDS.into_iter().flat_map(|(side, line)| Rules::new(side, side)?.with_line(line));
        let squares = squares.map(|rules| rules.with_misere(self.rules.is_misere()).into());
        let mut boards: Vec<Variant> = squares.chain([UltimateRules::USUAL.into()]).collect();
        match boards.iter_mut().find(|board| name(**board) == name(self.rules)) {
            Some(board) => *board = self.rules,
            None => boards.push(self.rules),
        }
        boards.into_iter().map(|board| (name(board), self.with_rules(board))).collect()
    }

    fn with_rules(self, rules: impl Into<Variant>) -> Self {
        Self { rules: rules.into().with_first(self.rules.first()), ..self }
    }

    fn with_computers_mark(mut self, new: Mark) -> Self {
        if let Opponent::Level { mark, .. } | Opponent::Bot { mark } = &mut self.opponent {
            *mark = new;
        }
        Self { computers_mark: new, ..self }
    }

    /// Goes up or down by this many rows.
    pub fn move_by(self, rows: isize) -> Action {
        Action::ShowMenu(Self {
            current_row: step(self.current_row, rows, self.rows().len()),
            ..self
        })
    }

    /// Picks the choice that is this far from the chosen one, if the current row is for a setting.
    pub fn change_by(self, steps: isize) -> Action {
        let Row { choices, chosen, .. } = &self.rows()[self.current_row];
        let (_, action) = choices[step(chosen.unwrap_or(0), steps, choices.len())];
        if matches!(action, Action::ShowMenu(_)) { action } else { Action::ShowMenu(self) }
    }
}

/// Goes forward or back in a list of this length, and round from one end to the other.
pub const fn step(index: usize, steps: isize, length: usize) -> usize {
    (index + length).wrapping_add_signed(steps) % length
}

fn name(board: Variant) -> String {
    match (board, board.grid().width(), board.grid().height()) {
        (Variant::Ultimate(_), ..) => "Ultimate".to_owned(),
        (Variant::Mnk(_), 15, 15) => "gomoku".to_owned(),
        (Variant::Mnk(_), width, height) => format!("{width}x{height}"),
    }
}

fn describe(opponent: Opponent, rules: Variant) -> &'static str {
    let is_ultimate = matches!(rules, Variant::Ultimate(_));
    match opponent.level() {
        Some(Level::Easy) if is_ultimate => "takes a board when it can",
        Some(Level::Medium) if is_ultimate => "minds where it sends you",
        Some(Level::Hard) if is_ultimate => "looks three moves ahead",
        Some(Level::Random) => "plays anywhere",
        Some(Level::Easy) => "takes a win, but won't block",
        Some(Level::Medium) => "blocks, but falls for forks",
        Some(Level::Hard) => "makes forks and sees yours",
        Some(Level::FirstEmpty) => "takes the squares in order",
        Some(_) => "plays as well as it can",
        None if opponent == Opponent::Person => "you and a second person",
        None => "the program that you named",
    }
}
