mod rank;
mod ranking;

use self::rank::Rank;
use self::ranking::Ranking;
use super::dice::Dice;
use super::lines::{gives_away, room, safe_move_at};
use crate::domain::{Budget, Cell, Decision, Game, MoveStrategy, StopFlag, StrategyError, Variant};
use crate::engine::wins::Wins;

/// Up to this many free cells, ranking them all is quicker than keeping a [`Ranking`].
const FEW_CELLS: usize = 400;

/// The most cells of equal rank to choose among, since a long game can have any number.
const MOST_TIES: usize = 400;

/// Wins, else blocks; else makes a fork, else spoils one; else plays where the most open lines,
/// its own and the others', are nearest to complete. It does not search, and plays any rules.
#[derive(Clone, Debug, Default)]
pub struct ChainStrategy {
    dice: Dice,
    wins: Wins,
    /// One for each player that it has been asked to move for.
    rankings: Vec<Ranking>,
}

impl ChainStrategy {
    /// The legal cells of the highest rank, in reading order.
    fn best_cells(&mut self, game: &Game, stop: &StopFlag) -> Vec<Cell> {
        let mut cells = match game.rules().variant() {
            Variant::Plain if game.free_cells().len() > FEW_CELLS => {
                self.rankings.resize_with(game.player_count(), Ranking::default);
                self.rankings[game.to_move().index()].best(game, stop).take(MOST_TIES).collect()
            }
            Variant::Plain | Variant::Renju => best_of(game, game.legal_moves()),
            Variant::Gravity => {
                best_of(game, game.legal_moves().filter(|&cell| !gives_away(game, cell)))
            }
        };
        if !game.rules().size().is_unbounded() {
            // Near an edge, cells differ in the lines through them that have no marks yet.
            let most = cells.iter().map(|&cell| room(game, cell)).max();
            cells.retain(|&cell| Some(room(game, cell)) == most);
        }
        cells
    }
}

impl MoveStrategy for ChainStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let centre = game.rules().size().centre();
        let cell = self.wins.urgent_move(game).or_else(|| {
            let best = self.best_cells(game, budget.stop_flag());
            self.dice.pick(best.into_iter()).or_else(|| safe_move_at(game, centre))
        });
        cell.map_or_else(|| self.dice.safe_move(game), Ok).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }
}

fn best_of(game: &Game, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut ranked: Vec<_> = cells.filter_map(|cell| Some((cell, Rank::of(game, cell)?))).collect();
    let best = ranked.iter().map(|&(_, rank)| rank).max();
    ranked.retain(|&(_, rank)| Some(rank) == best);
    ranked.sort_unstable();
    ranked.into_iter().map(|(cell, _)| cell).collect()
}
