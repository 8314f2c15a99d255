//! Games whose moves are chosen beforehand: the tests with bad input, and all games for two.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use itertools::Itertools;
use strum::VariantArray;
use ttt_core::{Board, Outcome, Position, Rules, Square, SquareSet};

use crate::{
    findings::Players,
    judge::{BadInput, Script, Step},
};

/// The games for two that are likeliest to find a fault, the shortest first.
pub static KEY_GAMES: LazyLock<Vec<Script>> = LazyLock::new(|| Coverage::new().key_games());
/// The games for two that reach every other position.
pub static OTHER_GAMES: LazyLock<Vec<Script>> = LazyLock::new(|| {
    let mut coverage = Coverage::new();
    coverage.key_games();
    coverage.other_games()
});

/// The games that try taken squares, and lines that are no square. Each is played to its end, because
/// some programs count a refused move, and so end too soon.
pub fn bad_input_games(players: Players) -> Vec<Script> {
    use Step::{Bad, Play, Quiet};
    let [theirs, own] = [BadInput::TheirSquare, BadInput::OwnSquare].map(Bad);
    // A program may check each square in code of its own. Against the computer, the squares that
    // are tried are those that it chooses, so more games would add little.
    let (openings, with_own) = match players {
        Players::One => ([Square::A1, Square::B2, Square::C3].into(), vec![Quiet, own]),
        Players::Two => (Rules::CLASSIC.squares(), vec![Quiet, Quiet, own, Quiet, own]),
    };
    let mut games: Vec<_> =
        openings.iter().map(|opening| vec![Play(opening), theirs, Quiet, theirs, Quiet]).collect();
    // Some programs ask again only once. And if a refused move costs the turn, two let the game go on.
    games.push(vec![Quiet, theirs, theirs]);
    games.push(with_own);
    // Both ends of the board are left empty, because that is where such a line may be played.
    games.extend(BadInput::VARIANTS[2..].iter().map(|&input| vec![Play(Square::B1), Bad(input)]));
    games.into_iter().map(played_out).collect()
}

fn played_out(steps: impl IntoIterator<Item = Step>) -> Script {
    Script { steps: steps.into_iter().chain([Step::Quiet; 8]).collect(), second: None }
}

/// The same test, for a program that pauses after each refusal.
pub fn with_enter(script: &Script) -> Script {
    let enter = |step| matches!(step, Step::Bad(_)).then_some(Step::Enter);
    played_out(script.steps.iter().flat_map(|&step| [Some(step), enter(step)]).flatten())
}

/// Plans games for two that together reach every position. It remembers which positions its games
/// have reached, so that later games can aim at the rest.
struct Coverage {
    /// Every position, those with the fewest marks first.
    positions: Vec<Board>,
    /// Each position that a position can come from, with the move from there.
    parents: HashMap<Board, Vec<(Board, Square)>>,
    reached: HashSet<Board>,
}

impl Coverage {
    fn new() -> Self {
        let mut positions: Vec<_> = ttt_ai::positions(Board::new()).expect("it is 3x3").collect();
        positions.sort_by_key(|position| position.move_count());
        let moves = positions.iter().flat_map(|&parent| {
            parent.successors().map(move |(square, child)| (child, (parent, square)))
        });
        let parents = moves.into_group_map();
        Self { positions, parents, reached: HashSet::new() }
    }

    /// One game for each line or pair of lines at each length, and one for each drawn board. Then each
    /// player holds any three squares that are no line, if no game so far has let them.
    fn key_games(&mut self) -> Vec<Script> {
        let mut kinds = HashSet::new();
        let mut games = Vec::new();
        for position in self.positions.clone() {
            let lines: SquareSet = position.completed_lines().flatten().collect();
            let is_key = match position.outcome() {
                Some(Outcome::Won(_)) => kinds.insert((lines, position.move_count())),
                outcome => outcome.is_some(),
            };
            games.extend(is_key.then(|| self.game_through(position)));
        }
        for position in self.positions.clone().into_iter().filter(|position| !position.is_over()) {
            let mover = position.turn().opponent();
            let is_held = |other: &Board| {
                !other.is_over() && position.marks(mover).is_subset(other.marks(mover))
            };
            if position.marks(mover).len() == 3 && !self.reached.iter().any(is_held) {
                games.push(self.game_through(position));
            }
        }
        games
    }

    fn other_games(&mut self) -> Vec<Script> {
        let mut games = Vec::new();
        for position in self.positions.clone().into_iter().rev() {
            if !self.reached.contains(&position) {
                games.push(self.game_through(position));
            }
        }
        games
    }

    /// Plans a game that leads to `position`, through positions that are not yet reached where it
    /// can. The game then goes on, with a move that ends it if there is one.
    fn game_through(&mut self, position: Board) -> Script {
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
        while let Some((square, next)) = later.successors().min_by_key(|(_, next)| !next.is_over())
        {
            moves.push(square);
            later = next;
        }
        Script { steps: moves.into_iter().map(Step::Play).collect(), second: None }
    }
}
