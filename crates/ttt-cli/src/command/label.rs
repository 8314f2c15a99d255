//! `ttt analyze --file`: labels for many positions.

use std::path::Path;

use anyhow::{Context, Result};
use ttt_ai::analyze;
use ttt_core::{Board, MnkBoard, Square};
use ttt_formats::{BadRow, ColumnOptions, Moves, PositionReader, Positions, Row};

use super::{clock::Allowance, file::DataFile};
use crate::{
    args::{AnalyzeArgs, Turn},
    io::{Console, Exit},
    report::{
        grades::Grader,
        labels::{LabelTable, Labelled},
        notes, words,
    },
};

pub fn file(
    path: &Path,
    args: &AnalyzeArgs,
    reader: PositionReader,
    out: &mut Console,
) -> Result<Exit> {
    let (mark, turn) = match &args.turn {
        Some(Turn::Mark(mark)) => (Some(*mark), None),
        Some(Turn::Column(column)) => (None, Some(column.clone())),
        None => (None, None),
    };
    anyhow::ensure!(
        args.played.as_ref().is_none_or(|columns| columns.0.len() <= 2),
        "--played takes one column, or two for a row and a column"
    );
    let options =
        ColumnOptions { columns: args.columns.clone(), turn, played: args.played.clone() };
    let mut positions = Positions::new(reader, mark);
    let mut file = DataFile::open(path, &positions, &options)?;

    let mut moves = Moves::new(args.squares.unwrap_or_default(), args.after);
    let mut grader = Grader::default();
    let mut table = LabelTable::new(args.json);
    let mut time = Allowance::new(args.time);
    let mut unknown = 0;
    // A long file repeats the same 3x3 positions many times, so their labels are cached.
    let mut classic: Vec<Option<Box<Labelled>>> = (0..Board::INDICES).map(|_| None).collect();
    loop {
        file.flush_if_waiting(out)?;
        if !args.after {
            let column =
                positions.settle_turn(&mut file.rows).with_context(|| file.log.cannot_read())?;
            column.inspect(|column| file.log.note(&format!("the turn is in {column}")));
        }
        let next = file.rows.next(&positions).with_context(|| file.log.cannot_read())?;
        let Some((line, row)) = next else { break };
        match row.map(|row| read_row(&row?, &mut positions, &mut moves, args.after)) {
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
            Some(Err(bad)) => file.log.bad_row(line, bad),
            None => {}
        }
    }
    let exit = file.finish(out)?;
    let unknown = (unknown > 0)
        .then(|| format!("{} left unknown; --time allows more", words::count(unknown, "row")));
    for note in [notes::turn(positions.evidence()), unknown, grader.totals(), moves.advice()]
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
    moves: &mut Moves,
    is_after: bool,
) -> Result<(MnkBoard, Option<Square>), BadRow> {
    let position = if is_after { positions.read_marks(row)? } else { positions.read(row)? };
    let played = row.played().and_then(|text| moves.read(&text, position));
    match played {
        Some(square) if is_after => Ok((positions.undo(row, position, square)?, played)),
        None if is_after => {
            let cause = "the move is no square, so it can't be taken off the board";
            Err(BadRow::new(cause, cause))
        }
        _ => Ok((position, played)),
    }
}
