use std::fmt;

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

    /// The cell so many rows down and columns to the right.
    #[must_use]
    pub const fn offset(self, rows: i32, cols: i32) -> Self {
        Self::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }

    /// The steps between two cells, a diagonal counting as one.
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
