//! The report of `ttt check`.

use std::io::{self, Write};

use ttt_ai::{Loss, Misplay, Mistake, Slip, Verdict};
use ttt_coach::{Annotation, Wording, phrases};
use ttt_core::{MnkBoard, Position};
use ttt_referee::{Check, Findings, Strength};
use ttt_text::words;

use super::{
    checklist::{self, Points},
    console_game, fault, tallies,
};
use crate::{io::Console, report::position::analysis};

/// What stands in place of a verdict, for a program that could not be started or understood.
pub const UNCHECKED: &str = "unchecked";

/// The verdict in one word.
pub fn verdict(check: &Check) -> String {
    match check.verdict() {
        Some(ttt_referee::Verdict::Player(verdict)) => verdict.to_string(),
        Some(ttt_referee::Verdict::Correct) => "correct".to_owned(),
        None => UNCHECKED.to_owned(),
    }
}

pub fn write(
    out: &mut Console,
    check: &Check,
    points: Option<&Points>,
    is_verbose: bool,
) -> io::Result<()> {
    writeln!(out, "{}: {} {}", verdict(check), check.player, finding(check))?;
    if check.console().is_some() || points.is_some() {
        write!(out, "{}", words::indented(&checklist::lines(&check.checklist())))?;
    }
    match points.map(|points| points.earned(&check.checklist())) {
        Some(Some(points)) => writeln!(out, "Points: {points}")?,
        Some(None) => {
            writeln!(out, "It gets no points while a criterion that has some is unknown.")?
        }
        None => {}
    }
    if let Some(file) = &check.chosen_file {
        writeln!(out, "Of its several programs, {file} was checked.")?;
    }
    writeln!(out, "{}", phrases::rules(check.rules))?;
    match &check.findings {
        Findings::NotCompiled(message) => {
            write!(out, "The compiler says:\n{}", words::indented(message))
        }
        Findings::Level(strength) => write_play(out, check, strength, is_verbose),
        Findings::Bot { strength, faults, was_cut_short } => {
            for (index, fault) in faults.iter().enumerate() {
                if index > 0 {
                    writeln!(out, "\nIt also {}.", fault::summary(&fault.bot_fault))?;
                }
                fault::write_details(out, fault)?;
            }
            let has_more = strength.loss.is_some() || strength.as_x.or(strength.as_o).is_some();
            if !faults.is_empty() && has_more {
                writeln!(out)?;
            }
            write_play(out, check, strength, is_verbose)?;
            if *was_cut_short {
                writeln!(
                    out,
                    "The time for the check then ran out, so there may be more to find."
                )?;
            }
            Ok(())
        }
        Findings::Console { strength, console } => {
            if !console.faults.is_empty() || strength.iter().any(|play| play.mistake.is_some()) {
                console_game::write_names(out, console)?;
            }
            for fault in &console.faults {
                console_game::write_fault(out, fault, console)?;
            }
            console_game::write_warnings(out, console)?;
            if let Some(strength) = strength {
                write_play(out, check, strength, is_verbose)?;
            }
            console_game::write_basis(out, console, strength.is_some())
        }
    }
}

/// What was found, as the end of a sentence that begins with the player's name.
fn finding(check: &Check) -> String {
    match &check.findings {
        Findings::NotCompiled(_) => "does not compile (compile)".to_owned(),
        Findings::Bot { faults, .. } if !faults.is_empty() => {
            fault::summary(&faults[0].bot_fault).to_owned()
        }
        Findings::Console { console, .. } if !console.faults.is_empty() => {
            let first = &console.faults[0];
            format!("{} ({})", console_game::summary(&first.fault), first.kind().name())
        }
        Findings::Console { strength: None, .. } => "keeps the rules".to_owned(),
        Findings::Level(strength)
        | Findings::Bot { strength, .. }
        | Findings::Console { strength: Some(strength), .. } => finding_on_play(strength),
    }
}

fn finding_on_play(strength: &Strength) -> String {
    let misplays = words::count(strength.misplay_count, "position");
    let finding = if let Some(Loss { mark, game, .. }) = &strength.loss {
        format!("can lose as {mark} in {}", words::count(game.moves().len(), "move"))
    } else if strength.misplays.is_empty() {
        "gives nothing away".to_owned()
    } else if strength.lost_from_start.is_some() {
        format!("throws no game away, but misplays {misplays}")
    } else {
        format!("never loses, but misplays {misplays}")
    };
    let side = match (strength.as_x, strength.as_o) {
        (Some(_), None) => " (checked as X only)",
        (None, Some(_)) => " (checked as O only)",
        _ => "",
    };
    let sample = if strength.is_sample { " (from a sample)" } else { "" };
    format!("{finding}{side}{sample}")
}

/// Says how well the player plays.
fn write_play(
    out: &mut Console,
    check: &Check,
    strength: &Strength,
    is_verbose: bool,
) -> io::Result<()> {
    let is_broken = check.fault().is_some();
    let wording = &check.console().map(console_game::wording).unwrap_or_default();
    if let Some(loss) = &strength.loss {
        if is_broken {
            writeln!(out, "It can also be beaten.")?;
        }
        write_loss(out, loss, check, wording)?;
        if let Some(console) = check.console()
            && let Some(evidence) = &console.loss
        {
            console_game::write_evidence(out, evidence, console)?;
        }
    }
    if let Some(mistake) = &strength.mistake
        && (!is_broken || strength.loss.is_some())
    {
        write_mistake(out, mistake, check, wording)?;
    }
    if is_verbose && !strength.misplays.is_empty() {
        write_misplays(out, strength, wording)?;
    }
    if strength.as_x.or(strength.as_o).is_some() {
        if is_broken {
            writeln!(out, "These games could be played to their ends:")?;
        }
        tallies::write(out, strength.as_x, strength.as_o)?;
    }
    if !is_broken {
        write_counts(out, strength)?;
        write_caveat(out, strength, &check.findings)?;
    }
    Ok(())
}

fn write_loss(
    out: &mut Console,
    Loss { mark, game, .. }: &Loss<MnkBoard>,
    check: &Check,
    wording: &Wording,
) -> io::Result<()> {
    let is_shortest = match &check.findings {
        Findings::Console { console, .. } => console.is_loss_shortest,
        Findings::Bot { faults, was_cut_short, .. } => faults.is_empty() && !was_cut_short,
        _ => true,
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
    wording: &Wording,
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
    let annotation = Annotation::of_slip(&Slip::Mistake(mistake.clone()), wording);
    writeln!(out, "{picture}{}{}\n", analysis::legend(analysis), words::wrap(&annotation.text))
}

fn write_misplays(out: &mut Console, strength: &Strength, wording: &Wording) -> io::Result<()> {
    match strength.misplays.len() {
        all if all == strength.misplay_count => writeln!(out, "Every misplay:")?,
        kept => writeln!(out, "The first {}:", words::count(kept, "misplay"))?,
    }
    for (Misplay { position, square, .. }, best) in &strength.misplays {
        let played = wording.square(*square);
        let best = words::spaced(best.iter().map(|square| wording.square(square)));
        writeln!(out, "  {position} {}  played {played}, best {best}", position.turn())?;
    }
    writeln!(out)
}

fn write_counts(out: &mut Console, strength: &Strength) -> io::Result<()> {
    let positions = words::count(strength.positions, "position");
    let misplays = words::count(strength.misplay_count, "misplay");
    let slow_wins = words::count(strength.slow_wins, "slow win");
    writeln!(out, "Asked about {positions}: {misplays}, {slow_wins}.")?;
    if strength.slow_wins > 0 {
        writeln!(out, "A slow win passes up a quicker one, but still wins, so it is no misplay.")?;
    }
    if let Some(mark) = strength.lost_from_start {
        writeln!(
            out,
            "{mark} is lost from the start, so that side is judged by its misplays alone."
        )?;
    }
    Ok(())
}

fn write_caveat(out: &mut Console, strength: &Strength, findings: &Findings) -> io::Result<()> {
    let caveat = match (strength.is_sample, findings) {
        (true, Findings::Console { .. }) => {
            "Every reply that was seen is followed: a sample, and no proof."
        }
        (true, _) => "Questions were repeated, and every answer followed: a sample, and no proof.",
        (false, Findings::Level(_)) => return Ok(()),
        (false, _) if strength.verdict() < Verdict::Unbeatable => return Ok(()),
        (false, _) => "The verdict holds as long as the bot keeps answering the same.",
    };
    writeln!(out, "{}", words::wrap(caveat))
}
