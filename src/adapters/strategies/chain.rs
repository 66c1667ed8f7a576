//! The `chain` strategy, which ranks cells by the lines through them and does not search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::opening::play_by_lines;
use super::rng::MoveRng;
use crate::domain::{
    Action, Budget, Cell, DIRECTIONS, Decision, Game, MoveStrategy, OpeningStep, StopFlag,
    StrategyError, Variant,
};
use crate::engine::tactics::lines::{
    cells_near, lets_opponent_win, line_value, lines_at, safe_move_at, turn_weight,
};
use crate::engine::wins::{GameCursor, WinTracker, turns_until};

/// With up to this number of free cells, ranking them all is quicker than keeping a [`RankCache`].
const FEW_CELLS: usize = 400;

/// The most cells of equal rank to choose among. A long game can have any number of them.
const MAX_TIES: usize = 400;

/// Plays the first of these that applies:
///
/// 1. a win, or else a block;
/// 2. a fork, or else a move that stops one;
/// 3. the cell where the most live lines, its own and the others', are nearest to complete.
///
/// It does not search, and it plays under any rules.
#[derive(Clone, Debug, Default)]
pub struct ChainStrategy {
    rng: MoveRng,
    wins: WinTracker,
    /// One for each player that it has been asked to move for.
    caches: Vec<RankCache>,
}

impl ChainStrategy {
    /// The legal cells of the highest rank, in reading order.
    fn best_cells(&mut self, game: &Game, stop: &StopFlag) -> Vec<Cell> {
        let mut cells = match game.rules().variant() {
            Variant::Plain if game.free_cells().len() > FEW_CELLS => {
                self.caches.resize_with(game.player_count(), RankCache::default);
                self.caches[game.to_move().index()].best(game, stop).take(MAX_TIES).collect()
            }
            Variant::Plain | Variant::Renju => best_of(game, game.legal_moves()),
            Variant::Gravity => {
                best_of(game, game.legal_moves().filter(|&cell| !lets_opponent_win(game, cell)))
            }
        };
        if !game.rules().size().is_unbounded() {
            // Near an edge, cells differ in the lines through them that have no marks yet.
            let most = cells.iter().map(|&cell| line_value(game, cell)).max();
            cells.retain(|&cell| Some(line_value(game, cell)) == most);
        }
        cells
    }
}

impl MoveStrategy for ChainStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let centre = game.rules().size().centre();
        let cell = self.wins.urgent_move(game).or_else(|| {
            let best = self.best_cells(game, budget.stop_flag());
            self.rng.pick(best.into_iter()).or_else(|| safe_move_at(game, centre))
        });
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

fn best_of(game: &Game, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut ranked: Vec<_> = cells.filter_map(|cell| Some((cell, Rank::of(game, cell)?))).collect();
    let best = ranked.iter().map(|&(_, rank)| rank).max();
    ranked.retain(|&(_, rank)| Some(rank) == best);
    ranked.sort_unstable();
    ranked.into_iter().map(|(cell, _)| cell).collect()
}

/// How good a move on one cell looks to the player to move. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// `128 - turns`, where `turns` is the time until the first player who could fork here moves.
    /// It is 0 if nobody could.
    fork: u32,
    /// The weighted value of every player's lines through the cell.
    value: u64,
}

impl Rank {
    /// The rank of an empty cell, unless it does nothing for anyone's line.
    fn of(game: &Game, cell: Cell) -> Option<Self> {
        // Bit `n` stands for the player who moves in `n` turns. It is set in `threats` if a mark
        // here would give that player one threat, and in `forks` if it would give two.
        let (mut threats, mut forks) = (0u128, 0u128);
        let mut value = 0;
        for (player, _, lines) in lines_at(game, cell) {
            let turn = turns_until(game, player);
            value += lines.value * turn_weight(turn);
            for _ in lines.threats(game, cell) {
                forks |= threats & (1 << turn);
                threats |= 1 << turn;
            }
        }
        (value > 0).then(|| Self { fork: u128::BITS - forks.trailing_zeros(), value })
    }
}

/// The ranks of the empty cells for one player, updated incrementally. So a move costs the same
/// however long the game is. It is valid only under plain rules, where a mark affects nothing but
/// its own lines.
#[derive(Clone, Debug, Default)]
struct RankCache {
    cursor: GameCursor,
    ranks: BTreeMap<Cell, Rank>,
    order: BTreeSet<(Reverse<Rank>, Cell)>,
}

impl RankCache {
    /// The cells of the highest rank, in reading order. There are none if `stop` is raised.
    fn best(&mut self, game: &Game, stop: &StopFlag) -> impl Iterator<Item = Cell> {
        let stale: Vec<Cell> = match self.cursor.advance(game) {
            Some(marks) => marks
                .take_while(|_| !stop.is_raised())
                .flat_map(|(mark, _)| cells_in_line(game, mark))
                .collect(),
            None => {
                self.ranks.clear();
                self.order.clear();
                (game.marks().take_while(|_| !stop.is_raised()))
                    .flat_map(|(mark, _)| cells_near(game, mark))
                    .collect()
            }
        };
        for cell in stale.into_iter().take_while(|_| !stop.is_raised()) {
            self.update(game, cell);
        }
        if stop.is_raised() {
            *self = Self::default();
        }
        let best = self.order.first().map(|&(rank, _)| rank);
        self.order.iter().take_while(move |&&(rank, _)| Some(rank) == best).map(|&(_, cell)| cell)
    }

    fn update(&mut self, game: &Game, cell: Cell) {
        if let Some(old) = self.ranks.remove(&cell) {
            self.order.remove(&(Reverse(old), cell));
        }
        if let Some(new) = game.check(cell).ok().and_then(|()| Rank::of(game, cell)) {
            self.ranks.insert(cell, new);
            self.order.insert((Reverse(new), cell));
        }
    }
}

/// The cells whose rank a mark can change, its own included.
fn cells_in_line(game: &Game, mark: Cell) -> impl Iterator<Item = Cell> {
    let length = game.rules().win_length() as i32;
    DIRECTIONS.into_iter().flat_map(move |(rows, cols)| {
        (-length..=length).map(move |n| mark.offset(n * rows, n * cols))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Rules, derive_seed};

    #[test]
    fn catching_up_gives_the_ranks_that_starting_afresh_does() {
        for (board, win, exact, players) in
            [("9", 5, false, 2), ("8", 4, true, 3), ("infinite", 7, false, 2), ("9", 2, true, 20)]
        {
            let rules = Rules::new(board.parse().unwrap()).with_win_length(win).unwrap();
            let mut game = Game::with_players(rules.with_exact(exact), players).unwrap();
            let mut cache = RankCache::default();
            for roll in (0..120).map(|index| derive_seed(2, index) as usize) {
                if game.is_over() || roll % 23 == 0 {
                    game.rewind(game.moves().len().saturating_sub(3));
                }
                game.play(game.free_cells()[roll % game.free_cells().len()]).unwrap();
                if game.to_move().index() == 0 && !game.is_over() {
                    cache.best(&game, &StopFlag::default()).for_each(drop);
                    let rank = |&cell: &Cell| Some((cell, Rank::of(&game, cell)?));
                    assert_eq!(cache.ranks, game.free_cells().iter().filter_map(rank).collect());
                    assert_eq!(cache.order.len(), cache.ranks.len());
                }
            }
        }
    }

    #[test]
    fn a_stop_leaves_no_half_built_cache() {
        let mut game = Game::new(Rules::new("infinite".parse().unwrap()));
        game.play(Cell::new(1, 1)).unwrap();
        let (mut cache, stop) = (RankCache::default(), StopFlag::default());
        stop.raise();
        assert_eq!(cache.best(&game, &stop).count(), 0);
        assert_eq!(cache.best(&game, &StopFlag::default()).count(), 8);
    }
}
