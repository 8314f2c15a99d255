//! The report of `ttt check`.

use std::io::{self, Write};

use ttt_ai::{Budget, Loss, Report, Verdict, review};
use ttt_core::{Game, Mark, Position};

use super::{analysis, fault, reason::Teller, tallies, words};
use crate::{console::Console, player::Player};

/// `samples` is how often each position was asked about, if the answers are a sample.
pub fn write<P: Position>(
    out: &mut Console,
    player: &Player,
    start: P,
    report: &Report<P>,
    samples: Option<u32>,
) -> io::Result<()> {
    if let Some(fault) = &report.fault {
        return fault::write(out, player, fault);
    }
    let finding = match (&report.shortest_loss, report.misplays.len()) {
        (Some(Loss { mark, game, .. }), _) => {
            format!("can lose as {mark} in {}", words::count(game.moves().len(), "move"))
        }
        (None, 0) => "gives nothing away".to_owned(),
        (None, misplays) => {
            let never = if report.lost_from_start.is_some() {
                "throws no game away"
            } else {
                "never loses"
            };
            format!("{never}, but misplays {}", words::count(misplays, "position"))
        }
    };
    let side = match (report.as_x, report.as_o) {
        (Some(_), None) => " (checked as X only)",
        (None, Some(_)) => " (checked as O only)",
        _ => "",
    };
    let sample = if samples.is_some() { " (from a sample)" } else { "" };
    writeln!(out, "{}: {player} {finding}{side}{sample}", report.verdict())?;
    writeln!(out, "{}", words::rules(start.rules()))?;

    if let Some(Loss { mark, game, .. }) = &report.shortest_loss {
        write_loss(out, *mark, game)?;
    } else if let Some(misplay) = report.misplays.first() {
        let mut game = Game::new(misplay.position);
        game.play(misplay.square).map_err(io::Error::other)?;
        write_misplay(out, "Its earliest misplay", &game, false)?;
    }

    tallies::write(out, report.as_x, report.as_o)?;
    let (positions, misplays) = (
        words::count(report.positions, "position"),
        words::count(report.misplays.len(), "misplay"),
    );
    writeln!(
        out,
        "Asked about {positions}: {misplays}, {}.",
        words::count(report.slow_wins, "slow win")
    )?;
    if report.slow_wins > 0 {
        writeln!(out, "A slow win passes up a quicker one, but still wins, so it is no misplay.")?;
    }
    if let Some(mark) = report.lost_from_start {
        writeln!(
            out,
            "{mark} is lost from the start, so that side is judged by its misplays alone."
        )?;
    }
    match (samples, player) {
        (Some(samples), _) => {
            let times = words::count(samples, "time");
            writeln!(
                out,
                "Each was asked {times}, and every answer followed: a sample, and no proof."
            )
        }
        (None, Player::Bot(_)) if report.verdict() >= Verdict::Unbeatable => {
            writeln!(out, "The verdict holds as long as the bot keeps answering the same.")
        }
        (None, _) => Ok(()),
    }
}

fn write_loss(out: &mut Console, mark: Mark, game: &Game<impl Position>) -> io::Result<()> {
    let (end, moves) = (game.position(), game.moves());
    let drawing = out.grid().with_labels(true).draw(end).with_last_move(moves.last().copied());
    let sequence = words::sequence(game.start(), moves);
    writeln!(
        out,
        "{}\n{drawing}",
        words::wrap(&format!("A shortest loss as {mark}: {sequence}."))
    )?;

    let reviewed = review(game, &mut Budget::unlimited());
    let before = reviewed.iter().rposition(|played| played.is_mistake() == Some(true)).unwrap_or(0);
    let mut game = game.clone();
    while game.moves().len() > before + 1 {
        game.undo();
    }
    write_misplay(out, &format!("Move {}", before + 1), &game, true)
}

/// Explains the last move of `game`, under the line that a bot reads there.
fn write_misplay(
    out: &mut Console,
    title: &str,
    game: &Game<impl Position>,
    lost: bool,
) -> io::Result<()> {
    let Some(played) = review(game, &mut Budget::unlimited()).pop() else { return Ok(()) };
    let position = played.analysis().position();
    let picture = analysis::picture(out.grid(), played.analysis());
    writeln!(
        out,
        "{title}: asked `{position} {}`, it played {}.",
        position.turn(),
        played.square()
    )?;
    writeln!(
        out,
        "{picture}{}{}\n",
        analysis::legend(played.analysis()),
        Teller::new(false).mistake(&played, lost)
    )
}
