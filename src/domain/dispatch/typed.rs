//! Reads a cell as it was typed.

use std::ops::RangeInclusive;

use crate::domain::{Area, Axis, Cell, Notation, Rejection, is_blank};

impl Notation {
    /// Reads two numbers, parted by white space or a comma, as a cell of `board`.
    ///
    /// # Errors
    /// The first fault of the format, the row and the column, in that order.
    pub fn parse(self, text: &str, board: Area) -> Result<Cell, Rejection> {
        let text = text.trim_matches(is_blank);
        let (first, second) = (text.split_once(is_comma).or_else(|| text.split_once(is_blank)))
            .and_then(|(first, second)| word(first).zip(word(second)))
            .ok_or(Rejection::Format(self))?;
        let (row, col) = match self {
            Self::RowColumn => (first, second),
            Self::Xy => (second, first),
        };
        let row = number(row, Axis::Row, board.rows())?;
        Ok(Cell::new(row, number(col, Axis::Column, board.cols())?))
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

/// An integer too large for any type is still an integer, and out of range.
fn number(text: &str, axis: Axis, range: RangeInclusive<i32>) -> Result<i32, Rejection> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Rejection::NotAnInteger(axis));
    }
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or(Rejection::OutOfRange(axis, range))
}
