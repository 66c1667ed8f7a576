use std::{error::Error, fmt};

use crate::domain::{Cell, Foul, PlayerId};

/// Why there can be no such game.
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
    /// Marks have nowhere to fall on the unbounded board.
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
