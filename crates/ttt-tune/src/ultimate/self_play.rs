//! The games from which the weights for Ultimate are learned.

use ttt_ai::{
    Budget, Rng,
    tuning::ultimate::{Network, POINTS_PER_LOGIT, UltimateEngine},
};
use ttt_core::{UltimateBoard, UltimateRules};

use crate::training::sigmoid;

/// The number of games in a batch.
const GAMES: u64 = 100;
/// The table is small, because a move searches only a few hundred positions.
const TABLE_BITS: u32 = 14;
/// The share of an example's value that comes from the result of the game. The rest comes from the
/// search.
const RESULT_SHARE: f32 = 0.3;

/// A position, and the points that the player to move can expect there.
pub struct Example {
    pub position: UltimateBoard,
    pub value: f32,
}

/// Plays the games of this seed. One in three is drawn if it has no line, and in the others most
/// boards win.
pub fn batch(network: &Network, seed: u64, work: u64) -> Vec<Example> {
    let mut rng = Rng::new(seed);
    let mut engine = UltimateEngine::new(network, TABLE_BITS);
    let games = (0..GAMES).map(|game| UltimateRules::USUAL.with_most_boards(game % 3 > 0));
    games.flat_map(|rules| play(&mut engine, rules, work, &mut rng)).collect()
}

#[expect(clippy::cast_precision_loss, reason = "a score is far below 2^24")]
fn play(
    engine: &mut UltimateEngine<'_>,
    rules: UltimateRules,
    work: u64,
    rng: &mut Rng,
) -> Vec<Example> {
    let mut position = UltimateBoard::new(rules);
    let mut examples = Vec::new();
    // Random moves at the start keep the games apart.
    let mut random_moves = rng.pick_from(1..12_u8).unwrap_or(1);
    let outcome = loop {
        if let Some(outcome) = position.outcome() {
            break outcome;
        }
        let mut square = rng.pick(position.legal_moves()).expect("the game is not over");
        if random_moves == 0 {
            let (advice, points) = engine.deepen(position, &mut Budget::work(work));
            let value = sigmoid(points as f32 / f32::from(POINTS_PER_LOGIT));
            examples.push(Example { position, value });
            square = advice.choices().first().unwrap_or(square);
        }
        random_moves = random_moves.saturating_sub(1);
        position = position.play(square).expect("the move is legal");
    };
    for Example { position, value } in &mut examples {
        let result = f32::from(outcome.reward(position.turn()) + 1) / 2.0;
        *value += RESULT_SHARE * (result - *value);
    }
    examples
}
