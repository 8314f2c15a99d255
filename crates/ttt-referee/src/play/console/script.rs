//! Games whose moves are chosen beforehand: the tests with bad input, and all games for two.

use std::collections::{HashMap, HashSet, VecDeque};

use ttt_core::{Board, Outcome, Position, Rules, Square, SquareSet};

use super::pool::Schedule;
use crate::{
    findings::{Dialect, Players},
    judge::game::Judgement,
};

/// One thing to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This square, or a [`Step::Quiet`] move if the computer has taken it.
    Play(Square),
    /// A move that keeps the game going, if there is one.
    Quiet,
    /// The square that the other player has just taken.
    TheirSquare,
    /// The square that the player to move took last.
    OwnSquare,
    Letter,
    EmptyLine,
    OffTheBoard,
}

/// Games to be played in order.
pub struct Scripts(pub VecDeque<Vec<Step>>);

impl Schedule for Scripts {
    type Plan = std::vec::IntoIter<Step>;

    fn has_game(&self, _playing: usize) -> bool {
        !self.0.is_empty()
    }

    fn games_left(&self) -> usize {
        self.0.len()
    }

    fn begin_game(&mut self) -> Self::Plan {
        self.0.pop_front().unwrap_or_default().into_iter()
    }

    fn choose(
        &mut self,
        steps: &mut Self::Plan,
        so_far: &Judgement,
        dialect: Dialect,
    ) -> Option<String> {
        let position = so_far.game.position();
        let mut earlier = so_far.game.moves().iter().rev().copied();
        let square = match steps.next()? {
            Step::Letter => return Some(dialect.repeat("z")),
            Step::EmptyLine => return Some(dialect.repeat("")),
            Step::OffTheBoard => return Some(dialect.off_the_board()),
            Step::Play(square) if position.legal_moves().contains(square) => Some(square),
            Step::Play(_) | Step::Quiet => quiet_move(position),
            Step::TheirSquare => earlier.next(),
            Step::OwnSquare => earlier.nth(1),
        };
        square.map(|square| dialect.spell(square))
    }
}

/// Chooses a move that keeps the game going. It blocks a line if it can, and wins only if there is
/// no other move.
fn quiet_move(position: impl Position) -> Option<Square> {
    let wins = position.winning_squares(position.turn());
    let blocks = position.winning_squares(position.turn().opponent());
    let moves = position.legal_moves().iter();
    moves.min_by_key(|&square| (wins.contains(square), !blocks.contains(square)))
}

/// The games that try taken squares, and lines that are no square.
pub fn bad_input_games(players: Players) -> Vec<Vec<Step>> {
    use Step::{EmptyLine, Letter, OffTheBoard, OwnSquare, Play, Quiet, TheirSquare};
    // A program may check each square in code of its own. Against the computer, the squares that
    // are tried are those that it chooses, so more games would add little.
    let openings = match players {
        Players::One => [Square::A1, Square::B2, Square::C3].into(),
        Players::Two => Rules::CLASSIC.squares(),
    };
    let mut games = Vec::new();
    for opening in openings {
        // Some programs ask again only once. Others count a refused move, and so end too soon.
        let mut steps = vec![Play(opening), TheirSquare, Quiet, TheirSquare, TheirSquare, Quiet];
        steps.push(OwnSquare);
        steps.extend([Quiet; 6]);
        games.push(steps);
    }
    // If a refused move costs the turn, two of them in a row let the game go on.
    games.push([&[Quiet, TheirSquare, TheirSquare][..], &[Quiet; 8]].concat());
    games.extend([Letter, EmptyLine, OffTheBoard].map(|bad_input| vec![Quiet, bad_input, Quiet]));
    games
}

/// Plans games for two that together reach every position. It remembers which positions its games
/// have reached, so that later games can aim at the rest.
pub struct Coverage {
    /// Every position, those with the fewest marks first.
    positions: Vec<Board>,
    /// Each position that a position can come from, with the move from there.
    parents: HashMap<Board, Vec<(Board, Square)>>,
    reached: HashSet<Board>,
}

impl Coverage {
    pub fn new() -> Self {
        let mut positions: Vec<_> = ttt_ai::positions(Board::new()).expect("it is 3x3").collect();
        positions.sort_by_key(|position| position.move_count());
        let mut parents: HashMap<_, Vec<_>> = HashMap::new();
        for &position in &positions {
            for (square, next) in position.successors() {
                parents.entry(next).or_default().push((position, square));
            }
        }
        Self { positions, parents, reached: HashSet::new() }
    }

    /// The games that are likeliest to find a fault: one for each line or pair of lines at each
    /// length, and one for each drawn board. The shortest come first.
    pub fn key_games(&mut self) -> Vec<Vec<Step>> {
        let mut kinds = HashSet::new();
        let mut ends = self.positions.clone();
        ends.retain(|position| {
            let lines: SquareSet = position.completed_lines().flatten().collect();
            match position.outcome() {
                Some(Outcome::Won(_)) => kinds.insert((lines, position.move_count())),
                outcome => outcome.is_some(),
            }
        });
        ends.into_iter().map(|end| self.game_through(end, end.move_count())).collect()
    }

    /// Games of at most `length` moves that reach every other position that has so few marks.
    pub fn other_games(&mut self, length: usize) -> Vec<Vec<Step>> {
        let mut games = Vec::new();
        for position in self.positions.clone().into_iter().rev() {
            if position.move_count() <= length && !self.reached.contains(&position) {
                games.push(self.game_through(position, length));
            }
        }
        games
    }

    /// Plans a game that leads to `position`, through positions that are not yet reached where it
    /// can. The game then goes on, with a move that ends it if there is one, for at most `length`
    /// moves in all.
    fn game_through(&mut self, position: Board, length: usize) -> Vec<Step> {
        let mut moves = Vec::new();
        let mut earlier = position;
        self.reached.insert(position);
        while let Some(parents) = self.parents.get(&earlier) {
            // Of the new parents, we take the one that the fewest later games could use.
            let best = parents.iter().min_by_key(|(parent, _)| {
                let children =
                    parent.successors().filter(|(_, child)| !self.reached.contains(child));
                (self.reached.contains(parent), children.count())
            });
            let &(parent, square) = best.expect("only a position with a parent is in the map");
            self.reached.insert(parent);
            moves.push(square);
            earlier = parent;
        }
        moves.reverse();

        let mut later = position;
        while moves.len() < length
            && let Some((square, next)) = later.successors().min_by_key(|(_, next)| !next.is_over())
        {
            moves.push(square);
            later = next;
        }
        moves.into_iter().map(Step::Play).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every position of each game, in order.
    fn positions_of(games: &[Vec<Step>]) -> Vec<Board> {
        let mut positions = Vec::new();
        for steps in games {
            positions.push(Board::new());
            for step in steps {
                let Step::Play(square) = step else { panic!("{step:?} is no move") };
                positions.push(positions.last().unwrap().play(*square).unwrap());
            }
        }
        positions
    }

    #[test]
    fn the_key_games_have_every_line_at_every_length_and_every_drawn_board() {
        let games = Coverage::new().key_games();
        let positions = positions_of(&games);
        let single_lines = positions.iter().filter(|end| end.completed_lines().count() == 1);
        assert_eq!(single_lines.count(), 8 * 5);
        assert_eq!(positions.iter().filter(|end| end.outcome() == Some(Outcome::Draw)).count(), 16);
        assert!(games.len() <= 100);
    }

    #[test]
    fn all_the_games_together_reach_every_position() {
        let mut coverage = Coverage::new();
        let games = [coverage.key_games(), coverage.other_games(9)].concat();
        assert_eq!(positions_of(&games).into_iter().collect::<HashSet<_>>().len(), 5478);
        assert!(games.len() < 1700, "{}", games.len());
    }
}
