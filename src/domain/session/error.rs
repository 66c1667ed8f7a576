use std::{error::Error, fmt};

use crate::domain::RulesError;

/// Why these players cannot sit down to this game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatingError {
    /// No game has that many players.
    Rules(RulesError),
    /// The game is for another number of players.
    Count {
        /// The game's number.
        needed: usize,
        /// The number seated.
        given: usize,
    },
    /// This symbol cannot be shown in a cell.
    BadSymbol(String),
    /// Two players have this symbol.
    DuplicateSymbol(String),
    /// A strategy was given the kind `human`.
    StrategyCalledHuman,
    /// No player has the symbol that is to go first.
    NoSuchSymbol(String),
}

impl fmt::Display for SeatingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(error) => error.fmt(f),
            Self::Count { needed, given } => {
                write!(f, "the game is for {needed} players, not {given}")
            }
            Self::BadSymbol(symbol) => write!(f, "{symbol:?} is not one visible character"),
            Self::DuplicateSymbol(symbol) => write!(f, "two players have the symbol {symbol}"),
            Self::StrategyCalledHuman => f.write_str("a strategy cannot be of the kind human"),
            Self::NoSuchSymbol(symbol) => write!(f, "no player has the symbol {symbol:?}"),
        }
    }
}

impl Error for SeatingError {}
