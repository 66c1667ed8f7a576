use std::{error::Error, fmt};

use crate::domain::{Game, MoveError};

/// Why a game cannot be analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisError {
    /// There is no move left to find.
    GameOver,
    /// With three or more players there is no one best play.
    NotTwoPlayers,
}

impl fmt::Display for AnalysisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => MoveError::GameOver.fmt(f),
            Self::NotTwoPlayers => f.write_str("only a game of two players can be analysed"),
        }
    }
}

impl Error for AnalysisError {}

/// Whether the game is one that can be analysed.
pub(in crate::engine) fn check(game: &Game) -> Result<(), AnalysisError> {
    if game.is_over() {
        return Err(AnalysisError::GameOver);
    }
    if game.player_count() == 2 { Ok(()) } else { Err(AnalysisError::NotTwoPlayers) }
}
