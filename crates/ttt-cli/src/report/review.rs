//! A game move by move, with its turning points.

use std::io::{self, Write};

use ttt_ai::{ReviewedMove, Slip, Value, lost_after};
use ttt_core::{
    Game,
    variant::{Playable, VariantPosition},
};
use ttt_render::Tone;

use super::{analysis, wording::Wording, words};
use crate::io::Console;

pub fn write(
    out: &mut Console,
    game: &Game<VariantPosition>,
    moves: &[ReviewedMove<VariantPosition>],
    slips: &[Slip<VariantPosition>],
) -> io::Result<()> {
    writeln!(out, "{}Move       With best play", words::rules(game.start().rules()))?;
    for (played, number) in moves.iter().zip(1..) {
        let mark = played.analysis().position().turn();
        let flag = slips.iter().find(|slip| slip.number() == number).map_or("", Slip::name);
        let row =
            format!("{number:>3} {mark} {:<4} {:<8} {flag}", played.square(), outlook(played));
        writeln!(out, "{}", row.trim_end())?;
    }
    for (at, slip) in slips.iter().enumerate() {
        let number = slip.number();
        let analysis = moves[number - 1].analysis();
        let grid = out.grid().with_labels(true);
        writeln!(out, "\nMove {number}, {} to play:", analysis.position().turn())?;
        if let Slip::Mistake(mistake) = slip {
            let legend = if at == 0 { analysis::legend(analysis) } else { "" };
            let picture = analysis::picture(grid, analysis);
            writeln!(out, "{picture}{legend}{}", Wording::default().mistake(mistake))?;
        } else {
            let picture = grid.draw(analysis.position());
            let picture = picture.with_note(slip.played().square(), "loss", Tone::Bad);
            writeln!(out, "{picture}{}", words::wrap(&Wording::default().slip(slip)))?;
        }
    }
    if let Some(at) =
        lost_after(moves).map(|number| number - 1).filter(|&at| moves[at].is_mistake().is_none())
    {
        let mark = moves[at].analysis().position().turn();
        let square = moves[at].square();
        writeln!(out, "\nAfter move {}, {square}, the game was provably lost for {mark}.", at + 1)?;
    }
    write_ending(out, game)?;
    match moves.iter().filter(|played| played.is_mistake().is_none()).count() {
        0 if slips.is_empty() => writeln!(out, " No move gave anything away."),
        0 => writeln!(out),
        unjudged => {
            let unjudged = words::count(unjudged, "move");
            writeln!(out, "\nTime ran out with {unjudged} not judged; --time allows more.")
        }
    }
}

/// Who wins with best play after this move.
pub fn outlook(played: &ReviewedMove<VariantPosition>) -> String {
    let mark = played.analysis().position().turn();
    match played.after() {
        Some(Value::Win) => format!("{mark} wins"),
        Some(Value::Loss) => format!("{} wins", mark.opponent()),
        Some(Value::Draw) => "draw".to_owned(),
        None => "unknown".to_owned(),
    }
}

fn write_ending(out: &mut Console, game: &Game<VariantPosition>) -> io::Result<()> {
    let end = game.position();
    let drawing =
        out.grid().with_labels(true).draw(end).with_last_move(game.moves().last().copied());
    let ending = match end.outcome() {
        Some(outcome) => analysis::game_over(end, outcome),
        None => format!("The game is not over: it is {}'s turn.", end.turn()),
    };
    write!(out, "\nAfter the last move:\n{drawing}{ending}")
}

/// Writes a game's row of the table that `review --file` prints.
pub fn write_row(
    out: &mut Console,
    line: u64,
    game: &Game<VariantPosition>,
    moves: &[ReviewedMove<VariantPosition>],
) -> io::Result<()> {
    let mistakes = moves.iter().zip(1..).filter(|(played, _)| played.is_mistake() == Some(true));
    let mistakes = words::spaced(mistakes.map(|(_, number)| number));
    let status = super::json::status(game.position());
    writeln!(out, "{line},{},{status},{mistakes}", words::spaced(game.moves()))
}
