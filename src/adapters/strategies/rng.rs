//! The random choices of the built-in strategies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::domain::{Cell, Game, MoveError, StrategyError};
use crate::engine::tactics::lines::lets_opponent_win;

/// A generator that gives the same choices for the same seed on every platform.
#[derive(Clone, Debug)]
pub(super) struct MoveRng(Xoshiro256PlusPlus);

impl MoveRng {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The generator itself, for the engine's random choices.
    pub(super) fn generator(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.0
    }

    /// A uniformly random one of `items`. It iterates twice to avoid an allocation.
    pub(super) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let index = self.index_below(items.clone().count())?;
        items.nth(index)
    }

    /// A uniformly random one of [`Game::legal_moves`].
    #[inline]
    pub(super) fn legal_move(&mut self, game: &Game) -> Result<Cell, StrategyError> {
        game.random_move(|count| self.index_below(count).unwrap_or(0)).ok_or_else(game_over)
    }

    /// As [`legal_move`](Self::legal_move), but under gravity it plays below another player's
    /// winning cell only if every move does.
    pub(super) fn safe_move(&mut self, game: &Game) -> Result<Cell, StrategyError> {
        let cell = self.legal_move(game)?;
        let is_safe = |&cell: &Cell| !lets_opponent_win(game, cell);
        if is_safe(&cell) {
            return Ok(cell);
        }
        let safe_moves: Vec<Cell> = game.legal_moves().filter(is_safe).collect();
        Ok(self.pick(safe_moves.into_iter()).unwrap_or(cell))
    }

    /// A seed for further choices.
    pub(super) fn next_seed(&mut self) -> u64 {
        self.0.random()
    }

    #[inline]
    fn index_below(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.0.random_range(0..count as u32) as usize)
    }
}

impl Default for MoveRng {
    fn default() -> Self {
        Self::new(0)
    }
}

/// The error for a strategy that is asked to move in a finished game.
pub(super) fn game_over() -> StrategyError {
    StrategyError::Failed(MoveError::GameOver.to_string())
}
