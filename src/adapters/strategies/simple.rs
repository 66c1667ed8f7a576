//! The three simplest strategies: `random`, `nearby` and `heuristic`.

use super::opening::play_by_lines;
use super::rng::MoveRng;
use crate::domain::{
    Action, Area, Budget, Cell, Decision, Game, MoveStrategy, OpeningStep, StrategyError,
};
use crate::engine::tactics::lines::safe_move_at;
use crate::engine::wins::WinTracker;

/// Plays a uniformly random one of [`Game::legal_moves`].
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
pub struct RandomStrategy {
    rng: MoveRng,
}

impl MoveStrategy for RandomStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        self.rng.legal_move(game).map(Decision::new)
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        match step {
            OpeningStep::Place { .. } => self.choose(game, budget).map(Action::Move),
            OpeningStep::Choose { choices, held } => {
                Ok(self.rng.pick(choices.iter().copied()).unwrap_or(held).into())
            }
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = MoveRng::new(seed);
    }
}

/// Plays a random legal move among those nearest to the last move, a diagonal counting as one
/// step. It opens at random.
#[derive(Clone, Debug, Default)]
pub struct NearbyStrategy {
    rng: MoveRng,
}

impl MoveStrategy for NearbyStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let nearest = game.last_move().filter(|_| !game.is_over()).and_then(|last| {
            // A game in progress has a legal move, so some ring holds one.
            (1..).find_map(|steps| {
                self.rng.pick(ring(last, steps).filter(|&cell| game.check(cell).is_ok()))
            })
        });
        match nearest {
            Some(cell) => Ok(Decision::new(cell)),
            None => self.rng.legal_move(game).map(Decision::new),
        }
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        match step {
            OpeningStep::Place { .. } => self.choose(game, budget).map(Action::Move),
            OpeningStep::Choose { choices, held } => {
                Ok(self.rng.pick(choices.iter().copied()).unwrap_or(held).into())
            }
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = MoveRng::new(seed);
    }
}

/// The cells exactly `steps` from the centre: one side of the square, in its four rotations.
fn ring(centre: Cell, steps: i32) -> impl Iterator<Item = Cell> + Clone {
    let rotations = move |n: i32| [(-steps, n), (n, steps), (steps, -n), (-n, -steps)];
    (-steps..steps).flat_map(rotations).map(move |(rows, cols)| centre.offset(rows, cols))
}

/// Plays the first of these that applies:
///
/// 1. a win;
/// 2. a block of the player who could win soonest;
/// 3. a centre cell;
/// 4. a random move.
///
/// Under gravity it avoids playing below another player's winning cell.
#[derive(Clone, Debug, Default)]
pub struct HeuristicStrategy {
    rng: MoveRng,
    wins: WinTracker,
}

impl MoveStrategy for HeuristicStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let size = game.rules().size();
        let (corner, centre) = (size.starting_area().bottom_right(), size.centre());
        let middle = Area::new(centre, centre.offset(1 - corner.row % 2, 1 - corner.col % 2));
        let cell = (self.wins.urgent_move(game))
            .or_else(|| self.rng.pick(middle.cells().filter_map(|cell| safe_move_at(game, cell))));
        match cell {
            Some(cell) => Ok(Decision::new(cell)),
            None => self.rng.safe_move(game).map(Decision::new),
        }
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        play_by_lines(self, game, step, budget)
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = MoveRng::new(seed);
    }
}
