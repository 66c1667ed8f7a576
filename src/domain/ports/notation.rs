//! Cells as players type and read them.

use std::ops::RangeInclusive;

use crate::domain::{Area, BoardSize, Cell, Game, Rejection, is_blank};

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

    /// Whether it can name every cell of a board of this size.
    pub(crate) fn fits(self, size: BoardSize) -> bool {
        self != Self::Letters || size.sides().is_some_and(|(_, cols)| cols <= 26)
    }

    /// The number that players use for `row`. The function is its own inverse.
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

    /// Reads a cell of `board`: two numbers, separated by white space or a comma, or a letter and a
    /// number.
    ///
    /// # Errors
    /// If the format, the row or the column is wrong. They are checked in that order.
    pub fn parse(self, text: &str, board: Area) -> Result<Cell, Rejection> {
        let (text, bad_format) = (text.trim_matches(is_blank), Rejection::Format(self));
        let two_words = || {
            (text.split_once(is_comma).or_else(|| text.split_once(is_blank)))
                .and_then(|(first, second)| word(first).zip(word(second)))
        };
        let (row, col) = match self {
            Self::RowColumn => two_words(),
            Self::Xy => two_words().map(|(col, row)| (row, col)),
            Self::Letters => (two_words().or_else(|| text.split_at_checked(1)))
                .filter(|(col, row)| letter(col).is_some() && is_integer(row))
                .map(|(col, row)| (row, col)),
        }
        .ok_or(bad_format)?;
        let row = self.row_label(number(row, Axis::Row, board.rows())?, board);
        Ok(Cell::new(row, self.column(col, board)?))
    }

    /// Reads a move in this game: a cell or, under gravity, a column alone.
    pub(crate) fn parse_move(self, text: &str, game: &Game) -> Result<Cell, Rejection> {
        let (text, board) = (text.trim_matches(is_blank), game.rules().size().area());
        let is_column = is_integer(text) || (self == Self::Letters && letter(text).is_some());
        if is_column && game.rules().has_gravity() {
            game.landing(self.column(text, board)?).ok_or(Rejection::ColumnFull)
        } else {
            self.parse(text, board)
        }
    }

    fn column(self, text: &str, board: Area) -> Result<i32, Rejection> {
        match letter(text).filter(|_| self == Self::Letters) {
            Some(col) => within(Some(col), Axis::Column, board.cols()),
            None => number(text, Axis::Column, board.cols()),
        }
    }
}

/// Chinese and Japanese keyboards type the full-width comma.
fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，')
}

fn word(text: &str) -> Option<&str> {
    let text = text.trim_matches(is_blank);
    (!text.is_empty() && !text.contains(|c| is_blank(c) || is_comma(c))).then_some(text)
}

/// A letter's place in the alphabet, from 1.
fn letter(text: &str) -> Option<i32> {
    let letter: char = text.parse().ok().filter(char::is_ascii_alphabetic)?;
    Some(letter.to_ascii_lowercase() as i32 - 'a' as i32 + 1)
}

fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// An integer too large for any type is still an integer, and out of range.
fn number(text: &str, axis: Axis, range: RangeInclusive<i32>) -> Result<i32, Rejection> {
    if !is_integer(text) {
        return Err(Rejection::NotAnInteger(axis));
    }
    within(text.parse().ok(), axis, range)
}

fn within(value: Option<i32>, axis: Axis, range: RangeInclusive<i32>) -> Result<i32, Rejection> {
    value.filter(|value| range.contains(value)).ok_or(Rejection::OutOfRange(axis, range))
}
