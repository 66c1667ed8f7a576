//! Cells, and the rectangles and lines that they form.

use std::fmt;
use std::ops::RangeInclusive;

/// A place on the board. Rows and columns count from 1 at the top left; an unbounded board also
/// has zero and negative ones.
///
/// ```
/// use noughts::Cell;
///
/// assert_eq!(Cell::new(2, 3).to_string(), "2,3");
/// assert_eq!(Cell::new(1, 1).distance(Cell::new(3, 2)), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows downwards.
    pub row: i32,
    /// Grows to the right.
    pub col: i32,
}

/// The four ways a line can run, as a step in rows and in columns.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The cell that is `rows` down and `cols` to the right.
    #[must_use]
    pub const fn offset(self, rows: i32, cols: i32) -> Self {
        Self::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }

    /// The Chebyshev distance: the steps between two cells, where a diagonal step counts as one.
    pub fn distance(self, other: Self) -> u32 {
        let rows = self.row.abs_diff(other.row);
        rows.max(self.col.abs_diff(other.col))
    }
}

impl From<(i32, i32)> for Cell {
    fn from((row, col): (i32, i32)) -> Self {
        Self::new(row, col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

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

/// An unbroken, straight run of one player's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub(in crate::domain) start: Cell,
    pub(in crate::domain) step: (i32, i32),
    pub(in crate::domain) length: i32,
}

impl Line {
    /// The winning line through `cell`, if there is one. `cell` counts as the player's, and `owns`
    /// says which other cells are. A line has `needed` marks or, unless `exact` is set, more.
    #[inline]
    pub(super) fn through(
        cell: Cell,
        needed: i32,
        exact: bool,
        owns: impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        for step in DIRECTIONS {
            let at = |n: i32| Cell::new(cell.row + n * step.0, cell.col + n * step.1);
            // Under the exact rule a run can be any length, so the walk stops once it is too long.
            let (mut behind, mut ahead) = (0, 0);
            while behind < needed && owns(at(-behind - 1)) {
                behind += 1;
            }
            while ahead < needed && owns(at(ahead + 1)) {
                ahead += 1;
            }
            let length = behind + 1 + ahead;
            if length == needed || (length > needed && !exact) {
                return Some(Self { start: at(-behind), step, length });
            }
        }
        None
    }

    /// The cells, from one end to the other.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |n| self.start.offset(n * self.step.0, n * self.step.1))
    }

    /// Whether the cell is one of them.
    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
