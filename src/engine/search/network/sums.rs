//! The cells' vectors, summed over each line, each block and the whole board.

use fearless_simd::prelude::*;

use super::cell::{BLOCKS_EACH_WAY, GROUPS, Site, View, region};
use super::vector::{Lanes, Vector, load, rectify};
use crate::engine::search::weights::{
    CELLS, GATES, LINE_THRESHOLD, READS, REGION_THRESHOLD, Table, Weights,
};

/// A line loses so many bits before it is read, which keeps the products within 16.
pub(super) const READ_SHIFT: u32 = 5;

#[derive(Clone, Copy)]
pub(in crate::engine::search) struct Sums {
    lines: [Lanes; GROUPS],
    blocks: [Lanes; GROUPS],
    board: [Lanes; 2],
}

impl Default for Sums {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Sums {
    pub(in crate::engine::search) const ZERO: Self = Self {
        lines: [Lanes::ZERO; GROUPS],
        blocks: [Lanes::ZERO; GROUPS],
        board: [Lanes::ZERO; 2],
    };

    /// Takes in that these cells have changed, each from its first view to its second.
    #[inline(always)]
    pub(in crate::engine::search) fn replace<S: Simd>(
        &mut self,
        simd: S,
        weights: Weights,
        changes: &[(Site, [View; 2])],
    ) {
        let mut board = [self.board[0].get(simd), self.board[1].get(simd)];
        for (site, [old, new]) in changes {
            let (before, after) = (old.vectors(simd, weights), new.vectors(simd, weights));
            for direction in 0..4 {
                let gone = before[0] * load(simd, weights.row(GATES, old.gate(direction)));
                let come = after[0] * load(simd, weights.row(GATES, new.gate(direction)));
                self.lines[site.line(direction)].add(come - gone);
            }
            self.blocks[site.block()].add(after[1] - before[1]);
            board[0] += after[0] - before[0];
            board[1] += after[1] - before[1];
        }
        self.board[0].set(board[0]);
        self.board[1].set(board[1]);
    }

    /// The inputs of the head: the whole board, and what lines and regions hold beyond their
    /// thresholds. Those tell threats that work together from scattered ones.
    #[inline(always)]
    pub(super) fn pool<S: Simd>(&self, simd: S, weights: Weights) -> [Vector<S>; 4] {
        let (mut lines, mut regions) = (Vector::splat(simd, 0), Vector::splat(simd, 0));
        for line in &self.lines {
            lines += excess(line.get(simd), weights, LINE_THRESHOLD);
        }
        let blocks = &self.blocks;
        for row in 0..BLOCKS_EACH_WAY {
            for col in 0..BLOCKS_EACH_WAY {
                let [a, b, c, d] = region(row * BLOCKS_EACH_WAY + col);
                let left = blocks[a].get(simd) + blocks[c].get(simd);
                let right = blocks[b].get(simd) + blocks[d].get(simd);
                regions += excess(left + right, weights, REGION_THRESHOLD);
            }
        }
        [self.board[0].get(simd), self.board[1].get(simd), lines, regions]
    }

    /// What the four lines through a cell mean for a move there.
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &self,
        simd: S,
        weights: Weights,
        site: Site,
        view: View,
    ) -> Vector<S> {
        let mut sum = Vector::splat(simd, 0);
        for direction in 0..4 {
            let line =
                (self.lines[site.line(direction)].get(simd) + (1 << READ_SHIFT >> 1)) >> READ_SHIFT;
            sum += line * load(simd, weights.row(READS, view.gate(direction)));
        }
        sum
    }
}

/// By how much a sum exceeds its threshold, rounded to the scale of a cell.
#[inline(always)]
fn excess<S: Simd>(sum: Vector<S>, weights: Weights, threshold: Table) -> Vector<S> {
    let ratio = threshold.scale / CELLS.scale;
    rectify(sum - (load(sum.simd, weights.row(threshold, 0)) - ratio / 2)) >> ratio.ilog2()
}
