use crate::domain::{BoardSize, RulesError};

/// The board, and what wins on it. The default is tic-tac-toe.
///
/// ```
/// use noughts::Rules;
///
/// let gomoku = Rules::new("15".parse()?).with_exact(true);
/// assert_eq!(gomoku.win_length(), 5);
/// assert!(gomoku.with_win_length(16).is_err());
/// # Ok::<(), noughts::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: BoardSize,
    win_length: u8,
    exact: bool,
}

impl Rules {
    /// Rules in which a line as long as the shorter side wins, but at least 2 and at most 5.
    pub fn new(size: BoardSize) -> Self {
        let shorter = size.sides().map_or(5, |(rows, cols)| rows.min(cols));
        Self { size, win_length: shorter.clamp(2, 5) as u8, exact: false }
    }

    /// Sets how many marks in a line win.
    ///
    /// # Errors
    /// Unless that is from 2 to the longer side, or to 100 on an unbounded board.
    pub fn with_win_length(self, marks: usize) -> Result<Self, RulesError> {
        let sides = self.size.sides();
        let max = sides.map_or(BoardSize::MAX_SIDE, |(rows, cols)| rows.max(cols));
        if !(2..=max).contains(&marks) {
            return Err(RulesError::WinLength { max });
        }
        let win_length = marks as u8;
        Ok(Self { win_length, ..self })
    }

    /// Sets whether a line longer than the win length fails to win.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The board.
    pub fn size(self) -> BoardSize {
        self.size
    }

    /// How many marks in a line win.
    pub fn win_length(self) -> usize {
        self.win_length.into()
    }

    /// Whether a line longer than the win length fails to win.
    pub fn is_exact(self) -> bool {
        self.exact
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(BoardSize::default())
    }
}
