//! A line of play with its value: the unit in which a review compares moves.

use std::cmp::Reverse;
use std::iter;

use crate::app::analyse::{expected_score, max_plies};
use crate::domain::{Cell, Distance, Outlook};
use crate::engine::Variation;

/// A line that is no proved win or loss is cut to this length, since later plies say little.
const MAX_UNDECIDED_PLIES: usize = 8;

/// A move, the replies that are expected after it, and its value for the player who makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredLine {
    outlook: Outlook,
    /// Never empty.
    moves: Vec<Cell>,
}

impl ScoredLine {
    pub(super) fn new(cell: Cell, outlook: Outlook, replies: &[Cell]) -> Self {
        let max_length = match outlook {
            Outlook::Win(_) | Outlook::Loss(_) => usize::MAX,
            Outlook::Draw | Outlook::Estimate(_) => MAX_UNDECIDED_PLIES,
        };
        let moves = iter::once(cell).chain(replies.iter().copied()).take(max_length).collect();
        Self { outlook, moves }
    }

    pub(super) fn from_variation(variation: &Variation) -> Option<Self> {
        let (&cell, replies) = variation.moves().split_first()?;
        Some(Self::new(cell, variation.decision().outlook()?, replies))
    }

    /// The opponent's line that starts with `cell` and goes on with this one.
    pub(super) fn preceded_by(&self, cell: Cell) -> Self {
        Self::new(cell, self.outlook.one_ply_earlier(), &self.moves)
    }

    /// The same moves with another value.
    pub(super) fn with_outlook(&self, outlook: Outlook) -> Self {
        Self::new(self.cell(), outlook, &self.moves[1..])
    }

    /// This line as the value of its whole position, when the other moves are not all proved.
    ///
    /// Another move may win sooner, so an exact distance becomes an upper bound. Another move may
    /// do better than a draw or a loss, so those become estimates.
    pub(super) fn as_best_known(&self) -> Self {
        self.with_outlook(match self.outlook {
            Outlook::Win(Distance::Exactly(plies @ 2..)) => Outlook::Win(Distance::AtMost(plies)),
            Outlook::Draw | Outlook::Loss(_) => Outlook::Estimate(self.score().max(1)),
            outlook => outlook,
        })
    }

    /// The first move.
    pub fn cell(&self) -> Cell {
        self.moves[0]
    }

    /// Both players' moves in turn.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The value for the player who makes the first move.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// The [`outlook`](Self::outlook) as an expected score in percent.
    pub(crate) fn score(&self) -> u8 {
        expected_score(self.outlook)
    }

    pub(crate) fn is_proved(&self) -> bool {
        !matches!(self.outlook, Outlook::Estimate(_))
    }

    pub(super) fn wins(&self) -> bool {
        matches!(self.outlook, Outlook::Win(_))
    }

    pub(super) fn loses(&self) -> bool {
        matches!(self.outlook, Outlook::Loss(_))
    }

    /// Whether this line scores more than `other`, or wins sooner.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let sort_key = |line: &Self| {
            let plies_to_win = max_plies(line.outlook).filter(|_| line.wins());
            (line.score(), plies_to_win.map(Reverse))
        };
        sort_key(self) > sort_key(other)
    }
}
