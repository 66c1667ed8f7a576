//! One cell as the network sees it: what it holds, and which sums it belongs to.

use fearless_simd::Simd;

use super::vector::{Vector, load, rectify, swap};
use crate::engine::search::pattern::{Pattern, Shapes};
use crate::engine::search::weights::{CELLS, Weights};

/// The sums of lines, and those of blocks. They repeat across the board, so that their number does
/// not grow with it, and only cells that are far apart share one by chance.
pub(in crate::engine::search) const GROUPS: usize = 64;
const LINES_EACH_WAY: usize = GROUPS / 4;
pub(super) const BLOCKS_EACH_WAY: usize = GROUPS.isqrt();
/// The side of a block, in cells.
pub(in crate::engine::search) const BLOCK: usize = 3;

/// Both players' patterns and shapes on a cell. The default is a cell that counts for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine::search) struct View(u64);

impl View {
    /// A cell in line with no mark counts for nothing, or a value would grow with the board.
    #[inline(always)]
    pub(in crate::engine::search) fn new(shapes: [Shapes; 2], patterns: [Pattern; 2]) -> Self {
        let [a, b] = [u64::from(shapes[0].bits()), u64::from(shapes[1].bits())];
        let [c, d] = [patterns[0].number(), patterns[1].number()];
        let bits = a | b << 16 | (c as u64) << 32 | (d as u64) << 48;
        Self(std::hint::select_unpredictable(c.max(d) < Pattern::IDLE, 0, bits))
    }

    /// The numbers of the patterns.
    #[inline(always)]
    pub(in crate::engine::search) fn patterns(self) -> [usize; 2] {
        [(self.0 >> 32) as usize % Pattern::LIMIT, (self.0 >> 48) as usize % Pattern::LIMIT]
    }

    /// Both players' shapes in a direction, as one number below 256.
    #[inline(always)]
    pub(in crate::engine::search) fn gate(self, direction: usize) -> usize {
        let (first, second) = (self.0 as u32 & 0xffff, self.0 as u32 >> 16);
        let both = match direction % 2 {
            0 => (first & 0x0f0f) << 4 | second & 0x0f0f,
            _ => first & 0xf0f0 | (second & 0xf0f0) >> 4,
        };
        usize::from((both >> (direction / 2 * 8)) as u8)
    }

    /// What the cell gives to its lines, and what to its block.
    #[inline(always)]
    pub(super) fn vectors<S: Simd>(self, simd: S, weights: Weights) -> [Vector<S>; 2] {
        let [first, second] = self.patterns();
        let (first, second) = (weights.rows(CELLS, 2 * first), weights.rows(CELLS, 2 * second));
        [
            rectify(load(simd, &first[0]) + swap(load(simd, &second[0]))),
            rectify(load(simd, &first[1]) + swap(load(simd, &second[1]))),
        ]
    }
}

/// The four lines through a cell, and its block, each below [`GROUPS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine::search) struct Site {
    lines: [u8; 4],
    block: u8,
}

impl Site {
    #[inline(always)]
    pub(in crate::engine::search) fn new(row: usize, col: usize) -> Self {
        let line = |way: usize, line: usize| (way * LINES_EACH_WAY + line % LINES_EACH_WAY) as u8;
        Self {
            lines: [line(0, row), line(1, col), line(2, col.wrapping_sub(row)), line(3, col + row)],
            block: block(row / BLOCK, col / BLOCK) as u8,
        }
    }

    #[inline(always)]
    pub(in crate::engine::search) fn line(self, direction: usize) -> usize {
        usize::from(self.lines[direction]) % GROUPS
    }

    #[inline(always)]
    pub(in crate::engine::search) fn block(self) -> usize {
        usize::from(self.block) % GROUPS
    }
}

#[inline(always)]
fn block(row: usize, col: usize) -> usize {
    row % BLOCKS_EACH_WAY * BLOCKS_EACH_WAY + col % BLOCKS_EACH_WAY
}

/// The square of four blocks that has this one at its top left. Regions overlap.
#[inline(always)]
pub(in crate::engine::search) fn region(corner: usize) -> [usize; 4] {
    let (row, col) = (corner / BLOCKS_EACH_WAY, corner % BLOCKS_EACH_WAY);
    [block(row, col), block(row, col + 1), block(row + 1, col), block(row + 1, col + 1)]
}
