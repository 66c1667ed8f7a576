//! The games that have a name.

use std::str::FromStr;

use crate::domain::{BoardSize, Notation, Rules, RulesError};

/// A well-known game, by name.
///
/// ```
/// use noughts::{Game, Preset};
///
/// let mut game = Game::new("connect4".parse::<Preset>()?.rules());
/// game.play(game.landing(4).ok_or("full")?)?;
/// assert_eq!(game.last_move(), Some((6, 4).into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Three in a row on 3x3.
    TicTacToe,
    /// Four in a row on 6x7, with gravity. It also parses from `connect4`.
    FourInARow,
    /// Five or more on 15x15.
    Gomoku,
    /// Five on 15x15, with forbidden moves for the first player.
    Renju,
    /// Five or more on the unbounded board.
    Infinite,
}

impl Preset {
    /// Every preset, the simplest first.
    pub const ALL: &[Self] =
        &[Self::TicTacToe, Self::FourInARow, Self::Gomoku, Self::Renju, Self::Infinite];

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        match self {
            Self::TicTacToe => "tic-tac-toe",
            Self::FourInARow => "four-in-a-row",
            Self::Gomoku => "gomoku",
            Self::Renju => "renju",
            Self::Infinite => "infinite",
        }
    }

    /// Its rules.
    pub fn rules(self) -> Rules {
        let on = |rows, cols| BoardSize::new(rows, cols).map(Rules::new);
        match self {
            Self::TicTacToe => on(3, 3),
            Self::FourInARow => on(6, 7).and_then(|rules| rules.with_win_length(4)?.with_gravity()),
            Self::Gomoku => on(15, 15),
            Self::Renju => on(15, 15).and_then(Rules::with_renju),
            Self::Infinite => Ok(Rules::new(BoardSize::UNBOUNDED)),
        }
        .expect("each preset's rules go together")
    }

    /// How its players write a cell.
    pub fn notation(self) -> Notation {
        match self {
            Self::Gomoku | Self::Renju => Notation::Letters,
            _ => Notation::RowColumn,
        }
    }
}

/// Letter case, spaces and hyphens do not count.
impl FromStr for Preset {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let normalised =
            |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        match normalised(text).as_str() {
            "connect4" | "connectfour" => Some(Self::FourInARow),
            name => Self::ALL.iter().copied().find(|preset| normalised(preset.name()) == name),
        }
        .ok_or(RulesError::PresetSpelling)
    }
}
