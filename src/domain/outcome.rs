use super::{Cell, PlayerId};

/// How a game ended. [`Game::winner`](super::Game::winner) says who won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A player made a line.
    Won {
        /// The winner.
        player: PlayerId,
        /// The marks that won.
        line: Line,
    },
    /// The board filled up: a draw.
    BoardFull,
    /// The game was cut short.
    Ended(Ending),
}

/// A reason to end a game that the board has not decided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The moves allowed ran out: a draw.
    MoveLimit,
    /// This player gave up.
    Resignation(PlayerId),
    /// A strategy failed or played an illegal move.
    Forfeit {
        /// Whose strategy it was.
        player: PlayerId,
        /// What went wrong, as free text.
        reason: String,
    },
}

impl Ending {
    /// The player who resigned or forfeited.
    pub fn loser(&self) -> Option<PlayerId> {
        match self {
            Self::MoveLimit => None,
            Self::Resignation(player) | Self::Forfeit { player, .. } => Some(*player),
        }
    }
}

/// An unbroken, straight run of one player's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub(super) start: Cell,
    pub(super) step: (i32, i32),
    pub(super) length: i32,
}

impl Line {
    /// The cells, from one end to the other.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |n| self.start.offset(n * self.step.0, n * self.step.1))
    }

    /// Whether the cell is one of them.
    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
