//! The engine for two players under gravity: an exact `solver`, and a `lookahead` for where that
//! cannot finish. `docs/solver.md` says how the parts fit together.

mod alphabeta;
mod claimeven;
mod negamax;
mod position;
mod solver;
#[cfg(test)]
mod tests;
mod tt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use self::solver::{Solver, Ties};
use crate::domain::{Cell, Decision, Game};
use crate::engine::limits::SearchLimits;
use crate::engine::{bitboard, score};

/// Takes unfinished games of two players, and keeps what it learns while the rules stay the same.
pub(super) struct GravityEngine {
    solver: Solver,
    rng: Xoshiro256PlusPlus,
}

impl GravityEngine {
    pub(super) fn seeded(seed: u64) -> Self {
        Self { solver: Solver::default(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// A best move with its proved outlook, if the meter suffices for one.
    pub(super) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let moves = moves_except(game, &[]);
        match bitboard::fits::<u128>(game.rules()) {
            true => self.solver.solve(game, &moves, Ties::Any, limits, memory),
            false => alphabeta::choose(game, &moves, limits).and_then(score::proved),
        }
    }

    /// The best legal move that is not `excluded`, if there is one.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let mut moves = moves_except(game, excluded);
        moves.shuffle(&mut self.rng);
        let solve =
            |half: &mut SearchLimits| self.solver.solve(game, &moves, Ties::Broken, half, memory);
        let proved = limits.depth().is_none().then(|| limits.share(2, solve)).flatten();
        proved.or_else(|| alphabeta::choose(game, &moves, limits).map(Decision::from))
    }
}

/// The legal moves but these, from left to right.
fn moves_except(game: &Game, excluded: &[Cell]) -> Vec<Cell> {
    let landings = game.rules().size().area().cols().filter_map(|col| game.landing(col));
    landings.filter(|cell| !excluded.contains(cell)).collect()
}
