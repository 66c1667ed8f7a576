//! The weights in floating point, their factorisation into shared parameters, and their
//! quantisation.

use std::array::from_fn;
use std::ops::{Index, IndexMut, Range};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::engine::search::nnue::weights::{
    BIAS_ROWS, BIASES, BLOCK_GATES, BUCKETS, CONTEXT_GATES, CONTEXT_THRESHOLD, DISTANCE_POLICY,
    EMBEDDINGS, LANES, LAYERS, LINE_GATES, OUTPUT_COUNT, OUTPUTS, PAIR_COUNT, PAIR_POLICY,
    REGION_THRESHOLD, ROWS, Row, SECOND_LAYER, Tensor, pair_indices,
};
use crate::engine::search::patterns::Pattern;
use crate::engine::search::shape::Shape;

const SHAPE_COUNT: usize = Shape::ALL.len();
const TENSORS: [Tensor; 11] = [
    EMBEDDINGS,
    LINE_GATES,
    CONTEXT_GATES,
    BLOCK_GATES,
    CONTEXT_THRESHOLD,
    REGION_THRESHOLD,
    BIASES,
    OUTPUTS,
    LAYERS,
    PAIR_POLICY,
    DISTANCE_POLICY,
];

/// A float for every weight, indexed by tensor and row. Here a dense layer has one row for each
/// input.
pub(super) struct Params(pub(super) Vec<FloatRow>);

impl Default for Params {
    fn default() -> Self {
        Self(vec![FloatRow::ZERO; ROWS])
    }
}

impl Params {
    /// Rounds the weights as their integers will be.
    pub(super) fn round(&mut self) {
        for tensor in TENSORS {
            let scale = f32::from(tensor.scale);
            for row in &mut self.0[tensor.start..][..tensor.rows] {
                *row = row.map(|weight| (weight * scale).round_ties_even() / scale);
            }
        }
    }
}

impl Index<(Tensor, usize)> for Params {
    type Output = FloatRow;

    #[inline]
    fn index(&self, (tensor, row): (Tensor, usize)) -> &FloatRow {
        &self.0[tensor.start + row]
    }
}

impl IndexMut<(Tensor, usize)> for Params {
    #[inline]
    fn index_mut(&mut self, (tensor, row): (Tensor, usize)) -> &mut FloatRow {
        &mut self.0[tensor.start + row]
    }
}

/// Makes each row of weights a sum of parameters that it shares with similar rows. So a rare
/// pattern or bucket learns from the common ones.
pub(super) struct Factoriser {
    parameters: Vec<FloatRow>,
    terms: Vec<Term>,
    /// The parameters of each dense layer.
    matrices: Vec<Range<usize>>,
    rng: Xoshiro256PlusPlus,
}

impl Factoriser {
    /// Small random parameters.
    pub(super) fn new(rng: Xoshiro256PlusPlus) -> Self {
        let mut factoriser =
            Self { parameters: Vec::new(), terms: Vec::new(), matrices: Vec::new(), rng };
        factoriser.add_embeddings(0);
        factoriser.add_embeddings(1);
        factoriser.add_gates(LINE_GATES);
        factoriser.add_gates(CONTEXT_GATES);
        for (tensor, row) in
            [(BLOCK_GATES, 0), (BLOCK_GATES, 1), (CONTEXT_THRESHOLD, 0), (REGION_THRESHOLD, 0)]
        {
            // Both players' perspectives must be alike, so the row is a parameter plus its swap.
            let parameter = factoriser.new_parameters(1, 0.05);
            factoriser.parameters[parameter].add(FloatRow([0.1; LANES]));
            factoriser.add_term(tensor, row, parameter, false);
            factoriser.add_term(tensor, row, parameter, true);
        }
        factoriser.add_bucketed(BIASES, BIAS_ROWS, 0.2);
        factoriser.add_bucketed(OUTPUTS, 2 * OUTPUT_COUNT, 0.2);
        let first = factoriser.parameter_count();
        factoriser.add_bucketed(LAYERS, 4 * LANES, 0.15);
        let second = factoriser.parameter_count();
        factoriser.add_unshared(LAYERS, SECOND_LAYER, 0.15);
        let end = factoriser.parameter_count();
        for (starts, rows) in [(first..second, 4 * LANES), (second..end, LANES)] {
            factoriser.matrices.extend(starts.step_by(rows).map(|start| start..start + rows));
        }
        factoriser.add_unshared(PAIR_POLICY, 0, 0.0);
        factoriser.add_unshared(DISTANCE_POLICY, 0, 0.0);
        factoriser
    }

    pub(super) fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    pub(super) fn matrices(&self) -> &[Range<usize>] {
        &self.matrices
    }

    pub(super) fn parameters_mut(&mut self) -> &mut [FloatRow] {
        &mut self.parameters
    }

    /// A pattern's embedding is the sum of a parameter for each of its shapes, and one for each
    /// pair of them. The pattern with no shape stays zero.
    fn add_embeddings(&mut self, part: usize) {
        let (singles, pairs) =
            (self.new_parameters(SHAPE_COUNT, 0.03), self.new_parameters(PAIR_COUNT, 0.03));
        for (pattern, shapes) in Pattern::all().skip(1) {
            let singles = shapes.map(|shape| singles + shape as usize);
            for parameter in pair_indices(shapes).map(|n| pairs + n).into_iter().chain(singles) {
                self.add_term(EMBEDDINGS, 2 * pattern.number() + part, parameter, false);
            }
        }
        let forbidden = self.new_parameters(1, 0.1);
        self.add_term(EMBEDDINGS, 2 * (Pattern::LIMIT - 1) + part, forbidden, false);
    }

    /// The gate for two shapes is the first player's parameter, plus the second's with its
    /// perspectives swapped.
    fn add_gates(&mut self, tensor: Tensor) {
        let start = self.new_parameters(SHAPE_COUNT, 0.3);
        for row in 0..tensor.rows {
            self.add_term(tensor, row, start + row / SHAPE_COUNT, false);
            self.add_term(tensor, row, start + row % SHAPE_COUNT, true);
        }
    }

    /// A bucket's row is the sum of a common parameter, one for its stance, and under renju one for
    /// its colour.
    fn add_bucketed(&mut self, tensor: Tensor, rows: usize, range: f32) {
        let common = self.new_parameters(rows, range);
        let [stances, colours] = [(); 2].map(|()| self.new_parameters(2 * rows, 0.0));
        for (bucket, row) in (0..BUCKETS * rows).map(|index| (index / rows, index % rows)) {
            let colour = (bucket / 2).checked_sub(1).map(|colour| colours + colour * rows);
            for start in [common, stances + bucket % 2 * rows].into_iter().chain(colour) {
                self.add_term(tensor, bucket * rows + row, start + row, false);
            }
        }
    }

    /// Each row from `first` on is a parameter of its own.
    fn add_unshared(&mut self, tensor: Tensor, first: usize, range: f32) {
        for row in first..tensor.rows {
            let parameter = self.new_parameters(1, range);
            self.add_term(tensor, row, parameter, false);
        }
    }

    /// Adds `count` parameters drawn from `-range..range`, and returns the index of the first.
    fn new_parameters(&mut self, count: usize, range: f32) -> usize {
        let mut row = || FloatRow(from_fn(|_| self.rng.random_range(-1.0..1.0) * range));
        self.parameters.extend((0..count).map(|_| row()));
        self.parameters.len() - count
    }

    fn add_term(&mut self, tensor: Tensor, row: usize, parameter: usize, swapped: bool) {
        let (row, parameter) = ((tensor.start + row) as u32, parameter as u32);
        self.terms.push(Term { row, parameter, swapped });
    }

    /// Sums the parameters into `weights`.
    pub(super) fn expand(&self, weights: &mut Params) {
        weights.0.fill(FloatRow::ZERO);
        for term in &self.terms {
            let part = self.parameters[term.parameter as usize];
            weights.0[term.row as usize].add(if term.swapped { part.swapped() } else { part });
        }
    }

    /// The gradient of each parameter, from the `gradients` of the weights.
    pub(super) fn gather(&self, gradients: &Params) -> Vec<FloatRow> {
        let mut sums = vec![FloatRow::ZERO; self.parameters.len()];
        for term in &self.terms {
            let gradient = gradients.0[term.row as usize];
            let gradient = if term.swapped { gradient.swapped() } else { gradient };
            sums[term.parameter as usize].add(gradient);
        }
        sums
    }
}

/// Says that `parameter` is added into `row`, with its perspectives `swapped` or not.
struct Term {
    row: u32,
    parameter: u32,
    swapped: bool,
}

/// The weights as 16-bit integers, in the layout of `weights.bin`.
pub(super) fn quantise(weights: &Params) -> Box<[Row; ROWS]> {
    let weight = |tensor: Tensor, row: usize, lane: usize| match tensor {
        LAYERS => weights[(tensor, row / 2 * 2 + lane % 2)].0[(row % 2 * LANES + lane) / 2],
        _ => weights[(tensor, row)].0[lane],
    };
    let row = |tensor: Tensor, row: usize| -> Row {
        let integer = |lane| (weight(tensor, row, lane) * f32::from(tensor.scale)).round() as i16;
        from_fn(|byte| integer(byte / 2).to_le_bytes()[byte % 2])
    };
    let rows = TENSORS.into_iter().flat_map(|tensor| (0..tensor.rows).map(move |n| row(tensor, n)));
    rows.collect::<Vec<_>>().try_into().expect("the tensors make up all rows")
}

/// One row of floats. Its loops are plain, so that the compiler vectorises them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct FloatRow(pub(super) [f32; LANES]);

impl FloatRow {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline]
    pub(super) fn zip_with(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        // A `for` loop over a range would be ten times slower in tests.
        let mut lane = 0;
        while lane < LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline]
    pub(super) fn map(self, apply: impl Fn(f32) -> f32) -> Self {
        self.zip_with(self, |a, _| apply(a))
    }

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        *self = self.plus(other);
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a + b)
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a * b)
    }

    #[inline]
    pub(super) fn scaled(self, factor: f32) -> Self {
        self.map(|a| a * factor)
    }

    /// Zero in each lane where `condition` is not positive. It is the backward pass of
    /// ReLU.
    #[inline]
    pub(super) fn where_positive(self, condition: Self) -> Self {
        self.zip_with(condition, |a, condition| if condition > 0.0 { a } else { 0.0 })
    }

    #[inline]
    pub(super) fn relu(self) -> Self {
        self.where_positive(self)
    }

    /// This row with the two players' perspectives swapped.
    #[inline]
    pub(super) fn swapped(self) -> Self {
        let mut swapped = self;
        swapped.0[..LANES / 2].copy_from_slice(&self.0[LANES / 2..]);
        swapped.0[LANES / 2..].copy_from_slice(&self.0[..LANES / 2]);
        swapped
    }

    #[inline]
    pub(super) fn sum(self) -> f32 {
        let mut sums = [0.0; 8];
        for chunk in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += chunk[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

/// The sum of `rows`, each times its factor.
#[inline]
pub(super) fn combine(rows: &[FloatRow], factors: impl IntoIterator<Item = f32>) -> FloatRow {
    rows.iter().zip(factors).fold(FloatRow::ZERO, |sum, (row, factor)| sum.plus(row.scaled(factor)))
}
