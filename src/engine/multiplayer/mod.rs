//! Monte Carlo tree search (MCTS) for three or more players, each of whom plays for their own win.
//! `docs/search.md` has the overview.

mod position;
#[cfg(test)]
mod tests;
mod tree;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::position::Position;
use self::tree::Tree;
use super::limits::SearchLimits;
use super::wins::WinTracker;
use crate::domain::{Budget, Cell, Game, derive_seed};

/// Chooses moves for any number of players. It proves nothing.
#[derive(Debug, Default)]
pub(crate) struct MultiplayerSearch {
    seed: u64,
    wins: WinTracker,
}

impl MultiplayerSearch {
    /// Reseeds the playouts.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The best move in an unfinished game. It always takes a win, or else blocks the soonest one.
    ///
    /// Short of those, the result is `None` if no player has a live line, or if a [`Position`]
    /// cannot hold the game.
    pub(crate) fn best_move(&mut self, game: &Game, budget: &Budget) -> Option<Cell> {
        let mut limits = SearchLimits::start(budget);
        let urgent = self.wins.urgent_move(game);
        let soonest =
            urgent.and_then(|cell| game.turn_order().find(|&player| game.would_win(cell, player)));
        let rng = Xoshiro256PlusPlus::seed_from_u64(derive_seed(self.seed, game.key()));
        let searched = Position::new(game).and_then(|root| Tree::search(&root, rng, &mut limits));
        // The search sees only a part of a large board, and the win may lie outside it.
        searched
            .filter(|&cell| soonest.is_none_or(|player| game.would_win(cell, player)))
            .or(urgent)
    }
}
