//! `ttt analyze --file`: labels for many positions.

use std::{io::Write, path::Path};

use anyhow::Result;
use ttt_ai::analyze;
use ttt_core::{Board, MnkBoard};
use ttt_formats::{PositionReader, Positions, Wishes};

use super::{clock::Allowance, file::File};
use crate::{
    args::{AnalyzeArgs, Turn},
    io::{Console, Exit},
    report::{
        grades::Grader,
        labels::{Labelled, Table},
        words,
    },
};

pub fn file(
    path: &Path,
    args: &AnalyzeArgs,
    reader: PositionReader,
    out: &mut Console,
) -> Result<Exit> {
    let mut wishes =
        Wishes { columns: args.columns.clone(), turn: None, played: args.played.clone() };
    let mut positions = match &args.turn {
        Some(Turn::Mark(mark)) => Positions::new(reader, Some(*mark)),
        Some(Turn::Column(column)) => {
            wishes.turn = Some(column.clone());
            Positions::new(reader, None)
        }
        None => Positions::new(reader, None),
    };
    let mut file = File::open(path, &positions, &wishes)?;
    positions.settle_turn(&file.rows).inspect(|note| file.note(note));

    let mut table = Table::new(args.json);
    let mut time = Allowance::new(args.time);
    let mut grader = Grader::new(args.squares.unwrap_or_default());
    let mut unknown = 0;
    // A long file repeats the classic positions many times.
    let mut classic: Vec<Option<Box<Labelled>>> = (0..Board::INDICES).map(|_| None).collect();
    let exit =
        file.answer(&mut positions, out, Positions::read, |out, line, position: MnkBoard, row| {
            let mut label = || table.label(time.spend(|budget| analyze(position, budget)));
            let labelled = match Board::try_from(position) {
                Ok(board) => classic[board.index()].get_or_insert_with(|| Box::new(label())),
                Err(_) => &label(),
            };
            unknown += u64::from(labelled.is_unknown);
            let graded = row.played().map(|text| grader.grade(&labelled.analysis, text));
            Ok(table.write(out, Some(line), labelled, graded)?)
        })?;
    out.flush()?;
    if unknown > 0 {
        file.note(&format!("{} left unknown; --time allows more", words::count(unknown, "row")));
    }
    grader.totals().into_iter().chain(grader.advice()).for_each(|note| file.note(&note));
    Ok(exit)
}
