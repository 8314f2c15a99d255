//! Auditing a strategy that may not give the same answer twice.
//!
//! A *stage* of the game is all the positions with the same number of empty squares.

use std::collections::{HashMap, HashSet};

use ttt_core::{Mark, Position, Rules, SquareSet};

use super::{Audit, Report};
use crate::{
    Fault, Strategy, StrategyError,
    engine::packing::{PackedPosition, pack, pack_set, unpack, unpack_set},
    play::checked,
};

/// At a stage where answers vary, a position is asked about until this many answers in a row have
/// shown no further move.
const SAMPLES_WHERE_VARIED: u32 = 20;
/// The same number for the other stages. It applies once an answer has varied at any stage.
const SAMPLES_ELSEWHERE: u32 = 3;
/// The spot check asks about this many of the earliest positions, [`OPENING_REPEATS`] times each.
/// Openings have the most moves that are equally good, and many bots are random only there.
const OPENINGS_CHECKED: usize = 10;
const OPENING_REPEATS: usize = 12;
/// The spot check also asks once more about up to this many of the other positions.
const OTHERS_CHECKED: usize = 400;

impl<P: Position> Audit<P> {
    /// Runs the audit on a strategy that may pick its moves at random, so that one answer does not
    /// show all its choices.
    ///
    /// Each position is asked about `samples` times, and every answer is followed. With `None`, a
    /// spot check of repeated questions shows whether that is needed. If so, the samples go to the
    /// stages of the game where answers vary. [`Report::samples`] says whether the result is a
    /// sample, and so no proof.
    pub fn sample(
        self,
        strategy: &mut (impl Strategy<P> + ?Sized),
        samples: Option<u32>,
    ) -> Report<P> {
        let samples = samples.map(|samples| samples.max(1));
        let mut sampler = Sampler {
            choices: &mut |position| checked(position, strategy.choices(position)),
            samples,
            seen: HashMap::new(),
            order: Vec::new(),
            varied_stages: HashSet::new(),
        };
        let mut report = Report { samples, ..self.run(&mut sampler) };
        if samples.is_some() || report.fault.is_some() {
            return report;
        }
        if let Err(fault) = sampler.spot_check(self.start.rules()) {
            return Report { fault: Some(fault), ..report };
        }
        // A run may find that a stage varies only after it has passed most of that stage's
        // positions. So the audit is run again until it finds no further stage that varies.
        let mut stages = 0;
        while stages < sampler.varied_stages.len() && report.fault.is_none() {
            stages = sampler.varied_stages.len();
            report = Report { samples: Some(SAMPLES_WHERE_VARIED), ..self.run(&mut sampler) };
        }
        report
    }
}

/// A strategy whose choices are all the answers that another has given.
struct Sampler<'a, P: Position> {
    choices: &'a mut dyn FnMut(P) -> Result<SquareSet, Fault<P>>,
    /// The number of samples for every position, if the caller fixed one.
    samples: Option<u32>,
    seen: HashMap<PackedPosition, Seen>,
    /// The positions in the order they were first asked about.
    order: Vec<PackedPosition>,
    /// The stages at which an answer has varied, by their number of empty squares.
    varied_stages: HashSet<usize>,
}

/// The answers that have been given in one position.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// Every square that has been chosen, as a packed set.
    squares: u16,
    /// How often the position was asked about. Unless the number of samples is fixed, the count
    /// starts again whenever an answer has a new square.
    count: u32,
}

impl<P: Position> Sampler<'_, P> {
    /// Repeats some of the questions, and stops as soon as an answer changes.
    fn spot_check(&mut self, rules: Rules) -> Result<(), Fault<P>> {
        let mut positions = self.order.clone();
        positions.sort_by_key(|[x, o]| (x | o).count_ones());
        let (openings, others) = positions.split_at(OPENINGS_CHECKED.min(positions.len()));
        let openings = std::iter::repeat_n(openings, OPENING_REPEATS).flatten();
        for &position in openings.chain(others.iter().step_by(others.len() / OTHERS_CHECKED + 1)) {
            self.ask(unpack(rules, position, Mark::X))?;
            if !self.varied_stages.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Asks about a position once more, and notes the answer.
    fn ask(&mut self, position: P) -> Result<(), Fault<P>> {
        let key = pack(position, Mark::X);
        let choices = pack_set(position.rules(), (self.choices)(position)?);
        let answers = self.seen.entry(key).or_insert_with(|| {
            self.order.push(key);
            Seen { squares: choices, count: 0 }
        });
        if self.samples.is_none() && choices & !answers.squares != 0 {
            self.varied_stages.insert(position.legal_moves().len());
            answers.count = 0;
        }
        answers.squares |= choices;
        answers.count += 1;
        Ok(())
    }

    fn samples_wanted(&self, position: P) -> u32 {
        match self.samples {
            Some(samples) => samples,
            None if self.varied_stages.is_empty() => 1,
            None if self.varied_stages.contains(&position.legal_moves().len()) => {
                SAMPLES_WHERE_VARIED
            }
            None => SAMPLES_ELSEWHERE,
        }
    }
}

impl<P: Position> Strategy<P> for Sampler<'_, P> {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        loop {
            let answers = self.seen.get(&pack(position, Mark::X)).copied().unwrap_or_default();
            if answers.count >= self.samples_wanted(position) {
                return Ok(unpack_set(position.rules(), answers.squares));
            }
            self.ask(position).map_err(|fault| fault.error)?;
        }
    }
}
