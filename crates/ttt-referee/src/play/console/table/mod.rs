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

use ttt_core::{Game, Mark, MnkBoard, Position, Rules, Square};
use ttt_sandbox::ReadTimeout;

use self::bad_input::Refusing;
use super::{
    conversation::{ConsoleGame, Conversation},
    question::Opening,
};
use crate::{
    findings::{Criterion, Fault, Misreading, Players},
    judge::{
        picture::Picture,
        read::{Conventions, Event, Next, Prompt, Reader},
        record::{BadInput, Record, Script, Step, Stop},
    },
};

/// A record keeps this many bytes from the end of its conversation.
const KEPT_TEXT: usize = 16 << 10;

/// One way through a program's opening questions, and all that we know of how to play after it.
#[derive(Clone)]
pub struct Variant<'a> {
    pub game: ConsoleGame<'a>,
    pub opening: Opening,
    pub conventions: Conventions,
}

/// A run that is being played. A method's error is the reason that the run is over.
pub struct Table<'a> {
    variant: &'a Variant<'a>,
    conversation: Conversation<'a>,
    /// The limit on a move.
    timeout: Duration,
    /// What the program last printed. It is empty once we have typed into a question by mistake.
    text: String,
    event: Event,
    reader: Reader<'a>,

    pub game: Game<MnkBoard>,
    pub computer: Option<Mark>,
    first_drawn_as: Option<Mark>,
    /// The marks of the game that the program has drawn so far.
    shown: Picture,
    prompts: [BTreeSet<Vec<String>>; 2],
    refusing: Option<Refusing>,

    script: Script,
    test: Option<Criterion>,
    refused: Vec<BadInput>,
    longest_move: Duration,
}

impl<'a> Table<'a> {
    pub fn new(
        variant: &'a Variant<'a>,
        conversation: Conversation<'a>,
        timeout: Duration,
    ) -> Self {
        Self {
            variant,
            conversation,
            timeout,
            text: String::new(),
            event: Event::default(),
            reader: Reader::new(&variant.conventions),
            game: Game::new(MnkBoard::new(Rules::CLASSIC)),
            computer: None,
            first_drawn_as: None,
            shown: Picture::default(),
            prompts: Default::default(),
            refusing: None,
            script: Script::default(),
            test: None,
            refused: Vec::new(),
            longest_move: Duration::ZERO,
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
        self.test = Some(Criterion::Again);
        let stop = self.second_game(&stop, second);
        Record { script: script.clone(), ..self.into_record(stop) }
    }

    fn first_game(&mut self, choose: impl FnMut(&Self) -> Option<Step>) -> Stop {
        let only = self.variant.game.only;
        match self.start() {
            Err(stop) => stop,
            Ok(()) if only.is_some() && only != self.computer => Stop::Left,
            Ok(()) => self.take_steps(choose),
        }
    }

    fn take_steps(&mut self, mut choose: impl FnMut(&Self) -> Option<Step>) -> Stop {
        while let Some(step) = choose(self) {
            self.script.steps.push(step);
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
        let variant = self.variant;
        let is_prompt =
            &|output: &str| variant.conventions.kind_of_prompt(output) == Prompt::ForMove;
        let timeout =
            ReadTimeout { is_prompt, ..ReadTimeout::new(self.timeout, variant.game.deadline) };
        let mut opening = self.conversation.open(&variant.game.answers, timeout)?;
        // It may pause only when chance has the computer begin.
        if !is_prompt(&opening.text) {
            self.conversation.skip_pauses(&mut opening, timeout)?;
        }
        self.text = opening.text;
        self.begin_game();
        // If chance has left out a question, its reply was taken for a move.
        let has_stopped = !matches!(self.event.next, Next::Asks(_));
        if has_stopped && !variant.game.answers.is_empty() && self.text.lines().any(is_prompt) {
            return Err(Stop::Unclear(Misreading::UnknownQuestion));
        }
        self.fail_if_stopped()?;
        match self.event.next {
            Next::Exits(0) => Err(Stop::Unclear(Misreading::EndedAtOnce)),
            Next::Exits(code) => Err(Stop::Fault(Fault::Exited(code))),
            _ => Ok(()),
        }
    }

    /// Takes what was last printed for the beginning of a game, in which the computer may have moved.
    fn begin_game(&mut self) {
        self.reader = Reader::new(&self.variant.conventions);
        self.event = self.reader.read(&self.text, self.conversation.status, None);
        self.game = Game::new(MnkBoard::new(Rules::CLASSIC));
        self.computer = (self.variant.game.players == Players::One).then_some(Mark::O);
        (self.first_drawn_as, self.shown, self.prompts) = Default::default();
        if let Some(board) = self.event.board.filter(|board| board.count() == 1)
            && self.computer.is_some()
        {
            self.computer = Some(Mark::X);
            self.push(board.taken().first().expect("it has one mark"));
            self.shown = self.oriented(board);
        }
    }

    /// Types some text, reads what comes back, and gives the event before that.
    fn say(&mut self, text: &str, is_a_move: bool) -> Result<Event, Stop> {
        let Variant { game, conventions, .. } = self.variant;
        let is_prompt = &|output: &str| conventions.kind_of_prompt(output) == Prompt::ForMove;
        let timeout = ReadTimeout {
            is_prompt,
            is_an_experiment: !is_a_move,
            ..ReadTimeout::new(self.timeout, game.deadline)
        };
        let started = Instant::now();
        let mut output = self.conversation.say(text, timeout)?;
        if conventions.has_pauses {
            self.conversation.skip_pauses(&mut output, timeout)?;
        }
        let event = self.reader.read(&output.text, output.status, Some(text));
        if !matches!(event.next, Next::TimesOut | Next::Floods) {
            self.longest_move = self.longest_move.max(started.elapsed());
        }
        self.text = output.text;
        Ok(std::mem::replace(&mut self.event, event))
    }

    fn make_move(&mut self, square: Square) -> Result<(), Stop> {
        let length = self.length();
        let asked = self.say(&self.variant.conventions.dialect.spell(square), true)?;
        let is_drawn = self.event.board.is_some_and(|board| board.get(square).is_some());
        // After a pause, the computer may open on the very square that we typed.
        let may_be_its_own =
            self.computer.is_some() && self.event.board.is_some_and(|board| board.count() == 1);
        if (!is_drawn || may_be_its_own) && asked.next == Next::Asks(Prompt::Unfamiliar) {
            return Err(self.explain_question(asked, length)?);
        }
        // It had ended the game and begun another, and took this for the first move.
        if !is_drawn
            && self.event.has_restarted
            && self.event.words.is_empty()
            && !asked.words.is_empty()
        {
            return Err(self.end_at(asked, length));
        }
        if self.computer.is_none() {
            self.prompts[self.game.moves().len() % 2].insert(asked.prompt);
        }
        self.push(square);
        self.follow_board(square)?;
        self.fail_if_stopped()?;

        let Next::Asks(prompt) = self.event.next else { return Err(self.end()) };
        let undrawn_moves = self.position().move_count() - self.shown.count();
        if self.event.has_restarted
            || self.position().is_over()
            || self.is_announced() && self.may_end_here()
        {
            Err(self.end())
        } else if !is_drawn && self.event.board.is_some() && !self.may_end_here() {
            Err(Stop::Unclear(Misreading::MoveRefused))
        } else if self.is_computers_turn() || undrawn_moves > 1 {
            // A game for two may draw the board only after both have moved, but no less often.
            Err(if prompt == Prompt::Unfamiliar && self.may_end_here() {
                self.end()
            } else {
                self.explain_missing_move()?
            })
        } else {
            Ok(())
        }
    }

    fn fail_if_stopped(&self) -> Result<(), Stop> {
        Err(Stop::Fault(match self.event.next {
            Next::Crashes => Fault::Crashed,
            Next::TimesOut => Fault::TimedOut,
            Next::Floods => Fault::Flooded,
            Next::Asks(_) | Next::Exits(_) => return Ok(()),
        }))
    }

    fn position(&self) -> MnkBoard {
        self.game.position()
    }

    fn push(&mut self, square: Square) {
        self.game.play(square).expect("the square is empty, and the game goes on");
    }

    fn is_computers_turn(&self) -> bool {
        self.computer == Some(self.position().turn()) && !self.position().is_over()
    }

    fn into_record(self, stop: Stop) -> Record {
        let mut transcript = self.conversation.transcript;
        let excess = transcript.text.len().saturating_sub(KEPT_TEXT);
        if let Some(start) =
            (excess..transcript.text.len()).find(|&at| transcript.text.is_char_boundary(at))
        {
            transcript.text = transcript.text[start..].to_owned();
        }
        Record {
            stopped_at_once: self.refusing.is_some()
                && matches!(self.script.steps.last(), Some(Step::Bad(_))),
            unrefused: self.refusing.map(|refusing| refusing.input),
            script: self.script,
            test: self.test,
            game: self.game,
            computer: self.computer,
            first_drawn_as: self.first_drawn_as,
            stop,
            refused: self.refused,
            longest_move: self.longest_move,
            transcript,
        }
    }
}

/// Chooses a move that keeps the game going. It blocks a line if it can, and wins only if there is
/// no other move.
fn quiet_move(position: MnkBoard) -> Square {
    let wins = position.winning_squares(position.turn());
    let blocks = position.winning_squares(position.turn().opponent());
    let moves = position.legal_moves().iter();
    moves
        .min_by_key(|&square| (wins.contains(square), !blocks.contains(square)))
        .expect("the game goes on")
}
