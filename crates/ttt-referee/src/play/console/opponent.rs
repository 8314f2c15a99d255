//! One game against a program whose conventions are known: play, read and judge, line by line.

use std::{collections::HashSet, time::Duration};

use parking_lot::{Mutex, MutexGuard};
use ttt_core::Position;
use ttt_sandbox::{Exchange, Overtime, Permit, ReadTimeout, Speed, Status, transcript};

use super::{ConsoleGame, phrases::is_a_pause};
use crate::{
    findings::{Evidence, Flaw, Refusal},
    judge::{
        ending::{LastWords, last_words},
        game::{Closing, Judgement, State, judge},
        read::{Conventions, Event, Prompt, Reader},
    },
};

/// The longest that a program may take to refuse bad input.
const TIME_TO_REFUSE: Duration = Duration::from_secs(5);

/// How long past the deadline we may take to confirm what was found by then.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(3);

/// A program, and all that we know of how to play it.
pub struct PlayedProgram<'a> {
    pub game: ConsoleGame<'a>,
    pub conventions: Conventions,
    /// The words after which it has hung, so that later games which end in them don't wait for it.
    hangs_after: Mutex<HashSet<LastWords>>,
    pub overtime: Overtime,
}

/// A game that has been played.
#[derive(Clone)]
pub struct Played {
    pub judgement: Judgement,
    /// The texts that the schedule chose to type. The judge's probes are not among them.
    pub inputs: Vec<String>,
    pub evidence: Evidence,
}

impl Played {
    fn has_hung(&self) -> bool {
        match &self.judgement.state {
            State::Flawed(flaw) => matches!(flaw, Flaw::TimedOut | Flaw::Flooded),
            State::Over(ending) => ending.closing == Closing::Hangs,
            _ => false,
        }
    }
}

impl<'a> PlayedProgram<'a> {
    pub fn new(game: ConsoleGame<'a>, conventions: Conventions) -> Self {
        Self { game, conventions, hangs_after: Mutex::default(), overtime: Overtime::default() }
    }

    /// Plays one game. `choose` says what to type on each of our turns, or `None` to leave.
    pub fn play(
        &self,
        permit: Permit,
        choose: impl FnMut(&Judgement) -> Option<String>,
    ) -> Result<Played, Refusal> {
        let overtime = (self.game.speed == Speed::SkipSleeps).then_some(&self.overtime);
        self.play_as(&self.game, overtime, permit, choose)
    }

    fn play_as(
        &self,
        game: &ConsoleGame<'_>,
        overtime: Option<&Overtime>,
        permit: Permit,
        mut choose: impl FnMut(&Judgement) -> Option<String>,
    ) -> Result<Played, Refusal> {
        let is_prompt = &|output: &str| self.conventions.kind_of_prompt(output) == Prompt::ForMove;
        let for_move =
            ReadTimeout { is_prompt, overtime, ..ReadTimeout::for_move(self.game.timeout) };
        let (mut terminal, opening) = game.open(permit, for_move)?;
        let mut reader = Reader::new(&self.conventions);
        let mut events = vec![reader.read(&opening)];
        let mut transcript = vec![opening];
        let mut inputs = Vec::new();
        loop {
            let judgement = judge(&events, self.game.players);
            let text = match judgement.state {
                State::InPlay => choose(&judgement).inspect(|text| inputs.push(text.clone())),
                State::Probe(square) => Some(self.conventions.dialect.spell(square)),
                _ => None,
            };
            // A program that is denied a file may say so, and then end as if all were well.
            if judgement.state == State::Flawed(Flaw::EndedEarly)
                && let Some(excuse) = terminal.excuse()
            {
                return Err(excuse.into());
            }
            let Some(text) = text else { return Ok(self.conclude(judgement, inputs, &transcript)) };

            let timeout = ReadTimeout {
                is_enough: &|output| self.has_hung_at_end(reader, &events, &text, output),
                ..self.timeout(&judgement, &text, for_move)
            };
            let mut exchange = terminal.say(&text, timeout)?;
            if self.conventions.has_pauses {
                terminal.go_on(&mut exchange, is_a_pause, timeout)?;
            }
            events.push(reader.read(&exchange));
            transcript.push(exchange);
        }
    }

    /// Plays a game again, with the same inputs and at its own pace. Gives `None` if there is no time
    /// for that.
    pub fn replay(&self, played: &Played) -> Result<Option<Played>, Refusal> {
        let deadline = self.game.deadline.map(|deadline| deadline + TIME_TO_CONFIRM);
        let game = ConsoleGame { deadline, speed: Speed::Normal, ..self.game.clone() };
        let mut inputs = played.inputs.iter().cloned();
        // Only a game that hung is worth waiting for to the very limit.
        let overtime = (!played.has_hung()).then_some(&self.overtime);
        match self.play_as(&game, overtime, Permit::wait(Duration::MAX), |_| inputs.next()) {
            Err(_) if game.is_out_of_time() => Ok(None),
            played => played.map(Some),
        }
    }

    fn timeout<'p>(
        &self,
        judgement: &Judgement,
        text: &str,
        for_move: ReadTimeout<'p>,
    ) -> ReadTimeout<'p> {
        let position = judgement.game.position();
        let square = self.conventions.dialect.square_of(text);
        if square.is_some_and(|square| position.legal_moves().contains(square)) {
            for_move
        } else {
            let time = self.game.timeout.min(TIME_TO_REFUSE);
            ReadTimeout { is_prompt: for_move.is_prompt, ..ReadTimeout::for_experiment(time) }
        }
    }

    /// Whether we can stop waiting for more output. We can if `output` already shows that this game
    /// is over, in words after which the program is known to hang.
    fn has_hung_at_end(
        &self,
        mut reader: Reader<'_>,
        events: &[Event],
        typed: &str,
        output: &str,
    ) -> bool {
        if self.hangs_after().is_empty() {
            return false;
        }
        let last = reader
            .read(&Exchange { status: Status::TimedOut, ..Exchange::new(Some(typed), output) });
        let events = [events, &[last]].concat();
        match judge(&events, self.game.players).state {
            State::Over(ending) => self.hangs_after().contains(&last_words(&ending)),
            _ => false,
        }
    }

    fn hangs_after(&self) -> MutexGuard<'_, HashSet<LastWords>> {
        self.hangs_after.lock()
    }

    fn conclude(&self, judgement: Judgement, inputs: Vec<String>, all: &[Exchange]) -> Played {
        let shown = &all[..judgement.length];
        if let State::Over(ending) = &judgement.state
            && ending.closing == Closing::Hangs
        {
            self.hangs_after().insert(last_words(ending));
        }
        let answers = self.game.answers.iter().flat_map(|text| text.split('\n'));
        let lines =
            answers.chain(shown.iter().flat_map(Exchange::lines)).map(str::to_owned).collect();
        Played {
            judgement,
            inputs,
            evidence: Evidence { lines, conversation: transcript::end(shown) },
        }
    }
}
