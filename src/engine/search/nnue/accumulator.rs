//! The NNUE's accumulators: the sums of the cells' embeddings, and a stack of them along the
//! current line.
//!
//! The stack is updated lazily, when a position is evaluated. So moves that are never evaluated,
//! such as fours and their blocks, cost the NNUE nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Head;
use super::simd::{StoredVector, Vector, load, relu, swap_perspective};
use super::weights::{
    EMBEDDINGS, LINE_GATES, LINE_THRESHOLD, POLICY_GATES, REGION_THRESHOLD, Tensor, Weights,
};
use crate::engine::search::frame::Point;
use crate::engine::search::patterns::{Pattern, Shapes, Square};
use crate::engine::search::value::Value;

/// The NNUE sees the cells within this distance of the move before its first evaluation. That keeps
/// the sums from overflowing on a vast and crowded board.
const VIEW_RADIUS: u8 = 20;
/// The depth of the accumulator stack. When it is full, the top entry is recomputed from the one
/// below.
const STACK_DEPTH: usize = 16;
/// The `seen_at` of a cell beyond [`VIEW_RADIUS`].
const OUT_OF_RANGE: u64 = u64::MAX;

/// What the NNUE reads of a position.
pub(crate) struct Inputs<'a> {
    pub(crate) weights: Weights<'a>,
    pub(crate) squares: &'a [Square],
    /// The squares as they were before each change since the root.
    pub(crate) journal: &'a [Square],
    pub(crate) last_move: Option<Point>,
    pub(crate) mover: usize,
    pub(crate) bucket: usize,
}

/// What the stack keeps for each point.
#[derive(Clone, Copy)]
struct CellState {
    groups: CellGroups,
    /// The `update_count` at which it was last collected, so that no update takes a cell twice.
    seen_at: u64,
}

/// The accumulator and first layer of the position whose journal had `journal_len` entries.
#[derive(Default)]
struct StackEntry {
    journal_len: usize,
    accumulator: Accumulator,
    head: Head,
}

/// An entry for each evaluated position on the current line.
pub(crate) struct AccumulatorStack {
    /// The SIMD instruction set to run on.
    level: Level,
    /// Empty until the first evaluation.
    cells: Vec<CellState>,
    /// The first `len` are in use. The others are kept for their memory.
    entries: Vec<StackEntry>,
    len: usize,
    update_count: u64,
    /// Scratch space: each changed cell, with its old and its new features.
    changes: Vec<(CellGroups, [CellFeatures; 2])>,
}

impl AccumulatorStack {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            level,
            cells: Vec::new(),
            entries: Vec::new(),
            len: 0,
            update_count: 0,
            changes: Vec::new(),
        }
    }

    /// Pops the top entry if it belongs to a move just undone, which left `journal_len` entries.
    #[inline]
    pub(crate) fn undo(&mut self, journal_len: usize) {
        let top = self.entries.get(self.len.wrapping_sub(1));
        self.len -= usize::from(top.is_some_and(|entry| entry.journal_len > journal_len));
    }

    /// The NNUE's value for the side to move.
    pub(crate) fn value(&mut self, inputs: &Inputs) -> Value {
        let level = self.level;
        let head = &self.update(inputs).head;
        dispatch!(level, simd => head.value(simd, inputs.weights))
    }

    /// Adds the output of the policy head to each move's policy score.
    pub(crate) fn apply_policy_head(&mut self, inputs: &Inputs, moves: &mut [(Point, i32)]) {
        self.update(inputs);
        dispatch!(self.level, simd => self.apply_policy_head_simd(simd, inputs, moves));
    }

    #[inline(always)]
    fn apply_policy_head_simd(&self, simd: impl Simd, inputs: &Inputs, moves: &mut [(Point, i32)]) {
        let StackEntry { accumulator, head, .. } = &self.entries[self.len - 1];
        let policy_weights = head.policy_weights(simd, inputs.weights);
        for (point, policy) in moves {
            let groups = self.cells[point.index()].groups;
            let features = CellFeatures::of(&inputs.squares[point.index()]);
            *policy += policy_weights.score(inputs.weights, accumulator, groups, features);
        }
    }

    /// Brings the top entry up to date with the position, and returns it.
    fn update(&mut self, inputs: &Inputs) -> &StackEntry {
        let top = self.entries[..self.len].last();
        let is_new = top.is_none_or(|entry| entry.journal_len != inputs.journal.len());
        // After a null move the cells are the same, but the first layer is the other player's.
        if is_new || top.is_some_and(|entry| entry.head.mover() != inputs.mover) {
            if self.len == STACK_DEPTH || !is_new {
                self.len -= 1;
            }
            let change_count =
                if self.len == 0 { self.collect_all(inputs) } else { self.collect_changes(inputs) };
            if self.entries.len() == self.len {
                self.entries.push(StackEntry::default());
            }
            dispatch!(self.level, simd => self.compute_entry(simd, inputs, change_count));
            self.len += 1;
        }
        &self.entries[self.len - 1]
    }

    /// Lists the cells that differ from the top entry in `changes`, and returns their number.
    fn collect_changes(&mut self, inputs: &Inputs) -> usize {
        let journal = &inputs.journal[self.entries[self.len - 1].journal_len..];
        if self.changes.len() < journal.len() {
            self.changes.resize(journal.len(), Default::default());
        }
        self.update_count += 1;
        let (cells, changes, mut count) = (&mut self.cells[..], &mut self.changes[..], 0);
        for before in journal {
            let index = before.point.index();
            let cell = &mut cells[index];
            let features = [CellFeatures::of(before), CellFeatures::of(&inputs.squares[index])];
            // No branch here, as none could be predicted.
            changes[count] = (cell.groups, features);
            count += usize::from((cell.seen_at < self.update_count) & (features[0] != features[1]));
            cell.seen_at = cell.seen_at.max(self.update_count);
        }
        count
    }

    /// As [`collect_changes`](Self::collect_changes), for an empty stack: a full refresh.
    #[cold]
    fn collect_all(&mut self, inputs: &Inputs) -> usize {
        let is_active = |square: &Square| CellFeatures::of(square) != CellFeatures::default();
        if self.cells.is_empty() {
            let last_move = inputs.last_move.map(|point| inputs.squares[point.index()]);
            let focus = last_move.or_else(|| inputs.squares.iter().copied().find(is_active));
            let [row, col] = focus.unwrap_or_default().place;
            self.cells.extend(inputs.squares.iter().map(|&Square { place: [r, c], .. }| {
                let distance = r.abs_diff(row).max(c.abs_diff(col));
                CellState {
                    groups: CellGroups::new(r.into(), c.into()),
                    seen_at: if distance <= VIEW_RADIUS { 0 } else { OUT_OF_RANGE },
                }
            }));
        }
        let cells = self.cells.iter().zip(inputs.squares);
        self.changes = cells
            .filter(|(cell, square)| cell.seen_at != OUT_OF_RANGE && is_active(square))
            .map(|(cell, square)| {
                (cell.groups, [CellFeatures::default(), CellFeatures::of(square)])
            })
            .collect();
        self.changes.len()
    }

    /// Computes a new entry from the top one and the first `change_count` changes.
    #[inline(always)]
    fn compute_entry(&mut self, simd: impl Simd, inputs: &Inputs, change_count: usize) {
        let (earlier, later) = self.entries.split_at_mut(self.len);
        let (entry, weights) = (&mut later[0], inputs.weights);
        entry.accumulator = *earlier.last().map_or(&Accumulator::ZERO, |entry| &entry.accumulator);
        entry.accumulator.apply_changes(simd, weights, &self.changes[..change_count]);
        entry.head = Head::new(simd, weights, &entry.accumulator, inputs.mover, inputs.bucket);
        entry.journal_len = inputs.journal.len();
    }
}

/// The policy head shifts a line's sum right by this, which keeps its products within 16 bits.
pub(super) const LINE_SHIFT: u32 = 5;

/// The cells' embeddings, summed over each line, each block and the whole board.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    lines: [StoredVector; GROUP_COUNT],
    blocks: [StoredVector; GROUP_COUNT],
    board: [StoredVector; 2],
}

impl Default for Accumulator {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Accumulator {
    const ZERO: Self = Self {
        lines: [StoredVector::ZERO; GROUP_COUNT],
        blocks: [StoredVector::ZERO; GROUP_COUNT],
        board: [StoredVector::ZERO; 2],
    };

    /// For each changed cell, subtracts its old embeddings and adds its new ones.
    #[inline(always)]
    fn apply_changes<S: Simd>(
        &mut self,
        simd: S,
        weights: Weights,
        changes: &[(CellGroups, [CellFeatures; 2])],
    ) {
        let mut board = [self.board[0].get(simd), self.board[1].get(simd)];
        for (groups, [old, new]) in changes {
            let (before, after) = (old.embeddings(simd, weights), new.embeddings(simd, weights));
            for direction in 0..4 {
                let removed =
                    before[0] * load(simd, weights.row(LINE_GATES, old.gate_index(direction)));
                let added =
                    after[0] * load(simd, weights.row(LINE_GATES, new.gate_index(direction)));
                self.lines[groups.line(direction)].add(added - removed);
            }
            self.blocks[groups.block()].add(after[1] - before[1]);
            board[0] += after[0] - before[0];
            board[1] += after[1] - before[1];
        }
        self.board[0].set(board[0]);
        self.board[1].set(board[1]);
    }

    /// The four inputs of the first layer: the two sums over the board, and what the lines and the
    /// regions hold above their thresholds. The last two tell threats that work together from
    /// scattered ones.
    #[inline(always)]
    pub(super) fn pool<S: Simd>(&self, simd: S, weights: Weights) -> [Vector<S>; 4] {
        let (mut lines, mut regions) = (Vector::splat(simd, 0), Vector::splat(simd, 0));
        for line in &self.lines {
            lines += above_threshold(line.get(simd), weights, LINE_THRESHOLD);
        }
        let blocks = &self.blocks;
        for row in 0..BLOCKS_PER_SIDE {
            for col in 0..BLOCKS_PER_SIDE {
                let [a, b, c, d] = region(row * BLOCKS_PER_SIDE + col);
                let left = blocks[a].get(simd) + blocks[c].get(simd);
                let right = blocks[b].get(simd) + blocks[d].get(simd);
                regions += above_threshold(left + right, weights, REGION_THRESHOLD);
            }
        }
        [self.board[0].get(simd), self.board[1].get(simd), lines, regions]
    }

    /// The policy head's input for a move: the gated sum of the four lines through its cell.
    #[inline(always)]
    pub(super) fn line_features<S: Simd>(
        &self,
        simd: S,
        weights: Weights,
        groups: CellGroups,
        features: CellFeatures,
    ) -> Vector<S> {
        let mut sum = Vector::splat(simd, 0);
        for direction in 0..4 {
            let line = self.lines[groups.line(direction)].get(simd);
            let line = (line + (1 << (LINE_SHIFT - 1))) >> LINE_SHIFT;
            sum += line * load(simd, weights.row(POLICY_GATES, features.gate_index(direction)));
        }
        sum
    }
}

/// `max(sum - threshold, 0)`, rounded to the scale of an embedding.
#[inline(always)]
fn above_threshold<S: Simd>(sum: Vector<S>, weights: Weights, threshold: Tensor) -> Vector<S> {
    let ratio = threshold.scale / EMBEDDINGS.scale;
    relu(sum - (load(sum.simd, weights.row(threshold, 0)) - ratio / 2)) >> ratio.ilog2()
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
    fn of(square: &Square) -> Self {
        Self::new(square.shapes, square.patterns)
    }

    /// A cell that is in line with no mark is inactive. Otherwise values would grow with the board.
    #[inline(always)]
    pub(crate) fn new(shapes: [Shapes; 2], patterns: [Pattern; 2]) -> Self {
        let [a, b] = [u64::from(shapes[0].bits()), u64::from(shapes[1].bits())];
        let [c, d] = [patterns[0].number(), patterns[1].number()];
        let bits = a | b << 16 | (c as u64) << 32 | (d as u64) << 48;
        Self(std::hint::select_unpredictable(c.max(d) < Pattern::FIRST_ACTIVE, 0, bits))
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
    pub(super) fn embeddings<S: Simd>(self, simd: S, weights: Weights) -> [Vector<S>; 2] {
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
