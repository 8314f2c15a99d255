//! Plays every game against a strategy, and writes what it finds into a report.

use std::collections::BTreeMap;

use ttt_core::{Game, Mark, Outcome, Position, Rules, SquareSet};

use super::{
    grading::{is_misplay, is_slow_win},
    report::{Loss, Misplay, Report},
};
use crate::{
    Fault, Tally,
    engine::packing::{self, pack, pack_set, unpack, unpack_set},
};

/// The strategy's choices in each position that it has been asked about. They are packed, because
/// 4x4 has millions of positions.
///
/// An entry of zero means that the position has not been asked about. To keep an answer with no
/// choices from looking like that, the occupied squares are stored along with the choices. Only the
/// empty board with no choices is still zero, and so it is asked about again.
pub(super) struct Answers(Vec<u16>);

impl Answers {
    pub(super) fn get(&self, position: impl Position) -> Option<SquareSet> {
        let bits = self.0[packing::index(pack(position, Mark::X))];
        (bits != 0).then(|| unpack_set(position.rules(), bits) & position.legal_moves())
    }

    fn insert(&mut self, position: impl Position, choices: SquareSet) {
        let [x, o] = pack(position, Mark::X);
        self.0[packing::index([x, o])] = pack_set(position.rules(), choices) | x | o;
    }
}

/// All the games that have reached one position. They go on in the same ways from there, so they
/// are played on together, and only one of them is kept as an example.
#[derive(Clone, Copy)]
struct GamesFromHere {
    /// The moves of the example, with four bits for each, and the last move in the lowest bits.
    moves: u64,
    /// Whether the strategy has misplayed in the example. If it has misplayed in any of the games,
    /// then the example is one of those.
    has_misplay: bool,
    /// The number of games. It is at most 8! × 8!, the number of orders for both sides' marks.
    count: u32,
}

impl GamesFromHere {
    /// The single game that has no moves yet.
    const START: Self = Self { moves: 0, has_misplay: false, count: 1 };

    /// Adds games that have reached the same position by other moves.
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        if other.has_misplay && !self.has_misplay {
            self.moves = other.moves;
            self.has_misplay = true;
        }
    }

    /// The example as a game, given where it started and how many moves it has.
    fn example<P: Position>(self, start: P, length: usize) -> Game<P> {
        let mut game = Game::new(start);
        for moves_after in (0..length).rev() {
            let bit_number = self.moves >> (4 * moves_after) & 0xf;
            let square = unpack_set(start.rules(), 1 << bit_number).first();
            game.play(square.expect("it was packed from a square")).expect("it was played");
        }
        game
    }
}

/// One run of an audit.
pub(super) struct Examiner<'a, P: Position> {
    choices: &'a mut dyn FnMut(P) -> Result<SquareSet, Fault<P>>,
    pub(super) answers: Answers,
    pub(super) report: Report<P>,
}

impl<'a, P: Position> Examiner<'a, P> {
    /// `choices` gives the strategy's moves in a position. They must all be legal.
    pub(super) fn new(
        rules: Rules,
        choices: &'a mut dyn FnMut(P) -> Result<SquareSet, Fault<P>>,
    ) -> Self {
        let answers = Answers(vec![0; packing::table_len(rules)]);
        Self { choices, answers, report: Report::new() }
    }

    /// Plays every game in which the strategy has `mark`, and counts how they end.
    ///
    /// The games all advance together, one move at a time, so the first loss that is found is as
    /// short as any. A *layer* is all the positions after the same number of moves.
    pub(super) fn play_every_game(&mut self, start: P, mark: Mark) -> Result<Tally, Fault<P>> {
        let rules = start.rules();
        let mut tally = Tally::default();
        let mut layer = BTreeMap::from([(pack(start, start.turn()), GamesFromHere::START)]);
        let mut turn = start.turn();
        for length in 0..=start.legal_moves().len() {
            for (key, games) in std::mem::take(&mut layer) {
                let position: P = unpack(rules, key, turn);
                if let Some(outcome) = position.outcome() {
                    tally.add(mark, outcome, games.count.into());
                    let is_lost = outcome == Outcome::Won(mark.opponent());
                    if is_lost && games.has_misplay && self.is_shortest_loss(length) {
                        let game = games.example(start, length);
                        self.report.shortest_loss = Some(Loss { mark, game });
                    }
                    continue;
                }
                let is_its_turn = turn == mark;
                let squares =
                    if is_its_turn { self.ask(position)? } else { position.legal_moves() };
                for square in squares {
                    let next = position.play(square).expect("only legal choices are followed");
                    let games = GamesFromHere {
                        moves: games.moves << 4 | u64::from(packing::bit_number(rules, square)),
                        has_misplay: games.has_misplay
                            || (is_its_turn && is_misplay(position, square)),
                        count: games.count,
                    };
                    let known = layer.entry(pack(next, next.turn()));
                    known.and_modify(|known| known.merge(games)).or_insert(games);
                }
            }
            turn = turn.opponent();
        }
        Ok(tally)
    }

    /// Whether a loss in this many moves is shorter than any that has been found.
    fn is_shortest_loss(&self, length: usize) -> bool {
        self.report.shortest_loss.as_ref().is_none_or(|known| length < known.game.moves().len())
    }

    /// The strategy's choices in a position. They are asked for and graded only the first time.
    pub(super) fn ask(&mut self, position: P) -> Result<SquareSet, Fault<P>> {
        if let Some(choices) = self.answers.get(position) {
            return Ok(choices);
        }
        let choices = (self.choices)(position);
        // A position counts even if the strategy fails in it, but not if a record has no move for
        // it.
        if !matches!(choices, Ok(SquareSet::EMPTY)) {
            self.report.positions += 1;
        }
        let choices = choices?;
        self.answers.insert(position, choices);

        if let Some(square) = choices.iter().find(|&square| is_misplay(position, square)) {
            self.report.add_misplay(Misplay { position, square });
        }
        if choices.iter().any(|square| is_slow_win(position, square)) {
            self.report.slow_wins += 1;
        }
        Ok(choices)
    }
}
