use super::dice::Dice;
use crate::domain::{Area, Budget, Decision, Game, MoveStrategy, StrategyError};
use crate::engine::wins::urgent_move;

/// Wins if it can; else blocks a win, of the next player to move first; else takes the centre;
/// else plays at random.
#[derive(Clone, Debug, Default)]
pub struct HeuristicStrategy(Dice);

impl MoveStrategy for HeuristicStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let size = game.rules().size();
        let (corner, centre) = (size.starting_area().bottom_right(), size.centre());
        let middle = Area::new(centre, centre.offset(1 - corner.row % 2, 1 - corner.col % 2));
        let cell = urgent_move(game)
            .or_else(|| self.0.pick(middle.cells().filter(|&cell| game.check(cell).is_ok())));
        cell.map_or_else(|| self.0.free_cell(game), Ok).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Dice::new(seed);
    }
}
