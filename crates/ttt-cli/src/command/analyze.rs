//! `ttt analyze`.

use anyhow::{Result, bail};
use ttt_ai::{Budget, Estimate};
use ttt_formats::{PartialRules, PositionReader};
use ttt_text::echo;

use super::{clock::Clock, label, position};
use crate::{
    args::{AnalyzeArgs, WhoseMove},
    io::{Console, Exit},
    report::{self, json},
};

pub fn run(args: &AnalyzeArgs, flags: PartialRules, out: &mut Console) -> Result<Exit> {
    if let Some(path) = &args.file {
        // A position may begin with dashes, so clap passes a mistyped flag to us as one.
        if let Some(word) = &args.position {
            bail!("`{}` is no option, and --file takes no position; see --help", echo::short(word));
        }
        if flags.ultimate {
            bail!(report::unread::ULTIMATE_FILE);
        }
        return label::file(path, args, PositionReader::new(flags, args.cells.clone()), out);
    }
    let turn = match &args.turn {
        Some(WhoseMove::Column(_)) => bail!("--turn takes x or o, or with --file a column"),
        Some(WhoseMove::Mark(mark)) => Some(*mark),
        None => None,
    };
    let position = position::read(flags, args.cells.clone(), args.position.as_deref(), turn)?;
    let analysis = ttt_ai::analyze(position, &mut Clock::start(args.time).budget());
    let estimate = ttt_ai::estimate(&analysis, &mut Budget::unlimited());
    if args.json {
        let mut labels = json::analysis(&analysis);
        labels.chance = labels.chance.or(estimate.as_ref().map(Estimate::chance));
        labels.candidates = estimate.map(|estimate| estimate.candidates().to_vec());
        labels.suggested = labels.candidates.iter().flatten().next().copied();
        out.json(&labels)?;
    } else {
        let commentary = ttt_ai::comment(&analysis);
        report::position::analysis::write(out, &analysis, commentary.as_ref(), estimate.as_ref())?;
    }
    Ok(Exit::Done)
}
