//! The JSON forms of rules, openings, cells and set-ups. The saved game, the JSON output and the bot
//! protocol all use these, so that they agree.

use serde::{Deserialize, Deserializer, Serialize};

use crate::domain::{Cell, Game, Opening, OpeningError, Rules, RulesError};

/// The rules as the keys `board`, `win`, `exact`, `gravity` and `renju`. When they are read, the
/// last three may be missing.
#[derive(Serialize, Deserialize)]
pub(crate) struct RulesRecord {
    /// `6x7` or `infinite`. It is `None` only in a record [without a board](Self::without_board).
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "required")]
    pub(crate) board: Option<String>,
    pub(crate) win: usize,
    #[serde(default)]
    pub(crate) exact: bool,
    #[serde(default)]
    pub(crate) gravity: bool,
    #[serde(default)]
    pub(crate) renju: bool,
}

impl RulesRecord {
    pub(crate) fn of(rules: Rules) -> Self {
        Self { board: Some(rules.size().to_string()), ..Self::without_board(rules) }
    }

    /// For the bot protocol, which gives the board as `rows` and `cols` instead.
    pub(crate) fn without_board(rules: Rules) -> Self {
        Self {
            board: None,
            win: rules.win_length(),
            exact: rules.is_exact(),
            gravity: rules.has_gravity(),
            renju: rules.is_renju(),
        }
    }

    /// The rules. An error comes with the key that is at fault.
    pub(crate) fn to_rules(&self) -> Result<Rules, (&'static str, RulesError)> {
        let board = self.board.as_deref().unwrap_or_default();
        let size = board.parse().map_err(|error| ("board", error))?;
        let mut rules = Rules::new(size).with_exact(self.exact);
        rules = rules.with_win_length(self.win).map_err(|error| ("win", error))?;
        if self.gravity {
            rules = rules.with_gravity().map_err(|error| ("gravity", error))?;
        }
        if self.renju {
            rules = rules.with_renju().map_err(|error| ("renju", error))?;
        }
        Ok(rules)
    }
}

/// An opening as the keys `rule` and `choices`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with a \"rule\" and \"choices\"")]
pub(crate) struct OpeningRecord {
    rule: String,
    choices: Vec<String>,
}

impl OpeningRecord {
    pub(crate) fn of(opening: &Opening) -> Self {
        let choices = opening.choices().iter().map(|choice| choice.name().into()).collect();
        Self { rule: opening.rule().name().into(), choices }
    }

    /// The opening of `game`.
    pub(crate) fn to_opening(&self, game: &Game) -> Result<Opening, OpeningError> {
        let choices: Result<Vec<_>, _> = self.choices.iter().map(|name| name.parse()).collect();
        Opening::resume(self.rule.parse()?, &choices?, game)
    }
}

/// Reads an `Option` whose key may be neither missing nor `null`.
fn required<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    String::deserialize(deserializer).map(Some)
}

/// A cell as `[row, column]`.
pub(crate) fn pair(cell: Cell) -> [i32; 2] {
    [cell.row, cell.col]
}

/// Each cell as `[row, column]`.
pub(crate) fn pairs(cells: &[Cell]) -> Vec<[i32; 2]> {
    cells.iter().copied().map(pair).collect()
}

/// Each mark of the set-up as `[row, column, player]`. Players count from 0, in turn order.
pub(crate) fn setup(game: &Game) -> Vec<(i32, i32, usize)> {
    game.setup().iter().map(|(cell, player)| (cell.row, cell.col, player.index())).collect()
}
