//! A move, where it leads and how play goes on.

use std::cmp::Reverse;

use crate::app::analyse::{max_plies, percent};
use crate::domain::{Cell, Distance, Outlook};
use crate::engine::Variation;

/// A line that nobody is proved to win says little past this many plies.
const LONGEST_OPEN_LINE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoredLine {
    /// For the player who makes the first move.
    pub(crate) outlook: Outlook,
    /// Never empty.
    moves: Vec<Cell>,
}

impl ScoredLine {
    pub(crate) fn new(cell: Cell, outlook: Outlook, replies: &[Cell]) -> Self {
        let longest = match outlook {
            Outlook::Win(_) | Outlook::Loss(_) => usize::MAX,
            Outlook::Draw | Outlook::Estimate(_) => LONGEST_OPEN_LINE,
        };
        Self { outlook, moves: [&cell].into_iter().chain(replies).take(longest).copied().collect() }
    }

    pub(crate) fn of(variation: &Variation) -> Option<Self> {
        let (&cell, replies) = variation.moves().split_first()?;
        Some(Self::new(cell, variation.decision().outlook()?, replies))
    }

    /// This line, with the opponent's move before it.
    pub(crate) fn after(&self, cell: Cell) -> Self {
        Self::new(cell, self.outlook.one_ply_earlier(), &self.moves)
    }

    /// This line as the best of its position, though the other moves are not all proved. They may
    /// win sooner, and they may save what this one draws or loses.
    pub(crate) fn as_best_known(&self) -> Self {
        let outlook = match self.outlook {
            Outlook::Win(Distance::Exactly(plies @ 2..)) => Outlook::Win(Distance::AtMost(plies)),
            Outlook::Draw | Outlook::Loss(_) => Outlook::Estimate(self.percent().max(1)),
            outlook => outlook,
        };
        Self::new(self.cell(), outlook, &self.moves[1..])
    }

    pub(crate) fn cell(&self) -> Cell {
        self.moves[0]
    }

    pub(crate) fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub(crate) fn percent(&self) -> u8 {
        percent(self.outlook)
    }

    pub(crate) fn is_proved(&self) -> bool {
        !matches!(self.outlook, Outlook::Estimate(_))
    }

    pub(crate) fn wins(&self) -> bool {
        matches!(self.outlook, Outlook::Win(_))
    }

    pub(crate) fn loses(&self) -> bool {
        matches!(self.outlook, Outlook::Loss(_))
    }

    /// Whether it scores more than the other, or wins sooner.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        let worth = |line: &Self| {
            let plies = max_plies(line.outlook).filter(|_| line.wins());
            (line.percent(), plies.map(Reverse))
        };
        worth(self) > worth(other)
    }
}
