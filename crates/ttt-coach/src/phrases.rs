//! The words that the dialogue and the full screen share.

use ttt_ai::{Level, is_fully_solved};
use ttt_core::{
    Mark, Outcome, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_render::Grid;

use crate::{Wording, controller::Controller, ultimate};

/// Says why no move was taken back.
pub fn cannot_undo(controller: &Controller) -> &'static str {
    if controller.can_go_back() {
        "There is no move of yours to take back."
    } else {
        "A CodinGame bot can't take a move back."
    }
}

/// Says why a square can't be played, if it can't.
pub fn refusal(position: VariantPosition, square: Square, wording: &Wording) -> Option<String> {
    let error = position.play(square).err()?;
    Some(match position.get(square) {
        Some(mark) => format!("{} is taken by {mark}.", wording.square(square)),
        None => format!("{error}."),
    })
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

/// Announces the result of a game.
pub fn result(controller: &Controller, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(mark) if controller.is_two_players() => format!("{mark} won"),
        Outcome::Draw if controller.is_two_players() => "Cat's".to_owned(),
        Outcome::Won(mark) if controller.is_computer(mark) => "I beat you!".to_owned(),
        Outcome::Won(_) => "You beat me!".to_owned(),
        Outcome::Draw => "It's a draw!".to_owned(),
    }
}

/// Praise for a decided game of 3x3 that `perfect` did not win.
pub fn praise(controller: &Controller) -> Option<&'static str> {
    let is_classic = controller.rules().with_first(Mark::X) == Variant::CLASSIC;
    let is_drawn = !matches!(controller.position().outcome(), Some(Outcome::Won(_)));
    (is_classic && is_drawn && controller.level() == Some(Level::Perfect))
        .then_some("Well done! Nobody can do better against this level.")
}

/// Why a finished game ended.
pub fn ending(controller: &Controller) -> String {
    let end = controller.position();
    let Some(line) = end.completed_lines().next() else {
        return match end {
            VariantPosition::Mnk(_) => "The board is full, and nobody made a line.".to_owned(),
            VariantPosition::Ultimate(end) => ultimate::ending(&end),
        };
    };
    let line = Wording::new(controller.style(Grid::new())).line(line, end.rules());
    let misere = if end.rules().is_misere() { ", and in misère a line loses" } else { "" };
    format!("{} made the {line}{misere}.", end.turn().opponent())
}

/// A line that names the rules, or nothing for the classic ones.
pub fn rules(rules: impl Into<Variant>) -> String {
    let rules = rules.into();
    if rules == Variant::CLASSIC { String::new() } else { format!("Rules: {rules}.\n") }
}

/// The rules, for a game that a newcomer may not know.
pub const fn how_to_play(rules: Variant) -> Option<&'static str> {
    match rules {
        Variant::Mnk(_) => None,
        Variant::Ultimate(_) => Some(ultimate::RULES),
    }
}
