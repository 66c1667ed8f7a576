use crate::domain::{Area, BoardSize, Cell};

/// How a player types and reads a cell.
///
/// ```
/// use noughts::{BoardSize, Cell, Notation};
///
/// let board = BoardSize::default().area();
/// assert_eq!(Notation::RowColumn.parse("2 3", board), Ok(Cell::new(2, 3)));
/// assert_eq!(Notation::Xy.parse("2, 3", board), Ok(Cell::new(3, 2)));
/// assert_eq!(Notation::Letters.format(Cell::new(1, 2), board), "b3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The row, then the column.
    #[default]
    RowColumn,
    /// The column, then the row.
    Xy,
    /// The column's letter, then the row counted from the bottom: `h8`. It takes a bounded board
    /// of up to 26 columns.
    Letters,
}

/// One of a cell's two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Counted downwards.
    Row,
    /// Counted to the right.
    Column,
}

impl Notation {
    /// Writes a cell of `board`, as [`parse`](Self::parse) reads it.
    pub fn format(self, cell: Cell, board: Area) -> String {
        let (row, col) = (self.row_label(cell.row, board), self.column_label(cell.col));
        match self {
            Self::RowColumn => format!("{row},{col}"),
            Self::Xy => format!("{col},{row}"),
            Self::Letters => format!("{col}{row}"),
        }
    }

    /// Whether it can name every cell of such a board.
    pub(crate) fn fits(self, size: BoardSize) -> bool {
        self != Self::Letters || size.sides().is_some_and(|(_, cols)| cols <= 26)
    }

    /// The number by which a row goes. Applied to that number, it gives the row again.
    pub(crate) fn row_label(self, row: i32, board: Area) -> i32 {
        match self {
            Self::Letters => board.rows().end().saturating_sub(row).saturating_add(1),
            _ => row,
        }
    }

    pub(crate) fn column_label(self, col: i32) -> String {
        match (self, col) {
            (Self::Letters, 1..=26) => char::from(b'a' + col as u8 - 1).into(),
            _ => col.to_string(),
        }
    }
}
