//! How a match stands: the first player's results and share of the points, and each player's time.

use std::{
    io::{self, Write},
    time::Duration,
};

use ttt_ai::MatchResult;
use ttt_text::words;

use super::tallies;

/// The true value lies within this many standard errors, 95 times in 100.
const CONFIDENCE: f64 = 1.96;

#[derive(Default)]
pub struct Standing {
    pub result: MatchResult,
    /// The number of pairs of games, and the sums of their shares and of the squares of those. An
    /// opening often decides both its games, so a pair counts as one observation.
    pairs: f64,
    sum: f64,
    sum_of_squares: f64,
    thinking: [Thinking; 2],
}

/// How long a player took over some moves.
#[derive(Clone, Copy, Default)]
pub struct Thinking {
    pub time: Duration,
    pub moves: u64,
}

#[expect(clippy::cast_precision_loss, reason = "a match is far shorter than 2^53 games")]
fn share_of(MatchResult { as_x, as_o, .. }: MatchResult) -> f64 {
    (2 * (as_x.wins + as_o.wins) + as_x.draws + as_o.draws) as f64
        / (2 * (as_x.games() + as_o.games())) as f64
}

impl Standing {
    pub fn add_pair(&mut self, result: MatchResult, thinking: [Thinking; 2]) {
        self.result += result;
        self.pairs += 1.0;
        self.sum += share_of(result);
        self.sum_of_squares += share_of(result).powi(2);
        for (total, more) in self.thinking.iter_mut().zip(thinking) {
            total.time += more.time;
            total.moves += more.moves;
        }
    }

    pub fn games(&self) -> u64 {
        self.result.as_x.games() + self.result.as_o.games()
    }

    pub fn share(&self) -> f64 {
        share_of(self.result)
    }

    /// The 95% error of the share. One pair of games gives none.
    pub fn error(&self) -> Option<f64> {
        let variance = (self.sum_of_squares - self.sum.powi(2) / self.pairs) / (self.pairs - 1.0);
        (self.pairs > 1.0).then(|| CONFIDENCE * (variance.max(0.0) / self.pairs).sqrt())
    }

    /// Each player's mean time, to the millisecond.
    #[expect(clippy::cast_precision_loss, reason = "a match is far shorter than 2^53 moves")]
    pub fn seconds_a_move(&self) -> [f64; 2] {
        self.thinking.map(|Thinking { time, moves }| {
            (1000.0 * time.as_secs_f64() / moves.max(1) as f64).round() / 1000.0
        })
    }

    pub fn write(&self, out: &mut impl Write, [first, second]: &[String; 2]) -> io::Result<()> {
        tallies::write(out, Some(self.result.as_x), Some(self.result.as_o))?;
        let margin = |error: f64| format!(", give or take {:.1} at 95% confidence", 100.0 * error);
        let error = self.error().map(margin).unwrap_or_default();
        let share = format!("{first} took {:.1}% of the points{error}.", 100.0 * self.share());
        let [own, other] = self.seconds_a_move();
        let times =
            format!("Mean time for a move: {own:.3} s for {first}, and {other:.3} s for {second}.");
        writeln!(out, "{}\n{}", words::wrap(&share), words::wrap(&times))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_comes_from_pairs_of_games() {
        let mut standing = Standing::default();
        for (wins, draws, losses) in [(1, 0, 1), (2, 0, 0), (1, 1, 0)] {
            let mut result = MatchResult::default();
            (result.as_x.wins, result.as_x.draws, result.as_x.losses) = (wins, draws, losses);
            standing.add_pair(result, Default::default());
        }
        // The shares are 0.5, 1 and 0.75, whose standard error is 0.25 / √3.
        assert_eq!(
            format!("{:.3} {:.3}", standing.share(), standing.error().unwrap()),
            "0.750 0.283"
        );
    }
}
