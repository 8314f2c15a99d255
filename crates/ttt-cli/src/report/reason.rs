//! Why a move is good or bad, in words. Each sentence says only what is proved.

use std::cmp::Reverse;

use ttt_ai::{Analysis, Budget, ReviewedMove, Score, Tactic, Value, best_line, tactics};
use ttt_core::{Position, Square, SquareSet};

use super::words;

/// The work allowed for finding a line of play to show: about a fifth of a second.
const LINE_WORK: u64 = 50_000_000;

/// Puts moves into words.
pub struct Teller {
    /// Whether rows and columns are swapped in the drawing that the reader has.
    is_flipped: bool,
    /// One budget serves a whole report, however many lines it shows.
    budget: Budget<'static>,
}

impl Teller {
    pub fn new(is_flipped: bool) -> Self {
        Self { is_flipped, budget: Budget::work(LINE_WORK) }
    }

    /// What a best move does, as in `C1 blocks X's top row and keeps the draw`.
    pub fn merit(
        &mut self,
        position: impl Position,
        square: Square,
        score: Option<Score>,
    ) -> String {
        let (mover, other) = (position.turn(), position.turn().opponent());
        let name = |line| words::line(line, position.rules(), self.is_flipped);
        let mut deeds = Vec::new();
        for tactic in tactics(position, square) {
            deeds.push(match tactic {
                Tactic::Win(line) => {
                    return format!("{square} wins: it completes the {}", name(line));
                }
                Tactic::Block(line) => format!("blocks {other}'s {}", name(line)),
                Tactic::Fork(wins) if score.and_then(Score::plies) == Some(3) => {
                    let wins = words::list(wins, "and");
                    deeds.push(format!(
                        "forks: it threatens {wins}, and {other} can block only one"
                    ));
                    return format!("{square} {}", deeds.join(" and "));
                }
                Tactic::Fork(wins) => format!("threatens {}", words::list(wins, "and")),
                Tactic::Threat(win) => format!("threatens {win}"),
                _ => continue,
            });
        }
        let is_last = position.legal_moves().len() == 1;
        let (deed, outlook) = match score.map(|score| (score.value(), score.plies())) {
            Some((Value::Win, _)) => {
                (format!("wins by force{}", self.proof(position, square)), None)
            }
            Some((Value::Draw, _)) if is_last => ("fills the board, for a draw".to_owned(), None),
            Some((Value::Draw, _)) => ("keeps the draw".to_owned(), None),
            Some((Value::Loss, Some(1))) => {
                return format!("{square} loses, as {mover} has no move that doesn't make a line");
            }
            Some((Value::Loss, plies)) => {
                let deed = if plies.is_some() { "holds out longest" } else { "resists" };
                (
                    deed.to_owned(),
                    Some(format!("{other} still wins{}", self.proof(position, square))),
                )
            }
            None => {
                ("looks the most promising".to_owned(), Some("it is not proved best".to_owned()))
            }
        };
        if outlook.is_none() || deeds.is_empty() {
            deeds.push(deed);
        }
        let last = deeds.pop().unwrap_or_default();
        let deeds =
            if deeds.is_empty() { last } else { format!("{} and {last}", deeds.join(", ")) };
        format!("{square} {deeds}{}", outlook.map(|but| format!(", but {but}")).unwrap_or_default())
    }

    /// What is wrong with the other moves in a drawn position, where only quiet ones hold it.
    pub fn warning(&mut self, analysis: &Analysis<impl Position>) -> Option<String> {
        let position = analysis.position();
        let is_drawn = analysis.score()?.value() == Value::Draw;
        let is_obvious = !position.winning_squares(position.turn().opponent()).is_empty();
        let losses =
            analysis.moves().filter(|(_, score)| score.is_some_and(|s| s.value() == Value::Loss));
        let (worst, _) =
            losses.clone().min_by_key(|&(_, score)| score).filter(|_| is_drawn && !is_obvious)?;
        let (losses, why) = (losses.count(), self.refutation(position, worst));
        Some(match position.legal_moves().len() - losses {
            _ if losses == 1 => format!("{worst} would lose: {why}."),
            1 => format!("Every other move loses. Take {worst}: {why}."),
            _ => format!("{losses} moves lose. Take {worst}: {why}."),
        })
    }

    /// What a mistake gave away and why, and what to play instead.
    pub fn mistake(&mut self, played: &ReviewedMove<impl Position>, lost_the_game: bool) -> String {
        let (analysis, square) = (played.analysis(), played.square());
        let position = analysis.position();
        let (harm, why) = match (played.before(), played.after()) {
            (_, Some(Value::Draw)) => {
                ("gave away the win", format!("{} can now hold a draw", position.turn().opponent()))
            }
            _ if lost_the_game => ("lost the game", self.refutation(position, square)),
            (Some(Value::Win), _) => {
                ("turned a win into a loss", self.refutation(position, square))
            }
            _ => ("gave away the draw", self.refutation(position, square)),
        };
        let mistake = words::wrap(&format!("{square} {harm}: {why}."));
        format!(
            "{mistake}\n{}",
            words::wrap(&format!("Better: {}", self.best(analysis).unwrap_or_default()))
        )
    }

    /// The best moves, and what one of them does.
    pub fn best(&mut self, analysis: &Analysis<impl Position>) -> Option<String> {
        let position = analysis.position();
        // Where a loss has no known length every move keeps it, but some are known to be quick.
        let top = analysis.moves().map(|(_, score)| score).max()?;
        let best: SquareSet =
            analysis.best().iter().filter(|&square| analysis.score_of(square) == top).collect();
        // Of moves that are equally good, one that does something is the one to explain.
        let square = best.iter().min_by_key(|&square| Reverse(tactics(position, square).len()))?;
        let merit = self.merit(position, square, analysis.score());
        Some(match best.len() {
            1 => format!("{merit}."),
            all if all == position.legal_moves().len() => format!("any move. {merit}."),
            _ => format!("{}. {merit}.", words::list(best, "or")),
        })
    }

    /// How the opponent wins after a losing move.
    fn refutation(&mut self, position: impl Position, square: Square) -> String {
        let (mover, other) = (position.turn(), position.turn().opponent());
        let Ok(next) = position.play(square) else { return String::new() };
        let is_flipped = self.is_flipped;
        let name = |line| words::line(line, position.rules(), is_flipped);
        if let Some(line) = next.completed_lines().next() {
            return format!("it completes {mover}'s own {}", name(line));
        }
        let line = best_line(next, &mut self.budget).unwrap_or_default();
        let Some(&reply) = line.first() else {
            return format!("{other} can then win by force");
        };
        match tactics(next, reply).last() {
            Some(&Tactic::Win(line)) => {
                format!("{other} can then play {reply} and complete the {}", name(line))
            }
            Some(&Tactic::Fork(wins)) => {
                format!(
                    "{other} can then play {reply} and fork, threatening {}",
                    words::list(wins, "and")
                )
            }
            _ => format!("{other} can then win by force, as in {}", play_out(next, &line)),
        }
    }

    /// `, as in X B2, O A1, …`, or nothing if the line is too hard to find.
    fn proof(&mut self, position: impl Position, square: Square) -> String {
        let rest = position.play(square).ok().and_then(|next| best_line(next, &mut self.budget));
        let line = rest.map(|rest| [vec![square], rest].concat());
        line.map(|line| format!(", as in {}", play_out(position, &line))).unwrap_or_default()
    }
}

/// A line of play to the end. In misère its last move is the loser's, which needs saying.
fn play_out(position: impl Position, line: &[Square]) -> String {
    let ending = if position.rules().is_misere() { ", where every move makes a line" } else { "" };
    words::sequence(position, line) + ending
}
