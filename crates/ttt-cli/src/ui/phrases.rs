//! The words that the dialogue and the full screen share.

use std::path::Path;

use ttt_ai::{Level, is_fully_solved};
use ttt_core::{
    Game, Mark, Outcome, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_render::Grid;
use ttt_text::echo;

use crate::{
    controller::{Controller, Opponent},
    report::{ultimate, wording::Wording, words},
};

pub fn cannot_undo(controller: &Controller) -> &'static str {
    if controller.can_go_back() {
        "There is no move of yours to take back."
    } else {
        "A CodinGame bot can't take a move back."
    }
}

/// Says why a square can't be played, if it can't.
pub fn refusal(position: VariantPosition, square: Square, wording: Wording) -> Option<String> {
    let error = position.play(square).err()?;
    Some(match position.get(square) {
        Some(mark) => format!("{} is taken by {mark}.", wording.square(square)),
        None => format!("{error}."),
    })
}

pub fn wording(controller: &Controller) -> Wording {
    Wording::new(controller.style(Grid::new()))
}

/// What `perfect` says at the start of a game, on a board where it can be beaten.
pub fn caveat(controller: &Controller) -> Option<&'static str> {
    let is_fallible =
        !is_fully_solved(controller.rules().grid()) && controller.level() == Some(Level::Perfect);
    is_fallible.then_some(match controller.rules() {
        Variant::Mnk(_) => "Where I can't prove a move on this board, I play the best that I find.",
        Variant::Ultimate(_) => "I can't see to the end of this game, so I can be beaten.",
    })
}

pub fn result(controller: &Controller, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(mark) if controller.is_two_players() => format!("{mark} won"),
        Outcome::Draw if controller.is_two_players() => "Cat's".to_owned(),
        Outcome::Won(mark) if controller.is_computer(mark) => "I beat you!".to_owned(),
        Outcome::Won(_) => "You beat me!".to_owned(),
        Outcome::Draw => "It's a draw!".to_owned(),
    }
}

/// Why a finished game ended.
pub fn ending(controller: &Controller) -> String {
    let end = controller.position();
    let Some(line) = end.completed_lines().next() else {
        return end
            .ultimate()
            .map_or("The board is full, and nobody made a line.".to_owned(), |end| {
                ultimate::ending(&end)
            });
    };
    let line = wording(controller).line(line, end.rules());
    let misere = if end.rules().is_misere() { ", and in misère a line loses" } else { "" };
    format!("{} made the {line}{misere}.", end.turn().opponent())
}

/// The command that reviews this game.
pub fn review_command(game: &Game<VariantPosition>) -> String {
    let mut arguments = flags_of(game.start().rules());
    arguments.push(words::spaced(game.moves()));
    format!("To go over this game: ttt review {}", arguments.join(" "))
}

/// The command that goes on with a saved game on the full screen.
pub fn reopen_command(controller: &Controller, file: &Path) -> String {
    let mut command = "ttt --tui".to_owned();
    // The file holds neither of these.
    if controller.has_bot() {
        command = format!("{command} {}", bot_flags(controller));
    }
    if controller.is_coached {
        command.push_str(" --coach");
    }
    format!("{command} --resume {}", quoted(&echo::path(file)))
}

fn bot_flags(controller: &Controller) -> String {
    let sandbox = if controller.uses_sandbox { "" } else { " --no-sandbox" };
    format!("--bot {}{sandbox}", quoted(controller.opponents_name().unwrap_or_default()))
}

/// Text as one word of a shell's command.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "./_-".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The command that goes on with this game on the full screen, after these moves.
pub fn resume_command(controller: &Controller, moves: &[Square]) -> String {
    let mut arguments = flags_of(controller.rules());
    arguments.push(match controller.opponent() {
        Opponent::Person => "--two-players".to_owned(),
        Opponent::Level { level, .. } => format!("--level {level}"),
        Opponent::Bot { .. } => bot_flags(controller),
    });
    if controller.is_computer(Mark::X) {
        arguments.push("--as o".to_owned());
    }
    if controller.is_coached {
        arguments.push("--coach".to_owned());
    }
    arguments.extend(controller.think().map(|think| format!("--think {}", think.as_secs_f64())));
    let moves = words::spaced(moves);
    format!("ttt --tui {} --moves \"{moves}\"", arguments.join(" "))
}

fn flags_of(variant: Variant) -> Vec<String> {
    let mut flags = Vec::new();
    match variant {
        Variant::Ultimate(rules) if rules.is_most_boards() => {
            flags.push("--ultimate --most-boards".to_owned())
        }
        Variant::Ultimate(_) => flags.push("--ultimate".to_owned()),
        Variant::Mnk(rules) if rules.is_3x3() => {}
        Variant::Mnk(rules) => flags.push(format!(
            "--board {}x{} --line {}",
            rules.width(),
            rules.height(),
            rules.line()
        )),
    }
    if variant.is_misere() {
        flags.push("--misere".to_owned());
    }
    if variant.first() == Mark::O {
        flags.push("--first o".to_owned());
    }
    flags
}
