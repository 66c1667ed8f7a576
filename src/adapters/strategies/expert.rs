//! The strongest built-in strategy, which plays the engine's best move.

use super::chain::ChainStrategy;
use super::opening::SearchedOpening;
use super::rng::game_over;
use crate::domain::{Action, Budget, Decision, Game, MoveStrategy, OpeningStep, StrategyError};
use crate::engine::multiplayer::MultiplayerSearch;
use crate::engine::time_manager::saving_on_forced_move;
use crate::engine::{Analysis, AnalysisError};

/// Plays [`Analysis::best_move`]: exactly where the solver reaches, and by search elsewhere. With
/// three or more players it uses Monte Carlo tree search. It plays as [`ChainStrategy`] where that
/// does not reach: among more than eight players, or with a win length over eight.
///
/// Under a game clock it manages its own time. Under Swap2 it offers an even opening, and takes the
/// better colour of an uneven one.
#[derive(Debug, Default)]
pub struct ExpertStrategy {
    analysis: Analysis,
    multiplayer: MultiplayerSearch,
    fallback: ChainStrategy,
    opening: SearchedOpening,
}

impl ExpertStrategy {
    /// The engine that it plays by, with its tables.
    pub(crate) fn analysis_mut(&mut self) -> &mut Analysis {
        &mut self.analysis
    }
}

impl MoveStrategy for ExpertStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let budget = &saving_on_forced_move(game, budget);
        match self.analysis.best_move(game, budget) {
            Ok(decision) => Ok(decision),
            Err(AnalysisError::NotTwoPlayers) => match self.multiplayer.best_move(game, budget) {
                Some(cell) => Ok(Decision::new(cell)),
                None => self.fallback.choose(game, budget),
            },
            Err(AnalysisError::GameOver) => Err(game_over()),
        }
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        self.opening.play(&mut self.analysis, game, step, budget)
    }

    fn new_game(&mut self, seed: u64) {
        self.analysis.reset(seed);
        self.opening = SearchedOpening::new(seed);
        self.multiplayer.reset(seed);
        self.fallback.new_game(seed);
    }
}
