//! The players of a game, how it ends, and why it may refuse a move.

use std::{error::Error, fmt};

use super::{Cell, Foul, Line};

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
        /// [`SessionState::forfeit_cause`](crate::SessionState::forfeit_cause) has it as data.
        reason: String,
    },
    /// This player's time ran out.
    Timeout(PlayerId),
}

impl Ending {
    /// The player who resigned, forfeited or ran out of time.
    pub fn loser(&self) -> Option<PlayerId> {
        match self {
            Self::MoveLimit => None,
            Self::Resignation(player) | Self::Timeout(player) | Self::Forfeit { player, .. } => {
                Some(*player)
            }
        }
    }
}

/// Why a game refused a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    GameOver,
    /// The board has no such cell.
    OffBoard(Cell),
    /// The cell has a mark on it.
    Taken(Cell),
    /// The game has fewer players than that.
    NoSuchPlayer(PlayerId),
    /// Under gravity, the cell below is empty.
    Floating(Cell),
    /// Under renju, the first player may not play there.
    Forbidden(Cell, Foul),
    /// A set-up has over 100,000 marks.
    TooManyMarks,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is already over"),
            Self::OffBoard(cell) => write!(f, "{cell} is off the board"),
            Self::Taken(cell) => write!(f, "{cell} is already marked"),
            Self::NoSuchPlayer(player) => write!(f, "there is no player {}", player.index()),
            Self::Floating(cell) => write!(f, "{cell} has an empty cell below it"),
            Self::Forbidden(cell, foul) => write!(f, "{cell} is forbidden: it makes {foul}"),
            Self::TooManyMarks => f.write_str("a set-up holds at most 100,000 marks"),
        }
    }
}

impl Error for MoveError {}
