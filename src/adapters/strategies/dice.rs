//! The random choices of the built-in strategies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::domain::{Cell, Game, MoveError, StrategyError};

/// A generator that gives the same choices for the same seed on every platform.
#[derive(Clone, Debug)]
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of the cells, each as likely. It goes through them twice rather than allocate.
    pub(super) fn pick(&mut self, mut cells: impl Iterator<Item = Cell> + Clone) -> Option<Cell> {
        let index = self.below(cells.clone().count())?;
        cells.nth(index)
    }

    /// One of [`Game::free_cells`], each as likely.
    #[inline]
    pub(super) fn free_cell(&mut self, game: &Game) -> Result<Cell, StrategyError> {
        let free = game.free_cells();
        let index = self.below(free.len()).filter(|_| !game.is_over());
        index.map(|index| free[index]).ok_or_else(game_over)
    }

    #[inline]
    fn below(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.0.random_range(0..count as u32) as usize)
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::new(0)
    }
}

/// What a strategy says when it is asked about a finished game.
pub(super) fn game_over() -> StrategyError {
    StrategyError::Failed(MoveError::GameOver.to_string())
}
