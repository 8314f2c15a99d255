//! Each subcommand: from its arguments to a value, and from that to a report and an exit code.

mod analyze;
mod check;
mod label;
mod matches;
mod review;
mod solve;

use std::io::Write;

use anyhow::{Result, ensure};
use clap::CommandFactory;
use ttt_ai::Rng;

use crate::{
    Exit,
    args::{Cli, Command, PlayArgs},
    console::Console,
    play,
};

/// Evaluates `$run` with `$start` as the empty board: a `Board` for the classic rules, else an
/// `MnkBoard`.
macro_rules! on_board {
    ($rules:expr, |$start:ident| $run:expr) => {{
        let $start = ttt_core::MnkBoard::new($rules);
        match ttt_core::Board::try_from($start) {
            Ok($start) => $run,
            Err(_) => $run,
        }
    }};
}

pub fn run(cli: Cli, out: &mut Console) -> Result<Exit> {
    let flags = cli.rules;
    let Some(command) = cli.command else {
        let setup = play::Setup::new(cli.play, flags)?;
        return on_board!(setup.rules(), |start| play::run(start, setup, rng(cli.seed)?, out));
    };
    ensure!(
        cli.play == PlayArgs::default(),
        "options for a command go after its name, and those for playing take no command"
    );
    match command {
        Command::Analyze(args) => analyze::run(args, flags, out),
        Command::Review(args) => review::run(&args, flags, out),
        Command::Solve(args) => solve::run(&args, flags, out),
        Command::Positions(args) => label::positions(&args, flags.rules()?, out),
        Command::Check(args) => on_board!(flags.rules()?, |start| check::run(start, &args, out)),
        Command::Match(args) => {
            on_board!(flags.rules()?, |start| matches::run(start, &args, rng(cli.seed)?, out))
        }
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it is given a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ttt", &mut script);
            out.write_all(&script)?;
            Ok(Exit::Done)
        }
        Command::Man => {
            clap_mangen::Man::new(Cli::command()).render(out)?;
            Ok(Exit::Done)
        }
    }
}

fn rng(seed: Option<u64>) -> Result<Rng> {
    let random = || {
        getrandom::u64()
            .map_err(|error| anyhow::anyhow!("no seed to be had ({error}); give --seed"))
    };
    seed.map_or_else(random, Ok).map(Rng::new)
}
