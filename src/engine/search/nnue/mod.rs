//! The NNUE (efficiently updatable neural network), which evaluates positions and scores moves.
//! `docs/search.md` has a diagram.
//!
//! Each empty cell has two embeddings, looked up by its patterns. The `accumulator` sums them over
//! lines, blocks and the board, and the `stack` updates it as cells change. A cell's *context* reads
//! back the sums that it belongs to. The [`Head`] turns sums and contexts into a value and a policy.
//!
//! All arithmetic is on integers, and the sums wrap. So every CPU gives the same results, and
//! subtracting a cell from a sum restores it exactly.

pub(crate) mod accumulator;
mod simd;
pub(super) mod stack;
pub(crate) mod weights;

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;

use self::simd::{StoredVector, Vector, dense, load, relu, to_perspective};
use self::weights::{
    BIAS_ROWS, BIASES, CONTEXT_THRESHOLD, DISTANCE_POLICY, EMBEDDINGS, LANES, LAYERS, MAX_DISTANCE,
    OUTPUT_COUNT, OUTPUTS, PAIR_POLICY, POLICY_CASES, POLICY_SCALE, ROWS, Row, SECOND_LAYER,
    Weights, distance_index, pair_indices,
};
use super::patterns::{Pattern, PatternTable};
use super::value::{LOGIT_SCALE, Value};

/// The weights, with the lookup tables that are derived from them.
pub(crate) struct Network {
    patterns: PatternTable,
    /// The trainer's weights, which replace the shipped ones.
    trained: Option<Box<[Row; ROWS]>>,
    /// By pattern and [`policy_case`](weights::policy_case).
    pattern_policy: Box<[[i16; POLICY_CASES]; Pattern::LIMIT]>,
    /// By policy case, rows and columns.
    distance_policy: [[[i16; MAX_DISTANCE + 1]; MAX_DISTANCE + 1]; POLICY_CASES],
}

impl Network {
    /// The bytes that the shipped network takes, with one position's accumulator stack.
    pub(crate) const MEMORY: usize = 220_000;

    /// The network with the shipped weights. It is built once and shared.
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

    /// What this pattern adds to the policy score of a move on its cell.
    #[inline]
    pub(crate) fn pattern_policy(&self, pattern: Pattern, case: usize) -> i32 {
        self.pattern_policy[pattern.number()][case].into()
    }

    /// What a move's policy score gains for lying `rows` and `cols` from a player's last move. Both
    /// are at most [`MAX_DISTANCE`].
    #[inline]
    pub(crate) fn distance_policy(&self, case: usize, [rows, cols]: [usize; 2]) -> i32 {
        self.distance_policy[case][rows][cols].into()
    }
}

/// The largest swing that counts. See [`Evaluation`].
pub(crate) const MAX_SWING: Value = 2 * LOGIT_SCALE;

/// What the NNUE makes of a position, for the side to move.
///
/// The *swing* is what a short search would add to `value`. `upside` is the expected
/// `max(swing, 0)`, and `downside` the expected `max(-swing, 0)`. Both are large in a sharp position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// `LOGIT_SCALE * ln(odds of a win)`.
    pub(crate) value: Value,
    pub(crate) upside: Value,
    pub(crate) downside: Value,
}

/// One position's first hidden layer, which both heads share, and the value head's outputs.
#[derive(Clone, Copy, Default)]
struct Head {
    hidden: StoredVector,
    mover: usize,
    bucket: usize,
    evaluation: Evaluation,
}

/// The policy weights of one position. They are dotted with a move's two cell embeddings, with its
/// context, and with the positive part of its context.
struct PolicyWeights<S: Simd>([Vector<S>; 4]);

impl Head {
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        weights: Weights,
        mut inputs: [Vector<S>; 4],
        mover: usize,
        bucket: usize,
    ) -> Self {
        for input in &mut inputs {
            *input = to_perspective(*input, mover);
        }
        let rows = weights.rows(LAYERS, bucket * inputs.len() * LANES);
        let mut hidden = StoredVector::default();
        hidden.set(relu(dense(simd, &inputs, rows, weights.row(BIASES, bucket * BIAS_ROWS))));
        let head = Self { hidden, mover, bucket, evaluation: Evaluation::default() };
        Self { evaluation: head.evaluate(simd, weights), ..head }
    }

    fn mover(&self) -> usize {
        self.mover
    }

    /// The value head.
    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, weights: Weights) -> Evaluation {
        let (hidden, second) = (self.hidden.get(simd), relu(self.layer(simd, weights, 0)));
        let rows = weights.rows(OUTPUTS, 2 * OUTPUT_COUNT * self.bucket).as_chunks::<2>().0;
        let mut outputs = [0; OUTPUT_COUNT];
        for (output, rows) in outputs.iter_mut().zip(rows) {
            let sum = hidden.pairwise_dot_product(load(simd, &rows[0]))
                + second.pairwise_dot_product(load(simd, &rows[1]));
            let scale = i32::from(BIASES.scale) * i32::from(OUTPUTS.scale) / LOGIT_SCALE;
            *output = sum.reduce_sum() / scale;
        }
        let [value, upside, downside] = outputs;
        Evaluation {
            value,
            upside: upside.clamp(0, MAX_SWING),
            downside: downside.clamp(0, MAX_SWING),
        }
    }

    /// The policy head's weights for this position.
    #[inline(always)]
    fn policy_weights<S: Simd>(&self, simd: S, weights: Weights) -> PolicyWeights<S> {
        PolicyWeights([
            to_perspective(self.layer(simd, weights, 1), self.mover),
            to_perspective(self.layer(simd, weights, 2), self.mover),
            to_perspective(self.layer(simd, weights, 3), self.mover),
            to_perspective(self.layer(simd, weights, 4), self.mover),
        ])
    }

    /// One of the dense layers on top of the first. Layer 0 is the value head's, and layers 1 to 4
    /// give the policy weights.
    #[inline(always)]
    fn layer<S: Simd>(&self, simd: S, weights: Weights, layer: usize) -> Vector<S> {
        let rows = weights.rows(LAYERS, SECOND_LAYER + layer * LANES);
        let bias = weights.row(BIASES, self.bucket * BIAS_ROWS + 1 + layer);
        dense(simd, &[self.hidden.get(simd)], rows, bias)
    }
}

impl<S: Simd> PolicyWeights<S> {
    /// What to add to a move's pattern policy, on the scale of [`POLICY_SCALE`].
    #[inline(always)]
    fn score(&self, cell: [Vector<S>; 2], context: Vector<S>) -> i32 {
        let own = cell[0].pairwise_dot_product(self.0[0]) + cell[1].pairwise_dot_product(self.0[1]);
        let around =
            context.pairwise_dot_product(self.0[2]) + relu(context).pairwise_dot_product(self.0[3]);
        let sum = own + (around >> (CONTEXT_THRESHOLD.scale / EMBEDDINGS.scale).ilog2());
        sum.reduce_sum() / (i32::from(EMBEDDINGS.scale) * i32::from(BIASES.scale) / POLICY_SCALE)
    }
}
