//! The portfolio: chooses which solver or search answers a request, and splits the limits between
//! them. `docs/solver.md` has the same rules as a table.

use super::gravity::{GravityEngine, book};
use super::request::{Goal, SearchRequest, SearchResult};
use super::score::{ProofLevel, Score};
use super::search::Search;
use super::solver::Solver;
use crate::domain::{Game, Variant};

/// The most memory that the engine takes, in bytes, however much a budget offers.
const MAX_MEMORY: usize = 256_000_000;

/// Gives each game to an engine that knows its rules, so that no proof comes from other rules.
#[derive(Default)]
pub(super) struct Portfolio {
    seed: u64,
    ignores_book: bool,
    // Only one of the two engines is kept at a time, since each may fill the memory.
    plain: Option<SolverThenSearch>,
    gravity: Option<GravityEngine>,
}

impl Portfolio {
    /// A portfolio that does not look in the opening book.
    pub(super) fn without_book() -> Self {
        Self { ignores_book: true, ..Self::default() }
    }

    /// How many moves of a line from `game` the opening book gives, if it has the position.
    pub(super) fn book_plies(&self, game: &Game) -> Option<usize> {
        book::plies_from(game).filter(|_| !self.ignores_book)
    }

    /// Answers a request. The result is `None` if every legal move is excluded, or if the goal is a
    /// proof and the limits do not suffice for one.
    pub(super) fn search(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        // 1/16 of the memory is left for the rest of the process.
        let memory = request.limits.memory().min(MAX_MEMORY) / 16 * 15;
        request.with_memory(memory, |request| match request.game.rules().variant() {
            Variant::Plain | Variant::Renju => self.plain().search(request),
            Variant::Gravity => self.gravity().search(request),
        })
    }

    /// Forgets everything, and reseeds the choice among equal moves.
    pub(super) fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.gravity = None;
        if let Some(plain) = &mut self.plain {
            plain.reset(seed);
        }
    }

    fn plain(&mut self) -> &mut SolverThenSearch {
        self.gravity = None;
        self.plain.get_or_insert_with(|| SolverThenSearch::seeded(self.seed))
    }

    fn gravity(&mut self) -> &mut GravityEngine {
        self.plain = None;
        self.gravity
            .get_or_insert_with(|| GravityEngine::seeded(self.seed).with_book(!self.ignores_book))
    }
}

/// The engine for games without gravity: the exact solver first, and the search where it fails.
/// The solver declines every game that it does not [fit](Solver::fits), such as renju.
#[derive(Default)]
struct SolverThenSearch {
    solver: Solver,
    search: Search,
}

impl SolverThenSearch {
    fn seeded(seed: u64) -> Self {
        let mut engine = Self::default();
        engine.reset(seed);
        engine
    }

    fn reset(&mut self, seed: u64) {
        self.solver.reset(seed);
        self.search.reset(seed);
    }

    fn search(&mut self, request: SearchRequest) -> Option<SearchResult> {
        match request.goal {
            Goal::BestMove if request.excluded.is_empty() => self.best_move(request),
            Goal::BestMove => self.best_remaining_move(request),
            Goal::Proof => self.prove(request),
            Goal::Pv { best, score } => {
                let level = ProofLevel::of(Some(score));
                let is_exact = level == ProofLevel::Exact && Solver::fits(request.game);
                // The solver keeps no PV, so the caller has to ask it for each further move.
                if is_exact || level == ProofLevel::Value {
                    Some(SearchResult::new(best, score))
                } else {
                    self.run_search(request)
                }
            }
        }
    }

    fn best_move(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        // A depth limit means nothing to the solver, so the solver is skipped.
        if request.limits.depth().is_none() {
            let divisor = solver_divisor(request.game);
            let solved = request.with_fraction(1, divisor, |request| self.run_solver(request));
            if solved.is_some() {
                return solved;
            }
        }
        self.run_search(request)
    }

    /// The solver cannot exclude moves, so it solves the allowed ones separately. The search then
    /// finds the best of those that are still unsolved.
    fn best_remaining_move(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let divisor = solver_divisor(request.game);
        let solved = request.with_fraction(1, divisor, |request| self.solve_each_move(request));
        let mut excluded: Vec<_> = solved.iter().map(|result| result.best).collect();
        excluded.extend(request.excluded);
        let searched = self.run_search(SearchRequest { excluded: &excluded, ..request });
        searched.into_iter().chain(solved).max_by_key(|result| result.score.rank())
    }

    /// Solves the allowed moves one by one, each on half of what is left, until one is too hard.
    fn solve_each_move(&mut self, request: SearchRequest) -> Vec<SearchResult> {
        let SearchRequest { game, excluded, limits, .. } = request;
        if !Solver::fits(game) || limits.depth().is_some() {
            return Vec::new();
        }
        let mut scratch = game.clone();
        let solve_move = |cell| {
            let score = Score::of_move(&mut scratch, cell, |after| {
                let mut request = SearchRequest::new(after, Goal::Proof, limits);
                Some(request.with_fraction(1, 2, |request| self.run_solver(request))?.score)
            })?;
            Some(SearchResult::new(cell, score))
        };
        game.legal_moves().filter(|cell| !excluded.contains(cell)).map_while(solve_move).collect()
    }

    fn prove(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let is_proved = |result: &SearchResult| result.score.is_proved();
        let level =
            |result: &Option<SearchResult>| ProofLevel::of(result.as_ref().map(|r| r.score));
        if !Solver::fits(request.game) {
            return self.run_search(request).filter(is_proved);
        }

        // 1. The solver goes first, since most positions are easy for it.
        let mut proof = request.with_fraction(1, 16, |request| self.run_solver(request));
        // 2. The search finds some wins and losses sooner.
        if proof.is_none() {
            let divisor = if Solver::is_promising(request.game) { 16 } else { 2 };
            proof = request
                .with_fraction(1, divisor, |request| self.run_search(request))
                .filter(is_proved);
        }
        // 3. The solver gets the rest, since it alone proves draws and exact distances.
        if level(&proof) < ProofLevel::Exact {
            let solved = self.run_solver(request);
            if level(&solved) > level(&proof) {
                proof = solved;
            }
        }
        proof
    }

    /// Runs the solver in 11/15 of the memory. Its table lives beside the search's.
    fn run_solver(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let memory = request.limits.memory() / 15 * 11;
        request.with_memory(memory, |request| self.solver.search(request))
    }

    /// Runs the search in the other 4/15 of the memory.
    fn run_search(&mut self, mut request: SearchRequest) -> Option<SearchResult> {
        let memory = request.limits.memory() / 15 * 4;
        request.with_memory(memory, |request| self.search.search(request))
    }
}

/// In the search for a best move, the solver gets `1 / solver_divisor(game)` of the limits.
fn solver_divisor(game: &Game) -> u32 {
    if Solver::is_promising(game) { 2 } else { 32 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Rules;

    #[test]
    fn the_solver_gets_half_of_a_move_only_where_it_may_finish() {
        let divisor = |size: &str| solver_divisor(&Game::new(Rules::new(size.parse().unwrap())));
        assert_eq!(["4", "7", "8", "10", "15"].map(divisor), [2, 2, 32, 32, 32]);
    }
}
