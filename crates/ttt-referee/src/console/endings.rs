//! Compares how all the games ended, to find the flaws that no single game shows.
//!
//! The program may speak any language. We take the lines that usually follow a result as its words
//! for that result. A game is announced wrongly if it ends with the words for another result, and
//! without the words for its own.

use std::collections::{BTreeMap, BTreeSet};

use ttt_core::Mark;

use super::{
    claim::claim,
    judge::{Ending, Judgement},
};
use crate::console_game::{Flaw, GameResult};

const RESULTS: [GameResult; 5] = [
    GameResult::Won(Mark::X),
    GameResult::Won(Mark::O),
    GameResult::PersonWon,
    GameResult::ComputerWon,
    GameResult::Draw,
];
/// Lines that follow every one of this many games are taken as the words for their result.
const FEW_GAMES: usize = 5;
/// With this many games, so are the lines that follow three quarters of them.
const MANY_GAMES: usize = 100;

/// Lines of output, each without the numbers that differ from game to game.
type Lines = BTreeSet<String>;

/// The endings of all games, each with the judgement that it is part of.
pub struct Endings<'a> {
    games: Vec<Finished<'a>>,
}

struct Finished<'a> {
    judgement: &'a Judgement,
    ending: &'a Ending,
    lines: Lines,
}

impl<'a> Endings<'a> {
    pub fn new(games: impl IntoIterator<Item = (&'a Judgement, &'a Ending)>) -> Self {
        let games = games.into_iter().map(|(judgement, ending)| Finished {
            judgement,
            ending,
            lines: lines_of(ending),
        });
        Self { games: games.collect() }
    }

    /// The flaw in each game, if it has one.
    pub fn flaws(&self) -> Vec<Option<Flaw>> {
        let mut flaws: Vec<_> = self.games.iter().map(Finished::wrong_claim).collect();
        // If English words have already shown some games to be wrong, we skip the comparison,
        // because it would blame the right games for ending like the wrong ones.
        if flaws.iter().all(Option::is_none) {
            for result in RESULTS {
                for other in RESULTS.into_iter().filter(|&other| other != result) {
                    self.find_borrowed_words(result, other, &mut flaws);
                }
            }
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
                && others_words.is_subset(&game.lines)
                && !own_words.is_subset(&game.lines)
            {
                let words = game.quote(&(&others_words - &own_words)).join(" ");
                *flaw = Some(Flaw::WrongResult { result, claimed: other, words });
            }
        }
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

impl Finished<'_> {
    fn wrong_claim(&self) -> Option<Flaw> {
        let result = self.ending.result?;
        self.ending.words.iter().find_map(|line| {
            let claimed = claim(line, self.ending, self.judgement).filter(|&it| it != result)?;
            Some(Flaw::WrongResult { result, claimed, words: line.clone() })
        })
    }

    /// The first two of these lines that have any words, as the program printed them in this game.
    fn quote(&self, lines: &Lines) -> Vec<String> {
        let words = self.ending.words.iter().filter(|line| line.contains(char::is_alphanumeric));
        words.filter(|line| lines.contains(&without_numbers(line))).take(2).cloned().collect()
    }
}

/// Whether two games ended alike.
pub fn are_alike(one: &Ending, other: &Ending) -> bool {
    one.result == other.result
        && one.asks_for_a_move == other.asks_for_a_move
        && lines_of(one) == lines_of(other)
}

fn lines_of(ending: &Ending) -> Lines {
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
fn common_lines<'a>(games: impl Iterator<Item = &'a Finished<'a>>) -> Lines {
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

#[cfg(test)]
mod tests {
    use super::{
        super::{
            claim::tests::{ending, judgement},
            judge::State,
        },
        *,
    };

    const X: GameResult = GameResult::Won(Mark::X);
    const O: GameResult = GameResult::Won(Mark::O);
    const DRAW: GameResult = GameResult::Draw;

    /// Each group is a number of games, their result and their words. Gives how many are flawed.
    fn count_flaws(groups: &[(usize, GameResult, &[&str])]) -> usize {
        let judgement = judgement(State::InPlay);
        let games =
            groups.iter().flat_map(|&(count, result, words)| vec![ending(result, words); count]);
        let games: Vec<_> = games.collect();
        let endings = Endings::new(games.iter().map(|ending| (&judgement, ending)));
        endings.flaws().into_iter().flatten().count()
    }

    #[test]
    fn a_win_that_gets_the_words_of_a_draw_is_wrong_in_any_language() {
        let groups: [(_, _, &[_]); 4] = [
            (16, X, &["Sieg: X", "Nochmal?"]),
            (30, X, &["Keiner", "Nochmal?"]),
            (16, O, &["Sieg: O", "Nochmal?"]),
            (16, DRAW, &["Keiner", "Nochmal?"]),
        ];
        assert_eq!(count_flaws(&groups), 30);
    }

    #[test]
    fn winners_that_are_sometimes_swapped_are_wrong() {
        let groups: [(_, _, &[_]); 4] = [
            (200, X, &["Gana X"]),
            (9, X, &["Gana O"]),
            (100, O, &["Gana O"]),
            (8, O, &["Gana X"]),
        ];
        assert_eq!(count_flaws(&groups), 17);
    }

    #[test]
    fn a_draw_that_is_always_given_to_one_player_is_wrong() {
        assert_eq!(
            count_flaws(&[(9, X, &["Gana X"]), (9, O, &["Gana O"]), (7, DRAW, &["Gana X"])]),
            7
        );
    }

    #[test]
    fn english_shows_a_winner_who_is_always_the_wrong_one() {
        assert_eq!(
            count_flaws(&[(9, X, &["O wins"]), (8, O, &["X wins"]), (7, DRAW, &["Tie"])]),
            17
        );
    }

    #[test]
    fn harmless_habits_are_no_flaw() {
        let naming_the_loser: [(_, _, &[_]); 3] =
            [(9, X, &["o loses"]), (9, O, &["x loses"]), (9, DRAW, &["nobody wins"])];
        let remarking_on_a_full_board: [(_, _, &[_]); 3] =
            [(9, X, &["Gana X"]), (9, X, &["Lleno", "Gana X"]), (9, DRAW, &["Lleno"])];
        let drawing_lots_for_names: [(_, _, &[_]); 4] =
            [(60, X, &["Eva!"]), (50, X, &["Max!"]), (55, O, &["Eva!"]), (65, O, &["Max!"])];
        let one_odd_ending: [(_, _, &[_]); 3] =
            [(40, X, &["Gewonnen"]), (2, X, &["Wie bitte?"]), (20, O, &["Gewonnen"])];
        assert_eq!(count_flaws(&one_odd_ending), 0);
        assert_eq!(count_flaws(&naming_the_loser), 0);
        assert_eq!(count_flaws(&remarking_on_a_full_board), 0);
        assert_eq!(count_flaws(&drawing_lots_for_names), 0);
    }

    #[test]
    fn a_question_for_a_move_is_a_flaw_only_if_other_games_end_without_it() {
        let judgement = judgement(State::InPlay);
        let asking = Ending { asks_for_a_move: true, ..ending(DRAW, &[]) };
        let won = ending(X, &["X wins"]);
        let flaws = |games: [&Ending; 2]| Endings::new(games.map(|it| (&judgement, it))).flaws();
        assert_eq!(flaws([&asking, &won]), [Some(Flaw::AskedForAMove), None]);
        assert_eq!(flaws([&asking, &asking]), [None, None]);
    }
}
