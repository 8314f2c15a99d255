//! The subcommands. Each works out a value from its settings, reports it, and gives an exit code.

mod analyze;
mod check;
mod clock;
mod file;
mod gomocup;
mod grade;
mod label;
mod matches;
mod play;
mod pool;
mod position;
mod positions;
mod puzzle;
mod review;
mod setup;
mod solve;

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};
use ttt_ai::Rng;
use ttt_core::{Rules, variant::Variant};
use ttt_formats::PartialRules;
use ttt_referee::{LongWait, ProtocolKind};

use crate::{
    args::{Settings, Task},
    io::{Console, Exit, console, progress},
    report::unread,
};

/// The rules that the flags give, with the classic ones for whatever they leave open.
fn whole(flags: PartialRules) -> Result<Variant> {
    flags.variant().map_err(|error| anyhow!(unread::line(error)))
}

/// The same, for a command that goes through every position.
fn whole_mnk(flags: PartialRules) -> Result<Rules> {
    match whole(flags)? {
        Variant::Mnk(rules) => Ok(rules),
        Variant::Ultimate(_) => bail!(
            "Ultimate has too many positions to go through; to test a bot, use `ttt match --ultimate`"
        ),
    }
}

/// A Gomocup engine can't be told of any rule but the size of the board.
fn require_playable(protocol: ProtocolKind, rules: Variant) -> Result<()> {
    let is_five_in_a_row =
        matches!(rules, Variant::Mnk(rules) if rules.line() == 5 && !rules.is_misere());
    ensure!(
        protocol != ProtocolKind::Gomocup || is_five_in_a_row,
        "a Gomocup engine plays only five in a row, and the rules are: {rules}"
    );
    Ok(())
}

pub fn run(Settings { seed, rules, task, .. }: Settings, out: &mut Console) -> Result<Exit> {
    match task {
        Task::Play(setup) => play::run(&setup, rules, rng(seed)?, out),
        Task::Learn => play::learn(rules, rng(seed)?, out),
        Task::Puzzle(args) => puzzle::run(&args, rules, rng(seed)?, out),
        Task::Analyze(args) => analyze::run(&args, rules, out),
        Task::Review(args) => review::run(&args, rules, out),
        Task::Solve(args) => solve::run(&args, rules, out),
        Task::Positions(args) => positions::run(&args, whole_mnk(rules)?, out),
        Task::Check(args) => check::run(&args, whole_mnk(rules)?, out),
        Task::Grade(args) => grade::run(&args, whole_mnk(rules)?, out),
        Task::Match(args) => matches::run(&args, whole(rules)?, rng(seed)?, out),
        Task::Gomocup => gomocup::run(rules, rng(seed)?, out),
        Task::Print(text) => {
            out.write_all(&text)?;
            Ok(Exit::Done)
        }
    }
}

fn rng(seed: Option<u64>) -> Result<Rng> {
    let seed = match seed {
        Some(seed) => seed,
        None => {
            getrandom::u64().map_err(|error| anyhow!("no seed to be had ({error}); give --seed"))?
        }
    };
    Ok(Rng::new(seed))
}

/// Says which question a bot is slow to answer, if stderr is a terminal.
fn note_long_wait(LongWait { player, question, timeout, may_be_unflushed }: LongWait) {
    if progress::is_watched() {
        let seconds = (timeout.as_secs_f64() * 10.0).round() / 10.0;
        let advice = if may_be_unflushed { " Does it flush its output?" } else { "" };
        console::aside(format!(
            "Waiting up to {seconds} s for {player} to answer `{question}`.{advice}"
        ));
    }
}
