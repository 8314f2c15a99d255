//! The report of `ttt check`.

use std::io::{self, Write};

use ttt_ai::{Loss, Misplay, Mistake, Report, Verdict};
use ttt_core::{MnkBoard, Position};
use ttt_referee::{Chance, Check, Source};

use super::{analysis, console_game, fault, tallies, wording::Wording, words};
use crate::io::Console;

pub fn write(out: &mut Console, check: &Check, is_verbose: bool) -> io::Result<()> {
    if let Source::NotCompiled(message) = &check.source {
        writeln!(out, "{}: {} does not compile (compile)\n", check.verdict(), check.player)?;
        return write!(out, "The compiler says:\n{}", words::indented(message));
    }
    let report = check.report.as_ref();
    if let Some(fault) = report.and_then(|report| report.fault.as_ref()) {
        fault::write(out, &check.player, fault)?;
    } else {
        let headline = format!("{}: {} {}", check.verdict(), check.player, finding(check));
        writeln!(out, "{headline}\n{}", words::rules(check.rules))?;
    }
    if let Some(console) = check.console() {
        if !console.faults.is_empty() || check.mistake.is_some() {
            console_game::write_names(out, console)?;
        }
        for fault in &console.faults {
            console_game::write_fault(out, fault, console)?;
        }
        console_game::write_warnings(out, console)?;
    }
    if let Some(report) = report {
        write_play(out, check, report, is_verbose)?;
    }
    check.console().map_or(Ok(()), |console| console_game::write_evidence(out, console))
}

/// What was found, as the end of a sentence that begins with the player's name.
fn finding(check: &Check) -> String {
    if let Some(fault) = check.console().and_then(|console| console.faults.first()) {
        return format!("{} ({})", console_game::summary(&fault.flaw), fault.flaw.kind().name());
    }
    let Some(report) = &check.report else { return "keeps the rules".to_owned() };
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
    format!("{finding}{side}{sample}")
}

/// Says how well the player plays.
fn write_play(
    out: &mut Console,
    check: &Check,
    report: &Report<MnkBoard>,
    is_verbose: bool,
) -> io::Result<()> {
    let is_broken = check.fault().is_some();
    let wording = match check.console() {
        Some(console) => Wording::default().in_dialect(console.dialect),
        None => Wording::default(),
    };
    if let Some(loss) = &report.shortest_loss {
        if is_broken {
            let gap = if report.fault.is_some() { "\n" } else { "" };
            writeln!(out, "{gap}It can also be beaten.")?;
        }
        write_loss(out, loss, check, wording)?;
        if let Some(console) = check.console() {
            console_game::write_lines_to_type(out, &console.losing_lines, console)?;
        }
    }
    if let Some(mistake) = &check.mistake
        && (!is_broken || report.shortest_loss.is_some())
    {
        write_mistake(out, mistake, check, wording)?;
    }
    if is_verbose && !report.misplays.is_empty() {
        write_misplays(out, report, check, wording)?;
    }
    if !is_broken {
        tallies::write(out, report.as_x, report.as_o)?;
        write_counts(out, report)?;
        write_caveat(out, report, &check.source)?;
    } else if report.as_x.is_some() || report.as_o.is_some() {
        if report.fault.is_some() && report.shortest_loss.is_none() {
            writeln!(out)?;
        }
        writeln!(out, "These games could be played to their ends:")?;
        tallies::write(out, report.as_x, report.as_o)?;
    }
    Ok(())
}

fn write_loss(
    out: &mut Console,
    Loss { mark, game, .. }: &Loss<MnkBoard>,
    check: &Check,
    wording: Wording,
) -> io::Result<()> {
    let is_shortest = match check.console() {
        Some(console) => console.is_loss_shortest,
        None => check.fault().is_none(),
    };
    let title = if is_shortest { "A shortest loss" } else { "A loss" };
    let sequence = wording.sequence(game.start(), game.moves());
    let drawing = out.grid().with_labels(wording.has_our_names()).draw(game.position());
    writeln!(out, "{}", words::wrap(&format!("{title} as {mark}: {sequence}.")))?;
    writeln!(out, "{}", drawing.with_last_move(game.moves().last().copied()))
}

/// Explains a bad move, and quotes the line that a bot is sent in that position.
fn write_mistake(
    out: &mut Console,
    mistake: &Mistake<MnkBoard>,
    check: &Check,
    wording: Wording,
) -> io::Result<()> {
    let title = if mistake.lost_the_game() {
        format!("Move {}", mistake.number())
    } else {
        "Its earliest misplay".to_owned()
    };
    let analysis = mistake.analysis();
    let position = analysis.position();
    let square = wording.square(mistake.played().square());
    let picture = analysis::picture(out.grid().with_labels(wording.has_our_names()), analysis);
    let asked = if check.console().is_some() { "in" } else { "asked" };
    writeln!(out, "{title}: {asked} `{position} {}`, it played {square}.", position.turn())?;
    writeln!(out, "{picture}{}{}\n", analysis::legend(analysis), wording.mistake(mistake))
}

fn write_misplays(
    out: &mut Console,
    report: &Report<MnkBoard>,
    check: &Check,
    wording: Wording,
) -> io::Result<()> {
    match report.misplays.len() {
        all if all == report.misplay_count => writeln!(out, "Every misplay:")?,
        kept => writeln!(out, "The first {}:", words::count(kept, "misplay"))?,
    }
    for (Misplay { position, square, .. }, best) in report.misplays.iter().zip(&check.best) {
        let played = wording.square(*square);
        let best = words::spaced(best.iter().map(|square| wording.square(square)));
        writeln!(out, "  {position} {}  played {played}, best {best}", position.turn())?;
    }
    writeln!(out)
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

fn write_caveat(out: &mut Console, report: &Report<MnkBoard>, source: &Source) -> io::Result<()> {
    let caveat = match (report.samples, source) {
        (Some(_), Source::Console(_)) => {
            "Every reply that was seen is followed: a sample, and no proof."
        }
        (Some(_), _) => {
            "Questions were repeated, and every answer followed: a sample, and no proof."
        }
        (None, Source::Level) => return Ok(()),
        (None, _) if report.verdict() < Verdict::Unbeatable => return Ok(()),
        (None, Source::Console(console)) if console.chance == Chance::TooBriefToTell => {
            "The verdict holds as long as it keeps answering the same. If it takes chance from the \
             clock, as with srand(time(0)), this check was too brief to see that: give --samples 20."
        }
        (None, _) => "The verdict holds as long as the bot keeps answering the same.",
    };
    writeln!(out, "{}", words::wrap(caveat))
}
