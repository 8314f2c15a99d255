//! `ttt analyze`.

use anyhow::Result;

use super::label;
use crate::{
    Exit,
    args::AnalyzeArgs,
    clock::Clock,
    console::Console,
    read::position::Reader,
    report::{self, json},
    rule_flags::RuleFlags,
};

pub fn run(args: AnalyzeArgs, flags: RuleFlags, out: &mut Console) -> Result<Exit> {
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
