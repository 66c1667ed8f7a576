use super::dice::Dice;
use crate::domain::{Budget, Cell, Decision, Game, MoveStrategy, StrategyError};

/// Plays a random legal move among those nearest to the last move, a diagonal counting as one
/// step. It opens at random.
#[derive(Clone, Debug, Default)]
pub struct NearbyStrategy(Dice);

impl MoveStrategy for NearbyStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let nearest = game.last_move().filter(|_| !game.is_over()).and_then(|last| {
            // A game in progress has a legal move, so some ring holds one.
            (1..).find_map(|steps| {
                self.0.pick(ring(last, steps).filter(|&cell| game.check(cell).is_ok()))
            })
        });
        nearest.map_or_else(|| self.0.legal_move(game), Ok).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Dice::new(seed);
    }
}

/// The cells exactly `steps` from the centre: one side of the square, in its four rotations.
fn ring(centre: Cell, steps: i32) -> impl Iterator<Item = Cell> + Clone {
    let rotations = move |n: i32| [(-steps, n), (n, steps), (steps, -n), (-n, -steps)];
    (-steps..steps).flat_map(rotations).map(move |(rows, cols)| centre.offset(rows, cols))
}
