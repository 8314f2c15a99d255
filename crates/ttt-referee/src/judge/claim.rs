//! Finds the result that a line states, in a language that we know.

use ttt_core::{Mark, Outcome};

use super::{
    cast::{Cast, only_one},
    vocabulary::{
        AGAINST, COMPUTER, ENGLISH, FILLER, LANGUAGES, PORTUGUESE, Vocabulary, is_in, is_number,
        words_of,
    },
};

const ENDS_OF_SENTENCES: [char; 7] = ['.', '!', '?', '|', '。', '！', '？'];
const ENDS_OF_CLAUSES: [char; 4] = [',', ';', '，', '、'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub outcome: Outcome,
    pub certainty: Certainty,
}

/// How sure we are that we have read a claim as it was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It may show that the program is right, but never that it is wrong.
    Faint,
    /// It has other words too, which we don't know.
    Likely,
    /// It has no word that could change its meaning.
    Plain,
}

/// Every result that a line states. A question, a score or an item of a menu states none.
pub fn claims(line: &str, cast: &Cast) -> Vec<Claim> {
    let line = without_speaker(line, cast);
    let sentences = line.split_inclusive(ENDS_OF_SENTENCES);
    if sentences.clone().any(|sentence| sentence.trim_matches([' ', '.']).parse::<u32>().is_ok()) {
        return Vec::new();
    }
    let mut claims = Vec::new();
    for sentence in sentences.filter(|sentence| !sentence.ends_with(['?', '？'])) {
        // A hedge holds to the end of its sentence, as in `Next time, I win`.
        let mut so_far = Vec::new();
        for text in sentence.split(ENDS_OF_CLAUSES) {
            let words = words_of(text);
            so_far.extend_from_slice(&words);
            let Some((language, verb)) = verb_in(&words) else { continue };
            let is_hedge =
                |word: &String| is_in(word, language.hedges) || is_in(word, ENGLISH.hedges);
            let clause = Clause { text, words, language, verb, cast };
            if !so_far.iter().any(is_hedge) && !clause.has_a_score() {
                claims.extend(clause.claim(sentence, line));
            }
        }
    }
    claims
}

/// Whether a line has a word for winning or losing, and is no heading such as `Winner: -`.
pub fn speaks_of_a_win(line: &str) -> bool {
    !line.contains(':') && verb_in(&words_of(line)).is_some_and(|(_, verb)| verb != Verb::Draws)
}

/// Removes the `Computer:` from `Computer: You win!`.
fn without_speaker<'a>(line: &'a str, cast: &Cast) -> &'a str {
    let Some((speaker, speech)) = line.split_once([':', '>', ']', '：']) else { return line };
    let words = words_of(speaker);
    let is_speaker = cast.computer.is_some()
        && verb_in(&words).is_none()
        && (words.iter().any(|word| is_in(word, COMPUTER)) || !cast.named_in(&words).is_empty());
    if is_speaker { speech } else { line }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Wins,
    Loses,
    Draws,
}

fn verb_of(word: &str, language: &Vocabulary) -> Option<Verb> {
    let Vocabulary { drawing, winning, losing, .. } = language;
    let lists = [(Verb::Draws, drawing), (Verb::Wins, winning), (Verb::Loses, losing)];
    lists.into_iter().find(|(_, list)| is_in(word, list)).map(|(verb, _)| verb)
}

/// The language of some words, and the one result that they speak of.
fn verb_in(words: &[String]) -> Option<(&'static Vocabulary, Verb)> {
    let mut verbs = LANGUAGES.iter().flat_map(|language| {
        words.iter().filter_map(move |word| Some((language, verb_of(word, language)?)))
    });
    let (language, verb) = verbs.next()?;
    verbs.all(|(_, other)| other == verb).then_some((language, verb))
}

/// A part of a sentence that has a word for a result.
struct Clause<'a> {
    text: &'a str,
    words: Vec<String>,
    language: &'static Vocabulary,
    verb: Verb,
    cast: &'a Cast,
}

impl Clause<'_> {
    fn claim(&self, sentence: &str, line: &str) -> Option<Claim> {
        let is_plain = (0..self.words.len()).all(|index| self.is_known(index));
        if self.verb == Verb::Draws {
            let certainty = if is_plain { Certainty::Plain } else { Certainty::Faint };
            return Some(Claim { outcome: Outcome::Draw, certainty });
        }
        let (subject, certainty) = match self.players()[..] {
            [] => self.addressed(sentence, line)?,
            ref players if is_plain => (only_one(players)?, Certainty::Plain),
            ref players => (only_one(players)?, Certainty::Likely),
        };
        let winner = if self.verb == Verb::Wins { subject } else { subject.opponent() };
        Some(Claim { outcome: Outcome::Won(winner), certainty })
    }

    /// For each name in the clause, the player that it makes the subject.
    fn players(&self) -> Vec<Mark> {
        let mut players = Vec::new();
        let mut is_opposed = false;
        for (index, word) in self.words.iter().enumerate() {
            let named = self.named_at(index);
            players.extend(named.into_iter().map(|mark| if is_opposed { !mark } else { mark }));
            // `Game over` opposes nobody.
            is_opposed |= is_in(word, AGAINST) && (word != "over" || !players.is_empty());
        }
        players
    }

    /// In Portuguese `o` also means `the`, so there it is a mark only at the end or before a verb.
    fn called(&self, words: &[String], index: usize) -> Option<Mark> {
        let is_article = self.language.winning == PORTUGUESE.winning
            && words[index] == "o"
            && words.get(index + 1).is_some_and(|next| !next.ends_with('u'));
        self.cast.called(&words[index]).filter(|_| !is_article)
    }

    /// The players that one word names. A word of Chinese may name both.
    fn named_at(&self, index: usize) -> Vec<Mark> {
        let word = &self.words[index];
        let mut players = Vec::from_iter(self.called(&self.words, index));
        if let Some(computer) = self.cast.computer {
            if is_in(word, COMPUTER) || is_in(word, self.language.me) {
                players.push(computer);
            }
            if is_in(word, self.language.you) {
                players.push(computer.opponent());
            }
        }
        players
    }

    /// The player who is spoken to, as in `Well done O, you win`.
    fn addressed(&self, sentence: &str, line: &str) -> Option<(Mark, Certainty)> {
        if !self.words.iter().any(|word| is_in(word, self.language.you)) {
            return None;
        }
        let named_in = |text| {
            let words = words_of(text);
            let named = (0..words.len()).filter_map(|index| self.called(&words, index));
            only_one(&named.collect::<Vec<_>>())
        };
        Some(match (named_in(sentence), named_in(line), self.verb) {
            (Some(player), ..) | (None, Some(player), Verb::Wins) => (player, Certainty::Likely),
            // In `X has a line. You lose!`, the other player is spoken to.
            (None, Some(player), _) => (player, Certainty::Faint),
            // With no name, it is whoever has just moved.
            (None, None, Verb::Wins) => (self.cast.winner?, Certainty::Faint),
            (None, None, _) => return None,
        })
    }

    /// Whether it has a number that is neither a player's name nor a count of moves.
    fn has_a_score(&self) -> bool {
        let text = self.text.replace(' ', "");
        let has_several_names = self.cast.named_in(&self.words).len() > 1;
        let leads_to_a_count =
            |word| verb_of(word, self.language).is_some() || self.cast.called(word).is_some();
        let mut numbers = self.words.iter().enumerate().filter(|(_, word)| is_number(word));
        numbers.any(|(index, number)| {
            let is_a_name = self.cast.called(number).is_some();
            let is_a_value = |sign| text.contains(&format!("{sign}{number}"));
            match self.words[..index].last() {
                None => !is_a_name,
                Some(_) if !is_a_name => index + 1 == self.words.len() || number.as_str() < "3",
                Some(_) if is_a_value(':') || is_a_value('=') => true,
                Some(before) => has_several_names && leads_to_a_count(before),
            }
        })
    }

    fn is_known(&self, index: usize) -> bool {
        let word = &self.words[index];
        is_in(word, FILLER)
            || verb_of(word, self.language).is_some()
            || self.verb != Verb::Draws && !self.named_at(index).is_empty()
    }
}
