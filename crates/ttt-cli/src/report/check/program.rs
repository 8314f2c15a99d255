//! The report of `ttt check`.

use std::io::{self, Write};

use ttt_ai::{Loss, Misplay, Mistake, Slip};
use ttt_coach::{Annotation, Wording, phrases};
use ttt_core::{MnkBoard, Position};
use ttt_referee::{Check, ConsoleCheck, Findings, Strength, question};
use ttt_render::Grid;
use ttt_text::words;

use super::{
    checklist::{self, Points},
    console_game, fault, tallies,
};
use crate::{io::Console, report::position::analysis};

/// The verdict in one word, or what stands in its place.
pub fn verdict(check: &Check) -> String {
    match check.verdict() {
        Some(ttt_referee::Verdict::Player(verdict)) => verdict.to_string(),
        Some(ttt_referee::Verdict::Correct) => "correct".to_owned(),
        None => "unchecked".to_owned(),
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
        write!(out, "{}", words::indented(&checklist::lines(&check.checklist)))?;
    }
    match points.map(|points| points.earned(&check.checklist)) {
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
    write_faults(out, check)?;
    if let Some(strength) = &check.strength {
        write_play(out, check, strength, is_verbose)?;
    }
    match check.console() {
        Some(console) => console_game::write_basis(out, check, console),
        None if check.was_cut_short => writeln!(out, "{}", console_game::CUT_SHORT),
        None => Ok(()),
    }
}

fn write_faults(out: &mut Console, check: &Check) -> io::Result<()> {
    let has = |found: fn(&Strength) -> bool| check.strength.as_ref().is_some_and(found);
    match &check.findings {
        Findings::NotCompiled(message) => {
            write!(out, "The compiler says:\n{}", words::indented(message))
        }
        Findings::Bot(faults) if !faults.is_empty() => {
            fault::write_details(out, &faults[0])?;
            for fault in &faults[1..] {
                writeln!(out, "\nIt also {}.", fault::summary(fault))?;
                fault::write_details(out, fault)?;
            }
            let has_more = has(|play| play.loss.is_some() || play.as_x.or(play.as_o).is_some());
            if has_more { writeln!(out) } else { Ok(()) }
        }
        Findings::Console(console) => {
            if !console.faults.is_empty() || has(|play| play.mistake.is_some()) {
                console_game::write_names(out, console)?;
            }
            for fault in &console.faults {
                console_game::write_fault(out, fault, console)?;
            }
            console_game::write_warnings(out, console)
        }
        Findings::Bot(_) | Findings::Nothing => Ok(()),
    }
}

/// What was found, as the end of a sentence that begins with the player's name.
fn finding(check: &Check) -> String {
    match (&check.findings, check.fault()) {
        (Findings::Bot(faults), Some(_)) => fault::summary(&faults[0]).to_owned(),
        (Findings::Console(console), Some(kind)) => format!("{} ({kind})", console.faults[0].fault),
        (_, Some(kind)) => format!("does not compile ({kind})"),
        (_, None) => check.strength.as_ref().map_or("keeps the rules".to_owned(), finding_on_play),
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
    play: &Strength,
    is_verbose: bool,
) -> io::Result<()> {
    let is_broken = check.fault().is_some();
    let wording = &check.console().map(console_game::wording).unwrap_or_default();
    let grid = out.grid().with_labels(wording.has_our_names());
    if let Some(Loss { mark, game, .. }) = &play.loss {
        let is_whole = !is_broken && !check.was_cut_short;
        let is_shortest = check.console().map_or(is_whole, |console| console.is_loss_shortest);
        let title = if is_shortest { "A shortest loss" } else { "A loss" };
        let text = format!("{title} as {mark}: {}.", wording.sequence(game.start(), game.moves()));
        let drawing = grid.draw(game.position()).with_last_move(game.moves().last().copied());
        let also = if is_broken { "It can also be beaten.\n" } else { "" };
        writeln!(out, "{also}{}\n{drawing}", words::wrap(&text))?;
        if let Some(console @ ConsoleCheck { loss: Some(transcript), .. }) = check.console() {
            console_game::write_evidence(out, transcript, console)?;
        }
    }
    if let Some(mistake) = play.mistake.as_ref().filter(|_| !is_broken || play.loss.is_some()) {
        let asked = if check.console().is_some() { "in" } else { "asked" };
        writeln!(out, "{}\n", explain(mistake, asked, grid, wording))?;
    }
    if is_verbose && !play.misplays.is_empty() {
        write_misplays(out, play, wording)?;
    }
    if play.as_x.or(play.as_o).is_some() {
        if is_broken {
            writeln!(out, "These games could be played to their ends:")?;
        }
        tallies::write(out, play.as_x, play.as_o)?;
    }
    if is_broken { Ok(()) } else { write_counts(out, play, &check.findings) }
}

/// Explains a bad move, and quotes the line that a bot is sent in that position.
fn explain(mistake: &Mistake<MnkBoard>, asked: &str, grid: Grid, wording: &Wording) -> String {
    let number = format!("Move {}", mistake.number());
    let title = if mistake.lost_the_game() { &number } else { "Its earliest misplay" };
    let analysis = mistake.analysis();
    let question = question(analysis.position().into());
    let square = wording.square(mistake.played().square());
    let picture = analysis::picture(grid, analysis);
    let why = words::wrap(&Annotation::of_slip(&Slip::Mistake(mistake.clone()), wording).text);
    let legend = analysis::legend(analysis);
    format!("{title}: {asked} `{question}`, it played {square}.\n{picture}{legend}{why}")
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

/// Writes the counts, and how far they can be trusted.
fn write_counts(out: &mut Console, strength: &Strength, findings: &Findings) -> io::Result<()> {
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
    let caveat = match (strength.is_sample, findings) {
        (true, Findings::Console(_)) => {
            "Every reply that was seen is followed: a sample, and no proof."
        }
        (true, _) => "Questions were repeated, and every answer followed: a sample, and no proof.",
        (false, Findings::Bot(_) | Findings::Console(_)) if strength.loss.is_none() => {
            "The verdict holds as long as the bot keeps answering the same."
        }
        (false, _) => return Ok(()),
    };
    writeln!(out, "{caveat}")
}
