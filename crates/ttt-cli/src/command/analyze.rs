//! `ttt analyze`, `ttt review` and `ttt solve`: what is true of one position or game.

use std::{ffi::OsString, io::Write, path::Path};

use anyhow::{Result, ensure};
use ttt_core::{Game, MnkBoard, Position};

use super::label;
use crate::{
    Exit,
    args::{AnalyzeArgs, ReviewArgs, SolveArgs},
    clock::Clock,
    console::Console,
    play::saved,
    read::{moves, position::Reader},
    report::{self, json, words},
    rule_flags::RuleFlags,
};

pub fn analyze(args: AnalyzeArgs, flags: RuleFlags, out: &mut Console) -> Result<Exit> {
    let reader = Reader::new(flags, args.cells);
    if let Some(path) = &args.file {
        return label::file(path, reader, Clock::start(args.time), args.json, out);
    }
    let position = reader.argument(args.position.as_deref())?;
    let analysis = ttt_ai::analyze(position, &mut Clock::start(args.time).budget());
    if args.json {
        out.json(&json::analysis(&analysis))?;
    } else {
        report::analysis::write(out, &analysis)?;
    }
    Ok(Exit::Done)
}

pub fn review(args: &ReviewArgs, flags: RuleFlags, out: &mut Console) -> Result<Exit> {
    let game = game(&args.game, flags)?;
    let moves = ttt_ai::review(&game, &mut Clock::start(args.time).budget());
    if args.json {
        out.json(&json::review(&game, &moves))?;
    } else {
        report::review::write(out, &game, &moves)?;
    }
    Ok(Exit::Done)
}

/// The game in a saved file, or the one that the words spell.
fn game(words: &[OsString], flags: RuleFlags) -> Result<Game<MnkBoard>> {
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let spelled = flags.rules().and_then(|rules| moves::read(&texts, rules));
    if let [word] = words {
        let path = Path::new(word);
        let has_extension = path.extension().is_some_and(|extension| extension.len() > 2);
        if path.is_file()
            || spelled.is_err() && (path.exists() || has_extension || texts[0].contains('/'))
        {
            return Ok(saved::load(path, flags)?.game);
        }
    }
    let game = spelled?;
    ensure!(!game.moves().is_empty(), "there are no moves; write them as in A1 B2 C3");
    Ok(game)
}

pub fn solve(args: &SolveArgs, flags: RuleFlags, out: &mut Console) -> Result<Exit> {
    let position = Reader::new(flags, None).argument(args.position.as_deref())?;
    let clock = Clock::start(args.time);
    let mut budget = clock.budget();
    let solution = ttt_ai::solve(position, &mut budget);
    let (nodes, seconds) = (budget.nodes(), clock.elapsed().as_secs_f64());
    if args.json {
        out.json(&json::solution(position, solution, nodes, seconds))?;
    } else {
        let outlook = report::analysis::outlook(position, solution.map(|solution| solution.score));
        writeln!(out, "{}{outlook}", words::rules(position.rules()))?;
        if let Some(square) = solution.and_then(|solution| solution.square) {
            writeln!(out, "A move that keeps this value: {square}.")?;
        }
        writeln!(out, "Searched {} in {seconds:.3} s.", words::count(nodes, "position"))?;
    }
    Ok(if solution.is_some() { Exit::Done } else { Exit::Negative })
}
