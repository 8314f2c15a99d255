//! The network that evaluates a position and ranks its moves.
//!
//! A table gives each window a row of numbers. The four rows of a square are added and clipped, which
//! gives its *features*. Their sum and their maximum over the board feed one hidden layer. That gives
//! the value, and the weights by which each square's features give its rank.
//!
//! The table is itself made by a network, so that rare windows learn from common ones.
//!
//! Each sum of floating-point numbers is made in a fixed order, and no multiplication is fused with an
//! addition. So vectors of any width give the very same results.

#![cfg_attr(not(feature = "tuning"), expect(dead_code, reason = "the trainer needs more of it"))]

use std::{collections::BTreeMap, sync::LazyLock};

use multiversion::multiversion;

use super::window::{
    LineWindow, REACH, Shape, WINDOWS, mirrored, places, real_windows, shapes, summary,
};

/// The number of features of a square.
pub const CHANNELS: usize = 32;
/// The width of the hidden layer.
pub const UNITS: usize = 32;
/// The width of the network that makes the table.
pub const TABLE_UNITS: usize = 128;
/// A feature of 1 is stored as this.
pub(super) const FEATURE_SCALE: f32 = 64.0;
/// Features are clipped at this stored number, so that their sum over a board fits in 16 bits.
pub(super) const LARGEST_FEATURE: u8 = u8::MAX;
/// The same limit, as a real number.
pub const FEATURE_LIMIT: f32 = LARGEST_FEATURE as f32 / FEATURE_SCALE;
/// What the sum of the features is multiplied by, to be of the same size as their maximum.
pub const SUM_SHARE: f32 = 1.0 / 16.0;
/// The points that multiply the odds of winning by e.
pub const POINTS_PER_LOGIT: i16 = 128;

/// A fully connected layer.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// What each input adds to each output.
    pub weights: [[f32; OUTPUTS]; INPUTS],
    /// What each output starts from.
    pub bias: [f32; OUTPUTS],
}

/// Everything that is fitted to self-play.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// From what is on each place of a window.
    pub first: Box<Layer<{ 8 * REACH }, TABLE_UNITS>>,
    /// The middle of the network that makes the table.
    pub second: Box<Layer<TABLE_UNITS, TABLE_UNITS>>,
    /// To the window's row for a straight line, and then to its row for a diagonal.
    pub third: Box<Layer<TABLE_UNITS, { 2 * CHANNELS }>>,
    /// From the sum of the features, and then their maximum.
    pub hidden: Layer<{ 2 * CHANNELS }, UNITS>,
    /// To the logarithm of the odds of winning.
    pub value: Layer<UNITS, 1>,
    /// To the weights of a square's features in its rank.
    pub policy: Layer<UNITS, CHANNELS>,
}

/// What each layer of the table's network makes of one window.
#[derive(Debug)]
pub struct Activations {
    /// The inputs of the first layer.
    pub first: [f32; 8 * REACH],
    /// Those of the second.
    pub second: [f32; TABLE_UNITS],
    /// Those of the third.
    pub third: [f32; TABLE_UNITS],
    /// The outputs. A window's rows are the mean of its own and those of its mirror image.
    pub rows: [f32; 2 * CHANNELS],
}

/// A number for each channel.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; CHANNELS]);

/// The weights, with the table that they make.
#[derive(Debug)]
pub struct Network {
    pub(super) weights: Weights,
    /// Each window's row for a straight line, and its row for a diagonal.
    pub(super) rows: Box<[[Row; 2]; WINDOWS]>,
}

/// The network for the weights that `cargo xtask tune` wrote.
pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let mut weights = Weights::default();
    for (weight, bytes) in weights.numbers().zip(include_bytes!("weights.bin").as_chunks().0) {
        *weight = f32::from_le_bytes(*bytes);
    }
    Network::new(weights)
});

impl<const INPUTS: usize, const OUTPUTS: usize> Default for Layer<INPUTS, OUTPUTS> {
    fn default() -> Self {
        Self { weights: [[0.0; OUTPUTS]; INPUTS], bias: [0.0; OUTPUTS] }
    }
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// The outputs, before any activation.
    #[inline(always)]
    pub fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = self.bias;
        for (row, &input) in self.weights.iter().zip(inputs) {
            // Skipping a row pays only if it is long, since the branch is hard to predict.
            if OUTPUTS <= CHANNELS || input != 0.0 {
                add_multiple(&mut outputs, input, row);
            }
        }
        outputs
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.as_flattened_mut().iter_mut().chain(&mut self.bias)
    }
}

/// Adds `factor` times `row` to `sums`.
#[inline(always)]
pub fn add_multiple<const N: usize>(sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
    for at in 0..N {
        sums[at] += factor * row[at];
    }
}

/// Replaces each negative number with zero.
#[inline(always)]
pub fn relu<const N: usize>(mut numbers: [f32; N]) -> [f32; N] {
    for number in &mut numbers {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
    numbers
}

impl Weights {
    /// Every weight, in the order of the file.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let table = self.first.numbers().chain(self.second.numbers()).chain(self.third.numbers());
        table.chain(self.hidden.numbers()).chain(self.value.numbers()).chain(self.policy.numbers())
    }
}

/// Runs the network that makes the table.
#[multiversion(targets("x86_64+avx2"))]
pub fn activations(weights: &Weights, window: LineWindow) -> Activations {
    let mut first = [0.0; 8 * REACH];
    for (at, place) in places(window).into_iter().enumerate() {
        first[4 * at + usize::from(place)] = 1.0;
    }
    let second = relu(weights.first.forward(&first));
    let third = relu(weights.second.forward(&second));
    Activations { first, second, third, rows: weights.third.forward(&third) }
}

impl Network {
    /// Makes the table.
    #[expect(clippy::cast_possible_truncation, reason = "the numbers are clamped")]
    #[expect(clippy::missing_panics_doc, reason = "the table has the length that it is given")]
    pub fn new(weights: Weights) -> Self {
        let windows: Vec<_> = real_windows().collect();
        let outputs: BTreeMap<_, _> =
            windows.iter().map(|&window| (window, activations(&weights, window).rows)).collect();
        let mut rows = vec![[Row::default(); 2]; WINDOWS];
        for (&window, own) in &outputs {
            let twin = &outputs[&mirrored(window)];
            // Four rows must add up without overflowing.
            let stored = |at: usize| {
                (f32::midpoint(own[at], twin[at]) * FEATURE_SCALE).round().clamp(-8000.0, 8000.0)
                    as i16
            };
            rows[usize::from(window)] = [0, CHANNELS]
                .map(|first| Row(std::array::from_fn(|channel| stored(first + channel))));
        }
        for (pair, window) in typical_windows(&windows) {
            rows[usize::from(summary(pair))] = rows[usize::from(window)];
        }
        Self { weights, rows: rows.try_into().expect("it has that length") }
    }
}

/// For each pair of shapes, the emptiest window that has those shapes or the nearest ones.
fn typical_windows(windows: &[LineWindow]) -> impl Iterator<Item = ([Shape; 2], LineWindow)> {
    let mut emptiest = BTreeMap::new();
    for &window in windows {
        let filled = places(window).map(LineWindow::count_ones).iter().sum::<u32>();
        let known = emptiest.entry(shapes(window)).or_insert((filled, window));
        *known = (filled, window).min(*known);
    }
    Shape::pairs().filter_map(move |pair| {
        let distance = |other: &[Shape; 2]| {
            (0..2).map(|at| (pair[at] as u8).abs_diff(other[at] as u8)).sum::<u8>()
        };
        let (_, &(_, window)) = emptiest.iter().min_by_key(|(other, _)| distance(other))?;
        Some((pair, window))
    })
}
