//! The layout of `weights.bin`: rows of 32 quantised 16-bit weights, grouped into tensors.

use crate::engine::search::patterns::{Pattern, Side, Stance};
use crate::engine::search::shape::Shape;

/// Adding this to a move's policy score multiplies its odds of being best by e.
pub(crate) const POLICY_SCALE: i32 = 1024;
/// The policy treats all distances from this many rows or columns on as equal.
pub(crate) const MAX_DISTANCE: usize = 5;

/// The pattern policy has separate weights for each stance and each side's patterns. This is their
/// index, below [`POLICY_CASES`].
#[inline]
pub(crate) fn policy_case(stance: Stance, side: Side) -> usize {
    2 * stance as usize + side as usize
}

pub(crate) const POLICY_CASES: usize = 4;

/// The dense layers have separate weights for each stance, and under renju for each colour. This is
/// their index, below [`BUCKETS`].
#[inline]
pub(crate) fn bucket(stance: Stance, black: Option<Side>) -> usize {
    2 * black.map_or(0, |side| side as usize + 1) + stance as usize
}

pub(crate) const BUCKETS: usize = 6;

/// The number of weights in a row. In a row about the board, each half is one player's perspective.
pub(crate) const LANES: usize = 32;
/// A row as it is stored, in little-endian order.
pub(crate) type Row = [u8; 2 * LANES];

/// A range of rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tensor {
    pub(crate) start: usize,
    pub(crate) rows: usize,
    /// The integer that stands for 1.
    pub(crate) scale: i16,
}

impl Tensor {
    const fn followed_by(self, rows: usize, scale: i16) -> Self {
        Self { start: self.start + self.rows, rows, scale }
    }
}

/// Two rows for each pattern: the embedding for its cell's lines, and the one for its block.
pub(crate) const EMBEDDINGS: Tensor = Tensor { start: 0, rows: 2 * Pattern::LIMIT, scale: 64 };
/// A row for each pair of shapes in a direction. It scales a cell's embedding as it enters that
/// line.
pub(crate) const LINE_GATES: Tensor = EMBEDDINGS.followed_by(256, 16);
/// Likewise, it scales the line's sum as it enters the context of that cell.
pub(crate) const CONTEXT_GATES: Tensor = LINE_GATES.followed_by(256, 16);
/// They scale the cell's second embedding, and the sum of its block, as those enter its context.
pub(crate) const BLOCK_GATES: Tensor = CONTEXT_GATES.followed_by(2, 8);
/// What a cell's context, and the sum of a region, must exceed to count.
pub(crate) const CONTEXT_THRESHOLD: Tensor =
    BLOCK_GATES.followed_by(1, EMBEDDINGS.scale * BLOCK_GATES.scale);
pub(crate) const REGION_THRESHOLD: Tensor = CONTEXT_THRESHOLD.followed_by(1, 4 * EMBEDDINGS.scale);
/// For each bucket, the biases of the first layer and of each of the [`HEAD_LAYERS`].
pub(crate) const BIASES: Tensor = REGION_THRESHOLD.followed_by(BUCKETS * BIAS_ROWS, 512);
pub(crate) const BIAS_ROWS: usize = 1 + HEAD_LAYERS;
/// The dense layers on top of the first: one for the value head, and four for the policy weights.
pub(crate) const HEAD_LAYERS: usize = 5;
/// For each bucket and each output, the weights from the first layer and from the value head's layer.
pub(crate) const OUTPUTS: Tensor = BIASES.followed_by(BUCKETS * OUTPUT_COUNT * 2, 1024);
/// The value head's outputs are the value, the upside and the downside.
pub(crate) const OUTPUT_COUNT: usize = 3;
/// The dense layers. First comes each bucket's first layer, which has four vectors of inputs. From
/// [`SECOND_LAYER`] on come the [`HEAD_LAYERS`].
///
/// Each pair of inputs has two rows, in which their weights alternate.
pub(crate) const LAYERS: Tensor = OUTPUTS.followed_by((BUCKETS * 4 + HEAD_LAYERS) * LANES, 1024);
pub(crate) const SECOND_LAYER: usize = BUCKETS * 4 * LANES;
/// What each pair of shapes on a cell adds to the pattern policy, with a lane for each policy case.
pub(crate) const PAIR_POLICY: Tensor = LAYERS.followed_by(PAIR_COUNT, POLICY_SCALE as i16);
pub(crate) const PAIR_COUNT: usize = triangle(Shape::ALL.len(), 0);
/// What the distance from a player's last move adds: a row for each policy case, and a lane for
/// each [`distance_index`].
pub(crate) const DISTANCE_POLICY: Tensor =
    PAIR_POLICY.followed_by(POLICY_CASES, POLICY_SCALE as i16);

pub(crate) const ROWS: usize = DISTANCE_POLICY.start + DISTANCE_POLICY.rows;

/// The index of an element in a lower triangular matrix.
const fn triangle(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The rows of [`PAIR_POLICY`] for the six pairs among a cell's shapes, which must come strongest
/// first.
pub(crate) fn pair_indices([a, b, c, d]: [Shape; 4]) -> [usize; 6] {
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(a, b)| triangle(a as usize, b as usize))
}

/// The lane of [`DISTANCE_POLICY`] for a distance of `rows` and `cols`, each at most
/// [`MAX_DISTANCE`].
pub(crate) fn distance_index([rows, cols]: [usize; 2]) -> usize {
    triangle(rows.max(cols), rows.min(cols))
}

/// All the rows of a network.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a>(pub(crate) &'a [Row; ROWS]);

impl<'a> Weights<'a> {
    /// The weights that are embedded in the program. They are read in place, so they take no time
    /// to load.
    pub(crate) fn shipped() -> Self {
        #[repr(align(64))]
        struct Aligned([u8; size_of::<[Row; ROWS]>()]);
        static BYTES: Aligned = Aligned(*include_bytes!("weights.bin"));
        Self(const { BYTES.0.as_chunks().0.first_chunk().unwrap() })
    }

    #[inline(always)]
    pub(crate) fn row(self, tensor: Tensor, row: usize) -> &'a Row {
        &self.0[tensor.start + row]
    }

    /// The rows of `tensor` from `first` on, and all rows after it.
    #[inline(always)]
    pub(crate) fn rows(self, tensor: Tensor, first: usize) -> &'a [Row] {
        &self.0[tensor.start + first..]
    }

    pub(crate) fn weight(self, tensor: Tensor, row: usize, lane: usize) -> i16 {
        i16::from_le_bytes(self.row(tensor, row).as_chunks().0[lane])
    }
}
