//! The report of `ttt check`.

use std::io::{self, Write};

use ttt_ai::{Loss, Misplay, Mistake, Report, Verdict};
use ttt_core::{MnkBoard, Position};
use ttt_formats::echo;
use ttt_referee::{Check, Learned, Source};

use super::{analysis, fault, tallies, wording::Wording, words};
use crate::io::Console;

pub fn write(out: &mut Console, check: &Check, is_verbose: bool) -> io::Result<()> {
    let report = &check.report;
    match &report.fault {
        Some(fault) => fault::write(out, &check.player, fault)?,
        None => writeln!(out, "{}\n{}", headline(check), words::rules(check.rules))?,
    }
    if let Some(loss) = &report.shortest_loss {
        if report.fault.is_some() {
            writeln!(out, "\nIt can also be beaten.")?;
        }
        write_loss(out, loss)?;
        if let Source::Console(learned) = &check.source {
            write_lines_to_type(out, learned, report.samples.is_some())?;
        }
    }
    if let Some(mistake) =
        check.mistake.as_ref().filter(|_| report.fault.is_none() || report.shortest_loss.is_some())
    {
        write_mistake(out, mistake, &check.source)?;
    }
    if is_verbose && !report.misplays.is_empty() {
        match report.misplays.len() {
            all if all == report.misplay_count => writeln!(out, "Every misplay:")?,
            kept => writeln!(out, "The first {}:", words::count(kept, "misplay"))?,
        }
        for (Misplay { position, square, .. }, best) in report.misplays.iter().zip(&check.best) {
            writeln!(
                out,
                "  {position} {}  played {square}, best {}",
                position.turn(),
                words::spaced(*best)
            )?;
        }
        writeln!(out)?;
    }
    if report.fault.is_none() {
        tallies::write(out, report.as_x, report.as_o)?;
        write_counts(out, report)?;
        write_caveat(out, check)?;
    }
    if let Source::Console(Learned { typing, games, .. }) = &check.source {
        writeln!(out, "It takes squares as {typing}.")?;
        writeln!(
            out,
            "All this is from {} played. Whoever moves first is called X here.",
            words::count(*games, "game")
        )?;
    }
    Ok(())
}

fn write_caveat(out: &mut Console, Check { report, source, .. }: &Check) -> io::Result<()> {
    match (report.samples, source) {
        (Some(_), Source::Console(_)) => {
            writeln!(out, "Every reply that was seen is followed: a sample, and no proof.")
        }
        (Some(_), _) => writeln!(
            out,
            "Questions were repeated, and every answer followed: a sample, and no proof."
        ),
        (None, Source::Console(Learned { is_brief: true, .. }))
            if report.verdict() >= Verdict::Unbeatable =>
        {
            let caveat = "The verdict holds as long as it keeps answering the same. If it takes chance from the clock, as with srand(time(0)), this check was too brief to see that: give --samples 20.";
            writeln!(out, "{}", words::wrap(caveat))
        }
        (None, Source::Bot | Source::Console(_)) if report.verdict() >= Verdict::Unbeatable => {
            writeln!(out, "The verdict holds as long as the bot keeps answering the same.")
        }
        (None, _) => Ok(()),
    }
}

fn write_lines_to_type(out: &mut Console, learned: &Learned, is_sample: bool) -> io::Result<()> {
    let chance = if is_sample || learned.tosses_a_coin {
        " (it uses chance, so it may take some tries)"
    } else if learned.is_brief {
        " (if it uses chance, it may take some tries)"
    } else {
        ""
    };
    writeln!(out, "To see it happen, type these lines{chance}:")?;
    learned.losing_lines.iter().try_for_each(|line| writeln!(out, "  {}", echo::long(line)))?;
    writeln!(out)
}

fn headline(Check { player, report, .. }: &Check) -> String {
    let misplays = words::count(report.misplay_count, "position");
    let finding = if let Some(Loss { mark, game, .. }) = &report.shortest_loss {
        format!("can lose as {mark} in {}", words::count(game.moves().len(), "move"))
    } else if report.misplays.is_empty() {
        "gives nothing away".to_owned()
    } else if report.lost_from_start.is_some() {
        format!("throws no game away, but misplays {misplays}")
    } else {
        format!("never loses, but misplays {misplays}")
    };
    let side = match (report.as_x, report.as_o) {
        (Some(_), None) => " (checked as X only)",
        (None, Some(_)) => " (checked as O only)",
        _ => "",
    };
    let sample = if report.samples.is_some() { " (from a sample)" } else { "" };
    format!("{}: {player} {finding}{side}{sample}", report.verdict())
}

fn write_loss(out: &mut Console, Loss { mark, game, .. }: &Loss<MnkBoard>) -> io::Result<()> {
    let sequence = Wording::default().sequence(game.start(), game.moves());
    let drawing = out.grid().with_labels(true).draw(game.position());
    writeln!(out, "{}", words::wrap(&format!("A shortest loss as {mark}: {sequence}.")))?;
    writeln!(out, "{}", drawing.with_last_move(game.moves().last().copied()))
}

/// Explains a bad move, and quotes the line that a bot is sent in that position.
fn write_mistake(
    out: &mut Console,
    mistake: &Mistake<MnkBoard>,
    source: &Source,
) -> io::Result<()> {
    let title = if mistake.lost_the_game() {
        format!("Move {}", mistake.number())
    } else {
        "Its earliest misplay".to_owned()
    };
    let analysis = mistake.analysis();
    let position = analysis.position();
    let square = mistake.played().square();
    let picture = analysis::picture(out.grid(), analysis);
    let asked = if let Source::Console(_) = source { "in" } else { "asked" };
    writeln!(out, "{title}: {asked} `{position} {}`, it played {square}.", position.turn())?;
    writeln!(
        out,
        "{picture}{}{}\n",
        analysis::legend(analysis),
        Wording::default().mistake(mistake)
    )
}

fn write_counts(out: &mut Console, report: &Report<MnkBoard>) -> io::Result<()> {
    let positions = words::count(report.positions, "position");
    let misplays = words::count(report.misplay_count, "misplay");
    let slow_wins = words::count(report.slow_wins, "slow win");
    writeln!(out, "Asked about {positions}: {misplays}, {slow_wins}.")?;
    if report.slow_wins > 0 {
        writeln!(out, "A slow win passes up a quicker one, but still wins, so it is no misplay.")?;
    }
    if let Some(mark) = report.lost_from_start {
        writeln!(
            out,
            "{mark} is lost from the start, so that side is judged by its misplays alone."
        )?;
    }
    Ok(())
}
