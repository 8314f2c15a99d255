//! Plays all the games of one variant of a console game, and audits the computer's moves in them.

use std::time::Instant;

use ttt_ai::Report;
use ttt_core::{Mark, MnkBoard, Position, Rules};
use ttt_sandbox::{MOST_AT_ONCE, RunError, SandboxError, Speed};

use crate::{
    findings::{Evidence, Finding, Flaw, Kind, Players, Refusal},
    play::{
        Games,
        console::{
            ConsoleGame,
            confirm::{Concurrency, Confirmed, confirm, confirm_losses},
            exploration::{Exploration, is_won},
            log::Log,
            opponent::PlayedProgram,
            pool::{self, Schedule},
            script::{Coverage, Scripts, bad_input_games},
        },
    },
};

/// No game can be won in fewer moves than this.
const SHORTEST_GAME: usize = 5;

/// What the games of one variant have shown.
pub struct Tested {
    pub log: Log,
    pub confirmed: Confirmed,
    /// How the computer played on each side that it took.
    pub sides: Vec<Side>,
    pub uses_chance: bool,
    pub was_cut_short: bool,
}

pub struct Side {
    pub mark: Mark,
    pub audit: Report<MnkBoard>,
    /// The audit's loss, as it really happened.
    pub loss: Option<Evidence>,
    pub is_loss_shortest: bool,
}

pub fn test(
    opponent: &PlayedProgram<'_>,
    show: &(dyn Fn(Games) + Sync),
) -> Result<Tested, Refusal> {
    // Copies of a program that is not confined can disturb each other, for example through a file
    // of scores. So if a flaw can't be reproduced, we play all the games again, one at a time
    // and with all their sleeps.
    let ordinary = ConsoleGame { speed: Speed::Normal, ..opponent.game.clone() };
    let ordinary = &PlayedProgram::new(ordinary, opponent.conventions.clone());
    for (opponent, concurrency) in
        [(opponent, Concurrency::ManyAtOnce), (ordinary, Concurrency::OneAtATime)]
    {
        let mut session = Session { opponent, concurrency, show, log: Log::default() };
        let mut exploration = Exploration::new(&opponent.game);
        let confirmed = match opponent.game.players {
            Players::One => session.play_the_computer(&mut exploration),
            Players::Two => session.play_both_sides(),
        };
        let confirmed = match confirmed {
            // The copies have outgrown their memory. Now that this is known, fewer are started at once.
            Err(Refusal::Run(RunError::Blocked(SandboxError::SharedMemory)))
                if concurrency == Concurrency::ManyAtOnce =>
            {
                continue;
            }
            confirmed => confirmed?,
        };
        if let Some(refusal) = confirmed.misunderstanding {
            return Err(refusal);
        }
        if !confirmed.faults.is_empty()
            || !confirmed.has_unconfirmed
            || opponent.game.is_out_of_time()
        {
            return session.conclude(confirmed, &exploration);
        }
    }
    Err(Refusal::FlawNotRepeated)
}

/// One attempt at all the games.
struct Session<'a> {
    opponent: &'a PlayedProgram<'a>,
    concurrency: Concurrency,
    show: &'a (dyn Fn(Games) + Sync),
    log: Log,
}

impl Session<'_> {
    fn play(&mut self, schedule: &mut impl Schedule) -> Result<(), Refusal> {
        let at_once = if self.concurrency == Concurrency::ManyAtOnce { MOST_AT_ONCE } else { 1 };
        pool::play_all(self.opponent, schedule, &mut self.log, at_once, self.show)
    }

    fn play_the_computer(&mut self, exploration: &mut Exploration) -> Result<Confirmed, Refusal> {
        let started = Instant::now();
        let game = &self.opponent.game;
        self.play(&mut Scripts(bad_input_games(Players::One).into()))?;
        self.play(exploration)?;
        let mut seeds = game.program.clock.new_seeds(started);
        while !exploration.has_failed()
            && !exploration.sides.is_empty()
            && self.log.is_worth_going_on()
            && !game.is_out_of_time()
            && seeds.next().is_some()
        {
            exploration.repeat_some_games();
            self.play(exploration)?;
        }
        let mut confirmed = confirm(self.opponent, &self.log, self.concurrency)?;
        let has_shortcuts = game.speed == Speed::SkipSleeps && game.program.is_confined();
        if has_shortcuts && !exploration.has_varied() && !confirm_losses(self.opponent, &self.log)?
        {
            self.log.losses.clear();
            confirmed.has_unconfirmed = true;
        }
        Ok(confirmed)
    }

    fn play_both_sides(&mut self) -> Result<Confirmed, Refusal> {
        let mut coverage = Coverage::new();
        let first_games = [bad_input_games(Players::Two), coverage.key_games()].concat();
        self.play(&mut Scripts(first_games.into()))?;
        let confirmed = confirm(self.opponent, &self.log, self.concurrency)?;
        let longest_useful = match confirmed.faults.iter().map(longest_useful_game).max() {
            Some(length) => length,
            None if confirmed.has_unconfirmed || confirmed.misunderstanding.is_some() => 0,
            None => Rules::CLASSIC.area(),
        };
        let other_games = coverage.other_games(longest_useful);
        if other_games.is_empty() || !self.log.is_worth_going_on() {
            return Ok(confirmed);
        }
        self.play(&mut Scripts(other_games.into()))?;
        confirm(self.opponent, &self.log, self.concurrency)
    }

    fn conclude(self, confirmed: Confirmed, exploration: &Exploration) -> Result<Tested, Refusal> {
        let was_cut_short = self.opponent.game.is_out_of_time();
        let is_unfinished = was_cut_short || !confirmed.faults.is_empty();
        let mut sides = Vec::new();
        for &mark in &exploration.sides {
            let side = self.audit(mark, exploration, &confirmed.faults, is_unfinished);
            let is_beatable = side
                .audit
                .misplays
                .iter()
                .any(|misplay| misplay.position.play(misplay.square).is_ok_and(is_won));
            if is_beatable && side.loss.is_none() && !is_unfinished {
                return Err(Refusal::LossNotRepeated);
            }
            sides.push(side);
        }
        let uses_chance = exploration.has_varied() || self.log.has_begun_differently();
        Ok(Tested { log: self.log, confirmed, sides, uses_chance, was_cut_short })
    }

    /// `is_unfinished` says whether some games were left unplayed for a reason other than chance.
    fn audit(
        &self,
        mark: Mark,
        exploration: &Exploration,
        faults: &[Finding],
        is_unfinished: bool,
    ) -> Side {
        let mut audit = exploration.audit(mark);
        // The audit joins pieces of games, but a loss that is reported must really have happened.
        let played = self.log.losses.get(&mark);
        audit.shortest_loss = audit.shortest_loss.take().zip(played).map(|(mut loss, played)| {
            loss.game = played.judgement.game.clone();
            loss
        });
        let has_gaps = audit.samples.is_some() || !exploration.is_complete();
        let is_sample = exploration.has_varied() || has_gaps && !is_unfinished;
        audit.samples = self.opponent.game.samples.or(is_sample.then_some(1));

        // A side is counted only if all of its games could be played to their ends.
        let stops_a_game =
            |flaw: &Flaw| !flaw.kind().is_warning() && !matches!(flaw, Flaw::AcceptedTaken(_));
        let mut flawed = self.log.flawed.values().flatten();
        let has_stopped = flawed
            .any(|(flaw, played)| stops_a_game(flaw) && played.judgement.computer == Some(mark))
            || faults.iter().any(|fault| matches!(fault.flaw.kind(), Kind::Crash | Kind::Timeout));
        if has_stopped || has_gaps && self.opponent.game.is_out_of_time() {
            (audit.as_x, audit.as_o) = (None, None);
        }
        let length = audit.shortest_loss.as_ref().map(|loss| loss.game.moves().len());
        Side {
            mark,
            loss: length.and(played).map(|played| played.evidence.clone()),
            is_loss_shortest: length == Some(SHORTEST_GAME) || !is_sample && !is_unfinished,
            audit,
        }
    }
}

/// How long a game may be, and still show this kind of fault sooner than this finding does. It is 0
/// for a fault in the ending, because the key games have tried every ending at every length.
fn longest_useful_game(fault: &Finding) -> usize {
    match fault.flaw.kind() {
        Kind::PlayedOn | Kind::WrongResult => 0,
        _ => fault.game.moves().len().saturating_sub(1),
    }
}
