//! The rules of a game: the board's size, the length of a winning line, and the variant.

use std::{error::Error, fmt, str::FromStr};

use super::{Area, Cell, PlayerId};

/// The board, and what wins on it. The default is tic-tac-toe.
///
/// ```
/// use noughts::Rules;
///
/// let gomoku = Rules::new("15".parse()?).with_exact(true);
/// assert_eq!(gomoku.win_length(), 5);
/// assert!(gomoku.with_win_length(16).is_err());
///
/// let connect_four = Rules::new("6x7".parse()?).with_win_length(4)?.with_gravity()?;
/// assert!(connect_four.has_gravity());
/// # Ok::<(), noughts::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: BoardSize,
    win_length: u8,
    exact: bool,
    variant: Variant,
}

/// Which empty cells may be played. The engines match on it without a wildcard, so a new variant
/// does not compile until each says whether its proofs still hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Plain,
    Gravity,
    Renju,
}

impl Rules {
    /// The default rules for a board. The win length is the board's shorter side, limited to the
    /// range 2 to 5.
    pub fn new(size: BoardSize) -> Self {
        let shorter = size.sides().map_or(5, |(rows, cols)| rows.min(cols));
        Self { size, win_length: shorter.clamp(2, 5) as u8, exact: false, variant: Variant::Plain }
    }

    /// Sets how many marks in a line win.
    ///
    /// # Errors
    /// If `marks` is less than 2, or more than the longer side. On an unbounded board the most is
    /// 100. Under renju it must be 5.
    pub fn with_win_length(self, marks: usize) -> Result<Self, RulesError> {
        let sides = self.size.sides();
        let max = sides.map_or(BoardSize::MAX_SIDE, |(rows, cols)| rows.max(cols));
        if !(2..=max).contains(&marks) {
            return Err(RulesError::WinLength { max });
        }
        Self { win_length: marks as u8, ..self }.checked()
    }

    /// Sets whether a line longer than the win length fails to win. Renju has its own rule for
    /// that, which this does not change.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact: exact && !self.is_renju(), ..self }
    }

    /// Has a mark fall to the lowest free cell of its column.
    ///
    /// # Errors
    /// On the unbounded board, and under renju.
    pub fn with_gravity(self) -> Result<Self, RulesError> {
        if self.is_renju() {
            return Err(RulesError::Renju);
        }
        Self { variant: Variant::Gravity, ..self }.checked()
    }

    /// Plays renju: the first player may not make a [`Foul`](crate::Foul). The second player has no
    /// such limit, and wins with five or more.
    ///
    /// # Errors
    /// If the board is unbounded, the win length is not 5, or the rules are exact or have gravity.
    pub fn with_renju(self) -> Result<Self, RulesError> {
        if self.has_gravity() || self.exact {
            return Err(RulesError::Renju);
        }
        Self { variant: Variant::Renju, ..self }.checked()
    }

    fn checked(self) -> Result<Self, RulesError> {
        let unbounded = self.size.is_unbounded();
        match self.variant {
            Variant::Gravity if unbounded => Err(RulesError::Gravity),
            Variant::Renju if unbounded || self.win_length != 5 => Err(RulesError::Renju),
            _ => Ok(self),
        }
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

    /// Whether marks fall.
    pub fn has_gravity(self) -> bool {
        self.variant == Variant::Gravity
    }

    /// Whether the first player has forbidden moves.
    pub fn is_renju(self) -> bool {
        self.variant == Variant::Renju
    }

    pub(crate) fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a longer line fails to win for this player.
    #[inline]
    pub(crate) fn is_exact_for(self, player: PlayerId) -> bool {
        self.exact || (self.is_renju() && player == PlayerId::FIRST)
    }
}

/// The three rules of five in a row that other programs' files and protocols can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GomokuRule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Exact,
    /// Black has forbidden moves.
    Renju,
}

impl GomokuRule {
    const WIN_LENGTH: usize = 5;

    /// The rule that describes `rules` fully, apart from the size of the board.
    pub(crate) fn of(rules: Rules) -> Option<Self> {
        let rule = match rules.variant {
            Variant::Plain if rules.exact => Self::Exact,
            Variant::Plain => Self::Freestyle,
            Variant::Renju => Self::Renju,
            Variant::Gravity => return None,
        };
        (rules.win_length() == Self::WIN_LENGTH).then_some(rule)
    }

    /// The full rules for a board of this size.
    pub(crate) fn on(self, size: BoardSize) -> Result<Rules, RulesError> {
        let rules = Rules::new(size).with_win_length(Self::WIN_LENGTH)?;
        match self {
            Self::Freestyle => Ok(rules),
            Self::Exact => Ok(rules.with_exact(true)),
            Self::Renju => rules.with_renju(),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(BoardSize::default())
    }
}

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

/// Why some rules, or a number of players, are not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not a board size.
    BoardSpelling,
    /// A side is too short or too long.
    BoardSides,
    /// The line is too short, or too long for the board.
    WinLength {
        /// The longest line allowed on this board.
        max: usize,
    },
    /// There are fewer than 2 players, or more than 100.
    PlayerCount,
    /// Gravity was asked for on the unbounded board.
    Gravity,
    /// Renju does not go with the other rules, or with the number of players.
    Renju,
    /// The text names no [`Preset`](crate::Preset).
    PresetSpelling,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BoardSpelling => f.write_str("a board is written as 3, 4x6 or infinite"),
            Self::BoardSides => f.write_str("a board's sides are 1 to 100, the longer at least 2"),
            Self::WinLength { max } => write!(f, "a line on this board takes 2 to {max} marks"),
            Self::PlayerCount => f.write_str("a game takes 2 to 100 players"),
            Self::Gravity => f.write_str("gravity takes a bounded board"),
            Self::Renju => f.write_str(
                "renju is five in a row for two players, on a bounded board and with no other rule",
            ),
            Self::PresetSpelling => f.write_str("there is no game of that name"),
        }
    }
}

impl Error for RulesError {}
