//! Hands each game to an engine that knows its rules, so that no proof comes from other rules.

use super::gravity::GravityEngine;
use super::limits::SearchLimits;
use super::score::{self, Extent};
use super::search::{Found, Score, Search};
use super::solver::Solver;
use crate::domain::Distance::{AtMost, Exactly};
use crate::domain::{Cell, Decision, Game, Outlook, Variant};

/// The most memory that the engine takes, however much a budget offers.
const MAX_MEMORY: usize = 256_000_000;

/// Takes unfinished games of two players.
#[derive(Default)]
pub(super) struct Portfolio {
    seed: u64,
    /// Only one of the two is kept, since each may fill the memory.
    plain: Option<SolverThenSearch>,
    gravity: Option<GravityEngine>,
}

impl Portfolio {
    pub(super) fn reset(&mut self, seed: u64) {
        (self.seed, self.gravity) = (seed, None);
        if let Some(plain) = &mut self.plain {
            plain.reset(seed);
        }
    }

    /// A best move with its proved outlook, if the meter suffices for one.
    pub(super) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        match game.rules().variant() {
            Variant::Plain | Variant::Renju => self.plain().prove(game, limits, usable(memory)),
            Variant::Gravity => self.gravity().prove(game, limits, usable(memory)),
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
        let memory = usable(memory);
        match game.rules().variant() {
            Variant::Plain | Variant::Renju => self.plain().choose(game, excluded, limits, memory),
            Variant::Gravity => self.gravity().choose(game, excluded, limits, memory),
        }
    }

    /// The moves that are known to follow from a decision just made, its own first.
    pub(super) fn line(
        &mut self,
        game: &Game,
        decision: Decision,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        match game.rules().variant() {
            Variant::Plain | Variant::Renju => {
                self.plain().line(game, decision, limits, usable(memory))
            }
            Variant::Gravity => vec![decision.cell()],
        }
    }

    fn plain(&mut self) -> &mut SolverThenSearch {
        self.gravity = None;
        self.plain.get_or_insert_with(|| SolverThenSearch::seeded(self.seed))
    }

    fn gravity(&mut self) -> &mut GravityEngine {
        self.plain = None;
        self.gravity.get_or_insert_with(|| GravityEngine::seeded(self.seed))
    }
}

/// Leaves a sixteenth for the rest of the process.
fn usable(memory: usize) -> usize {
    memory.min(MAX_MEMORY) / 16 * 15
}

/// Of a move's budget, the solver gets one part in so many: where it is promising, and elsewhere.
const SOLVER_PARTS: [u32; 2] = [2, 32];
/// Of a proof's budget, the solver and then the search first get one part in so many.
const FIRST_TRY_PARTS: u32 = 16;

#[derive(Default)]
pub(super) struct SolverThenSearch {
    solver: Solver,
    search: Search,
}

impl SolverThenSearch {
    pub(super) fn seeded(seed: u64) -> Self {
        let mut plain = Self::default();
        plain.reset(seed);
        plain
    }

    pub(super) fn reset(&mut self, seed: u64) {
        self.solver.reset(seed);
        self.search.reset(seed);
    }

    /// The solver has the first word, since most positions are easy for it, and the last, since it
    /// alone proves draws and exact distances.
    pub(super) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let Self { solver, search } = self;
        let [for_solver, for_search] = divided(memory);
        let mut solve =
            |limits: &mut SearchLimits| solver.solve(game, limits, for_solver).map(Into::into);
        let mut search =
            |limits: &mut SearchLimits| score::proved(search.prove(game, limits, for_search)?);
        if !Solver::fits(game) {
            return search(limits);
        }
        let mut known = limits.share(FIRST_TRY_PARTS, &mut solve);
        if known.is_none() {
            known =
                limits.share(if Solver::is_promising(game) { FIRST_TRY_PARTS } else { 2 }, search);
        }
        if Extent::of(known) < Extent::Everything {
            known = score::fuller(known, solve(limits));
        }
        known
    }

    /// The best legal move that is not `excluded`, if there is one.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        if excluded.is_empty() {
            return Some(self.best_move(game, limits, memory));
        }
        let [for_solver, for_search] = divided(memory);
        let solved = limits.share(solver_parts(game), |limits| {
            self.solve_each(game, excluded, limits, for_solver)
        });
        let excluded: Vec<_> = solved.iter().map(|s| s.cell()).chain(excluded.to_vec()).collect();
        let searched = self.search.run_except(game, &excluded, limits, for_search).map(Into::into);
        searched
            .into_iter()
            .chain(solved)
            .max_by_key(|decision| decision.outlook().map(score::rank))
    }

    /// The moves that the search expects from a decision on. What is exact is for the solver to
    /// continue, so that line holds only the decision's own move.
    pub(super) fn line(
        &mut self,
        game: &Game,
        decision: Decision,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        let cell = decision.cell();
        let score = match decision.outlook() {
            _ if Solver::fits(game) && Extent::of(Some(decision)) == Extent::Everything => None,
            Some(Outlook::Win(Exactly(plies) | AtMost(plies))) => Some(Score::Win { plies }),
            Some(Outlook::Loss(Exactly(plies) | AtMost(plies))) => Some(Score::Loss { plies }),
            Some(Outlook::Estimate(percent)) => Some(Score::Estimate(f32::from(percent) / 100.0)),
            _ => None,
        };
        let Some(score) = score else { return vec![cell] };
        self.search.line(game, Found { cell, score }, limits, divided(memory)[1])
    }

    /// Solves the moves that are not `excluded` one by one, until one is too hard.
    fn solve_each(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Decision> {
        if !Solver::fits(game) {
            return Vec::new();
        }
        let mut after = game.clone();
        let solve = |cell| {
            after.play(cell).ok()?;
            let reply = Outlook::at_the_end(&after).or_else(|| {
                let proof = limits.share(2, |half| self.solver.solve(&after, half, memory))?;
                Decision::from(proof).outlook()
            });
            after.undo();
            Some(Decision::new(cell).with_outlook(reply?.one_ply_earlier()))
        };
        game.legal_moves().filter(|cell| !excluded.contains(cell)).map_while(solve).collect()
    }

    fn best_move(&mut self, game: &Game, limits: &mut SearchLimits, memory: usize) -> Decision {
        let [for_solver, for_search] = divided(memory);
        let parts = solver_parts(game);
        let solve = |part: &mut SearchLimits| self.solver.choose(game, part, for_solver);
        // The solver has no depth to limit.
        match limits.depth().is_none().then(|| limits.share(parts, solve)).flatten() {
            Some(proof) => proof.into(),
            None => self.search.run(game, limits, for_search).into(),
        }
    }
}

fn solver_parts(game: &Game) -> u32 {
    SOLVER_PARTS[usize::from(!Solver::is_promising(game))]
}

/// The solver's memory and the search's, whose tables live side by side.
fn divided(memory: usize) -> [usize; 2] {
    [memory / 15 * 11, memory / 15 * 4]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Rules;

    #[test]
    fn the_solver_gets_half_of_a_move_only_where_it_may_finish() {
        let parts = |size: &str| solver_parts(&Game::new(Rules::new(size.parse().unwrap())));
        assert_eq!(["4", "7", "8", "10", "15"].map(parts), [2, 2, 32, 32, 32]);
    }
}
