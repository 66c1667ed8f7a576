//! From the sums to the value of a position, and to the order of its moves.

use fearless_simd::prelude::*;

use super::cell::{Site, View};
use super::sums::{READ_SHIFT, Sums};
use super::vector::{Lanes, Vector, dense, facing, load, rectify};
use crate::engine::search::value::{ODDS_UNIT, Value};
use crate::engine::search::weights::{
    BIAS_ROWS, BIASES, CELLS, LANES, LAYERS, LINE_THRESHOLD, OUTPUTS, READS, SECOND_LAYER, UNIT,
    Weights,
};

/// The first layer of one position, which value and order share.
#[derive(Clone, Copy, Default)]
pub(in crate::engine::search) struct Head {
    first: Lanes,
    mover: usize,
    context: usize,
}

/// What a position wants of a move: a weight for each of its cell's two vectors, and for its lines.
pub(in crate::engine::search) struct Wish<S: Simd>([Vector<S>; 3]);

impl Head {
    #[inline(always)]
    pub(in crate::engine::search) fn new<S: Simd>(
        simd: S,
        weights: Weights,
        sums: &Sums,
        mover: usize,
        context: usize,
    ) -> Self {
        let mut inputs = sums.pool(simd, weights);
        for input in &mut inputs {
            *input = facing(*input, mover);
        }
        let rows = weights.rows(LAYERS, context * inputs.len() * LANES);
        let mut first = Lanes::default();
        first.set(rectify(dense(simd, &inputs, rows, weights.row(BIASES, context * BIAS_ROWS))));
        Self { first, mover, context }
    }

    pub(in crate::engine::search) fn mover(&self) -> usize {
        self.mover
    }

    /// The logarithm of the mover's odds, in [`ODDS_UNIT`].
    #[inline(always)]
    pub(in crate::engine::search) fn value<S: Simd>(&self, simd: S, weights: Weights) -> Value {
        let (first, second) = (self.first.get(simd), rectify(self.layer(simd, weights, 0)));
        let outputs = weights.rows(OUTPUTS, 2 * self.context);
        let sum = first.pairwise_dot_product(load(simd, &outputs[0]))
            + second.pairwise_dot_product(load(simd, &outputs[1]));
        sum.reduce_sum() / (i32::from(BIASES.scale) * i32::from(OUTPUTS.scale) / ODDS_UNIT)
    }

    #[inline(always)]
    pub(in crate::engine::search) fn wish<S: Simd>(&self, simd: S, weights: Weights) -> Wish<S> {
        Wish([
            facing(self.layer(simd, weights, 1), self.mover),
            facing(self.layer(simd, weights, 2), self.mover),
            facing(self.layer(simd, weights, 3), self.mover),
        ])
    }

    /// One of the four layers that follow the first.
    #[inline(always)]
    fn layer<S: Simd>(&self, simd: S, weights: Weights, layer: usize) -> Vector<S> {
        let rows = weights.rows(LAYERS, SECOND_LAYER + layer * LANES);
        let bias = weights.row(BIASES, self.context * BIAS_ROWS + 1 + layer);
        dense(simd, &[self.first.get(simd)], rows, bias)
    }
}

impl<S: Simd> Wish<S> {
    /// What to add to the plain promise of a move, in [`UNIT`].
    #[inline(always)]
    pub(in crate::engine::search) fn rate(
        &self,
        weights: Weights,
        sums: &Sums,
        site: Site,
        view: View,
    ) -> i32 {
        let simd = self.0[0].simd;
        let cell = view.vectors(simd, weights);
        let finer = (LINE_THRESHOLD.scale >> READ_SHIFT) * READS.scale / CELLS.scale;
        let lines = sums.read(simd, weights, site, view).pairwise_dot_product(self.0[2]);
        let sum = cell[0].pairwise_dot_product(self.0[0])
            + cell[1].pairwise_dot_product(self.0[1])
            + (lines >> finer.ilog2());
        sum.reduce_sum() / (i32::from(CELLS.scale) * i32::from(BIASES.scale) / UNIT)
    }
}
