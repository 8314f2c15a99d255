//! Auditing a program, which may not give the same answer twice.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use ttt_ai::{Audit, Fault, Report, Rng, Strategy, StrategyError, choose};
use ttt_core::{Position, SquareSet};

use super::Bot;
use crate::progress;

const DEFAULT_SAMPLES: u32 = 20;
/// Openings have the most equal moves, and many bots are random only there.
const OPENINGS: usize = 10;
const OPENING_REPEATS: usize = 12;
/// How many of the other positions are asked about again.
const OTHERS: usize = 400;
/// The spot check may take this long, or as long as the audit did, whichever is longer.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// The report, and how often each position was asked about if the answers are a sample.
pub fn audit<P: Position>(
    audit: Audit<P>,
    bot: &mut Bot,
    samples: Option<u32>,
) -> (Report<P>, Option<u32>) {
    let mut sampler =
        Sampler { bot, samples: samples.unwrap_or(1), seen: HashMap::new(), order: Vec::new() };
    let started = Instant::now();
    let mut report = audit.run(&mut sampler);
    if samples.is_some() || report.fault.is_some() {
        return (report, samples);
    }
    match sampler.is_random(started.elapsed().max(LEAST_TIME)) {
        Ok(true) => {
            sampler.samples = DEFAULT_SAMPLES;
            return (audit.run(&mut sampler), Some(DEFAULT_SAMPLES));
        }
        Ok(false) => {}
        Err(fault) => report.fault = Some(fault),
    }
    (report, None)
}

/// A strategy whose choices are all the answers that a bot has given.
struct Sampler<'a, P> {
    bot: &'a mut Bot,
    samples: u32,
    seen: HashMap<P, SquareSet>,
    /// The positions in the order they were first asked about.
    order: Vec<P>,
}

impl<P: Position> Sampler<'_, P> {
    /// Repeats some questions, to see whether any answer changes.
    fn is_random(&mut self, time: Duration) -> Result<bool, Fault<P>> {
        let mut positions = self.order.clone();
        positions.sort_by_key(|position| std::cmp::Reverse(position.legal_moves().len()));
        let (openings, others) = positions.split_at(OPENINGS.min(positions.len()));
        let others: Vec<_> = others.iter().step_by(others.len() / OTHERS + 1).collect();
        // Each round has some of both, in case a slow bot runs out of time.
        let round =
            |at| openings.iter().chain(others.iter().copied().skip(at).step_by(OPENING_REPEATS));

        let started = Instant::now();
        for &position in
            (0..OPENING_REPEATS).flat_map(round).take_while(|_| started.elapsed() < time)
        {
            choose(self, position, &mut Rng::new(0))?;
            if self.seen[&position].len() > 1 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<P: Position> Strategy<P> for Sampler<'_, P> {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        let seen = self.seen.entry(position).or_insert_with(|| {
            self.order.push(position);
            SquareSet::EMPTY
        });
        for _ in 0..self.samples {
            *seen |= self.bot.choices(position)?;
            progress::show(format_args!("Asked about {} positions", self.order.len()));
        }
        Ok(*seen)
    }
}
