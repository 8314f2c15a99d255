//! The parts of a check's report that are about how a console game keeps the rules.

use std::io::{self, Write};

use ttt_core::{Board, Mark, MnkBoard, Position, Rules, Square};
use ttt_referee::{ConsoleCheck, Evidence, Finding, Flaw, GameResult, Kind, Pattern};
use ttt_render::Tone;
use ttt_text::echo;

use super::{wording::Wording, words};
use crate::io::Console;

/// How many lines of a conversation are enough to show how it ended.
const LAST_LINES: usize = 24;

/// What the program does wrong, as the end of a sentence that begins with its name.
pub fn summary(flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::Crashed | Flaw::Exited(_) => "crashes",
        Flaw::TimedOut => "stops responding",
        Flaw::Flooded => "prints without end",
        Flaw::PlayedOn | Flaw::AskedForAMove => "goes on after the game is over",
        Flaw::EndedEarly => "stops before the game is decided",
        Flaw::AcceptedTaken(_) => "accepts a move on a taken square",
        Flaw::Overwrote(_) => "overwrites a mark",
        Flaw::Erased(_) => "loses a mark",
        Flaw::Misplaced { .. } => "puts a mark on the wrong square",
        Flaw::ExtraMarks => "makes too many moves",
        Flaw::Passed => "skips its own move",
        Flaw::WrongResult { .. } => "announces the wrong result",
        Flaw::CrashedOnBadInput => "crashes on bad input",
        Flaw::HungOnBadInput => "stops responding after bad input",
        Flaw::LostTurn => "passes the turn after a refused move",
        Flaw::NoResult => "ends every game with the same words, whoever has won",
    }
}

/// Shows how the program names the squares, unless it does so as we do.
pub fn write_names(out: &mut Console, console: &ConsoleCheck) -> io::Result<()> {
    let wording = Wording::default().in_dialect(console.dialect);
    if wording.has_our_names() {
        return Ok(());
    }
    let mut drawing = out.grid().draw(Board::new());
    for square in Rules::CLASSIC.squares() {
        drawing = drawing.with_note(square, wording.square(square), Tone::Neutral);
    }
    writeln!(out, "This report names the squares as the program does:\n{drawing}")
}

/// Says what went wrong, shows the board, and gives the lines to type.
pub fn write_fault(out: &mut Console, fault: &Finding, console: &ConsoleCheck) -> io::Result<()> {
    let wording = Wording::default().in_dialect(console.dialect);
    let position = as_drawn(fault);
    let mut text = format!("{}: {}.", fault.flaw.kind().name(), describe(fault, wording));
    for pattern in &fault.patterns {
        text = format!("{text} {}.", describe_pattern(pattern, &fault.flaw, console));
    }
    let drawing = out.grid().with_labels(wording.has_our_names()).draw(position);
    let drawing = drawing.with_last_move(fault.game.moves().last().copied());
    writeln!(out, "{}\n{drawing}", words::wrap(&text))?;
    write_evidence(out, &fault.evidence, console)?;
    // Other faults can be seen on the board or are quoted above, so they need no conversation.
    let shows_more = matches!(fault.flaw.kind(), Kind::Crash | Kind::Timeout | Kind::Unreadable);
    let end = end_of(&fault.evidence.conversation);
    if shows_more && !console.uses_chance && !end.is_empty() {
        writeln!(out, "The end of the conversation:\n{}", words::indented(end))?;
    }
    Ok(())
}

/// The position of a fault, with the marks that the program drew.
fn as_drawn(fault: &Finding) -> MnkBoard {
    let start = MnkBoard::new(Rules::CLASSIC.with_first(fault.first_mark));
    let played = fault.game.moves().iter().try_fold(start, |board, &square| board.play(square));
    played.expect("the moves are legal")
}

/// What to call a player of a game for two, which may not always draw the first one as X.
fn player(mark: Mark, console: &ConsoleCheck) -> String {
    match mark {
        _ if !console.draws_other_marks => mark.to_string(),
        Mark::X => "the first player".to_owned(),
        Mark::O => "the second player".to_owned(),
    }
}

pub fn end_of(conversation: &[String]) -> &[String] {
    &conversation[conversation.len().saturating_sub(LAST_LINES)..]
}

fn describe(fault: &Finding, wording: Wording) -> String {
    let position = as_drawn(fault);
    match &fault.flaw {
        Flaw::Crashed => "It crashed with this position on the board".to_owned(),
        Flaw::Exited(code) => format!("It exited with the error code {code} in this position"),
        Flaw::TimedOut => {
            "In this position, it neither asked for a move nor ended in the time allowed".to_owned()
        }
        Flaw::Flooded => "In this position, it kept printing and never asked for a move".to_owned(),
        Flaw::PlayedOn => format!("{}, but another move was made", ending(position, wording)),
        Flaw::AskedForAMove => format!("{}, but it asked for a move", ending(position, wording)),
        Flaw::EndedEarly => "It ended this game while a line could still be made".to_owned(),
        Flaw::AcceptedTaken(square) => {
            format!("It let {} play on {}, which was taken", position.turn(), at(*square, wording))
        }
        Flaw::Overwrote(square) => {
            format!("The mark on {} was replaced by the other player's", at(*square, wording))
        }
        Flaw::Erased(square) => format!("The mark on {} vanished", at(*square, wording)),
        Flaw::Misplaced { typed, drawn } => {
            format!("A move on {} was drawn on {}", at(*typed, wording), at(*drawn, wording))
        }
        Flaw::ExtraMarks => "After this position, more marks appeared than were due".to_owned(),
        Flaw::Passed => "In this position it made no move, and asked for yours again".to_owned(),
        Flaw::WrongResult { words, .. } => {
            let words = words.trim_end_matches('.');
            format!("{}, but it said \"{words}\"", ending(position, wording))
        }
        warning => format!("It {}", summary(warning)),
    }
}

fn at(square: Square, wording: Wording) -> String {
    format!("square {}", wording.square(square))
}

/// Says how a finished game really ended.
fn ending(position: impl Position, wording: Wording) -> String {
    match position.completed_lines().next() {
        Some(line) => {
            let winner = position.turn().opponent();
            format!("{winner} has won with the {}", wording.line(line, position.rules()))
        }
        None => "This game is a draw".to_owned(),
    }
}

fn describe_pattern(pattern: &Pattern, flaw: &Flaw, console: &ConsoleCheck) -> String {
    let wording = Wording::default().in_dialect(console.dialect);
    let games = match pattern {
        Pattern::Draws => "a draw".to_owned(),
        Pattern::NinthMove => "a win on the ninth move".to_owned(),
        Pattern::WinsOf(mark) => format!("a win for {}", player(*mark, console)),
        Pattern::Lines(lines) => {
            let names =
                lines.iter().map(|&line| format!("the {}", wording.line(line, Rules::CLASSIC)));
            let names = words::series(&names.collect::<Vec<_>>(), "or");
            if flaw.kind() == Kind::PlayedOn {
                return format!("It misses {}", names.replace(" or ", " and "));
            }
            format!("a win with {names}")
        }
        Pattern::Squares(squares) => {
            let squares = wording.list(*squares, "and");
            return format!("In every such game, one player has the squares {squares}");
        }
    };
    match flaw {
        Flaw::PlayedOn | Flaw::AskedForAMove => format!("It misses {games}"),
        Flaw::WrongResult { claimed: GameResult::Draw, .. } if *pattern != Pattern::Draws => {
            format!("It calls {games} a draw")
        }
        _ => format!("This happens after {games}"),
    }
}

/// Gives the lines to type. If they may lead to another game, shows the one that they led to.
pub fn write_evidence(
    out: &mut Console,
    evidence: &Evidence,
    console: &ConsoleCheck,
) -> io::Result<()> {
    let lines: Vec<_> = evidence.lines.iter().map(|line| typed(line)).collect();
    let lines = words::indented(&lines);
    if !console.uses_chance {
        return writeln!(out, "To see it happen, type these lines:\n{lines}");
    }
    writeln!(out, "It uses chance, so these lines may take some tries to show it:\n{lines}")?;
    writeln!(
        out,
        "This is the conversation that happened:\n{}",
        words::indented(&evidence.conversation)
    )
}

fn typed(line: &str) -> String {
    if line.is_empty() { "(just press Enter)".to_owned() } else { echo::long(line) }
}

pub fn quoted(line: &str) -> String {
    if line.is_empty() { "Enter alone".to_owned() } else { format!("`{}`", echo::long(line)) }
}

pub fn write_warnings(out: &mut Console, console: &ConsoleCheck) -> io::Result<()> {
    for Finding { flaw, evidence, .. } in &console.warnings {
        let mut text = format!("warning ({}): It {}.", flaw.kind().name(), summary(flaw));
        if *flaw != Flaw::NoResult {
            let lines: Vec<_> = evidence.lines.iter().map(|line| quoted(line)).collect();
            text = format!("{text} To see it happen, type {}.", lines.join(", then "));
        }
        writeln!(out, "{}\n", words::wrap(&text))?;
    }
    Ok(())
}

/// Quotes what the program says for each result, and says what the report rests on.
pub fn write_basis(
    out: &mut Console,
    console: &ConsoleCheck,
    has_computer: bool,
) -> io::Result<()> {
    for (result, lines) in &console.announcements {
        let when = match result {
            GameResult::Won(mark) => format!("When {} wins", player(*mark, console)),
            GameResult::PersonWon => "When you win".to_owned(),
            GameResult::ComputerWon => "When it wins".to_owned(),
            GameResult::Draw => "After a draw".to_owned(),
        };
        let words =
            if lines.is_empty() { "nothing".into() } else { format!("\"{}\"", lines.join(" ")) };
        writeln!(out, "{when}, it says {words}.")?;
    }
    let games = words::count(console.games, "game");
    let mut text = if has_computer {
        format!(
            "All this is from {games} played, and the games that can be pieced together from them."
        )
    } else {
        let positions = words::count(console.positions, "position");
        format!("All this is from {games} played, which reached {positions}.")
    };
    if console.was_cut_short {
        text.push_str(" The time for the check then ran out, so there may be more to find.");
    }
    if !console.answers.is_empty() {
        let answers: Vec<_> = console.answers.iter().map(|answer| quoted(answer)).collect();
        let answers = answers.join(", then ");
        text = match console.openings {
            1 => format!("{text} Its opening questions were answered with {answers}."),
            count => format!(
                "{text} Its opening questions were answered in {count} ways. Its play is judged at \
                 its best level, after {answers}."
            ),
        };
    }
    if console.needs_answers_file {
        text.push_str(" No game could be begun without the replies in its .answers file.");
    }
    if console.assumed > 0 {
        let assumed = words::count(console.assumed, "game");
        text = format!("{text} In {assumed} it did not draw its last move, so that was assumed.");
    }
    if console.draws_other_marks && has_computer {
        text.push_str(" Whoever moves first is called X here, whatever it draws for them.");
    }
    writeln!(out, "{}", words::wrap(&text))
}
