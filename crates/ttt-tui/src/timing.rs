//! How the screen changes as time passes. It never waits or reads the clock: [`Screen::tick`] tells
//! it the time.

use std::time::Duration;

use ttt_core::variant::Playable;

use super::state::Screen;

/// The computer's move appears no sooner than this after the last change to the board.
pub const REPLY_DELAY: Duration = Duration::from_millis(450);
/// The same for each move of an exercise, which a child must be able to follow.
const EXERCISE_DELAY: Duration = Duration::from_millis(900);
/// How long the end of a game is animated, and how long each frame of that lasts.
pub const ANIMATION: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(35);

impl Screen {
    /// Sets the clock, and plays the computer's move if that is due.
    pub(crate) fn tick(&mut self, now: Duration) {
        self.now = now;
        if self.time_to_reply() == Some(Duration::ZERO) {
            if self.practice.is_some() {
                self.practise(|practice, _| practice.show_next_move());
            } else if let Some(square) = self.thoughts.reply {
                let saved = self.controller.play(square);
                self.game_changed(saved);
            }
        }
        self.remember();
    }

    /// How long it is until the computer's move appears, if that is ready.
    fn time_to_reply(&self) -> Option<Duration> {
        let delay = match &self.practice {
            Some(practice) => practice.has_move_to_show().then_some(EXERCISE_DELAY),
            None => self.thoughts.reply.map(|_| REPLY_DELAY),
        };
        delay.map(|delay| delay.saturating_sub(self.since_change()))
    }

    /// How long it is until the screen changes by itself, if it will.
    pub(crate) fn time_to_next_tick(&self) -> Option<Duration> {
        self.time_to_reply().or(self.animation().map(|_| FRAME))
    }

    /// How far the animation at the end of a game has got, in percent, while it runs.
    pub(crate) fn animation(&self) -> Option<usize> {
        let percent = 100 * self.since_change().as_millis() / ANIMATION.as_millis();
        percent.try_into().ok().filter(|&percent| percent < 100 && self.game().position().is_over())
    }

    /// Ends any wait or animation. Says whether that made the computer's move appear.
    pub(crate) fn skip_wait(&mut self) -> bool {
        let has_reply = self.time_to_reply().is_some();
        self.changed_at = None;
        self.tick(self.now);
        has_reply
    }

    fn since_change(&self) -> Duration {
        self.changed_at.map_or(Duration::MAX, |then| self.now.saturating_sub(then))
    }
}
