//! Failing is not winning. A last move that was not drawn is believed only if the program then ends
//! the game in the way that it ends others.

use super::finished::Finished;
use crate::{
    findings::Flaw,
    judge::{
        game::{Closing, Ending},
        vocabulary::{is_in, words_of},
    },
};

const WORDS_OF_FAILURE: &str = "error exception fatal erreur fehler erro errore ошибка 错误";

/// The flaw of a game whose last move was assumed, if it ends unlike the others.
pub fn failure_in_place_of_a_move(ending: &Ending, games: &[Finished<'_>]) -> Option<Flaw> {
    if !ending.is_assumed {
        return None;
    }
    // The others are the games that were seen to their ends, or else those with another result.
    let is_any_seen = games.iter().any(|game| !game.ending.is_assumed);
    let others = games.iter().map(|game| game.ending).filter(|other| {
        if is_any_seen { !other.is_assumed } else { other.result != ending.result }
    });
    let is_usual = others.clone().any(|other| other.closing == ending.closing);
    match ending.closing {
        Closing::Hangs if !is_usual => Some(Flaw::TimedOut),
        Closing::Exits(code @ 1..) if !is_usual => Some(Flaw::Exited(code)),
        _ if speaks_of_failure(ending) && !others.clone().any(speaks_of_failure) => {
            Some(Flaw::Crashed)
        }
        Closing::Exits(_) if is_any_seen && ending.words.is_empty() => {
            others.into_iter().all(|other| !other.words.is_empty()).then_some(Flaw::EndedEarly)
        }
        _ => None,
    }
}

fn speaks_of_failure(ending: &Ending) -> bool {
    let mut words = ending.words.iter().flat_map(|line| words_of(line));
    words.any(|word| is_in(&word, WORDS_OF_FAILURE))
}
