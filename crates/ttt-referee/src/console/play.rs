//! One game against a program whose conventions are known: play, read and judge, line by line.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use ttt_core::Position;

use super::{
    gate::Permit,
    judge::{Judgement, State, judge},
    read::{Conventions, Event, Reader},
    terminal::{Patience, Terminal},
    transcript::{self, Exchange, Pause},
};
use crate::{console_game::ConsoleGame, refusal::Refusal};

/// The longest that a program may take to refuse bad input.
const TIME_TO_REFUSE: Duration = Duration::from_secs(5);

/// How long past the limit of `--time` we may take to confirm what was found by then.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(3);

/// A program, and all that we know of how to play it.
pub struct Opponent<'a> {
    pub program: ConsoleGame<'a>,
    pub conventions: Conventions,
    /// Set once it has hung after announcing a result, so that later games don't wait for it.
    hangs_at_end: AtomicBool,
}

/// A game that has been played.
#[derive(Clone)]
pub struct Played {
    pub judgement: Judgement,
    /// The texts that the schedule chose to type. The judge's probes are not among them.
    pub inputs: Vec<String>,
    /// The lines to type to see what the judge saw, opening answers included.
    pub lines: Vec<String>,
    /// The end of the conversation, safe to print.
    pub conversation: Vec<String>,
}

impl<'a> Opponent<'a> {
    pub fn new(program: ConsoleGame<'a>, conventions: Conventions) -> Self {
        Self { program, conventions, hangs_at_end: AtomicBool::new(false) }
    }

    /// Plays one game. `choose` says what to type on each of our turns, or `None` to leave.
    pub fn play(
        &self,
        permit: Permit,
        choose: impl FnMut(&Judgement) -> Option<String>,
    ) -> Result<Played, Refusal> {
        self.play_as(&self.program, permit, choose)
    }

    fn play_as(
        &self,
        program: &ConsoleGame<'_>,
        permit: Permit,
        mut choose: impl FnMut(&Judgement) -> Option<String>,
    ) -> Result<Played, Refusal> {
        let for_move = Patience::for_move(self.program.timeout);
        let (mut terminal, opening) = Terminal::open(program, permit, for_move)?;
        let mut reader = Reader::new(&self.conventions);
        let mut events = vec![reader.read(&opening)];
        let mut transcript = vec![opening];
        let mut inputs = Vec::new();
        loop {
            let judgement = judge(&events, self.program.players);
            let text = match judgement.state {
                State::InPlay => choose(&judgement).inspect(|text| inputs.push(text.clone())),
                State::Probe(square) => Some(self.conventions.dialect.spell(square)),
                _ => None,
            };
            let Some(text) = text else { return Ok(self.conclude(judgement, inputs, &transcript)) };

            let patience = Patience {
                is_enough: &|output| self.has_hung_at_end(reader, &events, &text, output),
                ..self.patience(&judgement, &text)
            };
            let exchange = terminal.say(&text, patience)?;
            events.push(reader.read(&exchange));
            transcript.push(exchange);
        }
    }

    /// Plays a game again, with the same inputs. Gives `None` if there is no time for that.
    pub fn replay(&self, inputs: &[String]) -> Result<Option<Played>, Refusal> {
        let deadline = self.program.deadline.map(|deadline| deadline + TIME_TO_CONFIRM);
        let program = ConsoleGame { deadline, ..self.program.clone() };
        let mut inputs = inputs.iter().cloned();
        match self.play_as(&program, Permit::wait(Duration::MAX), |_| inputs.next()) {
            Err(_) if program.is_out_of_time() => Ok(None),
            played => played.map(Some),
        }
    }

    fn patience(&self, judgement: &Judgement, text: &str) -> Patience<'static> {
        let position = judgement.game.position();
        let square = self.conventions.dialect.square_of(text);
        if square.is_some_and(|square| position.legal_moves().contains(square)) {
            Patience::for_move(self.program.timeout)
        } else {
            Patience::for_experiment(self.program.timeout.min(TIME_TO_REFUSE))
        }
    }

    /// Whether we can stop waiting for more output. We can if the program is known to hang after a
    /// game, and `output` already shows that this game is over.
    fn has_hung_at_end(
        &self,
        mut reader: Reader<'_>,
        events: &[Event],
        typed: &str,
        output: &str,
    ) -> bool {
        if !self.hangs_at_end.load(Ordering::Relaxed) {
            return false;
        }
        let typed = Some(typed.to_owned());
        let last =
            reader.read(&Exchange { typed, output: output.to_owned(), pause: Pause::Timeout });
        let events = [events, &[last]].concat();
        matches!(judge(&events, self.program.players).state, State::Over(_))
    }

    fn conclude(&self, judgement: Judgement, inputs: Vec<String>, all: &[Exchange]) -> Played {
        let shown = &all[..judgement.length];
        if matches!(judgement.state, State::Over(_))
            && shown.last().is_some_and(|last| last.pause == Pause::Timeout)
        {
            self.hangs_at_end.store(true, Ordering::Relaxed);
        }
        let typed = shown.iter().filter_map(|exchange| exchange.typed.as_ref());
        let texts = self.program.answers.iter().chain(typed);
        let lines = texts.flat_map(|text| text.split('\n')).map(str::to_owned).collect();
        Played { judgement, inputs, lines, conversation: transcript::end(shown) }
    }
}
