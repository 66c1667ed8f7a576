//! The players of a session, as adapters see them, and their score.

use std::{error::Error, fmt};

use crate::domain::{Ending, Game, OpeningError, Outcome, PlayerId, RulesError};

/// Who sits in a seat, as adapters see it.
///
/// ```
/// use noughts::Player;
///
/// let player = Player::new("O", "expert").with_name("The machine");
/// assert!(!player.is_human());
/// assert_eq!(player.label(), "The machine");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    symbol: String,
    kind: String,
    name: Option<String>,
}

impl Player {
    pub(crate) const HUMAN: &str = "human";

    /// A player of this kind: `human`, or what a strategy is called.
    pub fn new(symbol: impl Into<String>, kind: impl Into<String>) -> Self {
        Self { symbol: symbol.into(), kind: kind.into(), name: None }
    }

    /// A player whose moves come from the input.
    pub fn human(symbol: impl Into<String>) -> Self {
        Self::new(symbol, Self::HUMAN)
    }

    /// Gives the player a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The player's mark on the board.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// `human`, or what the strategy is called.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The name, if one was given.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name, or else the kind.
    pub fn label(&self) -> &str {
        self.name().unwrap_or(&self.kind)
    }

    /// Whether the moves come from the input.
    pub fn is_human(&self) -> bool {
        self.kind == Self::HUMAN
    }

    pub(in crate::domain) fn set_name(&mut self, name: Option<String>) {
        self.name = name;
    }

    /// Swaps the kinds and names of two players. Each symbol stays where it is.
    pub(in crate::domain) fn swap_occupant(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.kind, &mut other.kind);
        std::mem::swap(&mut self.name, &mut other.name);
    }

    pub(super) fn swap_symbol(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.symbol, &mut other.symbol);
    }
}

/// The results of a session's finished games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    wins: Vec<u64>,
    draws: u64,
    abandoned: u64,
}

impl Score {
    pub(super) fn new(players: usize) -> Self {
        Self { wins: vec![0; players], draws: 0, abandoned: 0 }
    }

    /// Counts the game, if it is over.
    pub(super) fn add(&mut self, game: &Game) {
        match (game.winner(), game.outcome()) {
            (Some(winner), _) => self.wins[winner.index()] += 1,
            (
                _,
                Some(Outcome::BoardFull | Outcome::Stalemate | Outcome::Ended(Ending::MoveLimit)),
            ) => self.draws += 1,
            (_, Some(_)) => self.abandoned += 1,
            (_, None) => {}
        }
    }

    /// The same results in the turn order that starts with this player.
    pub(super) fn starting_with(&self, first: PlayerId) -> Self {
        let mut score = self.clone();
        score.wins.rotate_left(first.index());
        score
    }

    /// The games that this player won.
    pub fn wins(&self, player: PlayerId) -> u64 {
        self.wins.get(player.index()).copied().unwrap_or(0)
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The games that nobody won, because one of three or more players resigned, forfeited or ran
    /// out of time.
    pub fn abandoned(&self) -> u64 {
        self.abandoned
    }
}

/// Why a session cannot be built with these players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatingError {
    /// No game has that many players.
    Rules(RulesError),
    /// The game is for another number of players.
    Count {
        /// How many players the game is for.
        needed: usize,
        /// How many were added.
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
    /// The opening rule does not go with the game.
    Opening(OpeningError),
}

impl fmt::Display for SeatingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(error) => error.fmt(f),
            Self::Opening(error) => error.fmt(f),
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
