//! A student's console game, played without a process.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use fastrand::Rng;
use ttt_core::{Board, Position, Rules};
use ttt_sandbox::{Output, ReadTimeout, RunError, Speed, Status};

use super::habits::{After, Bug, Computer, Habits, Input, Quirk};
use crate::play::console::conversation::{Console, Session};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const FALSE_LINE: [usize; 3] = [4, 5, 6];
const TRACEBACK: &str =
    "Traceback (most recent call last):\n  File \"game.py\", line 7\nNameError: bord\n";

pub struct Student {
    pub habits: Habits,
    /// Whether the bug has made a difference to any run.
    pub has_acted: AtomicBool,
    /// Whether it has made one that no habit of a sound program could explain.
    pub has_shown: AtomicBool,
    runs: AtomicU64,
}

impl Student {
    pub const fn new(habits: Habits) -> Self {
        Self {
            habits,
            has_acted: AtomicBool::new(false),
            has_shown: AtomicBool::new(false),
            runs: AtomicU64::new(0),
        }
    }
}

impl Console for Student {
    fn session(&self, _: Speed, _: Duration) -> Box<dyn Session + '_> {
        Box::new(Run::new(self))
    }
}

/// What a run waits for.
#[derive(Clone, Copy)]
enum Waiting {
    Menu,
    Game,
    /// A column of four in a row, whose bottom row has these marks.
    Drop([char; 7]),
    Mode,
    Name(usize),
    Move,
    Column(Option<i32>),
    Enter,
    Undo,
    Again,
    Close,
}

struct Run<'a> {
    student: &'a Student,
    habits: &'a Habits,
    /// The computer player, unless a game for two has been chosen.
    computer: Option<Computer>,
    rng: Rng,
    output: String,
    status: Status,
    waiting: Waiting,
    names: [String; 2],
    /// Each square's player. Player 0 has X, and is the person if there is a computer.
    cells: [Option<usize>; 9],
    moves: Vec<usize>,
    /// The number of moves, as the program counts them.
    count: usize,
    turn: usize,
    games: usize,
    scores: [usize; 2],
    has_a_file: bool,
}

impl Session for Run<'_> {
    fn reply(&mut self, line: Option<&str>, _: ReadTimeout<'_>) -> Result<Output, RunError> {
        if let Some(line) = line {
            self.say(line);
            self.take(line);
        } else {
            *self = Self { has_a_file: self.has_a_file, ..Self::new(self.student) };
            self.start();
        }
        Ok(Output { text: std::mem::take(&mut self.output), status: self.status })
    }

    fn keep_files(&mut self) -> bool {
        self.has_a_file = self.games > 0 && self.has(Quirk::SavesItsScore);
        self.has_a_file
    }

    fn excuse(&self) -> Option<RunError> {
        None
    }
}

impl<'a> Run<'a> {
    fn new(student: &'a Student) -> Self {
        Self {
            student,
            habits: &student.habits,
            computer: student.habits.computer,
            rng: Rng::with_seed(student.runs.fetch_add(1, Relaxed)),
            output: String::new(),
            status: Status::Waiting,
            waiting: Waiting::Move,
            names: if student.habits.quirks.contains(&Quirk::NumbersItsPlayers) {
                ["1", "2"]
            } else {
                ["X", "O"]
            }
            .map(str::to_owned),
            cells: [None; 9],
            moves: Vec::new(),
            count: 0,
            turn: 0,
            games: 0,
            scores: [0; 2],
            has_a_file: false,
        }
    }

    fn has(&self, quirk: Quirk) -> bool {
        self.habits.quirks.contains(&quirk)
    }

    /// Whether it has this bug, which then makes a difference.
    fn acts(&self, bug: Bug) -> bool {
        let has_it = self.habits.bug == Some(bug);
        self.student.has_acted.fetch_or(has_it, Relaxed);
        has_it
    }

    /// The same, for a difference that can be seen at once.
    fn shows(&self, bug: Bug) -> bool {
        let has_it = self.acts(bug);
        self.student.has_shown.fetch_or(has_it, Relaxed);
        has_it
    }

    fn say(&mut self, line: &str) {
        self.output.extend([line, "\n"]);
    }

    fn ask(&mut self, question: &str, waiting: Waiting) {
        self.output += question;
        self.waiting = waiting;
    }

    fn crash(&mut self) {
        self.output += TRACEBACK;
        self.status = Status::Exited(1);
    }

    fn start(&mut self) {
        if self.has_a_file && self.shows(Bug::CrashesOnItsFile) {
            return self.crash();
        }
        self.say("Tic-tac-toe! Three in a row wins.");
        if self.has(Quirk::ShowsAnExample) {
            self.draw(&[Some(0), None, None, None, Some(1), None, None, None, None]);
        }
        if self.has(Quirk::HasAMenu) {
            self.ask("1. Rules\n2. Play\n3. Quit\nChoose: ", Waiting::Menu);
        } else if self.has(Quirk::OffersFourInARow) {
            let name = if self.habits.wording.is_known { "Connect Four" } else { "Neljän suora" };
            self.ask(&format!("1. {name}\n2. Tic-tac-toe\nWhich (1 or 2)? "), Waiting::Game);
        } else if self.has(Quirk::OffersAGameForTwo) && self.computer.is_some() {
            self.ask(self.habits.modes.0, Waiting::Mode);
        } else {
            self.ask_for_name(0);
        }
    }

    fn ask_for_name(&mut self, player: usize) {
        if self.has(Quirk::AsksForNames) && player < 2 - usize::from(self.computer.is_some()) {
            self.ask(&format!("Name of player {}: ", player + 1), Waiting::Name(player));
        } else {
            self.begin_game();
        }
    }

    fn take(&mut self, line: &str) {
        match self.waiting {
            Waiting::Menu | Waiting::Game if line == "2" => self.ask_for_name(0),
            Waiting::Game => self.drop_a_mark(['.'; 7], ""),
            Waiting::Drop(row) => self.drop_a_mark(row, line),
            Waiting::Menu if line != "3" => self.start(),
            Waiting::Mode => {
                self.computer = self.computer.filter(|_| line == self.habits.modes.1);
                self.ask_for_name(0);
            }
            Waiting::Name(player) => {
                line.clone_into(&mut self.names[player]);
                self.ask_for_name(player + 1);
            }
            Waiting::Move if self.habits.input == Input::Pair(1, '\n') => {
                self.ask("Column: ", Waiting::Column(line.parse().ok()));
            }
            Waiting::Move => self.take_move(self.place_of(line)),
            Waiting::Column(row) => self.take_move(
                row.zip(line.parse::<i32>().ok()).map(|(row, column)| (row - 1, column - 1)),
            ),
            Waiting::Undo if line != "n" => self.begin_game(),
            Waiting::Enter | Waiting::Undo => self.go_on(),
            Waiting::Again if line == self.habits.wording.yes => self.begin_game(),
            Waiting::Menu | Waiting::Again | Waiting::Close => self.status = Status::Exited(0),
        }
    }

    /// Plays as much of four in a row as can be mistaken for tic-tac-toe.
    fn drop_a_mark(&mut self, mut row: [char; 7], line: &str) {
        if let Ok(column @ 1..=7) = line.parse::<usize>() {
            row[column - 1] = ['X', 'O'][self.turn];
            self.turn ^= 1;
        }
        for cells in [['.'; 7], ['.'; 7], row] {
            self.say(&cells.map(String::from).join("|"));
        }
        self.ask("Column: ", Waiting::Drop(row));
    }

    /// The row and the column that a line names, which may be off the board.
    fn place_of(&self, line: &str) -> Option<(i32, i32)> {
        let split = |index: i32| (index.div_euclid(3), index.rem_euclid(3));
        Some(match self.habits.input {
            Input::Number(first) => split(line.parse::<i32>().ok()? - first),
            Input::NumberPad => {
                let (row, column) = split(line.parse::<i32>().ok()? - 1);
                (2 - row, column)
            }
            Input::Pair(first, separator) => {
                let (row, column) = line.split_once(separator)?;
                (row.parse::<i32>().ok()? - first, column.parse::<i32>().ok()? - first)
            }
            Input::Name => {
                let &[letter @ b'a'..=b'z', digit @ b'0'..=b'9'] = line.as_bytes() else {
                    return None;
                };
                (i32::from(digit) - i32::from(b'1'), i32::from(letter - b'a'))
            }
        })
    }

    fn take_move(&mut self, place: Option<(i32, i32)>) {
        let index = |(row, column): (i32, i32)| {
            (row.rem_euclid(3) * 3 + column.rem_euclid(3)).unsigned_abs() as usize
        };
        let is_on_board = |(row, column)| (0..3).contains(&row) && (0..3).contains(&column);
        let square = match place {
            None if self.shows(Bug::CrashesOnALetter) => return self.crash(),
            Some(place) if is_on_board(place) => index(place),
            Some(place) if self.cells[index(place)].is_none() && self.shows(Bug::WrapsRound) => {
                index(place)
            }
            _ => return self.refuse(),
        };
        match self.cells[square] {
            None => self.play(square),
            Some(owner)
                if self.shows(Bug::Overwrites)
                    || owner == self.turn && self.shows(Bug::OverwritesItsOwn) =>
            {
                self.play(square)
            }
            Some(_) if self.shows(Bug::HangsOnATakenSquare) => self.status = Status::TimedOut,
            Some(_) => {
                self.turn ^= usize::from(self.shows(Bug::LosesTheTurn));
                self.count += usize::from(self.acts(Bug::CountsARefusedMove));
                self.refuse();
            }
        }
    }

    fn refuse(&mut self) {
        self.say(self.habits.wording.refusal);
        if self.has(Quirk::RedrawsAfterARefusal) {
            self.draw(&self.cells.clone());
        }
        if self.has(Quirk::PausesAfterARefusal) {
            self.ask("[Enter]...", Waiting::Enter);
        } else {
            self.go_on();
        }
    }

    fn begin_game(&mut self) {
        if self.games == 0 || !self.shows(Bug::KeepsTheBoard) {
            (self.cells, self.moves) = Default::default();
        }
        if self.games == 0 || !self.acts(Bug::KeepsTheCount) {
            self.count = 0;
        }
        let quirk = if self.computer.is_some() { Quirk::ComputerBegins } else { Quirk::OBegins };
        self.turn = usize::from(
            self.has(quirk) ^ (self.has(Quirk::TakesTurnsToBegin) && self.games % 2 == 1),
        );
        self.draw(&self.cells.clone());
        if self.has(Quirk::TossesACoin) && self.computer.is_some() && self.rng.bool() {
            self.turn = 1;
            return self.ask("The computer has won the toss!\nPress Enter...", Waiting::Enter);
        }
        self.go_on();
    }

    fn go_on(&mut self) {
        let empty: Vec<_> = (0..9).filter(|&square| self.cells[square].is_none()).collect();
        match self.computer.filter(|_| self.turn == 1 && !empty.is_empty()) {
            Some(_)
                if self.count > 3
                    && self.cells[8] == Some(0)
                    && self.shows(Bug::ComputerOverwrites) =>
            {
                self.play(8)
            }
            Some(Computer::FirstEmpty) => self.play(empty[0]),
            Some(Computer::Random) => {
                let square = self.rng.choice(empty).unwrap();
                self.play(square);
            }
            Some(Computer::Perfect) => self
                .play(self.best_move().filter(|square| empty.contains(square)).unwrap_or(empty[0])),
            None if empty.len() == 1 && self.has(Quirk::FillsTheLastSquare) => self.play(empty[0]),
            None => self.ask(
                &self.habits.wording.prompt.replace(
                    "{}",
                    &self.names[if self.computer.is_some() { 0 } else { self.turn }],
                ),
                Waiting::Move,
            ),
        }
    }

    /// The position, unless a bug has made it an impossible one.
    fn position(&self) -> Option<Board> {
        self.moves.iter().try_fold(Board::new(), |board, &index| {
            board.play(Rules::CLASSIC.square(index + 1)?).ok()
        })
    }

    /// Whether a line can still be made.
    fn is_open(&self) -> bool {
        self.position().is_some_and(|board| !board.is_over() && !ttt_ai::is_dead_draw(board))
    }

    fn best_move(&self) -> Option<usize> {
        let best = ttt_ai::analyze(self.position()?, &mut ttt_ai::Budget::unlimited()).best();
        Rules::CLASSIC.index_of(best.first()?)
    }

    fn play(&mut self, square: usize) {
        if self.count == 1 && self.shows(Bug::CrashesOnTheSecondMove) {
            return self.crash();
        }
        self.count += usize::from(self.cells[square].is_none());
        self.cells[square] = Some(self.turn);
        self.moves.push(square);
        let holds =
            |line: &[usize; 3]| line.iter().all(|&square| self.cells[square] == Some(self.turn));
        let lines: Vec<_> = LINES.into_iter().filter(holds).collect();
        // A line that a computer player allows only on the ninth move would pass for a wrong result.
        let may_miss = self.count < 9 || self.computer.is_none();
        let has_won = match lines[..] {
            [] => holds(&FALSE_LINE) && self.is_open() && self.acts(Bug::FalseLine),
            [line]
                if may_miss && line == LINES[self.habits.line] && self.shows(Bug::MissesALine) =>
            {
                false
            }
            _ => self.count < 9 || !self.acts(Bug::NinthMoveDraws),
        };
        let is_drawn = !has_won
            && match self.count {
                9.. => !self.shows(Bug::NeverDraws),
                8 if self.acts(Bug::DrawsEarly) => true,
                _ => {
                    self.has(Quirk::CallsADeadDraw)
                        && self
                            .position()
                            .is_some_and(|board| !board.is_over() && ttt_ai::is_dead_draw(board))
                }
            };
        if !(has_won || is_drawn) || !self.has(Quirk::HidesTheLastMove) {
            self.draw(&self.cells.clone());
        }
        if has_won || is_drawn {
            // A computer's last move may be made without being drawn.
            let is_wrong = self.turn == 1 && self.is_open() || is_drawn && lines.len() > 1;
            self.student.has_shown.fetch_or(is_wrong, Relaxed);
            self.end_game(has_won.then_some(self.turn));
        } else {
            self.turn ^= usize::from(!self.shows(Bug::NeverPassesTheTurn));
            if self.has(Quirk::PausesForTheComputer) && self.computer.is_some() && self.turn == 1 {
                return self.ask("Press 'Enter' to see my move", Waiting::Enter);
            } else if self.has(Quirk::OffersToUndo) {
                return self.ask("Undo that? (y/n) ", Waiting::Undo);
            }
            self.go_on();
        }
    }

    fn end_game(&mut self, winner: Option<usize>) {
        let wording = self.habits.wording;
        let names = |text: &str, [first, second]: [&str; 2]| {
            text.replace("{1}", second).replacen("{}", first, 1).replace("{}", second)
        };
        let result = match winner.map(|winner| winner ^ usize::from(self.shows(Bug::NamesTheLoser)))
        {
            None if self.shows(Bug::CrashesOnADraw) => return self.crash(),
            None if self.shows(Bug::NobodyWinsADraw) => match self.computer {
                Some(_) => wording.against_it[0].to_owned(),
                None => names(wording.win, ["0", "0"]),
            },
            None => wording.draw.to_owned(),
            Some(1) if self.shows(Bug::ExitsForOneSide) => return self.status = Status::Exited(3),
            Some(1) if self.shows(Bug::SilentForOneSide) => String::new(),
            Some(winner) if self.computer.is_some() => wording.against_it[winner].to_owned(),
            Some(winner) => names(wording.win, [&self.names[winner], &self.names[1 - winner]]),
        };
        self.say(&result);
        self.games += 1;
        if let Some(winner) = winner {
            self.scores[winner] += 1;
        }
        if self.has(Quirk::KeepsScore) {
            let score = names(self.habits.score, [&self.names[0], &self.names[1]]);
            let [first, second] = self.scores.map(|wins| wins.to_string());
            self.say(&score.replacen('#', &first, 1).replace('#', &second));
        }
        match self.habits.after {
            After::Exits(code) => self.status = Status::Exited(code),
            After::WaitsForEnter => self.ask(wording.close, Waiting::Close),
            After::OffersAnother => self.ask(wording.again, Waiting::Again),
            After::Restarts => self.begin_game(),
        }
    }

    fn draw(&mut self, cells: &[Option<usize>; 9]) {
        for (row, cells) in cells.chunks(3).enumerate() {
            let (mut column, mut edges) = (0, 0);
            for character in self.habits.row.chars() {
                let drawn = match character {
                    '_' => cells[column]
                        .map_or(self.empty(3 * row + column), |player| ['X', 'O'][player]),
                    '~' if cells[edges / 2].is_some() => ' ',
                    other => other,
                };
                self.output.push(drawn);
                column += usize::from(character == '_');
                edges += usize::from(character == '~');
            }
        }
    }

    fn empty(&self, square: usize) -> char {
        if self.habits.empty == '#' { char::from(b"123456789"[square]) } else { self.habits.empty }
    }
}
