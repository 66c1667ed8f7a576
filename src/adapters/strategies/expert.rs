//! The strongest built-in strategy, which plays the engine's best move.

use super::chain::ChainStrategy;
use super::rng::game_over;
use crate::domain::{Budget, Decision, Game, MoveStrategy, StrategyError};
use crate::engine::{Analysis, AnalysisError};

/// Plays [`Analysis::best_move`]: exactly where the solver reaches, and by search elsewhere. With
/// three or more players it plays as [`ChainStrategy`].
#[derive(Debug, Default)]
pub struct ExpertStrategy {
    analysis: Analysis,
    multiplayer: ChainStrategy,
}

impl MoveStrategy for ExpertStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        match self.analysis.best_move(game, budget) {
            Ok(decision) => Ok(decision),
            Err(AnalysisError::NotTwoPlayers) => self.multiplayer.choose(game, budget),
            Err(AnalysisError::GameOver) => Err(game_over()),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.analysis.reset(seed);
        self.multiplayer.new_game(seed);
    }
}
