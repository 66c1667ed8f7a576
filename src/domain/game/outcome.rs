use crate::domain::{Line, PlayerId};

/// How a game ended. [`Game::winner`](crate::Game::winner) says who won.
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
    /// Under renju, every empty cell is forbidden to the player to move: a draw.
    Stalemate,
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
