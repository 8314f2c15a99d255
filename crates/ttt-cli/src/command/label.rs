//! `ttt analyze --file` and `ttt positions`: labels for many positions.

use std::{path::Path, rc::Rc};

use anyhow::{Result, ensure};
use ttt_ai::{Budget, analyze};
use ttt_core::{Board, MnkBoard, Position, Rules};
use ttt_formats::{ColumnOptions, PlayedMoves, PositionReader, Positions, Row};
use ttt_text::words;

use super::{
    clock::Allowance,
    file::{DataFile, note, rows_of},
};
use crate::{
    args::{AnalyzeArgs, PositionsArgs},
    io::{Console, Exit},
    report::files::{
        grades::Grader,
        labels::{LabelTable, Labelled},
        notes,
    },
};

pub fn positions(args: &PositionsArgs, rules: Rules, out: &mut Console) -> Result<Exit> {
    let mut table = LabelTable::new(args.json);
    for position in ttt_ai::positions(MnkBoard::new(rules))? {
        if !args.distinct || position == position.canonical() {
            let row = table.label(analyze(position, &mut Budget::unlimited()));
            table.write(out, None, &row, None)?;
        }
    }
    Ok(Exit::Done)
}

pub fn file(
    path: &Path,
    args: &AnalyzeArgs,
    reader: PositionReader,
    out: &mut Console,
) -> Result<Exit> {
    let played = args.played.clone().unwrap_or_default();
    ensure!(played.len() <= 2, "--played takes one column, or two for a row and a column");
    let turn = args.turn.clone().unwrap_or_default();
    let options = ColumnOptions { columns: args.columns.clone(), turn: turn.clone(), played };
    let mut positions = Positions::new(reader, turn);
    let mut file = DataFile::open(path, &positions, &options)?;
    if path != Path::new("-") && path.is_file() && !args.after {
        // An error comes again in its place, after the rows that stand before it.
        let _ = rows_of(path, &positions, &options).and_then(|rows| positions.survey(rows));
    }

    let mut moves = PlayedMoves::new(args.squares.unwrap_or_default(), args.after);
    let mut grader = Grader::default();
    let mut table = LabelTable::new(args.json);
    let mut time = Allowance::new(args.time);
    let mut unknown = 0;
    // A long file repeats the same 3x3 positions many times, so their labels are cached.
    let mut classic: Vec<Option<Rc<Labelled>>> = vec![None; Board::INDICES];
    loop {
        // A row is labelled where it is read, because passing its position on takes a sixth longer.
        let label_row = |positions: &mut Positions, row: &Row<'_>| {
            let had_column = positions.evidence.column.is_some();
            let read = moves.read(row, positions);
            if !had_column && let Some(column) = &positions.evidence.column {
                note(path, Some(format!("the turn is in {column}")));
            }
            let (position, played) = read?;
            let mut label = || Rc::new(table.label(time.spend(|budget| analyze(position, budget))));
            Ok(match Board::try_from(position) {
                Ok(board) => (Rc::clone(classic[board.index()].get_or_insert_with(label)), played),
                Err(_) => (label(), played),
            })
        };
        let Some((line, (labelled, played))) = file.next(out, &mut positions, label_row)? else {
            break;
        };
        unknown += u64::from(labelled.is_unknown);
        let graded = args.played.is_some().then(|| grader.grade(&labelled.analysis, played));
        table.write(out, Some(line), &labelled, graded)?;
    }
    let exit = file.finish(out)?;
    let rows = words::count(unknown, "row");
    note(path, notes::turn(&positions.evidence));
    note(path, (unknown > 0).then(|| format!("{rows} left unknown; --time allows more")));
    note(path, grader.totals());
    note(path, notes::mismatch(&moves));
    Ok(exit)
}
