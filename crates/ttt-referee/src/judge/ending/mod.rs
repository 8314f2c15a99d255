//! Compares how all the games ended, to find the flaws that no single game shows.
//!
//! The program may speak any language. We take the lines that usually follow a result as its words
//! for that result. A game is announced wrongly if it ends with the words for another result, and
//! without the words for its own.

// Each module uses only those listed after it.
mod closing;
mod naming;

mod finished;

mod claim;

mod cast;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use ttt_core::Mark;

pub use self::finished::{LastWords, last_words};
use self::{
    closing::failure_in_place_of_a_move,
    finished::{Finished, common_lines},
};
use super::{
    game::{Ending, Judgement},
    picture::Glyphs,
};
use crate::findings::{Flaw, GameResult};

const RESULTS: [GameResult; 5] = [
    GameResult::Won(Mark::X),
    GameResult::Won(Mark::O),
    GameResult::PersonWon,
    GameResult::ComputerWon,
    GameResult::Draw,
];
/// Lines that follow every one of this many games are taken as the words for their result.
const FEW_GAMES: usize = 5;

/// The endings of all games, each with the judgement that it is part of.
pub struct Endings<'a> {
    games: Vec<Finished<'a>>,
}

impl<'a> Endings<'a> {
    /// `glyphs` are what the program draws for the two marks.
    pub fn new(
        games: impl IntoIterator<Item = (&'a Judgement, &'a Ending)>,
        glyphs: Glyphs,
    ) -> Self {
        let games = games.into_iter();
        Self {
            games: games
                .map(|(judgement, ending)| Finished::new(judgement, ending, glyphs))
                .collect(),
        }
    }

    /// The flaw in each game, if it has one.
    pub fn flaws(&self) -> Vec<Option<Flaw>> {
        // Each way to find a wrong result is tried only if the surer ones have found none, because
        // it would blame the right games for ending like the wrong ones.
        let mut flaws: Vec<_> = self.games.iter().map(Finished::wrong_claim).collect();
        if flaws.iter().all(Option::is_none) {
            for result in RESULTS {
                for other in RESULTS.into_iter().filter(|&other| other != result) {
                    self.find_borrowed_words(result, other, &mut flaws);
                }
            }
        }
        if flaws.iter().all(Option::is_none) {
            naming::find_wrong_names(&self.games, &mut flaws);
        }
        for (flaw, game) in flaws.iter_mut().zip(&self.games) {
            *flaw = failure_in_place_of_a_move(game.ending, &self.games).or(flaw.take());
        }
        // If every game ends with the same question, it may be a menu that is worded like a move.
        if !self.games.iter().all(|game| game.ending.asks_for_a_move) {
            for (flaw, game) in flaws.iter_mut().zip(&self.games) {
                if game.ending.asks_for_a_move {
                    *flaw = Some(Flaw::AskedForAMove);
                }
            }
        }
        flaws
    }

    /// Marks the games with one `result` that are ended with the words for the `other`.
    fn find_borrowed_words(
        &self,
        result: GameResult,
        other: GameResult,
        flaws: &mut [Option<Flaw>],
    ) {
        if self.with_result(other).count() < FEW_GAMES {
            return;
        }
        let others_words = common_lines(self.with_result(other));
        let rest = self.with_result(result).filter(|game| !others_words.is_subset(&game.lines));
        let own_words = match (result, other) {
            // A few odd games are not enough to show that the result has words of its own.
            _ if 4 * rest.clone().count() >= self.with_result(result).count() => common_lines(rest),
            // A game for two should treat both players alike. So if draws end with the words for
            // X's wins but not those for O's, or the other way round, the draws are announced
            // wrongly.
            (GameResult::Draw, GameResult::Won(mark)) => {
                let opposite = common_lines(self.with_result(GameResult::Won(mark.opponent())));
                if others_words.is_subset(&opposite) {
                    return;
                }
                opposite
            }
            _ => return,
        };
        for (flaw, game) in flaws.iter_mut().zip(&self.games) {
            if game.ending.result == Some(result)
                && !game.states_the_truth()
                && others_words.is_subset(&game.lines)
                && !own_words.is_subset(&game.lines)
            {
                let words = game.quote(&(&others_words - &own_words)).join(" ");
                *flaw = Some(Flaw::WrongResult { result, claimed: other, words });
            }
        }
    }

    /// The words that follow each player's wins, if they all name the loser and we don't know them.
    pub fn doubtful_words(&self) -> Vec<(Mark, String)> {
        naming::words_that_name_the_loser(&self.games)
    }

    /// Whether games with different results all end with the same words.
    pub fn has_no_result(&self) -> bool {
        let results = RESULTS.into_iter().filter(|&result| self.with_result(result).count() > 0);
        results.count() > 1 && self.games.windows(2).all(|pair| pair[0].lines == pair[1].lines)
    }

    /// For each result that was seen, the lines that most often announce it in games without a
    /// flaw. Lines that end every game are left out, unless there are no others.
    pub fn announcements(&self) -> Vec<(GameResult, Vec<String>)> {
        let shared = common_lines(self.games.iter());
        let flaws = self.flaws();
        let mut announcements = Vec::new();
        for result in RESULTS {
            let mut counts = BTreeMap::<_, usize>::new();
            for (game, flaw) in self.games.iter().zip(&flaws) {
                let is_right = game.ending.result == Some(result) && flaw.is_none();
                *counts.entry(&game.lines).or_default() += usize::from(is_right);
            }
            if let Some(game) = self.with_result(result).max_by_key(|game| counts[&game.lines]) {
                let own = &game.lines - &shared;
                announcements
                    .push((result, game.quote(if own.is_empty() { &shared } else { &own })));
            }
        }
        announcements
    }

    fn with_result(&self, result: GameResult) -> impl Iterator<Item = &Finished<'a>> + Clone {
        self.games.iter().filter(move |game| game.ending.result == Some(result))
    }
}

/// Whether two games ended alike.
pub fn are_alike(one: &Ending, other: &Ending) -> bool {
    one.result == other.result
        && one.asks_for_a_move == other.asks_for_a_move
        && one.closing == other.closing
        && last_words(one) == last_words(other)
}
