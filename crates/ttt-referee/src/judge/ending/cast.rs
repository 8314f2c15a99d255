//! Finds the players that a line of an ending names.

use ttt_core::Mark;

use crate::judge::{
    game::{Ending, Judgement},
    names::Names,
    picture::Glyphs,
    vocabulary::{AFTER_AN_ARTICLE, is_in},
};

/// What the first and the second player are likely to be called, if no prompt has said. The last
/// pair are the names that we type when a game asks for two.
const USUAL_NAMES: [[&str; 2]; 4] =
    [["1", "2"], ["one", "two"], ["first", "second"], ["ada", "max"]];

/// The players of one game, and what the program calls them.
#[derive(Clone)]
pub struct Cast {
    names: Names,
    pub computer: Option<Mark>,
}

impl Cast {
    /// The names that are certain: each player's mark, and whatever the prompts call them.
    pub fn of(judgement: &Judgement, ending: &Ending, glyphs: Glyphs) -> Self {
        let mut marks = glyphs.map(|glyph| vec![glyph.to_ascii_lowercase().to_string()]);
        // These marks are English words too.
        for names in &mut marks {
            names.retain(|name| name != "a" && name != "i");
        }
        if glyphs[1] == '0' {
            marks[1].push("o".to_owned());
        }
        match judgement.first_drawn_as {
            Some(Mark::X) => {}
            Some(Mark::O) => marks.reverse(),
            None => marks = Names::default(),
        }
        Self { names: marks, computer: judgement.computer }.with(&ending.names)
    }

    /// Adds the names that the players of a game for two usually have.
    pub fn with_usual_names(self) -> Self {
        if self.computer.is_some() {
            return self;
        }
        let is_unused = |pair: &&[&str; 2]| pair.iter().all(|name| self.called(name).is_none());
        let pairs: Vec<_> = USUAL_NAMES.iter().filter(is_unused).collect();
        self.with(&[0, 1].map(|side| pairs.iter().map(|pair| pair[side].to_owned()).collect()))
    }

    fn with(mut self, more: &Names) -> Self {
        for (side, names) in more.iter().enumerate() {
            for name in names {
                if self.called(name).is_none() {
                    self.names[side].push(name.clone());
                }
            }
        }
        self
    }

    /// The player that the word at this index names.
    pub fn named_at(&self, words: &[String], index: usize) -> Option<Mark> {
        let is_article = words[index] == "o"
            && words.get(index + 1).is_some_and(|next| is_in(next, AFTER_AN_ARTICLE));
        if is_article { None } else { self.called(&words[index]) }
    }

    /// The players that these words name, in order.
    pub fn named_in(&self, words: &[String]) -> Vec<Mark> {
        (0..words.len()).filter_map(|index| self.named_at(words, index)).collect()
    }

    fn called(&self, word: &str) -> Option<Mark> {
        let mut sides = [Mark::X, Mark::O].into_iter().zip(&self.names);
        sides.find(|(_, names)| names.iter().any(|name| name == word)).map(|(mark, _)| mark)
    }
}

/// The one player among these, unless there are two or none.
pub fn only_one(players: &[Mark]) -> Option<Mark> {
    players.first().copied().filter(|first| players.iter().all(|other| other == first))
}
