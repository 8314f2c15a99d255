//! Runs the network on one position after another.

use fearless_simd::{Level, Simd, SimdBase, SimdInt, dispatch, i16x32};
use ttt_core::{Mark, Square, SquareSet};

use super::{
    board::WindowBoard,
    geometry::Geometry,
    network::{
        CHANNELS, FEATURE_SCALE, LARGEST_FEATURE, Network, POINTS_PER_LOGIT, Row, SUM_SHARE, UNITS,
        relu,
    },
};

/// The difference in rank that multiplies the odds of a move by e.
pub(super) const RANK_PER_LOGIT: i16 = 1 << 14;
/// No estimate is worth more points than this.
const MOST_POINTS: f32 = 3000.0;

/// A network, with what it made of the positions that it saw last.
pub(super) struct Evaluator<'a> {
    network: &'a Network,
    /// The vector instructions that this processor has.
    level: Level,
    /// The latest position with each player to move. The next is mostly the same.
    views: Vec<View>,
    turn: Mark,
    hidden: [f32; UNITS],
}

#[derive(Clone)]
struct View {
    marks: [SquareSet; 2],
    /// The features of each live square, and zeros for the others.
    features: [Row; Square::INDICES],
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let view = View { marks: Default::default(), features: [Row::default(); Square::INDICES] };
        Self {
            network,
            level: Level::new(),
            views: vec![view; 2],
            turn: Mark::X,
            hidden: [0.0; UNITS],
        }
    }

    /// The points for the player to move. They never say that the game is decided.
    #[inline]
    pub(super) fn evaluate(&mut self, board: &WindowBoard, geometry: &Geometry) -> i32 {
        dispatch!(self.level, simd => self.run(simd, board, geometry))
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the points are clamped")]
    fn run(&mut self, simd: impl Simd, board: &WindowBoard, geometry: &Geometry) -> i32 {
        let Self { network, views, turn, hidden, .. } = self;
        *turn = board.turn;
        let view = &mut views[*turn as usize];
        view.update(simd, network, board, geometry);
        let [first, last] = [board.live.first(), board.live.iter().next_back()]
            .map(|square| square.map_or(0, Square::index));
        let [mut sums, mut maxima] = [i16x32::splat(simd, 0); 2];
        for features in &view.features[first..=last] {
            sums += load(simd, features);
            maxima = maxima.max(load(simd, features));
        }
        let mut pooled = [0.0; 2 * CHANNELS];
        for at in 0..CHANNELS {
            pooled[at] = f32::from(sums[at].cast_unsigned()) * (SUM_SHARE / FEATURE_SCALE);
            pooled[CHANNELS + at] = f32::from(maxima[at]) / FEATURE_SCALE;
        }
        *hidden = relu(network.weights.hidden.forward(&pooled));
        let [logit] = network.weights.value.forward(hidden);
        (logit * f32::from(POINTS_PER_LOGIT)).clamp(-MOST_POINTS, MOST_POINTS) as i32
    }

    /// How promising each live square is, in the position that was evaluated last.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the weights are small")]
    pub(super) fn ranks(&self) -> impl Fn(Square) -> i32 {
        let weights = self.network.weights.policy.forward(&self.hidden);
        let policy = Row(
            weights.map(|weight| (weight * (f32::from(RANK_PER_LOGIT) / FEATURE_SCALE)) as i16)
        );
        let features = &self.views[self.turn as usize].features;
        move |square| dot(&features[square.index()], &policy)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> i16x32<S> {
    i16x32::from_slice(simd, &row.0)
}

/// Where this is inlined, the compiler uses no vector instructions for it.
#[inline(never)]
fn dot(left: &Row, right: &Row) -> i32 {
    let products =
        left.0.iter().zip(&right.0).map(|(&left, &right)| i32::from(left) * i32::from(right));
    products.fold(0, i32::wrapping_add)
}

impl View {
    /// Works out again the features of the squares near each mark that has come or gone.
    #[inline(always)]
    fn update(
        &mut self,
        simd: impl Simd,
        network: &Network,
        board: &WindowBoard,
        geometry: &Geometry,
    ) {
        let pairs = board.marks.into_iter().zip(std::mem::replace(&mut self.marks, board.marks));
        let changed =
            pairs.fold(SquareSet::EMPTY, |changed, (new, old)| changed | (new - old) | (old - new));
        let stale = changed.iter().fold(changed, |stale, square| stale | geometry.near(square));
        for square in stale - board.live {
            self.features[square.index()] = Row::default();
        }
        for square in stale & board.live {
            let [a, b, c, d] =
                board.windows(square).map(|window| &network.rows[usize::from(window)]);
            let sum = load(simd, &a[0]) + load(simd, &b[0]) + load(simd, &c[1]) + load(simd, &d[1]);
            sum.max(0)
                .min(i16::from(LARGEST_FEATURE))
                .store_slice(&mut self.features[square.index()].0);
        }
    }
}
