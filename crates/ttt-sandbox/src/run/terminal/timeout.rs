//! When to stop listening to a program that neither asks nor ends.

use std::time::{Duration, Instant};

use ttt_text::Limit;

/// Output goes round in a circle if this many bytes at its end have just been printed before.
const CIRCLE: usize = 8 << 10;

/// When to stop listening to a program.
#[derive(Clone, Copy)]
pub struct ReadTimeout<'a> {
    /// How long it may take.
    pub time: Duration,
    /// Whether the line is one that the program may not understand. Such a line sends many programs
    /// into a loop that prints for ever.
    pub is_an_experiment: bool,
    /// When to give up, whatever the program does.
    pub deadline: Option<Instant>,
    /// This is called when the program falls silent. If it returns `true`, we stop waiting.
    pub is_enough: &'a dyn Fn() -> bool,
    /// Whether this output ends in a prompt that the program is known to wait at.
    pub is_prompt: &'a dyn Fn(&str) -> bool,
}

impl ReadTimeout<'_> {
    /// The limits for a line that it expects, which may be followed by any amount of output.
    pub fn new(time: Duration, deadline: Option<Instant>) -> Self {
        Self {
            time,
            is_an_experiment: false,
            deadline,
            is_enough: &|| false,
            is_prompt: &|_| false,
        }
    }

    /// Whether to stop at a program that has printed so many bytes, of which these are the last.
    pub(super) fn is_too_much(&self, printed: usize, output: &[u8]) -> bool {
        self.is_an_experiment && (printed > Limit::DOCUMENT.bytes() || goes_in_a_circle(output))
    }
}

fn goes_in_a_circle(output: &[u8]) -> bool {
    let Some(start) = output.len().checked_sub(2 * CIRCLE) else { return false };
    let end = &output[start + CIRCLE..];
    output[start..output.len() - 1].windows(CIRCLE).any(|earlier| earlier == end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_comes_again_and_again_is_a_circle_but_a_long_count_is_not() {
        assert!(goes_in_a_circle("Try again.\nMove: ".repeat(1000).as_bytes()));
        assert!(!goes_in_a_circle("Try again.\nMove: ".repeat(100).as_bytes()));
        let count: Vec<_> = (0..5000).map(|node| format!("Node {node}\n")).collect();
        assert!(!goes_in_a_circle(count.concat().as_bytes()));
    }
}
