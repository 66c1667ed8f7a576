//! What a search answers.

use crate::domain::Cell;

/// A legal move, and what the position is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) cell: Cell,
    pub(crate) score: Score,
}

/// A position's worth to the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    /// The move is proved to win in at most this many plies, itself included.
    Win { plies: u32 },
    /// Every move is proved to lose in at most this many plies.
    Loss { plies: u32 },
    /// The expected result, from 0 to 1.
    Estimate(f32),
}

impl Score {
    pub(super) const EVEN: Self = Self::Estimate(0.5);
}
