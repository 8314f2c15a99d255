//! `ttt analyze`.

use anyhow::{Result, bail};
use ttt_ai::Budget;
use ttt_formats::{PartialRules, PositionReader, echo};

use super::{clock::Clock, label, position};
use crate::{
    args::{AnalyzeArgs, Turn},
    io::{Console, Exit},
    report::{self, json},
};

pub fn run(args: &AnalyzeArgs, flags: PartialRules, out: &mut Console) -> Result<Exit> {
    let reader = PositionReader::new(flags, args.cells.clone());
    if let Some(path) = &args.file {
        // A position may begin with dashes, so clap passes a mistyped flag to us as one.
        if let Some(word) = &args.position {
            bail!("`{}` is no option, and --file takes no position; see --help", echo::short(word));
        }
        return label::file(path, args, reader, out);
    }
    let turn = match &args.turn {
        Some(Turn::Column(column)) => {
            bail!("--turn takes x or o, or with --file a column, and not {column}")
        }
        Some(Turn::Mark(mark)) => Some(*mark),
        None => None,
    };
    let position = position::read(&reader, args.position.as_deref(), turn)?;
    let analysis = ttt_ai::analyze(position, &mut Clock::start(args.time).budget());
    let hint = match analysis.score() {
        None => ttt_ai::hint(position, &mut Budget::unlimited()),
        Some(_) => None,
    };
    if args.json {
        let mut labels = json::analysis(&analysis);
        labels.suggested = hint.map(|hint| hint.recommended().square());
        out.json(&labels)?;
    } else {
        report::analysis::write(
            out,
            &analysis,
            ttt_ai::comment(&analysis).as_ref(),
            hint.as_ref(),
        )?;
    }
    Ok(Exit::Done)
}
