//! The fitted numbers: rows of 16-bit integers, and which rows make up each table.

use crate::engine::search::patterns::{Pattern, Side, Stance};
use crate::engine::search::shape::Shape;

/// A promise of this much multiplies the odds of a move being best by e.
pub(crate) const POLICY_SCALE: i32 = 1024;
/// Rows or columns from an earlier move beyond which all distances are alike.
pub(crate) const MAX_DISTANCE: usize = 5;

/// The number of each stance and role, below [`POLICY_CASES`].
#[inline]
pub(crate) fn policy_case(stance: Stance, side: Side) -> usize {
    2 * stance as usize + side as usize
}

pub(crate) const POLICY_CASES: usize = 4;

/// The number, below [`BUCKETS`], of a stance together with who is Black under renju.
#[inline]
pub(crate) fn bucket(stance: Stance, black: Option<Side>) -> usize {
    2 * black.map_or(0, |side| side as usize + 1) + stance as usize
}

pub(crate) const BUCKETS: usize = 6;

/// The numbers in a row. In rows about the board, each half is one player's point of view.
pub(crate) const LANES: usize = 32;
/// A row as it is stored, low byte first.
pub(crate) type Row = [u8; 2 * LANES];

/// Rows that follow each other.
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

/// Two rows for each pattern: what its cell gives to its lines, and what to its block.
pub(crate) const EMBEDDINGS: Tensor = Tensor { start: 0, rows: 2 * Pattern::LIMIT, scale: 64 };
/// For both players' shapes in a direction, how much of a cell goes into that line.
pub(crate) const LINE_GATES: Tensor = EMBEDDINGS.followed_by(256, 16);
/// Likewise, how much of the line bears on a move there.
pub(crate) const POLICY_GATES: Tensor = LINE_GATES.followed_by(256, 16);
/// What a line, and a region, must exceed to count.
pub(crate) const LINE_THRESHOLD: Tensor =
    POLICY_GATES.followed_by(1, EMBEDDINGS.scale * LINE_GATES.scale);
pub(crate) const REGION_THRESHOLD: Tensor = LINE_THRESHOLD.followed_by(1, 4 * EMBEDDINGS.scale);
/// For each context, a bias for the first layer, the second, and each of the three of order.
pub(crate) const BIASES: Tensor = REGION_THRESHOLD.followed_by(BUCKETS * BIAS_ROWS, 512);
pub(crate) const BIAS_ROWS: usize = 5;
/// For each context, what the first and the second layer add to the value.
pub(crate) const OUTPUTS: Tensor = BIASES.followed_by(BUCKETS * 2, 1024);
/// The dense layers: for each context the first, of four rows of inputs, then the second and the
/// three of order. Each two inputs have two rows, in which their weights alternate.
pub(crate) const LAYERS: Tensor = OUTPUTS.followed_by((BUCKETS * 4 + 4) * LANES, 1024);
pub(crate) const SECOND_LAYER: usize = BUCKETS * 4 * LANES;
/// For each two shapes in a cell, a lane for each case: what they add to a plain promise.
pub(crate) const PAIR_POLICY: Tensor = LAYERS.followed_by(PAIR_COUNT, POLICY_SCALE as i16);
pub(crate) const PAIR_COUNT: usize = triangle(Shape::ALL.len(), 0);
/// For each case, a lane for each [`distance_index`] from that player's latest move.
pub(crate) const DISTANCE_POLICY: Tensor =
    PAIR_POLICY.followed_by(POLICY_CASES, POLICY_SCALE as i16);

pub(crate) const ROWS: usize = DISTANCE_POLICY.start + DISTANCE_POLICY.rows;

const fn triangle(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The numbers, below [`PAIR_COUNT`], of each two of a cell's shapes, which come strongest first.
pub(crate) fn pair_indices([a, b, c, d]: [Shape; 4]) -> [usize; 6] {
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(a, b)| triangle(a as usize, b as usize))
}

/// The number of a distance of so many rows and columns, each at most [`MAX_DISTANCE`].
pub(crate) fn distance_index([rows, cols]: [usize; 2]) -> usize {
    triangle(rows.max(cols), rows.min(cols))
}

#[derive(Clone, Copy)]
pub(crate) struct Weights<'a>(pub(crate) &'a [Row; ROWS]);

impl<'a> Weights<'a> {
    /// They are read where they lie in the program, so they cost no time to load.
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

    /// The rows from this one on.
    #[inline(always)]
    pub(crate) fn rows(self, tensor: Tensor, first: usize) -> &'a [Row] {
        &self.0[tensor.start + first..]
    }

    pub(crate) fn weight(self, tensor: Tensor, row: usize, lane: usize) -> i16 {
        i16::from_le_bytes(self.row(tensor, row).as_chunks().0[lane])
    }
}
