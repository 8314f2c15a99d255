//! `ttt analyze --file`: labels for many positions.

use std::path::Path;

use anyhow::Result;
use ttt_ai::analyze;
use ttt_core::{Board, MnkBoard, Square};
use ttt_formats::{ColumnOptions, PlayedMoves, PositionReader, Positions, Row, RowError, Turn};
use ttt_text::words;

use super::{
    clock::Allowance,
    file::{DataFile, rows_of},
};
use crate::{
    args::{AnalyzeArgs, WhoseMove},
    io::{Console, Exit},
    report::files::{
        grades::Grader,
        labels::{LabelTable, Labelled},
        notes,
    },
};

pub fn file(
    path: &Path,
    args: &AnalyzeArgs,
    reader: PositionReader,
    out: &mut Console,
) -> Result<Exit> {
    let (turn, turn_column) = match &args.turn {
        Some(WhoseMove::Mark(mark)) => (Turn::Always(*mark), None),
        Some(WhoseMove::Column(column)) => (Turn::InColumn, Some(column.clone())),
        None => (Turn::Unstated, None),
    };
    let played = args.played.clone().map(|columns| columns.0).unwrap_or_default();
    anyhow::ensure!(played.len() <= 2, "--played takes one column, or two for a row and a column");
    let columns = args.columns.clone().map(|columns| columns.0);
    let options = ColumnOptions { columns, turn: turn_column, played };
    let mut positions = Positions::new(reader, turn);
    let mut file = DataFile::open(path, &positions, &options)?;
    if path != Path::new("-") && path.is_file() && !args.after {
        // An error comes again in its place, after the rows that stand before it.
        let _ = rows_of(path, &positions, &options).and_then(|rows| positions.survey(rows));
    }

    let mut moves = PlayedMoves::new(args.squares.unwrap_or_default(), args.after);
    let mut is_column_noted = false;
    let mut grader = Grader::default();
    let mut table = LabelTable::new(args.json);
    let mut time = Allowance::new(args.time);
    let mut unknown = 0;
    // A long file repeats the same 3x3 positions many times, so their labels are cached.
    let mut classic: Vec<Option<Box<Labelled>>> = (0..Board::INDICES).map(|_| None).collect();
    loop {
        file.flush_if_waiting(out)?;
        let next = file.rows.next(&positions).map_err(|error| file.log.cannot_read(&error))?;
        let Some((line, row)) = next else { break };
        let read = row.map(|row| read_row(&row?, &mut positions, &mut moves));
        if !is_column_noted && let Some(column) = &positions.evidence().column {
            file.log.note(&format!("the turn is in {column}"));
            is_column_noted = true;
        }
        match read {
            Some(Ok((position, played))) => {
                let mut label = || table.label(time.spend(|budget| analyze(position, budget)));
                let labelled = match Board::try_from(position) {
                    Ok(board) => classic[board.index()].get_or_insert_with(|| Box::new(label())),
                    Err(_) => &label(),
                };
                unknown += u64::from(labelled.is_unknown);
                let graded =
                    args.played.is_some().then(|| grader.grade(&labelled.analysis, played));
                table.write(out, Some(line), labelled, graded)?;
            }
            Some(Err(bad)) => file.log.bad_row(line, &bad),
            None => {}
        }
    }
    let exit = file.finish(out)?;
    let unknown = (unknown > 0)
        .then(|| format!("{} left unknown; --time allows more", words::count(unknown, "row")));
    for note in
        [notes::turn(positions.evidence()), unknown, grader.totals(), notes::mismatch(&moves)]
            .iter()
            .flatten()
    {
        file.log.note(note);
    }
    Ok(exit)
}

/// The position to label, and the move to grade if the row has one that can be read.
#[inline]
fn read_row(
    row: &Row<'_>,
    positions: &mut Positions,
    moves: &mut PlayedMoves,
) -> Result<(MnkBoard, Option<Square>), RowError> {
    if !moves.is_after {
        let position = positions.read(row)?;
        return Ok((position, row.played().and_then(|text| moves.read(&text, position))));
    }
    let after = positions.read_marks(row)?;
    let played = row.played().and_then(|text| moves.read(&text, after));
    Ok((positions.undo(row, after, played.ok_or(RowError::MoveNotMade)?)?, played))
}
