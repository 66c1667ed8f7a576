use super::dice::Dice;
use super::lines::safe_move_at;
use crate::domain::{Area, Budget, Decision, Game, MoveStrategy, StrategyError};
use crate::engine::wins::Wins;

/// Wins if it can; else blocks a win, of the next player to move first; else takes the centre;
/// else plays at random. Under gravity it keeps from under another's winning cell.
#[derive(Clone, Debug, Default)]
pub struct HeuristicStrategy {
    dice: Dice,
    wins: Wins,
}

impl MoveStrategy for HeuristicStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let size = game.rules().size();
        let (corner, centre) = (size.starting_area().bottom_right(), size.centre());
        let middle = Area::new(centre, centre.offset(1 - corner.row % 2, 1 - corner.col % 2));
        let cell = (self.wins.urgent_move(game))
            .or_else(|| self.dice.pick(middle.cells().filter_map(|cell| safe_move_at(game, cell))));
        cell.map_or_else(|| self.dice.safe_move(game), Ok).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }
}
