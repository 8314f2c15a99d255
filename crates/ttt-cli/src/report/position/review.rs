//! A game move by move, led by its turning point.

use std::io::{self, Write};

use ttt_ai::{Chance, ReviewedMove, Slip, lost_after};
use ttt_coach::{Annotation, Review, chance_of_x, outlook, phrases};
use ttt_core::{
    Game,
    variant::{Playable, VariantPosition},
};
use ttt_render::Tone;
use ttt_text::words;

use super::analysis;
use crate::io::Console;

const BARS_IN_A_LINE: usize = 70;

pub fn write(out: &mut Console, game: &Game<VariantPosition>, review: &Review) -> io::Result<()> {
    let Review { moves, slips, .. } = review;
    write!(out, "{}", phrases::rules(game.start().rules()))?;
    let (turning, others): (Vec<_>, Vec<_>) =
        slips.iter().partition(|(slip, _)| Some(slip.number()) == review.turning_point());
    for slip in &turning {
        write_slip(out, "The turning point was move", slip, true)?;
        writeln!(out)?;
    }
    if review.is_estimated() {
        writeln!(out, "X's chance, move by move:")?;
        let bars: Vec<_> = moves.iter().map(|played| bar(chance_of_x(played))).collect();
        for line in bars.chunks(BARS_IN_A_LINE) {
            writeln!(out, "{}", String::from_iter(line))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Move       With best play")?;
    let width = moves.iter().map(|played| outlook(played).len()).fold(8, usize::max);
    for (played, number) in moves.iter().zip(1..) {
        let mark = played.analysis().position().turn();
        let flag = review.slip(number).map_or("", |(slip, _)| slip.name());
        let row =
            format!("{number:>3} {mark} {:<4} {:<width$} {flag}", played.square(), outlook(played));
        writeln!(out, "{}", row.trim_end())?;
    }
    if !slips.is_empty() {
        writeln!(out, "{}", review.summary())?;
    }
    for (index, slip) in others.iter().enumerate() {
        writeln!(out)?;
        write_slip(out, "Move", slip, index + turning.len() == 0)?;
    }
    if let Some(number) = lost_after(moves)
        && let played = &moves[number - 1]
        && played.is_mistake().is_none()
    {
        let (mark, square) = (played.analysis().position().turn(), played.square());
        writeln!(out, "\nAfter move {number}, {square}, the game was provably lost for {mark}.")?;
    }
    write_ending(out, game)?;
    match moves.iter().filter(|played| played.is_mistake().is_none()).count() {
        0 if slips.is_empty() => writeln!(out, " No move gave anything away."),
        0 => writeln!(out),
        unproved => {
            let unproved = words::count(unproved, "move");
            writeln!(out, "\nTime ran out with {unproved} not proved; --time allows more.")
        }
    }
}

fn write_slip(
    out: &mut Console,
    title: &str,
    (slip, annotation): &(Slip<VariantPosition>, Annotation),
    has_legend: bool,
) -> io::Result<()> {
    let position = slip.played().position();
    let grid = out.grid().with_labels(true);
    writeln!(out, "{title} {}, {} to play:", slip.number(), position.turn())?;
    if let Slip::Mistake(mistake) = slip {
        let legend = if has_legend { analysis::legend(mistake.analysis()) } else { "" };
        let picture = analysis::picture(grid, mistake.analysis());
        return writeln!(out, "{picture}{legend}{}", words::wrap(&annotation.text));
    }
    let note = if let Slip::Blunder(_) = slip { "loss" } else { "?" };
    let picture = grid.draw(position).with_note(slip.played().square(), note, Tone::Bad);
    let picture = picture.with_note(slip.better().square(), "*", Tone::Good);
    writeln!(out, "{picture}{}", words::wrap(&annotation.text))
}

fn bar(chance: Option<Chance>) -> char {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    chance.map_or('?', |chance| BARS[usize::from(chance.percent()) * BARS.len() / 101])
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
    let status = crate::report::json::status(game.position());
    writeln!(out, "{line},{},{status},{mistakes}", words::spaced(game.moves()))
}
