//! A stack of the NNUE's accumulators along the current line.
//!
//! The stack is updated lazily, when a position is evaluated. So moves that are never evaluated,
//! such as fours and their blocks, cost the NNUE nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::accumulator::{Accumulator, CellFeatures, CellGroups, Change};
use super::simd::{Vector, relu};
use super::weights::Weights;
use super::{Evaluation, Head};
use crate::engine::search::frame::Point;
use crate::engine::search::patterns::Square;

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
