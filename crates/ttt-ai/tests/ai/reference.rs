//! The slow, plain way to get each answer.

use foldhash::HashMap;
use ttt_ai::{Rng, Score, Value};
use ttt_core::{MnkBoard, Outcome, Position, Rules, Square, SquareSet};

/// 100 less the plies for a win, the negative of that for a loss, and 0 for a draw.
pub type Points = i32;

#[derive(Default)]
pub struct Negamax(HashMap<MnkBoard, Points>);

impl Negamax {
    pub fn position(&mut self, position: MnkBoard) -> Points {
        let points = match (self.0.get(&position), position.outcome()) {
            (Some(&known), _) => known,
            (_, Some(Outcome::Draw)) => 0,
            (_, Some(Outcome::Won(mark))) => {
                if mark == position.turn() {
                    100
                } else {
                    -100
                }
            }
            _ => position.legal_moves().iter().map(|at| self.square(position, at)).max().unwrap(),
        };
        *self.0.entry(position).or_insert(points)
    }

    pub fn square(&mut self, position: MnkBoard, square: Square) -> Points {
        let next = self.position(position.play(square).unwrap());
        next.signum() - next
    }

    /// The best moves, to a player who sees this many plies ahead.
    pub fn best(&mut self, position: MnkBoard, sight: i32) -> SquareSet {
        let mut seen =
            |at| Some(self.square(position, at)).filter(|p| 100 - p.abs() <= sight).unwrap_or(0);
        let top = position.legal_moves().iter().map(&mut seen).max();
        position.legal_moves().iter().filter(|&at| Some(seen(at)) == top).collect()
    }
}

pub fn value(points: Points) -> Value {
    [Value::Loss, Value::Draw, Value::Win][usize::try_from(points.signum() + 1).unwrap()]
}

/// The points of a score, unless it is a win or a loss of unknown length.
pub fn points(score: Score) -> Option<Points> {
    match score.value() {
        Value::Draw => Some(0),
        Value::Win => score.plies().map(|plies| 100 - i32::from(plies)),
        Value::Loss => score.plies().map(|plies| i32::from(plies) - 100),
    }
}

pub fn rules(width: u8, height: u8, line: u8) -> Rules {
    Rules::new(width, height).unwrap().with_line(line).unwrap()
}

pub fn empty(width: u8, height: u8, line: u8) -> MnkBoard {
    MnkBoard::new(rules(width, height, line))
}

pub fn ongoing(rules: Rules) -> impl Iterator<Item = MnkBoard> {
    ttt_ai::positions(MnkBoard::new(rules)).unwrap().filter(|position| position.outcome().is_none())
}

/// A game still going with so many squares left. Moves that make a threat are avoided where
/// possible, or nearly every position would be a win in one.
pub fn late_position(rules: Rules, left: usize, rng: &mut Rng) -> MnkBoard {
    loop {
        let mut position = MnkBoard::new(rules);
        while position.legal_moves().len() > left {
            let going = || position.successors().filter(|(_, next)| next.outcome().is_none());
            let quiet =
                going().filter(|(_, next)| next.winning_squares(position.turn()).is_empty());
            let square = rng.pick(quiet.map(|(square, _)| square).collect());
            let Some(square) = square.or_else(|| rng.pick(going().map(|(at, _)| at).collect()))
            else {
                break;
            };
            position = position.play(square).unwrap();
        }
        if position.legal_moves().len() == left {
            return position;
        }
    }
}
