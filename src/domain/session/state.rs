use std::{error::Error, fmt};

use crate::domain::{
    Axis, Budget, Game, HelpLine, MoveError, Notation, Player, PlayerId, Rejection, Rules,
    RulesError, Score, is_blank,
};

/// What adapters and commands may see of a session. The default is a new game of tic-tac-toe
/// between the humans X and O; [`new`](Self::new) builds any other that a test needs.
#[derive(Clone, Debug)]
pub struct SessionState {
    pub(super) game: Game,
    pub(super) players: Vec<Player>,
    /// The games before the current one.
    pub(super) past: Score,
    pub(super) help: Vec<HelpLine>,
    pub(super) notation: Notation,
    pub(super) budget: Budget,
}

impl SessionState {
    /// The state of a session whose first game this is.
    ///
    /// # Errors
    /// Unless the game has this many players, each with a visible symbol of their own.
    pub fn new(game: Game, players: Vec<Player>) -> Result<Self, SeatingError> {
        if players.len() != game.player_count() {
            return Err(SeatingError::Count { needed: game.player_count(), given: players.len() });
        }
        for (index, symbol) in players.iter().map(Player::symbol).enumerate() {
            if symbol.is_empty() || symbol.contains(|c: char| c.is_control() || is_blank(c)) {
                return Err(SeatingError::BadSymbol(symbol.to_owned()));
            }
            if players[..index].iter().any(|earlier| earlier.symbol() == symbol) {
                return Err(SeatingError::DuplicateSymbol(symbol.to_owned()));
            }
        }
        Ok(Self::unchecked(game, players))
    }

    fn unchecked(game: Game, players: Vec<Player>) -> Self {
        let past = Score::new(players.len());
        let (help, notation, budget) = Default::default();
        Self { game, players, past, help, notation, budget }
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The players, in turn order.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// A player's symbol, or `?` for one who is not in this session.
    pub fn symbol(&self, player: PlayerId) -> &str {
        self.players.get(player.index()).map_or("?", Player::symbol)
    }

    /// The running score. It is derived from the current game too, so an undo corrects it.
    pub fn score(&self) -> Score {
        let mut score = self.past.clone();
        score.add(&self.game);
        score
    }

    /// The commands, in the table's order.
    pub fn help(&self) -> &[HelpLine] {
        &self.help
    }

    /// How cells are typed and shown. Where letters do not fit the board, it is the default.
    pub fn notation(&self) -> Notation {
        Some(self.notation).filter(|it| it.fits(self.game.rules().size())).unwrap_or_default()
    }

    /// The same state, with cells typed and shown in this notation.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// What a strategy may spend on a move.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// What to tell a human whose move the game refused.
    pub(in crate::domain) fn rejection(&self, error: MoveError) -> Rejection {
        let board = self.game.rules().size().area();
        match error {
            MoveError::GameOver => Rejection::GameOver,
            MoveError::Taken(_) => Rejection::Taken,
            MoveError::OffBoard(cell) if board.rows().contains(&cell.row) => {
                Rejection::OutOfRange(Axis::Column, board.cols())
            }
            MoveError::OffBoard(_) => Rejection::OutOfRange(Axis::Row, board.rows()),
            MoveError::Floating(_) => Rejection::Floating,
            MoveError::Forbidden(_, foul) => Rejection::Forbidden(foul),
            MoveError::NoSuchPlayer(_) | MoveError::TooManyMarks => {
                Rejection::Other(error.to_string())
            }
        }
    }
}

impl Default for SessionState {
    fn default() -> Self {
        Self::unchecked(Game::new(Rules::default()), vec![Player::human("X"), Player::human("O")])
    }
}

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
        }
    }
}

impl Error for SeatingError {}
