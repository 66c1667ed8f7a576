//! The network that judges positions and moves. `docs/search.md` draws it.
//!
//! Each `cell` is a vector that follows from its patterns. The `sums` of those vectors over lines
//! and blocks are kept up as cells change, and the `head` turns them into a value and an order.
//! All arithmetic is on integers that wrap, so every CPU gives the same results, and taking a cell
//! out of a sum restores it exactly.

pub(crate) mod accumulator;
mod simd;
pub(crate) mod weights;

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;

use self::accumulator::{Accumulator, CellFeatures, CellGroups, LINE_SHIFT};
use self::simd::{StoredVector, Vector, dense, load, relu, to_perspective};
use self::weights::{
    BIAS_ROWS, BIASES, DISTANCE_POLICY, EMBEDDINGS, LANES, LAYERS, LINE_THRESHOLD, MAX_DISTANCE,
    OUTPUTS, PAIR_POLICY, POLICY_CASES, POLICY_GATES, POLICY_SCALE, ROWS, Row, SECOND_LAYER,
    Weights, distance_index, pair_indices,
};
use super::patterns::{Pattern, PatternTable};
use super::value::{LOGIT_SCALE, Value};

pub(crate) struct Network {
    patterns: PatternTable,
    /// Stands in for the shipped weights while they are fitted.
    trained: Option<Box<[Row; ROWS]>>,
    pattern_policy: Box<[[i16; POLICY_CASES]; Pattern::LIMIT]>,
    distance_policy: [[[i16; MAX_DISTANCE + 1]; MAX_DISTANCE + 1]; POLICY_CASES],
}

impl Network {
    /// The bytes that the shipped model takes, with a position's looks at the network.
    pub(crate) const MEMORY: usize = 220_000;

    /// The model of the shipped weights, built once and shared.
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| Network::new(None));
        Arc::clone(&SHIPPED)
    }

    pub(crate) fn new(trained: Option<Box<[Row; ROWS]>>) -> Arc<Self> {
        let weights = trained.as_deref().map_or(Weights::shipped(), Weights);
        let mut pattern_policy = Box::new([[0; POLICY_CASES]; Pattern::LIMIT]);
        for (pattern, shapes) in Pattern::all() {
            pattern_policy[pattern.number()] = from_fn(|case| {
                let terms =
                    pair_indices(shapes).map(|pair| weights.weight(PAIR_POLICY, pair, case));
                terms.into_iter().fold(0, i16::saturating_add)
            });
        }
        let distance = |case, steps| weights.weight(DISTANCE_POLICY, case, distance_index(steps));
        let distance_policy =
            from_fn(|case| from_fn(|row| from_fn(|col| distance(case, [row, col]))));
        Arc::new(Self { patterns: PatternTable::new(), trained, pattern_policy, distance_policy })
    }

    pub(crate) fn patterns(&self) -> &PatternTable {
        &self.patterns
    }

    #[inline]
    pub(crate) fn weights(&self) -> Weights<'_> {
        self.trained.as_deref().map_or(Weights::shipped(), Weights)
    }

    /// What this pattern adds to the promise of a move on its cell.
    #[inline]
    pub(crate) fn pattern_policy(&self, pattern: Pattern, case: usize) -> i32 {
        self.pattern_policy[pattern.number()][case].into()
    }

    /// What it adds to lie so many rows and columns, up to [`MAX_DISTANCE`], from a player's latest move.
    #[inline]
    pub(crate) fn distance_policy(&self, case: usize, [rows, cols]: [usize; 2]) -> i32 {
        self.distance_policy[case][rows][cols].into()
    }
}

/// The first layer of one position, which value and order share.
#[derive(Clone, Copy, Default)]
struct Head {
    hidden: StoredVector,
    mover: usize,
    bucket: usize,
}

/// What a position wants of a move: a weight for each of its cell's two vectors, and for its lines.
struct PolicyWeights<S: Simd>([Vector<S>; 3]);

impl Head {
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        weights: Weights,
        accumulator: &Accumulator,
        mover: usize,
        bucket: usize,
    ) -> Self {
        let mut inputs = accumulator.pool(simd, weights);
        for input in &mut inputs {
            *input = to_perspective(*input, mover);
        }
        let rows = weights.rows(LAYERS, bucket * inputs.len() * LANES);
        let mut hidden = StoredVector::default();
        hidden.set(relu(dense(simd, &inputs, rows, weights.row(BIASES, bucket * BIAS_ROWS))));
        Self { hidden, mover, bucket }
    }

    fn mover(&self) -> usize {
        self.mover
    }

    /// The logarithm of the mover's odds, in [`LOGIT_SCALE`].
    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, weights: Weights) -> Value {
        let (hidden, second) = (self.hidden.get(simd), relu(self.layer(simd, weights, 0)));
        let outputs = weights.rows(OUTPUTS, 2 * self.bucket);
        let sum = hidden.pairwise_dot_product(load(simd, &outputs[0]))
            + second.pairwise_dot_product(load(simd, &outputs[1]));
        sum.reduce_sum() / (i32::from(BIASES.scale) * i32::from(OUTPUTS.scale) / LOGIT_SCALE)
    }

    #[inline(always)]
    fn policy_weights<S: Simd>(&self, simd: S, weights: Weights) -> PolicyWeights<S> {
        PolicyWeights([
            to_perspective(self.layer(simd, weights, 1), self.mover),
            to_perspective(self.layer(simd, weights, 2), self.mover),
            to_perspective(self.layer(simd, weights, 3), self.mover),
        ])
    }

    /// One of the four layers that follow the first.
    #[inline(always)]
    fn layer<S: Simd>(&self, simd: S, weights: Weights, layer: usize) -> Vector<S> {
        let rows = weights.rows(LAYERS, SECOND_LAYER + layer * LANES);
        let bias = weights.row(BIASES, self.bucket * BIAS_ROWS + 1 + layer);
        dense(simd, &[self.hidden.get(simd)], rows, bias)
    }
}

impl<S: Simd> PolicyWeights<S> {
    /// What to add to the plain promise of a move, in [`POLICY_SCALE`].
    #[inline(always)]
    fn score(
        &self,
        weights: Weights,
        accumulator: &Accumulator,
        groups: CellGroups,
        features: CellFeatures,
    ) -> i32 {
        let simd = self.0[0].simd;
        let cell = features.embeddings(simd, weights);
        let scale_ratio =
            (LINE_THRESHOLD.scale >> LINE_SHIFT) * POLICY_GATES.scale / EMBEDDINGS.scale;
        let lines = accumulator.line_features(simd, weights, groups, features);
        let lines = lines.pairwise_dot_product(self.0[2]);
        let sum = cell[0].pairwise_dot_product(self.0[0])
            + cell[1].pairwise_dot_product(self.0[1])
            + (lines >> scale_ratio.ilog2());
        sum.reduce_sum() / (i32::from(EMBEDDINGS.scale) * i32::from(BIASES.scale) / POLICY_SCALE)
    }
}
