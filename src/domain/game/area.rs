use std::ops::RangeInclusive;

use crate::domain::Cell;

/// A rectangle of at least one cell.
///
/// ```
/// use noughts::{Area, Cell};
///
/// let area = Area::new(Cell::new(1, 1), Cell::new(3, 3)).including(Cell::new(0, 2));
/// assert_eq!((area.rows(), area.cols()), (0..=3, 1..=3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    top_left: Cell,
    bottom_right: Cell,
}

impl Area {
    /// The rectangle with these opposite corners.
    pub fn new(a: Cell, b: Cell) -> Self {
        Self {
            top_left: Cell::new(a.row.min(b.row), a.col.min(b.col)),
            bottom_right: Cell::new(a.row.max(b.row), a.col.max(b.col)),
        }
    }

    /// The cells within `steps` of `centre`.
    pub fn around(centre: Cell, steps: u16) -> Self {
        let steps = i32::from(steps);
        Self::new(centre.offset(-steps, -steps), centre.offset(steps, steps))
    }

    /// The corner with the lowest row and column.
    pub fn top_left(self) -> Cell {
        self.top_left
    }

    /// The corner with the highest row and column.
    pub fn bottom_right(self) -> Cell {
        self.bottom_right
    }

    /// The row numbers, top to bottom.
    pub fn rows(self) -> RangeInclusive<i32> {
        self.top_left.row..=self.bottom_right.row
    }

    /// The column numbers, left to right.
    pub fn cols(self) -> RangeInclusive<i32> {
        self.top_left.col..=self.bottom_right.col
    }

    /// Whether the cell lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.rows().contains(&cell.row) && self.cols().contains(&cell.col)
    }

    /// The smallest area that holds this one and the cell.
    #[must_use]
    pub fn including(self, cell: Cell) -> Self {
        Self {
            top_left: Self::new(self.top_left, cell).top_left,
            bottom_right: Self::new(self.bottom_right, cell).bottom_right,
        }
    }

    /// The cell inside that is nearest to `cell`.
    pub fn clamp(self, cell: Cell) -> Cell {
        Cell::new(
            cell.row.clamp(self.top_left.row, self.bottom_right.row),
            cell.col.clamp(self.top_left.col, self.bottom_right.col),
        )
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rows().flat_map(move |row| self.cols().map(move |col| Cell::new(row, col)))
    }
}
