//! What an exact solver answers.

use crate::domain::Cell;

/// A position's value, with a move that keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) value: Proved,
    /// It keeps the distance too where that is known. Otherwise it is a winning move, or the most
    /// stubborn defence found.
    pub(crate) best: Cell,
}

/// The value for the player to move. `plies` counts both players' moves until the win, the winner
/// hurrying and the loser delaying. It is `None` where only the value was proved in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    Win { plies: Option<u32> },
    Draw,
    Loss { plies: Option<u32> },
}
