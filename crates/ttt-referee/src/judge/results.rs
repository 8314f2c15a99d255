//! Decides whether each ending says its result, by its words and by comparing it with the others.
//!
//! The program may speak any language. A word that we know can show that an ending is wrong, and so
//! can an ending that belongs to another result. Nothing else can.

use std::{cell::OnceCell, collections::BTreeSet, rc::Rc};

use itertools::Itertools;
use ttt_core::{Mark, Outcome};

use super::{
    Closing, Ending, Glyphs, RESULTS,
    cast::{Cast, only_one},
    claim::{Certainty, Claim, claims, speaks_of_a_win},
    vocabulary::{FAILURE, is_in, is_number, words_of},
};
use crate::findings::Fault;

/// Lines of output, each with its names and numbers in a form that is the same from game to game.
type Lines = BTreeSet<String>;

/// What an ending says of its result.
#[derive(Clone, PartialEq, Eq)]
pub enum Said {
    Right,
    /// It says nothing, or nothing that tells this result from another.
    Nothing,
    Wrong(Fault),
    Unclear,
}

/// An ending, as it is read.
pub struct Reading<'a> {
    pub ending: &'a Ending,
    cast: Cast,
    lines: Lines,
    /// Each result that it states, with the line that does so.
    pub claims: Vec<(Claim, String)>,
    pub speaks_of_failure: bool,
    said: OnceCell<Said>,
}

impl<'a> Reading<'a> {
    pub fn new(ending: &'a Ending, glyphs: Glyphs) -> Self {
        let cast = Cast::of(ending, glyphs);
        let usual = cast.with_usual_names();
        let completed =
            ending.words.windows(2).filter_map(|pair| completed(&pair[0], &pair[1], &cast));
        let mut stated = Vec::new();
        for line in ending.words.iter().cloned().chain(completed) {
            // A name that no prompt has shown may be either player's.
            let faint = |claim| Claim { certainty: Certainty::Faint, ..claim };
            let guessed = claims(&line, &usual).into_iter().map(faint);
            let all = claims(&line, &cast).into_iter().chain(guessed);
            stated.extend(all.map(|claim| (claim, line.clone())));
        }
        let lines = ending.words.iter().map(|line| cast.normalized(line)).collect();
        let speaks_of_failure =
            ending.words.iter().flat_map(|line| words_of(line)).any(|word| is_in(&word, FAILURE));
        Self { ending, lines, claims: stated, cast, speaks_of_failure, said: OnceCell::new() }
    }

    pub fn states_the_truth(&self) -> bool {
        self.claims.iter().any(|(claim, _)| self.may_be_true(*claim))
    }

    fn may_be_true(&self, claim: Claim) -> bool {
        self.ending.outcome.is_none_or(|outcome| outcome == claim.outcome)
    }

    /// A statement of another result. One that we may have misread counts only if there is no true
    /// one beside it.
    pub fn wrong_claim(&self) -> Option<Fault> {
        let needed = if self.states_the_truth() { Certainty::Plain } else { Certainty::Likely };
        let is_wrong = |claim: &Claim| claim.certainty >= needed && !self.may_be_true(*claim);
        let (claim, words) = self.claims.iter().find(|(claim, _)| is_wrong(claim))?.clone();
        Some(Fault::WrongResult { calls_it_a_draw: claim.outcome == Outcome::Draw, words })
    }

    fn winner(&self) -> Option<Mark> {
        self.ending.outcome?.winner()
    }
}

/// The different endings of a program's games.
pub struct Results<'a> {
    readings: Vec<Rc<Reading<'a>>>,
    /// The lines that follow every game, whatever its result.
    shared: Lines,
    /// What the program does after the games in which it has something to say.
    pub usual_closings: Vec<&'a Closing>,
}

impl<'a> Results<'a> {
    pub fn new(all: &[&Rc<Reading<'a>>]) -> Self {
        let different = all.iter().unique_by(|game| {
            (game.ending.result(), &game.lines, &game.ending.closing, game.ending.is_assumed)
        });
        let readings = different.map(|game| Rc::clone(game)).collect_vec();
        let has_one_result = readings.iter().filter_map(|game| game.ending.result()).all_equal();
        let lines = readings.iter().map(|game| game.lines.clone()).filter(|_| !has_one_result);
        let shared = lines.reduce(|one, other| &one & &other).unwrap_or_default();
        let speaking =
            readings.iter().filter(|game| game.lines != shared && !game.speaks_of_failure);
        let usual_closings = speaking.map(|game| &game.ending.closing).collect();
        Self { readings, shared, usual_closings }
    }

    pub fn said(&self, game: &Reading<'_>) -> Said {
        game.said.get_or_init(|| self.compare(game)).clone()
    }

    fn compare(&self, game: &Reading<'_>) -> Said {
        if let Some(fault) = game.wrong_claim().or_else(|| self.win_after_a_draw(game)) {
            return Said::Wrong(fault);
        } else if game.states_the_truth() {
            return Said::Right;
        } else if self.own_words(game).is_empty() {
            return Said::Nothing;
        }
        let Some(result) = game.ending.result() else { return Said::Right };
        let is_alike = |other: &Reading<'_>| other.lines == game.lines;
        let alike = self.readings.iter().filter(|other| is_alike(other));
        let mut rivals = alike.filter_map(|other| other.ending.result());
        let Some(rival) = rivals.find(|&other| other != result) else {
            let may_be_wrong = self.names_only_losers() && game.winner().is_some();
            return if may_be_wrong { Said::Unclear } else { Said::Right };
        };
        let is_the_only_ending_of = |result| self.with_result(result).all(is_alike);
        // One ending for both people's wins is wrong only if it names one of them.
        let are_both_wins =
            game.ending.computer.is_none() && ![result, rival].contains(&Outcome::Draw);
        let names_the_other = self.named(game) == Some(false)
            && self.with_result(result).any(|other| self.named(other) == Some(true));
        let states_a_win = game.claims.iter().any(|(claim, _)| claim.outcome != Outcome::Draw);
        let words = self.own_words(game).join(" ");
        let wrong = Fault::WrongResult { calls_it_a_draw: rival == Outcome::Draw, words };
        match (is_the_only_ending_of(result), is_the_only_ending_of(rival)) {
            // One name for whoever wins must be wrong for one of them.
            (true, true) if are_both_wins && states_a_win => Said::Wrong(wrong),
            (true, true) => Said::Nothing,
            (false, _) if are_both_wins && names_the_other => Said::Wrong(wrong),
            (false, true) if !are_both_wins => Said::Wrong(wrong),
            _ if are_both_wins && self.named(game).is_none() => Said::Nothing,
            (true, false) => Said::Right,
            _ if self.named(game) == Some(true) => Said::Right,
            _ => Said::Unclear,
        }
    }

    /// A line of a drawn game that announces a win as other games do, but with no name in it. One with
    /// more words than theirs may be a score.
    fn win_after_a_draw(&self, game: &Reading<'_>) -> Option<Fault> {
        let phrase = |line: &str, cast: &Cast| {
            let mut words = words_of(line);
            words.retain(|word| word.len() > 1 && !is_number(word) && cast.called(word).is_none());
            words
        };
        let is_like = |line: &str, won: &Reading<'_>, other: &str| {
            other != line
                && words_of(line).len() <= words_of(other).len()
                && phrase(other, &won.cast) == phrase(line, &game.cast)
        };
        let announces_a_win = |line: &&str| {
            self.wins().any(|won| won.claims.iter().any(|(_, other)| is_like(line, won, other)))
        };
        let is_drawn = game.ending.outcome == Some(Outcome::Draw);
        let lines = self.own_words(game).into_iter();
        let line = lines.filter(|line| is_drawn && speaks_of_a_win(line)).find(announces_a_win)?;
        Some(Fault::WrongResult { calls_it_a_draw: false, words: line.to_owned() })
    }

    /// Whether an ending names just the winner, or just the loser. It is `None` if it names both or neither.
    fn named(&self, game: &Reading<'_>) -> Option<bool> {
        let words = words_of(&self.own_words(game).join(" "));
        Some(only_one(&game.cast.with_usual_names().named_in(&words))? == game.winner()?)
    }

    /// Words that we don't know may mean that the loser has lost, or they may be wrong.
    fn names_only_losers(&self) -> bool {
        self.wins().all(|game| game.ending.computer.is_none() && self.named(game) == Some(false))
    }

    /// The lines of an ending that not every game ends with.
    pub fn own_words<'b>(&self, game: &Reading<'b>) -> Vec<&'b str> {
        let words = game.ending.words.iter().map(String::as_str);
        words.filter(|line| !self.shared.contains(&game.cast.normalized(line))).collect()
    }

    pub fn said_rightly(&self) -> Vec<Outcome> {
        let right = self.readings.iter().filter(|game| !matches!(self.said(game), Said::Wrong(_)));
        right.filter_map(|game| game.ending.result()).collect()
    }

    /// Whether an early end is called a draw, if that can be told.
    pub fn calls_a_draw(&self, game: &Reading<'_>) -> Option<bool> {
        let alike = self.readings.iter().filter(|other| other.lines == game.lines);
        let endings = alike.map(|other| other.ending).filter(|ending| !ending.is_assumed);
        let claimed = game.claims.iter().map(|(claim, _)| claim.outcome);
        let outcomes = claimed.chain(endings.filter_map(|ending| ending.outcome));
        outcomes.map(|outcome| outcome == Outcome::Draw).all_equal_value().ok()
    }

    /// Whether the program does this after a game in which it has something to say, or after any game
    /// if it never has.
    pub fn is_usual(&self, closing: &Closing) -> bool {
        self.usual_closings.contains(&closing)
            || self.usual_closings.is_empty() && self.closings().any(|other| other == closing)
    }

    pub fn closings(&self) -> impl Iterator<Item = &Closing> {
        self.readings.iter().map(|game| &game.ending.closing)
    }

    /// For each result that was seen, the first lines of an ending that says it rightly, if any does.
    pub fn announcements(&self) -> Vec<(Outcome, Vec<String>)> {
        let quote = |result| {
            let game =
                self.with_result(result).min_by_key(|game| self.said(game) != Said::Right)?;
            let mut words = self.own_words(game);
            words.retain(|line| line.contains(char::is_alphanumeric));
            Some((result, words.into_iter().take(2).map(str::to_owned).collect()))
        };
        RESULTS.into_iter().filter_map(quote).collect()
    }

    fn with_result(&self, result: Outcome) -> impl Iterator<Item = &Reading<'a>> {
        let readings = self.readings.iter().map(Rc::as_ref);
        readings.filter(move |game| game.ending.result() == Some(result))
    }

    fn wins(&self) -> impl Iterator<Item = &Rc<Reading<'a>>> {
        self.readings.iter().filter(|game| game.winner().is_some())
    }
}

/// Joins a line such as `The winner is...` to the next one, if that holds nothing but a name.
fn completed(line: &str, next: &str, cast: &Cast) -> Option<String> {
    let start = line.strip_suffix("...").or(line.strip_suffix([':', '…']))?;
    let name = words_of(next);
    let is_a_name = name.len() <= 2 && cast.called(name.last()?).is_some();
    (is_a_name && cast.named_in(&words_of(start)).is_empty()).then(|| format!("{start} {next}"))
}
