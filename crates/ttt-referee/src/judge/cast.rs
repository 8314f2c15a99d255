//! What a program calls its players: by their marks, and as it asks each of them to move.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use ttt_core::{Mark, Outcome};

use super::{
    picture::Glyphs,
    record::Ending,
    vocabulary::{is_in, is_number, words_of},
};

/// What the first and the second player are likely to be called, if no prompt has said. The last
/// pair are the names that we type when a game asks for two.
const USUAL_NAMES: [[&str; 2]; 4] =
    [["1", "2"], ["one", "two"], ["first", "second"], ["ada", "max"]];

/// The words that stand for X, and those that stand for O.
type Names = [Vec<String>; 2];
/// A word, after the words on either side of it.
type Slot = ([Option<String>; 2], String);

/// The players of one game, and what the program calls them.
#[derive(Clone)]
pub struct Cast {
    names: Names,
    pub computer: Option<Mark>,
    pub winner: Option<Mark>,
}

impl Cast {
    /// The names that are certain.
    pub fn of(ending: &Ending, glyphs: Glyphs) -> Self {
        let mut marks = glyphs.map(|glyph| vec![glyph.to_ascii_lowercase().to_string()]);
        // These marks are English words too.
        for names in &mut marks {
            names.retain(|name| name != "a" && name != "i");
        }
        if glyphs[1] == '0' {
            marks[1].push("o".to_owned());
        }
        match ending.first_drawn_as {
            Some(Mark::X) => {}
            Some(Mark::O) => marks.reverse(),
            None => marks = Names::default(),
        }
        let winner = ending.outcome.and_then(Outcome::winner);
        Self { names: marks, computer: ending.computer, winner }.with(names_in(&ending.prompts))
    }

    /// Adds the names that the players of a game for two usually have.
    pub fn with_usual_names(&self) -> Self {
        let is_unused = |pair: &&[&str; 2]| {
            self.computer.is_none() && pair.iter().all(|name| self.called(name).is_none())
        };
        let pairs = USUAL_NAMES.iter().filter(is_unused);
        let names = [0, 1].map(|side| pairs.clone().map(|pair| pair[side].to_owned()).collect());
        self.clone().with(names)
    }

    fn with(mut self, more: Names) -> Self {
        for (side, mut names) in more.into_iter().enumerate() {
            names.retain(|name| self.called(name).is_none());
            self.names[side].extend(names);
        }
        self
    }

    pub fn called(&self, word: &str) -> Option<Mark> {
        let mut sides = [Mark::X, Mark::O].into_iter().zip(&self.names);
        sides.find(|(_, names)| names.iter().any(|name| name == word)).map(|(mark, _)| mark)
    }

    /// The players that these words name, in order.
    pub fn named_in(&self, words: &[String]) -> Vec<Mark> {
        words.iter().filter_map(|word| self.called(word)).collect()
    }

    /// A line in a form that is the same whoever is called what, and whatever the score or the time.
    /// The numbers up to 2 are kept, because they may stand for a player or for a point.
    pub fn normalized(&self, line: &str) -> String {
        let is_a_figure = |word: &&str| word.matches(char::is_numeric).count() > 1;
        let words = line.split_whitespace().filter(|word| !is_a_figure(word)).flat_map(words_of);
        let words = words.filter(|word| !is_number(word) || word.as_str() < "3");
        let mut words = words.map(|word| match self.called(&word) {
            Some(mark) if mark == self.computer.unwrap_or(Mark::X) => "<one>".to_owned(),
            Some(_) => "<other>".to_owned(),
            None => word,
        });
        if line.contains(char::is_alphanumeric) { words.join(" ") } else { line.to_owned() }
    }
}

/// The one player among these, unless there are two or none.
pub fn only_one(players: &[Mark]) -> Option<Mark> {
    players.iter().copied().all_equal_value().ok()
}

/// A name is a word that stands in every prompt of one player, in the place where another word
/// stands in every prompt of the other. Each prompt is the lines that came before one move.
fn names_in(prompts: &[BTreeSet<Vec<String>>; 2]) -> Names {
    let [x_words, o_words] = prompts.each_ref().map(|prompts| {
        prompts.iter().flatten().flat_map(|line| words_of(line)).collect::<BTreeSet<_>>()
    });
    let common = &x_words & &o_words;
    let [for_x, for_o] = prompts.each_ref().map(|prompts| {
        let slots = prompts.iter().map(|lines| slots_in(lines, &common));
        slots.reduce(|shared, slots| &shared & &slots).unwrap_or_default()
    });
    let pairs = iproduct!(for_x.difference(&for_o), for_o.difference(&for_x));
    let (x_names, o_names): (BTreeSet<_>, BTreeSet<_>) = pairs
        .filter(|((place, _), (other_place, _))| place == other_place)
        .map(|((_, x_word), (_, o_word))| (x_word.clone(), o_word.clone()))
        .unzip();
    // A line such as `Ann against Bob, Ann to move` names each player in both prompts.
    [&x_names - &o_names, &o_names - &x_names].map(Vec::from_iter)
}

/// Numbers, marks and any other words that are not `common` to both players are all alike as
/// neighbours, because they change along with the name.
fn slots_in(lines: &[String], common: &BTreeSet<String>) -> BTreeSet<Slot> {
    let varies = |word: &String| is_number(word) || is_in(word, "x o") || !common.contains(word);
    let neighbour = |word: &String| if varies(word) { "#".to_owned() } else { word.clone() };
    let mut slots = BTreeSet::new();
    for words in lines.iter().map(|line| words_of(line)) {
        for (index, word) in words.iter().enumerate() {
            let around = [words[..index].last(), words.get(index + 1)];
            slots.insert((around.map(|word| word.map(neighbour)), word.clone()));
        }
    }
    slots
}
