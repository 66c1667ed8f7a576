//! The cells that complete a line at once. This is the one step that runs whatever the budget.

use crate::domain::{Cell, Game};
use crate::engine::wins::winning_cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgent {
    /// The player to move wins here.
    Win(Cell),
    /// The other player would win here, and nowhere else.
    Block(Cell),
    /// The other player wins next whatever is played. This blocks one way, if any may be blocked.
    Lost(Option<Cell>),
}

impl Urgent {
    /// What the player to move must do, with only the cells that are `allowed`.
    pub(super) fn find(game: &Game, allowed: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut urgent = None;
        for (cell, player) in winning_cells(game) {
            urgent = match urgent {
                _ if player == game.to_move() && allowed(cell) => return Some(Self::Win(cell)),
                _ if player == game.to_move() => urgent,
                None if allowed(cell) => Some(Self::Block(cell)),
                None | Some(Self::Lost(None)) => Some(Self::Lost(allowed(cell).then_some(cell))),
                Some(Self::Block(first)) if first != cell => Some(Self::Lost(Some(first))),
                _ => urgent,
            };
        }
        urgent
    }
}
