//! The judge, which turns the events of one game into a result, a flaw or "not understood".
//!
//! This is a pure function. Where the evidence could be our own misreading, it blames nobody.

mod bad_input;
mod board;
#[cfg(test)]
mod tests;

use ttt_ai::is_dead_draw;
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Rules, Square};

use super::{
    names::{Names, names_in},
    picture::Picture,
    read::{Event, Next, Prompt},
};
use crate::findings::{Flaw, GameResult, Misreading, Players};

/// What the judge concludes from the events of a game.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The legal moves so far. Whoever moves first is X.
    pub game: Game<MnkBoard>,
    /// The computer's side, unless two people play.
    pub computer: Option<Mark>,
    /// What the program draws for whoever moves first, once that has been seen.
    pub first_drawn_as: Option<Mark>,
    /// How many events, from the first, are needed to see this conclusion.
    pub length: usize,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// It is a person's turn.
    InPlay,
    /// The game seems to be over, but the program still waits. Typing this square will tell.
    Probe(Square),
    Over(Ending),
    Flawed(Flaw),
    /// A test with bad input has come to its end, and found nothing.
    Tested,
    /// We could not follow the game.
    NotUnderstood(Misreading),
}

/// The end of a game that broke no rule. Whether its words are right is decided later, by comparing
/// it with other games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// It is `None` if a move that was not drawn could have led to either of two results.
    pub result: Option<GameResult>,
    /// Whether the computer's last move was not drawn.
    pub is_assumed: bool,
    /// What the program said that it does not say in the middle of a game.
    pub words: Vec<String>,
    /// What the prompts of a game for two call the players.
    pub names: Names,
    /// Whether it went on to ask for what looks like a move.
    pub asks_for_a_move: bool,
    pub closing: Closing,
}

/// What a program does once a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Asks,
    Exits(i32),
    Hangs,
}

/// Judges a game from its events, of which the first is the opening.
pub fn judge(events: &[Event], players: Players) -> Judgement {
    let mut judge = Judge {
        events,
        now: 0,
        length: 1,
        game: Game::new(MnkBoard::new(Rules::CLASSIC)),
        computer: (players == Players::One).then_some(Mark::O),
        first_drawn_as: None,
        shown: Picture::default(),
        prompts: Vec::new(),
        phase: Phase::Playing,
    };
    let mut state = judge.open();
    while matches!(state, State::InPlay | State::Probe(_)) && judge.now + 1 < events.len() {
        judge.now += 1;
        judge.length = judge.now + 1;
        state = judge.step();
    }
    let Judge { game, computer, first_drawn_as, length, .. } = judge;
    Judgement { game, computer, first_drawn_as, length, state }
}

struct Judge<'a> {
    events: &'a [Event],
    /// The index of the event that is being judged.
    now: usize,
    length: usize,
    game: Game<MnkBoard>,
    computer: Option<Mark>,
    first_drawn_as: Option<Mark>,
    /// The marks of the game that the program has drawn so far.
    shown: Picture,
    /// The lines that came before each move that we typed.
    prompts: Vec<&'a [String]>,
    phase: Phase,
}

#[derive(Clone, Copy)]
enum Phase {
    Playing,
    /// We have typed something that should be refused: this taken square, or else no square.
    Refusing {
        taken: Option<Square>,
    },
    /// The game seems to have stopped at the event with this index.
    Probing {
        stop: usize,
    },
}

impl<'a> Judge<'a> {
    fn event(&self) -> &'a Event {
        &self.events[self.now]
    }

    /// What the program did before we typed the present line.
    fn asked(&self) -> Next {
        self.events[self.now - 1].next
    }

    fn position(&self) -> MnkBoard {
        self.game.position()
    }

    fn push(&mut self, square: Square) {
        self.game.play(square).expect("the square is empty, and the game goes on");
    }

    fn open(&mut self) -> State {
        let event = self.event();
        if let Some(board) = event.board.filter(|board| board.count() == 1)
            && self.computer.is_some()
        {
            self.computer = Some(Mark::X);
            self.push(board.taken().first().expect("it has one mark"));
            self.shown = self.oriented(board);
        }
        match event.next {
            Next::Asks(_) => State::InPlay,
            Next::Exits(0) => State::NotUnderstood(Misreading::EndedAtOnce),
            Next::Exits(code) => State::Flawed(Flaw::Exited(code)),
            Next::Crashes => State::Flawed(Flaw::Crashed),
            Next::TimesOut => State::Flawed(Flaw::TimedOut),
            Next::Floods => State::Flawed(Flaw::Flooded),
        }
    }

    fn step(&mut self) -> State {
        let legal_moves = self.position().legal_moves();
        let legal = self.event().typed.filter(|&square| legal_moves.contains(square));
        match (self.phase, legal) {
            (Phase::Probing { stop }, _) => self.after_probe(stop),
            (Phase::Playing, Some(square)) => self.after_move(square),
            (Phase::Refusing { taken }, Some(square)) => self.after_refusal(taken, square),
            (_, None) => self.after_bad_input(),
        }
    }

    fn after_move(&mut self, square: Square) -> State {
        let event = self.event();
        let before = self.position();
        self.prompts.push(&self.events[self.now - 1].prompt);
        self.push(square);
        if let Err(state) = self.follow_board(square) {
            return state;
        }
        let is_shown = self.shown.taken().contains(square);

        // What we took for a move may have been the answer to "Play again?".
        let may_be_an_answer = !is_shown && self.asked() == Next::Asks(Prompt::Unfamiliar);
        let has_failed = matches!(event.next, Next::Crashes | Next::TimesOut | Next::Floods);
        if may_be_an_answer && (is_dead_draw(before) || !self.may_end_here() && !has_failed) {
            self.game.undo();
            self.prompts.pop();
            return self.stop_at(self.now - 1);
        }
        match event.next {
            Next::Crashes => State::Flawed(Flaw::Crashed),
            Next::Floods => State::Flawed(Flaw::Flooded),
            // A program that has announced the result may wait for ever, to keep its window open.
            Next::TimesOut if self.may_end_here() && !event.words.is_empty() => self.end(self.now),
            Next::TimesOut => State::Flawed(Flaw::TimedOut),
            Next::Exits(_) => self.end(self.now),
            Next::Asks(prompt) => self.after_question(prompt, is_shown),
        }
    }

    /// The program asks for something after our move. That may be the next move.
    fn after_question(&mut self, prompt: Prompt, is_shown: bool) -> State {
        let event = self.event();
        let position = self.position();
        let unshown_moves = position.move_count() - self.shown.count();
        if event.has_restarted {
            self.end(self.now)
        } else if position.is_over() {
            // A result and a new question are evidence enough that the game has ended.
            let is_announced = prompt == Prompt::Unfamiliar && event.words.len() > 1;
            if is_announced { self.end(self.now) } else { self.probe(self.now) }
        } else if !is_shown && event.board.is_some() && !self.may_end_here() {
            State::NotUnderstood(Misreading::MoveRefused)
        } else if self.is_computers_turn() || unshown_moves > 1 {
            // A game for two may draw the board only after both have moved, but no less often.
            self.stop_at(self.now)
        } else {
            State::InPlay
        }
    }

    /// Handles a game that seems to have stopped at the event with this index. If the program may
    /// still want a move, we probe it. Otherwise the game has ended.
    fn stop_at(&mut self, stop: usize) -> State {
        let event = self.event();
        let may_go_on = match event.next {
            Next::Asks(Prompt::Unfamiliar) => stop == self.now && !self.may_end_here(),
            Next::Asks(_) => true,
            _ => false,
        };
        if may_go_on && !event.has_restarted { self.probe(stop) } else { self.end(stop) }
    }

    fn probe(&mut self, stop: usize) -> State {
        self.phase = Phase::Probing { stop };
        let empty = Rules::CLASSIC.squares() - Picture::of(self.position()).taken();
        State::Probe(empty.first().unwrap_or(Square::A1))
    }

    /// A crash is not held against the program here, because it may have asked for something else.
    fn after_probe(&mut self, stop: usize) -> State {
        let event = self.event();
        let known = Picture::of(self.position());
        let board = event.board.map(|board| self.oriented(board));
        let is_over = self.position().is_over();
        let still_asks = matches!(event.next, Next::Asks(_)) && !event.has_restarted;

        if let Some(board) = board.zip(event.typed).and_then(|(board, typed)| {
            let has_changed = board.get(typed).is_some() && board.get(typed) != known.get(typed);
            (has_changed && board.count() >= self.shown.count()).then_some(board)
        }) {
            let added = board.without(known);
            return match self.computer {
                _ if !known.taken().is_subset(board.taken()) => {
                    State::NotUnderstood(Misreading::MoveRefused)
                }
                _ if is_over => State::Flawed(Flaw::PlayedOn),
                Some(mark) if self.is_computers_turn() && has_passed(known, added, mark) => {
                    State::Flawed(Flaw::Passed)
                }
                _ => State::NotUnderstood(Misreading::BoardNotDrawn),
            };
        }
        if still_asks && event.next != Next::Asks(Prompt::Unfamiliar) && !self.may_end_here() {
            return State::NotUnderstood(Misreading::BoardNotDrawn);
        }
        let asked_plainly = self.events[stop].next == Next::Asks(Prompt::ForMove);
        if is_over && asked_plainly && !event.has_restarted && self.shown != known {
            return State::NotUnderstood(Misreading::MoveRefused);
        }
        let mut state = self.end(stop);
        if let State::Over(ending) = &mut state {
            // A program that asks for its moves in silence may say a result and want another move.
            // Any more lines than that may be a menu.
            let is_silent = stop > 0 && self.events[stop - 1].next == Next::Asks(Prompt::Silent);
            let has_only_a_result = is_silent && ending.words.len() == 1;
            let keeps_asking = still_asks && (ending.words.is_empty() || has_only_a_result);
            ending.asks_for_a_move =
                is_over && !event.has_restarted && (asked_plainly || keeps_asking);
        }
        state
    }

    fn is_computers_turn(&self) -> bool {
        self.computer == Some(self.position().turn()) && !self.position().is_over()
    }

    /// The moves by which the computer could rightly end the game now, with the wins first. Many
    /// programs don't draw such a move.
    fn last_moves(&self) -> Vec<(Square, MnkBoard)> {
        let moves = self.position().successors().filter(|_| self.is_computers_turn());
        let mut moves: Vec<_> =
            moves.filter(|&(_, next)| next.is_over() || is_dead_draw(next)).collect();
        moves.sort_by_key(|&(_, next)| is_dead_draw(next));
        moves
    }

    /// Whether the program may rightly end the game now: it is over, or no line can be made, or the
    /// computer's next move could bring about one of those.
    fn may_end_here(&self) -> bool {
        self.position().is_over() || is_dead_draw(self.position()) || !self.last_moves().is_empty()
    }

    /// The program has ended the game at the event with this index.
    fn end(&mut self, stop: usize) -> State {
        let event = &self.events[stop];
        self.length = stop + 1;
        let closing = match event.next {
            Next::Exits(code) => Closing::Exits(code),
            Next::TimesOut => Closing::Hangs,
            _ => Closing::Asks,
        };
        if !self.may_end_here() {
            return State::Flawed(match closing {
                Closing::Exits(code @ 1..) => Flaw::Exited(code),
                _ => Flaw::EndedEarly,
            });
        }
        let last_moves = if is_dead_draw(self.position()) { Vec::new() } else { self.last_moves() };
        if let Some(&(square, _)) = last_moves.first() {
            self.push(square);
        }
        let result = self.result(self.position());
        let is_certain = last_moves.iter().all(|&(_, next)| self.result(next) == result);
        State::Over(Ending {
            result: is_certain.then_some(result),
            is_assumed: !last_moves.is_empty(),
            words: event.words.clone(),
            names: self.names(),
            asks_for_a_move: false,
            closing,
        })
    }

    fn result(&self, position: MnkBoard) -> GameResult {
        result_of(position.outcome().unwrap_or(Outcome::Draw), self.computer)
    }

    fn names(&self) -> Names {
        if self.computer.is_some() {
            return Names::default();
        }
        names_in([0, 1].map(|side| self.prompts.iter().copied().skip(side).step_by(2)))
    }
}

/// An outcome, as the result of a game for two or of one against the computer.
pub fn result_of(outcome: Outcome, computer: Option<Mark>) -> GameResult {
    match (outcome, computer) {
        (Outcome::Draw, _) => GameResult::Draw,
        (Outcome::Won(winner), None) => GameResult::Won(winner),
        (Outcome::Won(winner), Some(computer)) if computer == winner => GameResult::ComputerWon,
        (Outcome::Won(_), Some(_)) => GameResult::PersonWon,
    }
}

/// Whether the computer is a move behind, now that a probe has `added` these marks to the game.
fn has_passed(known: Picture, added: Picture, computer: Mark) -> bool {
    // If the probe ended the game, then the one reply may be the move that we missed.
    let person = computer.opponent();
    let after_probe =
        added.marks(person).iter().fold(known, |board, square| board.with(square, person));
    let replies_due = if after_probe.is_over() || known.count() >= 7 { 1 } else { 2 };
    added.marks(person).len() == 1 && added.marks(computer).len() < replies_due
}
