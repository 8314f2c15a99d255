//! Compares the players that endings name with those that won, when we don't know the words around
//! the names.

use std::collections::BTreeMap;

use ttt_core::{Mark, Outcome};

use super::{
    cast::{Cast, only_one},
    finished::{Finished, LastWords, common_lines},
};
use crate::{
    findings::{Flaw, GameResult},
    judge::{
        game::result_of,
        vocabulary::{is_number, words_of},
    },
};

/// A won game whose ending names a player.
struct Naming {
    /// The index of the game.
    index: usize,
    winner: Mark,
    /// The players that it names, in order.
    named: Vec<Mark>,
    /// The lines that name them.
    lines: Vec<String>,
    /// The words of those lines, without the names.
    phrase: Vec<String>,
}

/// Finds the games that name the wrong player: the same phrase names the winner in some games, and
/// the loser in others. The rarer use is the wrong one.
pub fn find_wrong_names(games: &[Finished<'_>], flaws: &mut [Option<Flaw>]) {
    let draws = games.iter().filter(|game| game.ending.result == Some(GameResult::Draw));
    let said_after_draws = common_lines(draws);
    // A name that no prompt has shown may go to either player, if they draw lots to begin. So it
    // shows a fault only if it follows every win.
    let wins: Vec<_> = games.iter().filter(|game| game.winner.is_some()).collect();
    let are_wins_alike = wins.windows(2).all(|pair| pair[0].lines == pair[1].lines);
    let mut by_phrase = BTreeMap::<_, Vec<Naming>>::new();
    for (index, game) in games.iter().enumerate() {
        let cast = game.cast.clone();
        let cast = if are_wins_alike { cast.with_usual_names() } else { cast };
        if let Some(naming) = naming(index, game, &cast, &said_after_draws)
            && only_one(&naming.named).is_some()
        {
            by_phrase.entry(naming.phrase.clone()).or_default().push(naming);
        }
    }
    for namings in by_phrase.into_values() {
        let (of_winner, of_loser): (Vec<_>, Vec<_>) =
            namings.into_iter().partition(|naming| naming.named[0] == naming.winner);
        // X wins about twice as many games as O, and it is likelier that the winner is meant.
        let wrong = if of_loser.len() <= 3 * of_winner.len() { of_loser } else { of_winner };
        for Naming { index, winner, lines, .. } in wrong {
            let result = |winner| result_of(Outcome::Won(winner), games[index].cast.computer);
            let words = lines.join(" ");
            flaws[index] =
                Some(Flaw::WrongResult { result: result(winner), claimed: result(!winner), words });
        }
    }
}

/// If every win is followed by the loser's name, and by no words that we know, gives
/// those words for each winner. They may mean that the loser has lost, or they may be wrong.
pub fn words_that_name_the_loser(games: &[Finished<'_>]) -> Vec<(Mark, String)> {
    let said_after_all = common_lines(games.iter());
    let mut words = BTreeMap::new();
    for (index, game) in games.iter().enumerate().filter(|(_, game)| game.winner.is_some()) {
        match naming(index, game, &game.cast.clone().with_usual_names(), &said_after_all) {
            Some(naming) if naming.named[0] != naming.winner && !game.states_the_truth() => {
                words.entry(naming.winner).or_insert_with(|| naming.lines.join(" "));
            }
            _ => return Vec::new(),
        }
    }
    words.into_iter().collect()
}

/// Who a won game names, in the lines that are not among those to be ignored.
fn naming(index: usize, game: &Finished<'_>, cast: &Cast, ignored: &LastWords) -> Option<Naming> {
    let mut naming = Naming {
        index,
        winner: game.winner?,
        named: Vec::new(),
        lines: Vec::new(),
        phrase: Vec::new(),
    };
    let mut lines = game.printed(&(&game.lines - ignored));
    lines.retain(|line| !cast.named_in(&words_of(line)).is_empty());
    // If nothing but a scoreboard names the players, the one who has a point is meant.
    let has_only_scores = lines.iter().all(|line| score(line, cast).is_some());
    lines.retain(|line| score(line, cast).is_none_or(|score| has_only_scores && score == "1"));
    for line in lines {
        let words = words_of(line);
        naming.named.extend(cast.named_in(&words));
        naming.lines.push(line.clone());
        let is_other = |&at: &usize| cast.named_at(&words, at).is_none() && !is_number(&words[at]);
        naming.phrase.extend((0..words.len()).filter(is_other).map(|at| words[at].clone()));
    }
    (!naming.named.is_empty()).then_some(naming)
}

/// The number in a line like `X: 1`, which has a name before its colon.
fn score<'a>(line: &'a str, cast: &Cast) -> Option<&'a str> {
    let (label, value) = line.rsplit_once([':', '='])?;
    (is_number(value.trim()) && !cast.named_in(&words_of(label)).is_empty()).then(|| value.trim())
}
