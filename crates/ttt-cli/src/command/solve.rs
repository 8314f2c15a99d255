//! `ttt solve`.

use std::{io::Write, thread};

use anyhow::Result;
use ttt_coach::phrases;
use ttt_core::variant::Playable;
use ttt_formats::PartialRules;
use ttt_text::words;

use super::{clock::Clock, position};
use crate::{
    args::SolveArgs,
    io::{Console, Exit},
    report::{self, json},
};

pub fn run(args: &SolveArgs, flags: PartialRules, out: &mut Console) -> Result<Exit> {
    let position = position::read(flags, None, args.position.as_deref(), None)?;
    let clock = Clock::start(args.time);
    let threads =
        args.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut budget = clock.budget().with_threads(threads);
    let solution = ttt_ai::solve(position, &mut budget);
    let nodes = budget.nodes();
    let seconds = clock.elapsed().as_secs_f64();
    if args.json {
        out.json(&json::solution(position, solution, nodes, seconds))?;
    } else {
        let outlook =
            report::position::analysis::outlook(position, solution.map(|solution| solution.score));
        writeln!(out, "{}{outlook}", phrases::rules(position.rules()))?;
        if let Some(square) = solution.and_then(|solution| solution.square) {
            writeln!(out, "A move that keeps this value: {square}.")?;
        }
        writeln!(out, "Searched {} in {seconds:.3} s.", words::count(nodes, "position"))?;
    }
    Ok(if solution.is_some() { Exit::Done } else { Exit::Negative })
}
