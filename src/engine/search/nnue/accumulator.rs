//! The NNUE's accumulators: the sums of the cells' embeddings, and a stack of them along the
//! current line.
//!
//! The stack is updated lazily, when a position is evaluated. So moves that are never evaluated,
//! such as fours and their blocks, cost the NNUE nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::simd::{StoredVector, Vector, load, relu, swap_perspective};
use super::weights::{
    BLOCK_GATES, CONTEXT_GATES, CONTEXT_THRESHOLD, EMBEDDINGS, LINE_GATES, REGION_THRESHOLD,
    Weights,
};
use super::{Evaluation, Head};
use crate::engine::search::frame::Point;
use crate::engine::search::patterns::{Pattern, Shapes, Square};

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
    /// The cells in view for which [`CellFeatures::is_threat`] holds.
    threats: Vec<Point>,
    head: Head,
}

impl StackEntry {
    /// Lists the `earlier` threats that are left, and those that the `changes` have made.
    #[inline(always)]
    fn list_threats(&mut self, inputs: &Inputs, earlier: &[Point], changes: &[Change]) {
        // No branch here, as none could be predicted.
        self.threats.resize(earlier.len() + changes.len(), Point::default());
        let (threats, mut count) = (&mut self.threats[..], 0);
        for &point in earlier {
            threats[count] = point;
            count += usize::from(CellFeatures::of(&inputs.squares[point.index()]).is_threat());
        }
        for change in changes {
            threats[count] = change.point;
            count += usize::from(change.new.is_threat() & !change.old.is_threat());
        }
        self.threats.truncate(count);
    }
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
    /// Scratch space.
    changes: Vec<Change>,
}

/// A cell whose features have changed.
#[derive(Clone, Copy, Default)]
struct Change {
    point: Point,
    groups: CellGroups,
    old: CellFeatures,
    new: CellFeatures,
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

    /// The outputs of the value head.
    pub(crate) fn evaluation(&mut self, inputs: &Inputs) -> Evaluation {
        self.update(inputs).head.evaluation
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
            let (cell, context) = accumulator.read_cell(simd, inputs.weights, groups, features);
            *policy += policy_weights.score(cell, context);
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
            let (old, new) = (CellFeatures::of(before), CellFeatures::of(&inputs.squares[index]));
            // No branch here, as none could be predicted.
            changes[count] = Change { point: before.point, groups: cell.groups, old, new };
            count += usize::from((cell.seen_at < self.update_count) & (old != new));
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
            .map(|(cell, square)| Change {
                point: square.point,
                groups: cell.groups,
                old: CellFeatures::default(),
                new: CellFeatures::of(square),
            })
            .collect();
        self.changes.len()
    }

    /// Computes a new entry from the top one and the first `change_count` changes.
    #[inline(always)]
    fn compute_entry(&mut self, simd: impl Simd, inputs: &Inputs, change_count: usize) {
        let (earlier, later) = self.entries.split_at_mut(self.len);
        let (entry, weights) = (&mut later[0], inputs.weights);
        entry.accumulator = *earlier.last().map_or(&Accumulator::EMPTY, |entry| &entry.accumulator);
        let changes = &self.changes[..change_count];
        entry.accumulator.apply_changes(simd, weights, changes);
        entry.list_threats(inputs, earlier.last().map_or(&[], |entry| &entry.threats), changes);

        let (mut sum, mut max) = (Vector::splat(simd, 0), Vector::splat(simd, 0));
        for point in &entry.threats {
            let groups = self.cells[point.index()].groups;
            let features = CellFeatures::of(&inputs.squares[point.index()]);
            let context = relu(entry.accumulator.read_cell(simd, weights, groups, features).1);
            (sum, max) = (sum.saturating_add(context >> 1), max.max(context));
        }
        let board = entry.accumulator.board.get(simd);
        let pooled = [board, entry.accumulator.pool_regions(simd, weights), sum, max];
        entry.head = Head::new(simd, weights, pooled, inputs.mover, inputs.bucket);
        entry.journal_len = inputs.journal.len();
    }
}

/// A line's sum is shifted right by this as it enters a context, which keeps that within 16 bits.
const LINE_SHIFT: u32 = (LINE_GATES.scale * CONTEXT_GATES.scale / BLOCK_GATES.scale).ilog2();

/// The cells' embeddings, summed over each line, each block and the whole board.
#[derive(Clone, Copy)]
struct Accumulator {
    lines: [StoredVector; GROUP_COUNT],
    blocks: [StoredVector; GROUP_COUNT],
    board: StoredVector,
}

impl Default for Accumulator {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Accumulator {
    const EMPTY: Self = Self {
        // With this start, the shift by `LINE_SHIFT` rounds to the nearest.
        lines: [StoredVector::splat(1 << (LINE_SHIFT - 1)); GROUP_COUNT],
        blocks: [StoredVector::splat(0); GROUP_COUNT],
        board: StoredVector::splat(0),
    };

    /// For each changed cell, subtracts its old embeddings and adds its new ones.
    #[inline(always)]
    fn apply_changes<S: Simd>(&mut self, simd: S, weights: Weights, changes: &[Change]) {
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
    fn pool_regions<S: Simd>(&self, simd: S, weights: Weights) -> Vector<S> {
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
    fn read_cell<S: Simd>(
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
    fn of(square: &Square) -> Self {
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
