//! Plays one run of a program whose conventions are known, and follows the game on its board.
//!
//! The board comes before the words: a move counts only if the program asked for one, or has drawn
//! it. Where the evidence could be our own misreading, nobody is blamed.

mod again;
mod bad_input;
mod board;
mod ending;

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use ttt_core::{Board, Game, Mark, Position, Square};
use ttt_sandbox::{ReadTimeout, Status};

use self::bad_input::Refusing;
use super::{ConsoleGame, conversation::Conversation, question::Opening};
use crate::{
    findings::{Criterion, Fault, Misreading, Players},
    judge::{Conventions, Event, Picture, Prompt, Reader, Record, Script, Step, Stop},
};

/// A record keeps this many bytes from the end of its conversation.
const KEPT_TEXT: usize = 16 << 10;

/// One way through a program's opening questions, and all that we know of how to play after it.
#[derive(Clone)]
pub struct Variant {
    pub opening: Opening,
    pub conventions: Conventions,
    pub players: Players,
    /// Whether every game so far has stopped too soon to show who plays.
    pub is_brief: bool,
}

/// A run that is being played. A method's error is the reason that the run is over.
pub struct Table<'a> {
    game: ConsoleGame<'a>,
    variant: &'a Variant,
    conversation: Conversation<'a>,
    /// What the program last printed. It is empty once we have typed into a question by mistake.
    text: String,
    event: Event,
    reader: Reader<'a>,
    pub record: Record,
    /// The marks of the game that the program has drawn so far.
    shown: Picture,
    prompts: [BTreeSet<Vec<String>>; 2],
    refusing: Option<Refusing>,
}

impl<'a> Table<'a> {
    /// Waits for a free core.
    pub fn new(game: ConsoleGame<'a>, variant: &'a Variant) -> Self {
        let mut reader = Reader::new(&variant.conventions);
        Self {
            game,
            variant,
            conversation: game.conversation(Duration::MAX),
            text: String::new(),
            event: reader.read("", Status::Waiting, None),
            reader,
            record: Record::default(),
            shown: Picture::default(),
            prompts: Default::default(),
            refusing: None,
        }
    }

    /// Plays one game. `choose` says what to type on each of our turns, or `None` to leave.
    pub fn play(mut self, choose: impl FnMut(&Self) -> Option<Step>) -> Record {
        let stop = self.first_game(choose);
        let stop = self.confirm_end(stop);
        self.into_record(stop)
    }

    pub fn follow(mut self, script: &Script) -> Record {
        let mut steps = script.steps.iter().copied();
        let Some(second) = &script.second else { return self.play(|_| steps.next()) };
        let stop = self.first_game(|_| Some(steps.next().unwrap_or(Step::Quiet)));
        self.record.test = Some(Criterion::Again);
        let stop = self.second_game(&stop, second);
        Record { script: script.clone(), ..self.into_record(stop) }
    }

    fn first_game(&mut self, choose: impl FnMut(&Self) -> Option<Step>) -> Stop {
        let only = self.game.only;
        match self.start() {
            Err(stop) => stop,
            Ok(()) if only.is_some() && only != self.record.computer => Stop::Left,
            Ok(()) => self.take_steps(choose),
        }
    }

    fn take_steps(&mut self, mut choose: impl FnMut(&Self) -> Option<Step>) -> Stop {
        while let Some(step) = choose(self) {
            self.record.script.steps.push(step);
            let taken = match step {
                Step::Play(square) if self.position().legal_moves().contains(square) => {
                    self.make_move(square)
                }
                Step::Play(_) | Step::Quiet => self.make_move(quiet_move(self.position())),
                Step::Bad(input) => self.type_bad_input(input),
                Step::Enter => self.press_enter(),
            };
            match taken {
                Ok(()) => {}
                Err(Stop::Fault(
                    Fault::Passed | Fault::Misplaced { .. } | Fault::Erased(_) | Fault::ExtraMarks,
                )) if !self.variant.conventions.frame.is_visible() => {
                    return Stop::Unclear(Misreading::MoveNotShown);
                }
                Err(stop) => return stop,
            }
        }
        Stop::Left
    }

    fn start(&mut self) -> Result<(), Stop> {
        let Variant { opening: questions, conventions, .. } = self.variant;
        let is_prompt = &|output: &str| conventions.kind_of_prompt(output) == Prompt::ForMove;
        let timeout = ReadTimeout { is_prompt, is_an_experiment: false, ..self.game.experiment() };
        let mut opening = self.conversation.open(&questions.replies(), timeout)?;
        // It may pause only when chance has the computer begin.
        if !is_prompt(&opening.text) {
            self.conversation.skip_pauses(&mut opening, timeout)?;
        }
        self.text = opening.text;
        self.begin_game();
        // If chance has left out a question, its reply was taken for a move.
        if self.event.asks.is_none() && !questions.0.is_empty() && self.text.lines().any(is_prompt)
        {
            return Err(Stop::Unclear(Misreading::UnknownQuestion));
        }
        self.fail_if_stopped()?;
        match self.event.status {
            Status::Exited(0) => Err(Stop::Unclear(Misreading::EndedAtOnce)),
            Status::Exited(code) => Err(Stop::Fault(Fault::Exited(code))),
            _ => Ok(()),
        }
    }

    /// Takes what was last printed for the beginning of a game, in which the computer may have moved.
    fn begin_game(&mut self) {
        self.reader = Reader::new(&self.variant.conventions);
        self.event = self.reader.read(&self.text, self.conversation.status, None);
        self.record.game = Game::default();
        self.record.computer = (self.variant.players == Players::One).then_some(Mark::O);
        (self.record.first_drawn_as, self.shown, self.prompts) = Default::default();
        if let Some(board) = self.event.board.filter(|board| board.count() == 1)
            && self.record.computer.is_some()
        {
            self.record.computer = Some(Mark::X);
            self.push(board.taken().first().expect("it has one mark"));
            self.shown = self.oriented(board);
        }
    }

    /// Types some text, reads what comes back, and gives the event before that.
    fn say(&mut self, text: &str, is_a_move: bool) -> Result<Event, Stop> {
        let conventions = &self.variant.conventions;
        let is_prompt = &|output: &str| conventions.kind_of_prompt(output) == Prompt::ForMove;
        let timeout =
            ReadTimeout { is_prompt, is_an_experiment: !is_a_move, ..self.game.experiment() };
        let started = Instant::now();
        let mut output = self.conversation.say(text, timeout)?;
        if conventions.has_pauses {
            self.conversation.skip_pauses(&mut output, timeout)?;
        }
        let event = self.reader.read(&output.text, output.status, Some(text));
        if !matches!(event.status, Status::TimedOut | Status::Flooding) {
            self.record.longest_move = self.record.longest_move.max(started.elapsed());
        }
        self.text = output.text;
        Ok(std::mem::replace(&mut self.event, event))
    }

    fn make_move(&mut self, square: Square) -> Result<(), Stop> {
        let length = self.length();
        let asked = self.say(&self.variant.conventions.dialect.spell(square), true)?;
        let is_drawn = self.event.board.is_some_and(|board| board.get(square).is_some());
        // After a pause, the computer may open on the very square that we typed.
        let may_be_its_own = self.record.computer.is_some()
            && self.event.board.is_some_and(|board| board.count() == 1);
        if (!is_drawn || may_be_its_own) && asked.is_unfamiliar() {
            return Err(self.explain_question(asked, length)?);
        }
        // It had ended the game and begun another, and took this for the first move.
        let has_only_restarted = self.event.has_restarted && self.event.words.is_empty();
        if !is_drawn && has_only_restarted && !asked.words.is_empty() {
            return Err(self.end_at(asked, length));
        }
        if self.record.computer.is_none() {
            self.prompts[self.record.game.moves().len() % 2].insert(asked.prompt);
        }
        self.push(square);
        self.follow_board(square)?;
        self.fail_if_stopped()?;

        let undrawn_moves = self.position().move_count() - self.shown.count();
        let has_ended = self.event.asks.is_none() || self.event.has_restarted;
        if has_ended || self.position().is_over() || self.is_announced() && self.may_end_here() {
            Err(self.end())
        } else if !is_drawn && self.event.board.is_some() && !self.may_end_here() {
            Err(Stop::Unclear(Misreading::MoveRefused))
        } else if !self.is_computers_turn() && undrawn_moves <= 1 {
            // A game for two may draw the board only after both have moved, but no less often.
            Ok(())
        } else if self.event.is_unfamiliar() && self.may_end_here() {
            Err(self.end())
        } else {
            Err(self.explain_missing_move()?)
        }
    }

    fn fail_if_stopped(&self) -> Result<(), Stop> {
        match self.event.status {
            Status::Killed => Err(Stop::Fault(Fault::Crashed)),
            Status::TimedOut => Err(Stop::Fault(Fault::TimedOut)),
            Status::Flooding => Err(Stop::Fault(Fault::Flooded)),
            Status::Waiting | Status::Exited(_) => Ok(()),
        }
    }

    fn position(&self) -> Board {
        self.record.game.position()
    }

    fn push(&mut self, square: Square) {
        self.record.game.play(square).expect("the square is empty, and the game goes on");
    }

    fn is_computers_turn(&self) -> bool {
        self.record.computer == Some(self.position().turn()) && !self.position().is_over()
    }

    fn into_record(self, stop: Stop) -> Record {
        let mut transcript = self.conversation.transcript;
        let text = &transcript.text;
        let mut kept = text.len().saturating_sub(KEPT_TEXT)..text.len();
        transcript.text =
            text[kept.find(|&at| text.is_char_boundary(at)).unwrap_or(0)..].to_owned();
        let unrefused = self.refusing.map(|refusing| refusing.input);
        let stopped_at_once =
            unrefused.is_some() && matches!(self.record.script.steps.last(), Some(Step::Bad(_)));
        Record { stop, unrefused, stopped_at_once, transcript, ..self.record }
    }
}

/// Chooses a move that keeps the game going. It blocks a line if it can, and wins only if there is
/// no other move.
fn quiet_move(position: Board) -> Square {
    let wins = position.winning_squares(position.turn());
    let blocks = position.winning_squares(position.turn().opponent());
    let rank = |&square: &Square| (wins.contains(square), !blocks.contains(square));
    position.legal_moves().iter().min_by_key(rank).expect("the game goes on")
}
