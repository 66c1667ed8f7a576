use crate::adapters::strategies::lines::{lines_at, weight};
use crate::domain::{Cell, Game};
use crate::engine::wins::turns_until;

/// How good a move on one cell looks to the player to move. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// Highest if the mover would fork here, less for each turn until another could, or else 0.
    fork: u32,
    worth: u64,
}

impl Rank {
    /// The rank of an empty cell, unless it does nothing for anyone's line.
    pub(super) fn of(game: &Game, cell: Cell) -> Option<Self> {
        // A bit for each player who would threaten to win, and to win twice, by turn from now.
        let (mut threats, mut forks) = (0u128, 0u128);
        let mut worth = 0;
        for (player, _, lines) in lines_at(game, cell) {
            let turn = turns_until(game, player);
            worth += lines.worth * weight(turn);
            for _ in lines.threats(game, cell) {
                forks |= threats & (1 << turn);
                threats |= 1 << turn;
            }
        }
        (worth > 0).then(|| Self { fork: u128::BITS - forks.trailing_zeros(), worth })
    }
}
