use super::dice::Dice;
use crate::domain::{Budget, Decision, Game, MoveStrategy, StrategyError};

/// Plays any of [`Game::legal_moves`], each as likely.
///
/// ```
/// use noughts::{Budget, Game, MoveStrategy, Rules, adapters::RandomStrategy};
///
/// let game = Game::new(Rules::default());
/// let mut strategy = RandomStrategy::default();
/// strategy.new_game(7);
/// assert!(game.check(strategy.choose(&game, &Budget::default())?.cell()).is_ok());
/// # Ok::<(), noughts::StrategyError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RandomStrategy(Dice);

impl MoveStrategy for RandomStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        self.0.legal_move(game).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Dice::new(seed);
    }
}
