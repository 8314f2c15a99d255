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
    args::{self, Command, Settings},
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

pub fn run(Settings { seed, rules, command, .. }: Settings, out: &mut Console) -> Result<Exit> {
    match command {
        Command::Play(args) => play::run(&args.setup()?, rules, rng(seed)?, out),
        Command::Learn => play::learn(rules, rng(seed)?, out),
        Command::Puzzle(args) => puzzle::run(&args, rules, rng(seed)?, out),
        Command::Analyze(args) => analyze::run(&args, rules, out),
        Command::Review(args) => review::run(&args, rules, out),
        Command::Solve(args) => solve::run(&args, rules, out),
        Command::Positions(args) => label::positions(&args, whole_mnk(rules)?, out),
        Command::Check(args) => check::run(&args, whole_mnk(rules)?, out),
        Command::Grade(args) => grade::run(&args, whole_mnk(rules)?, out),
        Command::Match(args) => matches::run(&args, whole(rules)?, rng(seed)?, out),
        Command::Gomocup => gomocup::run(rules, rng(seed)?, out),
        Command::Completions { shell } => {
            // The generator panics if it can't write, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::definition(), "ttt", &mut script);
            Ok(Exit::Done.after_writing(out.write_all(&script))?)
        }
        Command::Man => {
            Ok(Exit::Done.after_writing(clap_mangen::Man::new(args::definition()).render(out))?)
        }
    }
}

fn rng(seed: Option<u64>) -> Result<Rng> {
    let seed = seed.map_or_else(getrandom::u64, Ok);
    seed.map(Rng::new).map_err(|error| anyhow!("no seed to be had ({error}); give --seed"))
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
