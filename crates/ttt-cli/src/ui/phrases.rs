//! The words that the dialogue and the full screen share.

use ttt_ai::{Level, is_fully_solved};
use ttt_core::{
    Game, Mark, Outcome,
    variant::{Playable, VariantPosition},
};
use ttt_render::Grid;

use crate::{
    controller::Controller,
    report::{wording::Wording, words},
};

pub const NOTHING_TO_UNDO: &str = "There is no move of yours to take back.";

pub fn wording(controller: &Controller) -> Wording {
    Wording::new(controller.style(Grid::new()))
}

/// What `perfect` says at the start of a game, on a board where it can be beaten.
pub fn caveat(controller: &Controller) -> Option<&'static str> {
    let is_fallible =
        !is_fully_solved(controller.rules().grid()) && controller.level() == Some(Level::Perfect);
    is_fallible.then_some("Where I can't prove a move on this board, I play the best that I find.")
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
        return "The board is full, and nobody made a line.".to_owned();
    };
    let line = wording(controller).line(line, end.grid());
    let misere = if end.rules().is_misere() { ", and in misère a line loses" } else { "" };
    format!("{} made the {line}{misere}.", end.turn().opponent())
}

/// The command that reviews this game, with the flags that its rules need.
pub fn review_command(game: &Game<VariantPosition>) -> String {
    let rules = game.start().grid();
    let mut arguments = Vec::new();
    if !rules.is_3x3() {
        arguments.push(format!("--board {}x{}", rules.width(), rules.height()));
        arguments.push(format!("--line {}", rules.line()));
    }
    if rules.is_misere() {
        arguments.push("--misere".to_owned());
    }
    if rules.first() == Mark::O {
        arguments.push("--first o".to_owned());
    }
    arguments.push(words::spaced(game.moves()));
    format!("To go over this game: ttt review {}", arguments.join(" "))
}
