//! The NNUE's accumulator: the cells' features, and the sums of their embeddings.

use fearless_simd::prelude::*;

use super::simd::{StoredVector, Vector, load, relu, swap_perspective};
use super::weights::{
    BLOCK_GATES, CONTEXT_GATES, CONTEXT_THRESHOLD, EMBEDDINGS, LINE_GATES, REGION_THRESHOLD,
    Weights,
};
use crate::engine::search::frame::Point;
use crate::engine::search::patterns::{Pattern, Shapes, Square};

/// A line's sum is shifted right by this as it enters a context, which keeps that within 16 bits.
const LINE_SHIFT: u32 = (LINE_GATES.scale * CONTEXT_GATES.scale / BLOCK_GATES.scale).ilog2();

/// A cell whose features have changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub(super) point: Point,
    pub(super) groups: CellGroups,
    pub(super) old: CellFeatures,
    pub(super) new: CellFeatures,
}

/// The cells' embeddings, summed over each line, each block and the whole board.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    lines: [StoredVector; GROUP_COUNT],
    blocks: [StoredVector; GROUP_COUNT],
    pub(super) board: StoredVector,
}

impl Default for Accumulator {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Accumulator {
    pub(super) const EMPTY: Self = Self {
        // With this start, the shift by `LINE_SHIFT` rounds to the nearest.
        lines: [StoredVector::splat(1 << (LINE_SHIFT - 1)); GROUP_COUNT],
        blocks: [StoredVector::splat(0); GROUP_COUNT],
        board: StoredVector::splat(0),
    };

    /// For each changed cell, subtracts its old embeddings and adds its new ones.
    #[inline(always)]
    pub(super) fn apply_changes<S: Simd>(&mut self, simd: S, weights: Weights, changes: &[Change]) {
        let mut board = self.board.get(simd);
        for Change { groups, old, new, .. } in changes {
            let (before, after) = (old.embeddings(simd, weights), new.embeddings(simd, weights));
            for direction in 0..4 {
                let removed =
                    before[0] * load(simd, weights.row(LINE_GATES, old.gate_index(direction)));
                let added =
                    after[0] * load(simd, weights.row(LINE_GATES, new.gate_index(direction)));
                self.lines[groups.line(direction)].add(added - removed);
            }
            self.blocks[groups.block()].add(after[1] - before[1]);
            board += after[0] - before[0];
        }
        self.board.set(board);
    }

    /// What the regions hold above their threshold, summed, on the scale of an embedding.
    #[inline(always)]
    pub(super) fn pool_regions<S: Simd>(&self, simd: S, weights: Weights) -> Vector<S> {
        let ratio = REGION_THRESHOLD.scale / EMBEDDINGS.scale;
        let threshold = load(simd, weights.row(REGION_THRESHOLD, 0)) - ratio / 2;
        let (blocks, mut regions) = (&self.blocks, Vector::splat(simd, 0));
        for row in 0..BLOCKS_PER_SIDE {
            for col in 0..BLOCKS_PER_SIDE {
                let [a, b, c, d] = region(row * BLOCKS_PER_SIDE + col);
                let left = blocks[a].get(simd) + blocks[c].get(simd);
                let right = blocks[b].get(simd) + blocks[d].get(simd);
                regions += relu(left + right - threshold) >> ratio.ilog2();
            }
        }
        regions
    }

    /// A cell's embeddings, and its context: the gated sum of its four lines and its block, less a
    /// threshold. The context tells a threat that others build on from a lone one.
    #[inline(always)]
    pub(super) fn read_cell<S: Simd>(
        &self,
        simd: S,
        weights: Weights,
        groups: CellGroups,
        features: CellFeatures,
    ) -> ([Vector<S>; 2], Vector<S>) {
        let cell = features.embeddings(simd, weights);
        let mut context = cell[1] * load(simd, weights.row(BLOCK_GATES, 0))
            + self.blocks[groups.block()].get(simd) * load(simd, weights.row(BLOCK_GATES, 1))
            - load(simd, weights.row(CONTEXT_THRESHOLD, 0));
        for direction in 0..4 {
            let line = self.lines[groups.line(direction)].get(simd) >> LINE_SHIFT;
            let gate = weights.row(CONTEXT_GATES, features.gate_index(direction));
            context += line * load(simd, gate);
        }
        (cell, context)
    }
}

/// The number of line sums, and of block sums. They wrap around the board, so their number does not
/// grow with it. Only cells that are far apart share a sum by chance.
pub(crate) const GROUP_COUNT: usize = 64;
const LINES_PER_DIRECTION: usize = GROUP_COUNT / 4;
const BLOCKS_PER_SIDE: usize = GROUP_COUNT.isqrt();
/// The side of a block, in cells.
pub(crate) const BLOCK_SIZE: usize = 3;

/// The NNUE's input features for one cell: both players' shapes and patterns, at 16 bits each. The
/// default is an inactive cell, whose embeddings are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellFeatures(u64);

impl CellFeatures {
    #[inline(always)]
    pub(super) fn of(square: &Square) -> Self {
        Self::new(square.shapes, square.patterns)
    }

    /// A cell that is in line with no mark is inactive. Otherwise values would grow with the board.
    #[inline(always)]
    pub(crate) fn new(shapes: [Shapes; 2], patterns: [Pattern; 2]) -> Self {
        let [a, b] = [u64::from(shapes[0].bits()), u64::from(shapes[1].bits())];
        let [c, d] = [u64::from(patterns[0].bits()), u64::from(patterns[1].bits())];
        let bits = a | b << 16 | c << 32 | d << 48;
        Self(std::hint::select_unpredictable(c.max(d) < Pattern::FIRST_ACTIVE as u64, 0, bits))
    }

    /// Whether a mark here would make an open three or better for either player.
    #[inline(always)]
    pub(crate) fn is_threat(self) -> bool {
        (self.0 >> 32 | self.0 >> 48) as u16 >= Pattern::LIMIT as u16
    }

    /// Both players' pattern numbers.
    #[inline(always)]
    pub(crate) fn patterns(self) -> [usize; 2] {
        [(self.0 >> 32) as usize % Pattern::LIMIT, (self.0 >> 48) as usize % Pattern::LIMIT]
    }

    /// Both players' shapes in `direction`, as one number below 256. It is the row of the gate
    /// weights.
    #[inline(always)]
    pub(crate) fn gate_index(self, direction: usize) -> usize {
        let (first, second) = (self.0 as u32 & 0xffff, self.0 as u32 >> 16);
        let both = match direction % 2 {
            0 => (first & 0x0f0f) << 4 | second & 0x0f0f,
            _ => first & 0xf0f0 | (second & 0xf0f0) >> 4,
        };
        usize::from((both >> (direction / 2 * 8)) as u8)
    }

    /// The cell's two embeddings: one for its lines, and one for its block.
    #[inline(always)]
    fn embeddings<S: Simd>(self, simd: S, weights: Weights) -> [Vector<S>; 2] {
        let [first, second] = self.patterns();
        let (first, second) =
            (weights.rows(EMBEDDINGS, 2 * first), weights.rows(EMBEDDINGS, 2 * second));
        [
            relu(load(simd, &first[0]) + swap_perspective(load(simd, &second[0]))),
            relu(load(simd, &first[1]) + swap_perspective(load(simd, &second[1]))),
        ]
    }
}

/// The sums that a cell belongs to: four lines and a block. Each index is below [`GROUP_COUNT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellGroups {
    lines: [u8; 4],
    block: u8,
}

impl CellGroups {
    #[inline(always)]
    pub(crate) fn new(row: usize, col: usize) -> Self {
        let line = |direction: usize, line: usize| {
            (direction * LINES_PER_DIRECTION + line % LINES_PER_DIRECTION) as u8
        };
        Self {
            lines: [line(0, row), line(1, col), line(2, col.wrapping_sub(row)), line(3, col + row)],
            block: block(row / BLOCK_SIZE, col / BLOCK_SIZE) as u8,
        }
    }

    #[inline(always)]
    pub(crate) fn line(self, direction: usize) -> usize {
        usize::from(self.lines[direction]) % GROUP_COUNT
    }

    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        usize::from(self.block) % GROUP_COUNT
    }
}

#[inline(always)]
fn block(row: usize, col: usize) -> usize {
    row % BLOCKS_PER_SIDE * BLOCKS_PER_SIDE + col % BLOCKS_PER_SIDE
}

/// The region of 2x2 blocks that has the block `corner` at its top left. Regions overlap.
#[inline(always)]
pub(crate) fn region(corner: usize) -> [usize; 4] {
    let (row, col) = (corner / BLOCKS_PER_SIDE, corner % BLOCKS_PER_SIDE);
    [block(row, col), block(row, col + 1), block(row + 1, col), block(row + 1, col + 1)]
}
