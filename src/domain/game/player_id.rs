/// A player's place in the turn order, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(u8);

impl PlayerId {
    /// The player who starts.
    pub const FIRST: Self = Self(0);
    /// The player who moves second.
    pub const SECOND: Self = Self(1);

    /// The player at this place.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The place, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
