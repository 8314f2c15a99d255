//! One game that came to an end, with its last words in a form that can be compared.

use std::collections::{BTreeMap, BTreeSet};

use ttt_core::{Mark, Outcome};

use super::{
    cast::Cast,
    claim::{Certainty, Claim, claims},
};
use crate::{
    findings::{Flaw, GameResult},
    judge::{
        game::{Ending, Judgement, result_of},
        picture::Glyphs,
        vocabulary::words_of,
    },
};

/// With this many games, lines that follow three quarters of them count as following them all.
const MANY_GAMES: usize = 100;

/// Lines of output, each without the numbers that differ from game to game.
pub type LastWords = BTreeSet<String>;

pub struct Finished<'a> {
    pub ending: &'a Ending,
    pub lines: LastWords,
    pub cast: Cast,
    /// Who won, if that is certain.
    pub winner: Option<Mark>,
    /// Each result that it states, with the line that does so.
    claims: Vec<(Claim, String)>,
}

impl<'a> Finished<'a> {
    pub fn new(judgement: &Judgement, ending: &'a Ending, glyphs: Glyphs) -> Self {
        let cast = Cast::of(judgement, ending, glyphs);
        let completed =
            ending.words.windows(2).filter_map(|pair| completed(&pair[0], &pair[1], &cast));
        let claims = ending.words.iter().cloned().chain(completed).flat_map(|line| {
            claims(&line, &cast).into_iter().map(move |claim| (claim, line.clone()))
        });
        let is_result =
            |&mark: &Mark| ending.result == Some(result_of(Outcome::Won(mark), cast.computer));
        let winner = [Mark::X, Mark::O].into_iter().find(is_result);
        Self { ending, lines: last_words(ending), winner, claims: claims.collect(), cast }
    }

    /// Whether it states its result in words that we know.
    pub fn states_the_truth(&self) -> bool {
        self.claims.iter().any(|(claim, _)| Some(self.result_of(*claim)) == self.ending.result)
    }

    /// A statement of another result. One that we may have misread counts only if there is no true
    /// one beside it.
    pub fn wrong_claim(&self) -> Option<Flaw> {
        let result = self.ending.result?;
        let needed = if self.states_the_truth() { Certainty::Plain } else { Certainty::Likely };
        let is_wrong = |claim: Claim| claim.certainty >= needed && self.result_of(claim) != result;
        let (claim, line) = self.claims.iter().find(|(claim, _)| is_wrong(*claim))?;
        Some(Flaw::WrongResult { result, claimed: self.result_of(*claim), words: line.clone() })
    }

    fn result_of(&self, claim: Claim) -> GameResult {
        result_of(claim.outcome, self.cast.computer)
    }

    /// Those of these lines that have any words, as the program printed them in this game.
    pub fn printed(&self, lines: &LastWords) -> Vec<&'a String> {
        let words = self.ending.words.iter().filter(|line| line.contains(char::is_alphanumeric));
        words.filter(|line| lines.contains(&without_numbers(line))).collect()
    }

    /// The first two of them.
    pub fn quote(&self, lines: &LastWords) -> Vec<String> {
        self.printed(lines).into_iter().take(2).cloned().collect()
    }
}

/// Joins a line such as `The winner is...` to the next one, if that holds nothing but a name.
fn completed(line: &str, next: &str, cast: &Cast) -> Option<String> {
    let start = line.strip_suffix("...").or(line.strip_suffix([':', '…']))?;
    let name = words_of(next);
    let is_a_name = name.len() <= 2 && cast.named_at(&name, name.len().checked_sub(1)?).is_some();
    (is_a_name && cast.named_in(&words_of(start)).is_empty()).then(|| format!("{start} {next}"))
}

pub fn last_words(ending: &Ending) -> LastWords {
    ending.words.iter().map(|line| without_numbers(line)).collect()
}

/// Replaces each number, such as a score or a time, with `#`. The numbers 1 and 2 are kept, because
/// they may name a player.
fn without_numbers(line: &str) -> String {
    let characters: Vec<_> = line.chars().collect();
    let mut text = String::new();
    for run in characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        match run {
            ['1' | '2'] => text.extend(run),
            [first, ..] if first.is_ascii_digit() => text.push('#'),
            _ => text.extend(run),
        }
    }
    text
}

/// The lines that all of these games end with, or most of them if there are many.
pub fn common_lines<'a>(games: impl Iterator<Item = &'a Finished<'a>>) -> LastWords {
    let mut total = 0;
    let mut counts = BTreeMap::<_, usize>::new();
    for game in games {
        total += 1;
        for line in &game.lines {
            *counts.entry(line).or_default() += 1;
        }
    }
    let needed = if total < MANY_GAMES { total } else { total * 3 / 4 };
    counts.into_iter().filter(|&(_, count)| count >= needed).map(|(line, _)| line.clone()).collect()
}
