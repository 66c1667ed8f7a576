use std::{fmt, str::FromStr};

use crate::domain::{Area, Cell, RulesError};

/// A board's rows and columns, or no bounds at all. It parses from `3`, `4x6` and `infinite`.
///
/// ```
/// use noughts::BoardSize;
///
/// assert_eq!("4x6".parse(), BoardSize::new(4, 6));
/// assert_eq!("infinite".parse(), Ok(BoardSize::UNBOUNDED));
/// assert!(BoardSize::new(1, 1).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardSize(Option<(u8, u8)>);

impl BoardSize {
    /// The board that takes any row and column within ±1,000,000.
    pub const UNBOUNDED: Self = Self(None);

    pub(crate) const MAX_SIDE: usize = 100;
    const MAX_COORDINATE: i32 = 1_000_000;

    /// A bounded board.
    ///
    /// # Errors
    /// Unless each side is 1 to 100, and the longer is at least 2.
    pub fn new(rows: usize, cols: usize) -> Result<Self, RulesError> {
        if rows.min(cols) >= 1 && (2..=Self::MAX_SIDE).contains(&rows.max(cols)) {
            Ok(Self(Some((rows as u8, cols as u8))))
        } else {
            Err(RulesError::BoardSides)
        }
    }

    /// The number of rows and of columns, or `None` if unbounded.
    pub fn sides(self) -> Option<(usize, usize)> {
        self.0.map(|(rows, cols)| (rows.into(), cols.into()))
    }

    /// Whether this is [`BoardSize::UNBOUNDED`].
    pub fn is_unbounded(self) -> bool {
        self.0.is_none()
    }

    /// Every cell that may be marked.
    #[inline]
    pub fn area(self) -> Area {
        let max = Self::MAX_COORDINATE;
        match self.0 {
            Some(_) => self.starting_area(),
            None => Area::new(Cell::new(-max, -max), Cell::new(max, max)),
        }
    }

    /// What a new game shows: the whole board, or 3x3 of an unbounded one.
    #[inline]
    pub fn starting_area(self) -> Area {
        let (rows, cols) = self.0.unwrap_or((3, 3));
        Area::new(Cell::new(1, 1), Cell::new(rows.into(), cols.into()))
    }

    /// The middle of the starting area, rounded up and to the left.
    pub fn centre(self) -> Cell {
        let corner = self.starting_area().bottom_right();
        Cell::new((corner.row + 1) / 2, (corner.col + 1) / 2)
    }
}

/// Three by three.
impl Default for BoardSize {
    fn default() -> Self {
        Self(Some((3, 3)))
    }
}

impl FromStr for BoardSize {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        if text.trim().eq_ignore_ascii_case("infinite") {
            return Ok(Self::UNBOUNDED);
        }
        let side = |side: &str| side.trim().parse().map_err(|_| RulesError::BoardSpelling);
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(cols)?)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((rows, cols)) => write!(f, "{rows}x{cols}"),
            None => f.write_str("infinite"),
        }
    }
}
