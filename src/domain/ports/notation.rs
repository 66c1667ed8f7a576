/// The order in which a player types a cell's two numbers.
///
/// ```
/// use noughts::{BoardSize, Cell, Notation};
///
/// let board = BoardSize::default().area();
/// assert_eq!(Notation::RowColumn.parse("2 3", board), Ok(Cell::new(2, 3)));
/// assert_eq!(Notation::Xy.parse("2, 3", board), Ok(Cell::new(3, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The row, then the column.
    #[default]
    RowColumn,
    /// The column, then the row.
    Xy,
}

/// One of a cell's two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Counted downwards.
    Row,
    /// Counted to the right.
    Column,
}
