//! `ttt analyze`.

use anyhow::{Result, bail, ensure};
use ttt_ai::Budget;
use ttt_formats::{PartialRules, PositionReader, Turn};
use ttt_text::echo;

use super::{clock::Clock, label, position};
use crate::{
    args::AnalyzeArgs,
    io::{Console, Exit},
    report::{self, json},
};

pub fn run(args: &AnalyzeArgs, flags: PartialRules, out: &mut Console) -> Result<Exit> {
    if let Some(path) = &args.file {
        // A position may begin with dashes, so clap passes a mistyped flag to us as one.
        if let Some(word) = &args.position {
            bail!("`{}` is no option, and --file takes no position; see --help", echo::short(word));
        }
        ensure!(!flags.ultimate, report::unread::ULTIMATE_FILE);
        return label::file(path, args, PositionReader::new(flags, args.cells.clone()), out);
    }
    let turn = match args.turn {
        Some(Turn::InColumn(_)) => bail!("--turn takes x or o, and a column only with --file"),
        Some(Turn::Always(mark)) => Some(mark),
        _ => None,
    };
    let position = position::read(flags, args.cells.clone(), args.position.as_deref(), turn)?;
    let analysis = ttt_ai::analyze(position, &mut Clock::start(args.time).budget());
    let estimate = ttt_ai::estimate(&analysis, &mut Budget::unlimited());
    if args.json {
        out.json(&json::analysis(&analysis, estimate.as_ref()))?;
    } else {
        let commentary = ttt_ai::comment(&analysis);
        report::position::analysis::write(out, &analysis, commentary.as_ref(), estimate.as_ref())?;
    }
    Ok(Exit::Done)
}
