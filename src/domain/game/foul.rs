use std::fmt;

/// What the first player may not make under renju, unless the move makes exactly five too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may lie on one line. A four is one move short of exactly five.
    DoubleFour,
    /// Two threes. A three is one allowed move short of a four that is open at both ends.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}
