//! A self-play game with the search's findings. It says nothing of the network, so it outlasts a
//! change of design.

use serde::{Deserialize, Serialize};

use crate::domain::{BoardSize, Cell, Rules};
use crate::engine::search::value::Value;

/// A row and a column.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Variant {
    Freestyle,
    Exact,
    Renju,
}

/// The best move of a position, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Finding(pub(super) Place, pub(super) Value);

/// A position of the game, whose best move was played, and where some other moves would have led.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn(pub(super) Finding, pub(super) Option<(Vec<Place>, Finding)>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) variant: Variant,
    pub(super) side: usize,
    pub(super) opening: Vec<Place>,
    pub(super) turns: Vec<Turn>,
}

pub(super) fn place(cell: Cell) -> Place {
    (cell.row, cell.col)
}

impl Variant {
    /// Five in a row on a square board, if there is one of that side.
    pub(super) fn rules(self, side: usize) -> Option<Rules> {
        let rules = Rules::new(BoardSize::new(side, side).ok()?).with_win_length(5).ok()?;
        match self {
            Self::Freestyle => Some(rules),
            Self::Exact => Some(rules.with_exact(true)),
            Self::Renju => rules.with_renju().ok(),
        }
    }
}
