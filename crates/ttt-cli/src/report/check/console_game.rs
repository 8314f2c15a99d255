//! The parts of a check's report that are about how a console game keeps the rules.

use std::io::{self, Write};

use itertools::Itertools;
use ttt_coach::Wording;
use ttt_core::{Board, Mark, MnkBoard, Outcome, Position, Rules};
use ttt_referee::{
    Check, ConsoleCheck, Counterexample, Criterion, Doubt, Fault, Kind, Misreading, Pattern,
    Transcript,
};
use ttt_render::Tone;
use ttt_text::{echo, words};

use crate::io::Console;

/// How many lines of a conversation are enough to show how it ended.
pub const LAST_LINES: usize = 24;
/// How many are enough to show an error and its line.
const LINES_OF_AN_ERROR: usize = 8;
/// How many are shown of a game that may not go the same way again.
const LONGEST_CONVERSATION: usize = 40;

pub const CUT_SHORT: &str = "The time for the check then ran out, so there may be more to find.";

/// Names the squares as a console game does.
pub fn wording(ConsoleCheck { dialect, .. }: &ConsoleCheck) -> Wording {
    let squares = Rules::CLASSIC.squares().iter().filter(|_| !dialect.has_our_names());
    Wording::default().with_names(squares.map(|square| (square, dialect.name(square))))
}

pub fn misreading(reason: Misreading) -> String {
    let hint =
        if reason == Misreading::MovesByItself { ", as in a game for --console" } else { "" };
    format!("{reason}{hint}")
}

/// Shows how the program names the squares, unless it does so as we do.
pub fn write_names(out: &mut Console, console: &ConsoleCheck) -> io::Result<()> {
    let wording = &wording(console);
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
pub fn write_fault(out: &mut Console, found: &Counterexample, of: &ConsoleCheck) -> io::Result<()> {
    let (wording, kind, criterion) = (&wording(of), found.kind(), found.criterion);
    let patterns = found.patterns.iter().map(|it| describe_pattern(it, &found.fault, of));
    let sentences = [describe(found, wording)].into_iter().chain(patterns).join(". ");
    let text = format!("{kind}: {sentences}. {}That fails `{criterion}`.", occasion(found));
    let drawing = out.grid().with_labels(wording.has_our_names()).draw(as_drawn(found));
    let drawing = drawing.with_last_move(found.game.moves().last().copied());
    writeln!(out, "{}\n{drawing}", words::wrap(&text))?;
    write_evidence(out, &found.transcript, of)?;
    // Other faults can be seen on the board or are quoted above, so they need no conversation.
    let shows_more = matches!(kind, Kind::Crash | Kind::Timeout | Kind::Unreadable);
    let end = found.transcript.end(LAST_LINES);
    if shows_more && !of.uses_chance && !end.is_empty() {
        writeln!(out, "The end of the conversation:\n{}", words::indented(&end))?;
    }
    Ok(())
}

/// When it happened, if that was not in a first game of legal moves.
fn occasion(fault: &Counterexample) -> &'static str {
    match (&fault.fault, fault.criterion) {
        (Fault::AcceptedTaken(_) | Fault::KeptMarks, _) => "",
        (_, Criterion::Taken) => "This was after a taken square was typed. ",
        (_, Criterion::Again) if fault.transcript.restart.is_some() => {
            "This was after it was started again, with the files that it left. "
        }
        (_, Criterion::Again) => "This was after its first game. ",
        _ => "",
    }
}

/// The position of a fault, with the marks that the program drew.
fn as_drawn(fault: &Counterexample) -> MnkBoard {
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

fn describe(found: &Counterexample, wording: &Wording) -> String {
    let position = as_drawn(found);
    let (turn, ending) = (position.turn(), ending(position, wording));
    let at = |square| format!("square {}", wording.square(square));
    match found.fault {
        Fault::Crashed => "It crashed with this position on the board".into(),
        Fault::Exited(code) => format!("It exited with the error code {code} in this position"),
        Fault::TimedOut => {
            "In this position, it neither asked for a move nor ended in the time allowed".into()
        }
        Fault::Flooded => "In this position, it kept printing and never asked for a move".into(),
        Fault::PlayedOn => format!("{ending}, but another move was made"),
        Fault::AskedForAMove => format!("{ending}, but it asked for a move"),
        Fault::EndedEarly => "It ended this game while a line could still be made".into(),
        Fault::AcceptedTaken(on) => format!("It let {turn} play on {}, which was taken", at(on)),
        Fault::Overwrote(on) => {
            format!("The mark on {} was replaced by the other player's", at(on))
        }
        Fault::Erased(on) => format!("The mark on {} vanished", at(on)),
        Fault::Misplaced { typed, drawn } => {
            format!("A move on {} was drawn on {}", at(typed), at(drawn))
        }
        Fault::ExtraMarks => "After this position, more marks appeared than were due".into(),
        Fault::Passed => "In this position it made no move, and asked for yours again".into(),
        Fault::WrongMark(on) => {
            format!("It was {turn}'s turn, but the move on {} was not drawn as that", at(on))
        }
        Fault::PlayedBadInput(on) => {
            format!("It took a line that is no square for a move on {}", at(on))
        }
        Fault::WrongResult { ref words, .. } => {
            format!("{ending}, but it said \"{}\"", words.trim_end_matches('.'))
        }
        Fault::KeptMarks | Fault::LostTurn(_) | Fault::NoResult => format!("It {}", found.fault),
    }
}

/// Says how a finished game really ended.
fn ending(position: impl Position, wording: &Wording) -> String {
    let winner = position.turn().opponent();
    match position.completed_lines().next() {
        Some(line) => format!("{winner} has won with the {}", wording.line(line, position.rules())),
        None if position.is_over() || ttt_ai::is_dead_draw(position) => {
            "This game is a draw".into()
        }
        None => "Its next move decides this game".into(),
    }
}

fn describe_pattern(pattern: &Pattern, fault: &Fault, console: &ConsoleCheck) -> String {
    let wording = &wording(console);
    let is_missed = matches!(fault, Fault::PlayedOn | Fault::AskedForAMove);
    let games = match pattern {
        Pattern::Draws => "a draw".to_owned(),
        Pattern::NinthMove => "a win on the ninth move".to_owned(),
        Pattern::WinsOf(mark) => format!("a win for {}", player(*mark, console)),
        Pattern::Lines(lines) => {
            let name = |&line| format!("the {}", wording.line(line, Rules::CLASSIC));
            let names = |joint| words::series(&lines.iter().map(name).collect_vec(), joint);
            if is_missed { names("and") } else { format!("a win with {}", names("or")) }
        }
        Pattern::Squares(squares) => {
            let squares = wording.list(*squares, "and");
            return format!("In every such game, one player has the squares {squares}");
        }
    };
    match fault {
        _ if is_missed => format!("It misses {games}"),
        Fault::WrongResult { calls_it_a_draw: true, .. } if *pattern != Pattern::Draws => {
            format!("It calls {games} a draw")
        }
        _ => format!("This happens after {games}"),
    }
}

/// Gives the lines to type. If they may lead to another game, shows the one that they led to.
pub fn write_evidence(out: &mut Console, game: &Transcript, of: &ConsoleCheck) -> io::Result<()> {
    let typed =
        |line: &str| if line.is_empty() { "(just press Enter)".into() } else { echo::long(line) };
    let lines = words::indented(&steps(game, typed, "(start it again)"));
    if !of.uses_chance {
        return writeln!(out, "To see it happen, type these lines:\n{lines}");
    }
    writeln!(out, "It uses chance, so these lines may take some tries to show it:\n{lines}")?;
    let end = game.end(LONGEST_CONVERSATION);
    let part = if end == game.end(usize::MAX) { "" } else { "the end of " };
    writeln!(out, "This is {part}the conversation that happened:\n{}", words::indented(&end))
}

fn steps(game: &Transcript, show: fn(&str) -> String, restart: &str) -> Vec<String> {
    let mut steps = game.lines.iter().map(|line| show(line)).collect_vec();
    if let Some(index) = game.restart {
        steps.insert(index.min(steps.len()), restart.to_owned());
    }
    steps
}

fn quoted(line: &str) -> String {
    if line.is_empty() { "Enter alone".to_owned() } else { format!("`{}`", echo::long(line)) }
}

pub fn how_to_see(game: &Transcript) -> String {
    match &steps(game, quoted, "start it again")[..] {
        [] => "To see it happen, start it.".to_owned(),
        steps => format!("To see it happen, type {}.", steps.join(", then ")),
    }
}

/// Writes the warnings, and why any criterion is unknown.
pub fn write_warnings(out: &mut Console, console: &ConsoleCheck) -> io::Result<()> {
    for warning @ Counterexample { fault, transcript, .. } in &console.warnings {
        let what = match fault {
            Fault::PlayedBadInput(_) | Fault::NoResult | Fault::LostTurn(_) => {
                describe(warning, &wording(console))
            }
            _ => format!("After a line that is no square, it {fault}"),
        };
        let text = format!("warning ({}): {what}. {}", warning.kind(), how_to_see(transcript));
        let error = transcript.end(if *fault == Fault::Crashed { LINES_OF_AN_ERROR } else { 0 });
        writeln!(out, "{}\n{}", words::wrap(&text), words::indented(&error))?;
    }
    for Doubt { criterion, reason, transcript, .. } in &console.doubts {
        let reason = misreading(*reason);
        let text =
            format!("`{criterion}` is unknown, because {reason}. {}", how_to_see(transcript));
        writeln!(out, "{}\n", words::wrap(&text))?;
    }
    Ok(())
}

/// Quotes what the program says for each result, and says what the report rests on.
pub fn write_basis(out: &mut Console, check: &Check, console: &ConsoleCheck) -> io::Result<()> {
    let has_computer = check.strength.is_some();
    for (result, lines) in &console.announcements {
        let when = match result {
            Outcome::Won(Mark::X) if has_computer => "When you win".to_owned(),
            Outcome::Won(Mark::O) if has_computer => "When it wins".to_owned(),
            Outcome::Won(mark) => format!("When {} wins", player(*mark, console)),
            Outcome::Draw => "After a draw".to_owned(),
        };
        let words =
            if lines.is_empty() { "nothing".into() } else { format!("\"{}\"", lines.join(" ")) };
        writeln!(out, "{when}, it says {words}.")?;
    }
    let [games, assumed] =
        [console.games, console.assumed].map(|count| words::count(count, "game"));
    let positions = words::count(console.positions, "position");
    let mut text = if has_computer {
        format!(
            "All this is from {games} played, and the games that can be pieced together from them."
        )
    } else {
        format!("All this is from {games} played, which reached {positions}.")
    };
    if check.was_cut_short {
        text.extend([" ", CUT_SHORT]);
    }
    let answers = console.answers.iter().map(|answer| quoted(answer)).join(", then ");
    text = match console.openings {
        _ if answers.is_empty() => text,
        1 => format!("{text} Its opening questions were answered with {answers}."),
        count => format!(
            "{text} Its opening questions were answered in {count} ways. Its play is judged at its \
             best level, after {answers}."
        ),
    };
    if console.needs_answers_file {
        text.push_str(" No game could be begun without the replies in its .answers file.");
    }
    if console.assumed > 0 && console.faults.is_empty() {
        text = format!("{text} In {assumed} it did not draw its last move, so that was assumed.");
    }
    if console.draws_other_marks && has_computer {
        text.push_str(" Whoever moves first is called X here, whatever it draws for them.");
    }
    writeln!(out, "{}", words::wrap(&text))
}
