//! A game's facts as JSON holds them, the same for front ends, bots and saved games.

use serde::Serialize;

use crate::domain::{Cell, Game, Rules};

/// The rules but for the board, which each format writes in its own way.
#[derive(Serialize)]
pub(crate) struct RulesRecord {
    win: usize,
    exact: bool,
    gravity: bool,
    renju: bool,
}

impl From<Rules> for RulesRecord {
    fn from(rules: Rules) -> Self {
        Self {
            win: rules.win_length(),
            exact: rules.is_exact(),
            gravity: rules.has_gravity(),
            renju: rules.is_renju(),
        }
    }
}

/// A cell as `[row, column]`.
pub(crate) fn pair(cell: Cell) -> [i32; 2] {
    [cell.row, cell.col]
}

pub(crate) fn pairs(cells: &[Cell]) -> Vec<[i32; 2]> {
    cells.iter().copied().map(pair).collect()
}

/// Each mark of the set-up as `[row, column, place in the turn order]`.
pub(crate) fn setup(game: &Game) -> Vec<(i32, i32, usize)> {
    game.setup().iter().map(|(cell, player)| (cell.row, cell.col, player.index())).collect()
}
