//! The engine for two players under gravity, as in Connect Four.
//!
//! The opening [`book`] goes first, and then the exact [`solver`]. Where that cannot finish, the
//! heuristic [`alphabeta`] search answers. `docs/solver.md` has the overview and a glossary.

mod alphabeta;
pub(crate) mod book;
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
use crate::domain::{Cell, Distance, Game, Preset};
use crate::engine::bitboard;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::score::Score;

/// Answers requests under gravity. It keeps its transposition table while the rules stay the same.
pub(super) struct GravityEngine {
    solver: Solver,
    uses_book: bool,
    rng: Xoshiro256PlusPlus,
}

impl GravityEngine {
    pub(super) fn seeded(seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { solver: Solver::default(), uses_book: false, rng }
    }

    pub(super) fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// Answers a request. The result is `None` if every legal move is excluded, or if the goal is a
    /// proof and the limits do not suffice for one.
    pub(super) fn search(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let mut moves = moves_except(request.game, request.excluded);
        match request.goal {
            Goal::BestMove => {
                // Each search prefers the earlier of two equal moves, so this breaks ties.
                moves.shuffle(&mut self.rng);
                // A depth limit means nothing to the solver, so the solver is skipped.
                if request.limits.depth().is_none() {
                    // Past the book the solver nearly always finishes, so it gets more time.
                    let is_connect_four = request.game.rules() == Preset::FourInARow.rules();
                    let (numerator, denominator) =
                        if self.uses_book && is_connect_four { (7, 8) } else { (1, 2) };
                    let solved = request
                        .with_fraction(numerator, denominator, |part| self.solve(part, &moves));
                    match solved {
                        Ok(result) => return Some(result),
                        // The levels are calibrated without the book, and without this help.
                        Err(open) if self.uses_book && open.len() < moves.len() => {
                            return search_open_moves(request, &open);
                        }
                        Err(_) => {}
                    }
                }
                alphabeta::search(request, &moves)
            }
            Goal::Proof if bitboard::fits::<u128>(request.game.rules()) => {
                self.solve(request, &moves).ok()
            }
            Goal::Proof => {
                alphabeta::search(request, &moves).filter(|result| result.score.is_proved())
            }
            // Neither search keeps a PV.
            Goal::Pv { best, score } => Some(SearchResult::new(best, score)),
        }
    }

    /// The best of `moves` with its proved score, from the book or else as [`Solver::search`].
    fn solve(&mut self, request: SearchRequest, moves: &[Cell]) -> Result<SearchResult, Vec<Cell>> {
        let known = self.uses_book.then(|| book::search(request.game, moves)).flatten();
        let Some(result) = known else { return self.solver.search(request, moves) };
        // The value can be shown at once, though its line may take a while.
        if let Some(observer) = request.observer {
            observer(&result);
        }
        Ok(result)
    }
}

/// Searches the moves that the solver has not ruled out.
fn search_open_moves(request: SearchRequest, open: &[Cell]) -> Option<SearchResult> {
    let result = alphabeta::search(request, open)?;
    // One of the other moves may hold out longer.
    let is_loss = matches!(result.score, Score::Loss(_));
    Some(SearchResult {
        score: if is_loss { Score::Loss(Distance::Unknown) } else { result.score },
        ..result
    })
}

/// The legal moves that are not `excluded`, from left to right.
fn moves_except(game: &Game, excluded: &[Cell]) -> Vec<Cell> {
    let landings = game.rules().size().area().cols().filter_map(|col| game.landing(col));
    landings.filter(|cell| !excluded.contains(cell)).collect()
}
