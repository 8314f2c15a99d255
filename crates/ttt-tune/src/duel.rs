//! A match between two bots, with an error bar.
//!
//! An opening often decides the game, so each is played from both sides, and the two games count as
//! one observation.

use std::{
    fmt,
    io::{BufRead, BufReader, Write},
    ops::Range,
    process::{Child, ChildStdout, Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use ttt_ai::Rng;
use ttt_core::{Mark, MnkBoard, Outcome, Position};

use crate::opening;

const OPENING_MARKS: Range<usize> = 2..5;
/// Each bot is first asked about this easy position, so that its start-up is not timed.
const WARM_UP: &str = "XXXX......./OOOO......./.........../.........../.........../.........../\
                       .........../.........../.........../.........../...........";
/// The true value lies within this many standard errors, 95 times in 100.
const CONFIDENCE: f64 = 1.96;

#[derive(clap::Args)]
pub struct Options {
    /// The command of the bot whose points are counted
    first: String,
    /// The command of its opponent
    second: String,
    /// How many openings to play, each from both sides
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
    openings: u32,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

/// The two games from one opening.
struct GamePair {
    /// How the game in which the first bot was X ended, and then the other game.
    outcomes: [Outcome; 2],
    /// The seconds that each bot took over each of its moves.
    times: [Vec<f64>; 2],
}

pub struct Report(Vec<GamePair>);

/// Plays the match, with one pair of games on each core.
pub fn run(options: &Options) -> Result<Report> {
    let mut rng = Rng::new(options.seed.into());
    let openings: Vec<_> =
        (0..options.openings).map(|_| opening::random(OPENING_MARKS, &mut rng)).collect();
    let pairs = openings.into_par_iter().with_max_len(1).map(|start| play_pair(start, options));
    pairs.collect::<Result<_>>().map(Report)
}

fn play_pair(start: MnkBoard, options: &Options) -> Result<GamePair> {
    let mut first = Bot::start(&options.first)?;
    let mut second = Bot::start(&options.second)?;
    let outcomes = [play(start, &mut first, &mut second)?, play(start, &mut second, &mut first)?];
    Ok(GamePair { outcomes, times: [first.finish()?, second.finish()?] })
}

fn play(mut position: MnkBoard, x: &mut Bot, o: &mut Bot) -> Result<Outcome> {
    loop {
        if let Some(outcome) = position.outcome() {
            return Ok(outcome);
        }
        let bot = if position.turn() == Mark::X { &mut *x } else { &mut *o };
        position = bot.play(position).with_context(|| format!("no legal move in {position}"))?;
    }
}

struct Bot {
    process: Child,
    answers: BufReader<ChildStdout>,
    times: Vec<f64>,
}

impl Bot {
    fn start(command: &str) -> Result<Self> {
        let words = shlex::split(command).context("a quote is not closed")?;
        let (program, args) = words.split_first().context("a command is empty")?;
        let mut process = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("can't start {program}"))?;
        let answers = BufReader::new(process.stdout.take().expect("stdout is piped"));
        let mut bot = Self { process, answers, times: Vec::new() };
        _ = bot
            .play(MnkBoard::parse(WARM_UP, opening::rules())?)
            .with_context(|| format!("`{command}` gave no legal move"))?;
        bot.times.clear();
        Ok(bot)
    }

    fn play(&mut self, position: MnkBoard) -> Result<MnkBoard> {
        let question = format!("{position} {}\n", position.turn());
        let asked = Instant::now();
        self.process.stdin.as_ref().expect("stdin is piped").write_all(question.as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        self.times.push(asked.elapsed().as_secs_f64());
        Ok(position.play(answer.trim().parse()?)?)
    }

    /// Closes the bot's input, waits for it to end, and returns its times.
    fn finish(mut self) -> Result<Vec<f64>> {
        self.process.wait()?;
        Ok(self.times)
    }
}

impl GamePair {
    /// The first bot's share of the points.
    fn share(&self) -> f64 {
        let [as_x, as_o] = self.outcomes;
        f64::midpoint(points(as_x, Mark::X), points(as_o, Mark::O))
    }
}

fn points(outcome: Outcome, mark: Mark) -> f64 {
    outcome.winner().map_or(0.5, |winner| f64::from(winner == mark))
}

#[expect(clippy::cast_precision_loss, reason = "a match is far shorter than 2^53 moves")]
fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[expect(clippy::cast_precision_loss, reason = "a match is far shorter than 2^53 games")]
fn standard_error(values: &[f64]) -> f64 {
    let centre = mean(values);
    let squares: Vec<f64> = values.iter().map(|value| (value - centre).powi(2)).collect();
    (mean(&squares) / (values.len() - 1) as f64).sqrt()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shares: Vec<f64> = self.0.iter().map(GamePair::share).collect();
        writeln!(
            f,
            "The first bot took {:.1}% of the points, give or take {:.1} (95% confidence).",
            100.0 * mean(&shares),
            100.0 * CONFIDENCE * standard_error(&shares),
        )?;
        for (game, mark) in [Mark::X, Mark::O].into_iter().enumerate() {
            let [wins, draws, losses] = [Some(mark), None, Some(mark.opponent())].map(|winner| {
                self.0.iter().filter(|pair| pair.outcomes[game].winner() == winner).count()
            });
            writeln!(f, "As {mark} it won {wins}, drew {draws} and lost {losses}.")?;
        }
        for (bot, name) in ["first", "second"].into_iter().enumerate() {
            let times: Vec<f64> =
                self.0.iter().flat_map(|pair| &pair.times[bot]).copied().collect();
            let mean = mean(&times);
            let longest = times.into_iter().fold(0.0, f64::max);
            writeln!(f, "The {name} took {mean:.3} s a move, and {longest:.3} s at most.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_bar_comes_from_pairs_of_games() {
        let x_won = Outcome::Won(Mark::X);
        let pairs = [[x_won, x_won], [x_won, Outcome::Won(Mark::O)], [x_won, Outcome::Draw]]
            .map(|outcomes| GamePair { outcomes, times: [vec![0.1, 0.3], vec![0.5]] });
        // The shares are 0.5, 1 and 0.75, whose standard error is 0.25 / √3.
        assert_eq!(
            Report(pairs.into()).to_string(),
            "The first bot took 75.0% of the points, give or take 28.3 (95% confidence).
As X it won 3, drew 0 and lost 0.
As O it won 1, drew 1 and lost 1.
The first took 0.200 s a move, and 0.300 s at most.
The second took 0.500 s a move, and 0.500 s at most.
"
        );
    }
}
