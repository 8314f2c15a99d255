//! Plays all the games of one variant of a console game.

use std::time::Instant;

use parking_lot::Mutex;
use ttt_ai::Report;
use ttt_core::{Mark, MnkBoard, Position};
use ttt_sandbox::{ClockUse, RunError, SandboxError, Speed};

use super::confirm::{Confirmed, confirm, has_suspects, is_loss_repeated};
use crate::{
    findings::{Evidence, GameResult, Players},
    judge::{
        log::Log,
        record::{Closing, Record, Restart, Script, SecondGame, Step, Stop},
    },
    play::{
        Games,
        console::{
            exploration::{Exploration, is_won},
            pool::play_all,
            question::MOST_REPLIES_TO_GO_ON,
            script::{KEY_GAMES, OTHER_GAMES, bad_input_games, with_enter},
            table::Variant,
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
    /// Whether the games show that it has no other losses than that.
    pub is_shown: bool,
}

/// A fault may come from a shortcut, or from copies that disturb each other through a file because
/// they are not confined. So if one can't be repeated, all the games are played again without those.
pub fn test(
    variant: &Variant<'_>,
    clock: ClockUse,
    show: &dyn Fn(Games),
) -> Result<Tested, RunError> {
    match Session::run(variant, clock, show) {
        Ok(tested) if !tested.confirmed.needs_another_try || tested.was_cut_short => {
            return Ok(tested);
        }
        // The copies have outgrown their memory. Now that this is known, fewer are started at once.
        Ok(_) | Err(RunError::Blocked(SandboxError::SharedMemory)) => {}
        Err(error) => return Err(error),
    }
    let mut plain = variant.clone();
    plain.game.speed = Speed::Normal;
    if !plain.game.is_confined {
        plain.game.at_once = 1;
    }
    Session::run(&plain, clock, show)
}

/// One attempt at all the games.
struct Session<'a> {
    variant: &'a Variant<'a>,
    show: &'a dyn Fn(Games),
    log: Log,
    exploration: Mutex<Exploration>,
}

impl<'a> Session<'a> {
    fn run(
        variant: &'a Variant<'a>,
        clock: ClockUse,
        show: &'a dyn Fn(Games),
    ) -> Result<Tested, RunError> {
        let game = &variant.game;
        let mut session = Self {
            variant,
            show,
            log: Log::default(),
            exploration: Mutex::new(Exploration::new(game)),
        };
        let mut scripts = bad_input_games(game.players);
        if game.players == Players::Two {
            scripts.extend_from_slice(&KEY_GAMES);
            session.follow(&scripts)?;
        } else {
            session.follow(&scripts)?;
            session.explore(clock)?;
        }
        let unclear = session
            .log
            .records
            .iter()
            .filter(|record| record.test.is_some() && matches!(record.stop, Stop::Unclear(_)));
        session.follow(&unclear.map(|record| with_enter(&record.script)).collect::<Vec<_>>())?;
        session.play_second_games()?;
        if game.players == Players::Two && !has_suspects(variant, &session.log) {
            session.follow(&OTHER_GAMES)?;
        }
        Ok(session.conclude())
    }

    fn follow(&mut self, scripts: &[Script]) -> Result<(), RunError> {
        let mut scripts = scripts.iter();
        let next = |_| Some((scripts.next()?, scripts.len()));
        play_all(self.variant, &mut self.log, self.show, next, |script, table| table.follow(script))
    }

    /// Plays against the computer. If it takes a seed from the clock, some games are played again
    /// with each new one.
    fn explore(&mut self, clock: ClockUse) -> Result<(), RunError> {
        let exploration = &self.exploration;
        let mut seeds = clock.new_seeds(Instant::now());
        loop {
            let next = |is_playing| exploration.lock().begin_game(is_playing);
            play_all(self.variant, &mut self.log, self.show, next, |mut target, table| {
                let record = table.play(|table| {
                    exploration
                        .lock()
                        .choose(&mut target, &table.game, table.computer)
                        .map(Step::Play)
                });
                exploration.lock().end_game(target, &record);
                record
            })?;
            let mut exploration = exploration.lock();
            let is_settled =
                exploration.has_failed() || exploration.sides.is_empty() || self.log.is_hopeless();
            if is_settled || self.variant.game.is_out_of_time() || seeds.next().is_none() {
                return Ok(());
            }
            exploration.repeat_some_games();
        }
    }

    /// After a game with each result, looks for the reply that begins another, and then plays a game
    /// with each result as the second.
    fn play_second_games(&mut self) -> Result<(), RunError> {
        let with_result = |result| {
            let games =
                self.log.records.iter().filter_map(|record| Some((record, record.finish()?)));
            let games = games.filter(|(_, ending)| {
                ending.result() == Some(result) && ending.closing != Closing::AsksForAMove
            });
            let (record, ending) = games.min_by_key(|(record, _)| record.game.moves().len())?;
            Some((result, record.script.steps.clone(), matches!(ending.closing, Closing::Exits(_))))
        };
        let firsts: Vec<_> = GameResult::ALL.into_iter().filter_map(with_result).collect();
        let script = |(after, first, _): &(_, Vec<Step>, _), restart, steps: &[Step]| Script {
            steps: first.clone(),
            second: Some(SecondGame { after: *after, restart, steps: steps.to_vec() }),
        };
        let mut scripts = Vec::new();
        if self.variant.game.is_confined {
            scripts.extend(firsts.iter().map(|first| script(first, Restart::Files, &[])));
        }
        let mut waiting: Vec<_> = firsts.iter().filter(|(.., has_exited)| !has_exited).collect();
        for restart in (0..MOST_REPLIES_TO_GO_ON).map(Restart::Reply) {
            let known = self.log.records.len();
            self.follow(
                &waiting.iter().map(|first| script(first, restart, &[])).collect::<Vec<_>>(),
            )?;
            let begun = self.log.records[known..].iter().filter(|record| {
                !matches!(record.stop, Stop::Left | Stop::Unclear(_) | Stop::Error(_))
            });
            let begun: Vec<_> =
                begun.filter_map(|record| Some(record.script.second.as_ref()?.after)).collect();
            for first in waiting.extract_if(.., |(result, ..)| begun.contains(result)) {
                scripts.extend(firsts.iter().map(|(_, second, _)| script(first, restart, second)));
            }
        }
        self.follow(&scripts)
    }

    fn conclude(mut self) -> Tested {
        let game = &self.variant.game;
        let was_cut_short = game.is_out_of_time();
        let is_whole = !was_cut_short && !self.log.is_hopeless();
        let mut confirmed = confirm(self.variant, &self.log, is_whole);
        let exploration = self.exploration.into_inner();
        if game.speed == Speed::SkipSleeps
            && game.is_confined
            && !exploration.has_varied()
            && !is_loss_repeated(self.variant, &self.log)
        {
            self.log.losses.clear();
            confirmed.needs_another_try = true;
        }
        let sides = exploration
            .sides
            .iter()
            .map(|&mark| audit(mark, &exploration, &self.log, is_whole, game.samples))
            .collect();
        let uses_chance = exploration.has_varied() || self.log.has_drawn_lots();
        Tested { log: self.log, confirmed, sides, uses_chance, was_cut_short }
    }
}

/// Audits the computer's moves on one side. `is_whole` says whether all planned games were played.
fn audit(
    mark: Mark,
    exploration: &Exploration,
    log: &Log,
    is_whole: bool,
    samples: Option<u32>,
) -> Side {
    let mut audit = exploration.audit(mark);
    // The audit joins pieces of games, but a loss that is reported must really have happened.
    let lost = log.losses.get(&mark);
    audit.shortest_loss = audit.shortest_loss.take().zip(lost).map(|(mut loss, lost)| {
        loss.game = lost.game.clone();
        loss
    });
    let is_stopped = |record: &Record| {
        record.computer == Some(mark)
            && record.finish().is_none()
            && !matches!(record.stop, Stop::Left)
    };
    let is_whole = is_whole && !log.plain().any(is_stopped);
    let has_gaps = audit.samples.is_some() || !exploration.is_complete();
    let is_sample = exploration.has_varied() || has_gaps && is_whole;
    audit.samples = samples.or(is_sample.then_some(1));
    // A side is counted only if all of its games could be played to their ends.
    if !is_whole {
        (audit.as_x, audit.as_o) = (None, None);
    }
    let has_losing_move = audit
        .misplays
        .iter()
        .any(|misplay| misplay.position.play(misplay.square).is_ok_and(is_won));
    let length = audit.shortest_loss.as_ref().map(|loss| loss.game.moves().len());
    Side {
        mark,
        loss: length.and(lost).map(|lost| lost.transcript.evidence()),
        is_loss_shortest: length == Some(SHORTEST_GAME) || !is_sample && is_whole,
        is_shown: is_whole && !has_losing_move,
        audit,
    }
}
