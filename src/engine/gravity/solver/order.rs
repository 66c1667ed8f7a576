//! Guesses which move is best. That decides the speed, and never an answer.

use super::grid::Grid;
use super::position::Position;
use crate::engine::cells::{Cells, Index};

/// For a new threat in a row that falls to the mover, and for any other.
const THREAT: [u32; 2] = [32, 20];

pub(super) struct Judge<'a, C, const CLASSIC: bool> {
    grid: &'a Grid<C, CLASSIC>,
    position: &'a Position<C>,
    /// The rows that fall to the mover once the other columns are full.
    rows: C,
}

impl<'a, C: Cells, const CLASSIC: bool> Judge<'a, C, CLASSIC> {
    #[inline]
    pub(super) fn new(grid: &'a Grid<C, CLASSIC>, position: &'a Position<C>) -> Self {
        let rows = if position.left % 2 == 1 { grid.even_rows } else { !grid.even_rows };
        Self { grid, position, rows }
    }

    /// The higher, the sooner the move is tried.
    #[inline]
    pub(super) fn merit(&self, at: Index) -> i32 {
        let Self { grid, position, rows } = *self;
        let new = position.after(grid, C::only(at)).waiter_threats & !position.mover_threats;
        let windows: u32 = grid.place(at).through.0.into_iter().map(C::count).sum();
        (THREAT[0] * (new & rows).count() + THREAT[1] * (new & !rows).count() + windows)
            .cast_signed()
    }
}
