//! The engine for two players under gravity, as in Connect Four.
//!
//! The exact [`solver`] goes first. Where it cannot finish, the heuristic [`alphabeta`] search
//! answers. `docs/solver.md` has the overview and a glossary.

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

use self::solver::Solver;
use crate::domain::{Cell, Game};
use crate::engine::bitboard;
use crate::engine::request::{Goal, SearchRequest, SearchResult};

/// Answers requests under gravity. It keeps its transposition table while the rules stay the same.
pub(super) struct GravityEngine {
    solver: Solver,
    rng: Xoshiro256PlusPlus,
}

impl GravityEngine {
    pub(super) fn seeded(seed: u64) -> Self {
        Self { solver: Solver::default(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Answers a request. The result is `None` if every legal move is excluded, or if the goal is a
    /// proof and the limits do not suffice for one.
    pub(super) fn search(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let mut moves = moves_except(request.game, request.excluded);
        match request.goal {
            Goal::BestMove => {
                // Both searches prefer the earlier of two equal moves, so this breaks ties.
                moves.shuffle(&mut self.rng);
                // A depth limit means nothing to the solver, so the solver is skipped.
                if request.limits.depth().is_none() {
                    let solved =
                        request.with_fraction(1, 2, |half| self.solver.search(half, &moves));
                    if solved.is_some() {
                        return solved;
                    }
                }
                alphabeta::search(request, &moves)
            }
            Goal::Proof if bitboard::fits::<u128>(request.game.rules()) => {
                self.solver.search(request, &moves)
            }
            Goal::Proof => {
                alphabeta::search(request, &moves).filter(|result| result.score.is_proved())
            }
            // Neither search keeps a PV.
            Goal::Pv { best, score } => Some(SearchResult::new(best, score)),
        }
    }
}

/// The legal moves that are not `excluded`, from left to right.
fn moves_except(game: &Game, excluded: &[Cell]) -> Vec<Cell> {
    let landings = game.rules().size().area().cols().filter_map(|col| game.landing(col));
    landings.filter(|cell| !excluded.contains(cell)).collect()
}
