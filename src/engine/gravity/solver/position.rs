//! A position as a few sets of cells, and the scale on which it is scored.

use super::grid::Grid;
use crate::engine::bitboard::Cells;

/// A result for the player to move. A draw is 0, a win is the number of cells that were empty
/// before the winning move, and a loss is minus the opponent's win. So the winner hurries, the loser
/// delays, and a score means the same at every depth.
pub(super) type Score = i32;

/// The empty cells together with the mover's live marks, and together with the waiter's.
pub(super) type Key<C> = [C; 2];

/// A game in progress.
#[derive(Clone, Copy)]
pub(super) struct Position<C> {
    pub(super) mover: C,
    pub(super) waiter: C,
    pub(super) empty: C,
    /// The empty cells that would win for the mover, whether or not they can be played yet.
    pub(super) mover_threats: C,
    pub(super) waiter_threats: C,
    /// The lowest empty cell of each column.
    pub(super) playable: C,
    /// How many cells are empty.
    pub(super) left: Score,
}

impl<C: Cells> Position<C> {
    pub(super) fn new<const CLASSIC: bool>(grid: &Grid<C, CLASSIC>, marks: [C; 2]) -> Self {
        let [mover, waiter] = marks;
        let empty = grid.cells & !(mover | waiter);
        Self {
            mover,
            waiter,
            empty,
            mover_threats: grid.threats(mover, empty),
            waiter_threats: grid.threats(waiter, empty),
            playable: (!empty << 1 | grid.bottom) & empty,
            left: empty.count().cast_signed(),
        }
    }

    /// The position after a move on this playable cell.
    #[inline]
    pub(super) fn after<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>, cell: C) -> Self {
        let (marks, empty) = (self.mover | cell, self.empty ^ cell);
        Self {
            mover: self.waiter,
            waiter: marks,
            empty,
            mover_threats: self.waiter_threats & empty,
            waiter_threats: grid.threats(marks, empty),
            playable: (self.playable | cell << 1) & empty,
            left: self.left - 1,
        }
    }

    /// The least and the most that the score can be, if neither side wins with its next move.
    #[inline]
    pub(super) fn quiet_bounds(&self) -> (Score, Score) {
        ((3 - self.left).min(0), (self.left - 2).max(0))
    }

    /// The moves after which the waiter cannot win at once: the block if one is needed, and never
    /// the cell under a threat.
    #[inline]
    pub(super) fn safe_moves<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>) -> C {
        let blocks = self.playable & self.waiter_threats;
        let moves = match blocks.is_empty() {
            true => self.playable,
            false if blocks.has_several() => C::NONE,
            false => blocks,
        };
        moves & !((self.waiter_threats & !grid.bottom) >> 1)
    }

    /// All that the score depends on. A mark is *live* while it lies in a window that its owner can
    /// still fill, and it makes no difference whose the others are. Under exact rules any mark may
    /// spoil a line, so all count as live.
    #[inline]
    pub(super) fn key<const CLASSIC: bool>(&self, grid: &Grid<C, CLASSIC>) -> Key<C> {
        let live = |marks: C| match grid.is_exact() {
            true => marks | self.empty,
            false => marks & grid.cover(grid.within(marks | self.empty)) | self.empty,
        };
        [live(self.mover), live(self.waiter)]
    }
}
