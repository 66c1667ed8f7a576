//! Turns a panic in an entrant's own code into a forfeit, so that the other results are kept.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::BoxError;
use crate::domain::{
    Action, Budget, Decision, ForfeitCause, Game, MoveStrategy, OpeningStep, PlayerId,
    StrategyError,
};

/// A strategy that fails where the one inside it panics.
///
/// A panic may leave a strategy in any state. So it is dropped, and `make` creates another for the
/// next game.
pub(super) struct PanicGuard<S, F> {
    make: Arc<F>,
    /// The strategy, or the reason for which the current game is forfeited.
    strategy: Result<S, String>,
}

impl<S, F: Fn() -> Result<S, BoxError>> PanicGuard<S, F> {
    /// Fails if `make` returns an error, but not if it panics.
    pub(super) fn new(make: Arc<F>) -> Result<Self, BoxError> {
        let strategy = match catch_panic(&*make) {
            Ok(made) => Ok(made?),
            Err(reason) => Err(reason),
        };
        Ok(Self { make, strategy })
    }
}

impl<S, F> PanicGuard<S, F> {
    /// Calls `action`, unless the strategy has already been lost. An error is the forfeit's reason.
    fn with_strategy<T>(&mut self, action: impl FnOnce(&mut S) -> T) -> Result<T, String> {
        let strategy = self.strategy.as_mut().map_err(|reason| reason.clone())?;
        catch_panic(|| action(strategy)).inspect_err(|reason| self.discard(reason.clone()))
    }

    /// Drops the strategy, whose destructor may panic too.
    #[cold]
    fn discard(&mut self, reason: String) {
        let strategy = std::mem::replace(&mut self.strategy, Err(reason));
        let _ = catch_panic(|| drop(strategy));
    }
}

impl<S, F> MoveStrategy for PanicGuard<S, F>
where
    S: MoveStrategy,
    F: Fn() -> Result<S, BoxError> + Send + Sync,
{
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        self.with_strategy(|strategy| strategy.choose(game, budget))
            .map_err(StrategyError::Failed)?
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        self.with_strategy(|strategy| strategy.play_opening(game, step, budget))
            .map_err(StrategyError::Failed)?
    }

    fn game_over(&mut self, game: &Game, player: PlayerId) {
        // The result stands. After a panic, the next game gets a new strategy.
        let _ = self.with_strategy(|strategy| strategy.game_over(game, player));
    }

    fn new_game(&mut self, seed: u64) {
        if self.strategy.is_err() {
            self.strategy =
                catch_panic(&*self.make).and_then(|made| made.map_err(|error| error.to_string()));
        }
        // A failure is kept, and is reported when the strategy is asked for a move.
        let _ = self.with_strategy(|strategy| strategy.new_game(seed));
    }

    fn failure_cause(&self) -> ForfeitCause {
        let Ok(strategy) = &self.strategy else { return ForfeitCause::Crash };
        catch_panic(|| strategy.failure_cause()).unwrap_or(ForfeitCause::Crash)
    }
}

impl<S, F> Drop for PanicGuard<S, F> {
    fn drop(&mut self) {
        self.discard(String::new());
    }
}

/// Runs `action`. If it panics, the error is the reason for a forfeit.
fn catch_panic<T>(action: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(action)).map_err(|payload| forfeit_reason(&*payload))
}

#[cold]
fn forfeit_reason(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    match formatted.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) => format!("it panicked: {message}"),
        None => "it panicked".into(),
    }
}
