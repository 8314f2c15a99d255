//! The weights as the engine holds them: whole numbers, in a file of Rust.

use ttt_ai::tuning::{WEIGHT_SCALE, Weights, pair_names};

/// The whole number that stands for this weight.
#[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
pub fn quantize(weight: f32) -> i16 {
    (weight * f32::from(WEIGHT_SCALE)).round() as i16
}

/// The whole text of the engine's `weights.rs`.
pub fn source(weights: &Weights) -> String {
    format!(
        "//! The fitted weights. `cargo xtask tune` prints this file, so don't edit it by hand.

use super::network::Weights;

#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = Weights {{
    mover: {},
    opponent: {},
    bias: {:?},
    output: {:?},
    priority: {},
}};
",
        table(&weights.mover),
        table(&weights.opponent),
        weights.bias,
        weights.output,
        table(&weights.priority),
    )
}

/// A row for each pair of shapes, with their names beside it.
fn table<const N: usize>(rows: &[[i16; N]]) -> String {
    let mut lines = vec!["[".to_owned()];
    for (row, name) in rows.iter().zip(pair_names()) {
        lines.push(format!("        {row:5?}, // {name}"));
    }
    lines.push("    ]".to_owned());
    lines.join("\n")
}
