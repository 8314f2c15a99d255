//! The games from which the weights for five in a row are learned.

use ttt_ai::{
    Rng,
    tuning::gomoku::{Network, POINTS_PER_LOGIT, TacticalSearch},
};
use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};

use crate::training::sigmoid;

/// The number of games in a batch.
const GAMES: usize = 50;
/// The table is small, because a move searches only a few thousand positions.
const TABLE_BITS: u32 = 16;
/// The batches take turns with boards of these sizes. Games on 11x11 last about three times as long.
const SIDES: [u8; 10] = [15, 15, 15, 11, 15, 15, 15, 15, 15, 15];
/// The share of an example's value that comes from the result of the game. The rest comes from the
/// search, which is less noisy but can't see past its own depth.
const RESULT_SHARE: f32 = 0.25;
/// This share of the moves is picked at random from the best few, so that bad positions are seen too.
const EXPLORATION: f64 = 0.05;
const EXPLORED_MOVES: usize = 10;
/// Three in four of the openings that give one side more points than this are passed over.
const LEVEL_OPENING: i32 = 200;
/// Most games are called drawn once the score has stayed within a few points for some moves. Their
/// endings teach little.
const CALM_POINTS: i32 = 14;
const CALM_MOVES: usize = 6;
const EARLIEST_DRAW: usize = 36;

/// A position from a game, and what to learn from it.
pub struct Example {
    pub position: MnkBoard,
    /// The move that the search chose, unless it saw the game lost.
    pub best: Option<Square>,
    /// The result that the player to move can expect, from 0 for a loss to 1 for a win.
    pub value: f32,
}

pub fn all_rules() -> impl Iterator<Item = Rules> {
    SIDES.into_iter().filter_map(|side| Rules::new(side, side).ok())
}

/// Plays the games of this seed, with this much work for each move.
pub fn batch(network: &Network, seed: u64, work: u64) -> Vec<Example> {
    let mut rng = Rng::new(seed);
    let rules = all_rules().nth((seed % 10) as usize).expect("there are ten");
    let mut player = TacticalSearch::new(rules, network, TABLE_BITS);
    let mut examples = Vec::new();
    for game in 0..GAMES {
        let start = loop {
            let position = opening(rules, &mut rng);
            if rng.fraction() < 0.25
                || player.appraise(position, work / 8).points.abs() < LEVEL_OPENING
            {
                break position;
            }
        };
        examples.extend(play(&mut player, start, work, game % 10 == 0, &mut rng));
    }
    examples
}

/// Up to six random marks, within a small square anywhere on the board.
fn opening(rules: Rules, rng: &mut Rng) -> MnkBoard {
    let side = rng.pick_from([4, 5, 6, 7, 9, 11, 15]).unwrap_or(4).min(rules.width());
    let [columns, rows] = [(); 2].map(|()| {
        rng.pick_from(0..rules.width() + 1 - side).map_or(0..0, |first| first..first + side)
    });
    let is_inside = |at: &Square| columns.contains(&at.column()) && rows.contains(&at.row());
    let area: SquareSet = rules.squares().iter().filter(is_inside).collect();
    let mut position = MnkBoard::new(rules);
    for _ in 0..rng.pick_from(1..7).unwrap_or(1) {
        let square = rng.pick(position.legal_moves() & area).expect("an opening is short");
        position = position.play(square).expect("the square is empty");
    }
    position
}

#[expect(clippy::cast_precision_loss, reason = "a score is far below 2^24")]
fn play(
    player: &mut TacticalSearch<'_>,
    mut position: MnkBoard,
    work: u64,
    is_played_out: bool,
    rng: &mut Rng,
) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut calm_moves = 0;
    let winner: Option<Mark> = loop {
        let mover = position.turn();
        let is_calm =
            calm_moves >= CALM_MOVES && position.move_count() >= EARLIEST_DRAW && !is_played_out;
        if !position.winning_squares(mover).is_empty() {
            break Some(mover);
        } else if is_calm || 4 * position.move_count() >= 3 * position.rules().area() {
            break None;
        }
        let mut square = position.winning_squares(!mover).first();
        if square.is_none() {
            let appraisal = player.appraise(position, work);
            let value = sigmoid(appraisal.points as f32 / f32::from(POINTS_PER_LOGIT));
            let is_lost = appraisal.is_decisive && appraisal.points < 0;
            let best = (!is_lost).then_some(appraisal.moves[0]);
            examples.push(Example { position, best, value });
            if appraisal.is_decisive {
                break Some(if is_lost { !mover } else { mover });
            }
            calm_moves = if appraisal.points.abs() < CALM_POINTS { calm_moves + 1 } else { 0 };
            let choices = if rng.fraction() < EXPLORATION { EXPLORED_MOVES } else { 1 };
            square = rng.pick_from(appraisal.moves.into_iter().take(choices));
        }
        position = position.play(square.expect("the game goes on")).expect("the move is legal");
    };
    for Example { position, value, .. } in &mut examples {
        let result = winner.map_or(0.5, |winner| f32::from(winner == position.turn()));
        *value += RESULT_SHARE * (result - *value);
    }
    examples
}
