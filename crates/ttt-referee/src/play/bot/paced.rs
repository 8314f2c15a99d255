//! Keeps the sampling of a slow bot short.
//!
//! The audit repeats questions to see whether a bot answers at random. A bot that thinks for
//! seconds would make that take hours, so after a while we repeat its last answer for it.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use ttt_ai::{Strategy, StrategyError};
use ttt_core::{MnkBoard, SquareSet};

use super::Bot;

/// How much time may go into repeating one question, while no answer has varied.
const TIME_IF_STEADY: Duration = Duration::from_secs(2);
/// The same, once some answer has varied.
const TIME_IF_VARIED: Duration = Duration::from_secs(20);
/// A question that is answered faster than this is not kept track of, because 4x4 has millions.
const QUICK_ANSWER: Duration = Duration::from_millis(2);

/// A bot whose questions are counted, and whose slow questions are repeated only for a while.
pub struct Paced<'a> {
    bot: &'a mut Bot,
    /// This is called before each question, with the number of that question.
    show_count: &'a dyn Fn(u64),
    questions: u64,
    /// The last answer to each, and the time that has gone into repeating it.
    slow_questions: HashMap<MnkBoard, (SquareSet, Duration)>,
    time_for_repeats: Duration,
}

impl<'a> Paced<'a> {
    /// If the user has asked for a number of `samples`, they are all taken, however long it takes.
    pub fn new(bot: &'a mut Bot, samples: Option<u32>, show_count: &'a dyn Fn(u64)) -> Self {
        let time_for_repeats = if samples.is_some() { Duration::MAX } else { TIME_IF_STEADY };
        Self { bot, show_count, questions: 0, slow_questions: HashMap::new(), time_for_repeats }
    }
}

impl Strategy<MnkBoard> for Paced<'_> {
    fn choices(&mut self, position: MnkBoard) -> Result<SquareSet, StrategyError> {
        let earlier = self.slow_questions.get(&position).copied();
        if let Some((answer, _)) = earlier.filter(|&(_, spent)| spent > self.time_for_repeats) {
            return Ok(answer);
        }
        self.questions += 1;
        (self.show_count)(self.questions);
        let asked_at = Instant::now();
        let answer = self.bot.choices(position)?;

        if let Some((last_answer, spent)) = earlier {
            if last_answer != answer {
                self.time_for_repeats = self.time_for_repeats.max(TIME_IF_VARIED);
            }
            self.slow_questions.insert(position, (answer, spent + asked_at.elapsed()));
        } else if asked_at.elapsed() >= QUICK_ANSWER {
            self.slow_questions.insert(position, (answer, Duration::ZERO));
        }
        Ok(answer)
    }
}
