//! Tells a function that returns a position's value from one that chooses bad moves.

use ttt_core::{Board, Rules};
use ttt_sandbox::Reply;

use super::protocol::Bot;

/// Each of these is drawn whoever moves. They have no empty square, row or column in common, so no
/// function that returns moves gives one answer to them all.
const DRAWN: [&str; 3] = [".OX/XXO/OXO", "XOX/O.X/OXO", "XXO/OOX/XO."];
/// One player has two threats in each of these, and so wins whoever moves.
const DECIDED: [&str; 2] = ["XX./XO./..O", "OO./OXX/.X."];

/// Whether the function's answer, or the first or last part of it, is the same for all drawn
/// positions and for no others.
pub fn returns_scores(bot: &mut Bot, rules: Rules) -> bool {
    if rules != Rules::CLASSIC {
        return false;
    }
    let (Some(drawn), Some(decided)) = (answers(bot, &DRAWN), answers(bot, &DECIDED)) else {
        return false;
    };
    [<[String]>::first, <[String]>::last].into_iter().any(|part| {
        let draw = part(&drawn[0]);
        drawn.iter().all(|answer| part(answer) == draw)
            && decided.iter().all(|answer| part(answer) != draw)
    })
}

/// The parts of its answer in each position, if it answers in all of them.
fn answers(bot: &mut Bot, positions: &[&str]) -> Option<Vec<Vec<String>>> {
    let mut answers = Vec::new();
    for position in positions {
        let position: Board = position.parse().expect("it is a position");
        let Ok(Reply::Line(text)) = bot.ask(position.into()) else { return None };
        answers.push(text.split(',').map(str::to_owned).collect());
    }
    Some(answers)
}
