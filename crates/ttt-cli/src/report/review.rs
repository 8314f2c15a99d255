//! A game move by move, with its turning points.

use std::io::{self, Write};

use ttt_ai::{ReviewedMove, Value};
use ttt_core::{Game, Outcome, Position};

use super::{analysis, reason::Teller, words};
use crate::console::Console;

pub fn write<P: Position>(
    out: &mut Console,
    game: &Game<P>,
    moves: &[ReviewedMove<P>],
) -> io::Result<()> {
    let end = game.position();
    writeln!(out, "{}Move       With best play", words::rules(end.rules()))?;
    for (played, number) in moves.iter().zip(1..) {
        let mark = played.analysis().position().turn();
        let outlook = match played.after() {
            Some(Value::Win) => format!("{mark} wins"),
            Some(Value::Loss) => format!("{} wins", mark.opponent()),
            Some(Value::Draw) => "draw".to_owned(),
            None => "unknown".to_owned(),
        };
        let flag = if played.is_mistake() == Some(true) { "mistake" } else { "" };
        let row = format!("{number:>3} {mark} {:<4} {outlook:<8} {flag}", played.square());
        writeln!(out, "{}", row.trim_end())?;
    }

    let mistakes: Vec<_> =
        moves.iter().zip(1..).filter(|(played, _)| played.is_mistake() == Some(true)).collect();
    let mut teller = Teller::new(false);
    for (at, &(played, number)) in mistakes.iter().enumerate() {
        let mark = played.analysis().position().turn();
        let is_final = at + 1 == mistakes.len()
            && moves[number..].iter().all(|later| later.is_mistake().is_some());
        let lost_the_game = is_final && end.outcome() == Some(Outcome::Won(mark.opponent()));
        let picture = analysis::picture(out.grid(), played.analysis());
        let legend = if at == 0 { analysis::legend(played.analysis()) } else { "" };
        writeln!(
            out,
            "\nMove {number}, {mark} to play:\n{picture}{legend}{}",
            teller.mistake(played, lost_the_game)
        )?;
    }

    let drawing =
        out.grid().with_labels(true).draw(end).with_last_move(game.moves().last().copied());
    let ending = match end.outcome() {
        Some(outcome) => analysis::game_over(end, outcome),
        None => format!("The game is not over: it is {}'s turn.", end.turn()),
    };
    write!(out, "\nAfter the last move:\n{drawing}{ending}")?;
    match moves.iter().filter(|played| played.is_mistake().is_none()).count() {
        0 if mistakes.is_empty() => writeln!(out, " No move gave anything away."),
        0 => writeln!(out),
        open => writeln!(
            out,
            "\nTime ran out with {} not judged; --time allows more.",
            words::count(open, "move")
        ),
    }
}
