//! Keeps the sampling of a slow bot short.
//!
//! The audit repeats questions to see whether a bot answers at random. A bot that thinks for
//! seconds would make that take hours, so after a while we repeat its last answer for it.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use ttt_ai::{Strategy, StrategyError};
use ttt_core::{SquareSet, variant::Playable};

/// How much time may go into repeating one question, while no answer has varied.
const TIME_IF_STEADY: Duration = Duration::from_secs(2);
/// The same, once some answer has varied.
const TIME_IF_VARIED: Duration = Duration::from_secs(20);
/// A question that is answered faster than this is not kept track of, because 4x4 has millions.
const QUICK_ANSWER: Duration = Duration::from_millis(2);

/// A player whose questions are counted, and whose slow questions are repeated only for a while.
pub struct Paced<'a, P, S, F> {
    player: &'a mut S,
    /// This is called before each question, with the number of that question.
    show_count: F,
    questions: u64,
    slow_questions: HashMap<P, Repeats>,
    time_for_repeats: Duration,
}

#[derive(Clone, Copy)]
struct Repeats {
    last_answer: SquareSet,
    time_spent: Duration,
}

impl<'a, P, S, F: Fn(u64)> Paced<'a, P, S, F> {
    /// If the user has asked for a number of `samples`, they are all taken, however long it takes.
    pub fn new(player: &'a mut S, samples: Option<u32>, show_count: F) -> Self {
        let time_for_repeats = if samples.is_some() { Duration::MAX } else { TIME_IF_STEADY };
        Self { player, show_count, questions: 0, slow_questions: HashMap::new(), time_for_repeats }
    }
}

impl<P: Playable, S: Strategy<P>, F: Fn(u64)> Strategy<P> for Paced<'_, P, S, F> {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        let earlier = self.slow_questions.get(&position).copied();
        if let Some(earlier) = earlier
            && earlier.time_spent > self.time_for_repeats
        {
            return Ok(earlier.last_answer);
        }
        self.questions += 1;
        (self.show_count)(self.questions);
        let asked_at = Instant::now();
        let answer = self.player.choices(position)?;

        let time_spent = match earlier {
            None if asked_at.elapsed() < QUICK_ANSWER => return Ok(answer),
            None => Duration::ZERO,
            Some(earlier) => earlier.time_spent + asked_at.elapsed(),
        };
        if earlier.is_some_and(|earlier| earlier.last_answer != answer) {
            self.time_for_repeats = self.time_for_repeats.max(TIME_IF_VARIED);
        }
        self.slow_questions.insert(position, Repeats { last_answer: answer, time_spent });
        Ok(answer)
    }
}
