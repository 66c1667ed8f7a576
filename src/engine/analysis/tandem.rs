//! Divides a budget between the solver and the search, where marks stay in the cell that they are
//! put in. The solver declines whatever it does not [fit](Solver::fits), renju included.

use crate::domain::{Cell, Decision, Distance, Game, Outlook};
use crate::engine::meter::Meter;
use crate::engine::proof::{self, Extent};
use crate::engine::search::Search;
use crate::engine::solver::Solver;

/// Of a move's budget, the solver gets one part in so many: where it is promising, and elsewhere.
const SOLVER_PARTS: [u32; 2] = [2, 32];
/// Of a proof's budget, the solver and then the search first get one part in so many.
const FIRST_TRY_PARTS: u32 = 16;

#[derive(Default)]
pub(super) struct Tandem {
    solver: Solver,
    search: Search,
}

impl Tandem {
    pub(super) fn seeded(seed: u64) -> Self {
        let mut tandem = Self::default();
        tandem.reset(seed);
        tandem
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
        meter: &mut Meter,
        memory: usize,
    ) -> Option<Decision> {
        let Self { solver, search } = self;
        let [for_solver, for_search] = divided(memory);
        let mut solve = |meter: &mut Meter| solver.solve(game, meter, for_solver).map(Into::into);
        let mut search = |meter: &mut Meter| proof::proved(search.run(game, meter, for_search));
        if !Solver::fits(game) {
            return search(meter);
        }
        let mut known = meter.share(FIRST_TRY_PARTS, &mut solve);
        if known.is_none() {
            known =
                meter.share(if Solver::is_promising(game) { FIRST_TRY_PARTS } else { 2 }, search);
        }
        if Extent::of(known) < Extent::Everything {
            known = proof::fuller(known, solve(meter));
        }
        known
    }

    /// The best legal move that is not `left_out`, if there is one.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        left_out: &[Cell],
        meter: &mut Meter,
        memory: usize,
    ) -> Option<Decision> {
        if left_out.is_empty() {
            return Some(self.best_move(game, meter, memory));
        }
        let cells: Vec<Cell> = game.legal_moves().filter(|cell| !left_out.contains(cell)).collect();
        let mut game = game.clone();
        let tried = (1..=cells.len() as u32).rev().zip(cells).filter_map(|(parts, cell)| {
            game.play(cell).ok()?;
            let reply = Outlook::at_the_end(&game).or_else(|| {
                meter.share(parts, |part| self.best_move(&game, part, memory)).outlook()
            });
            game.undo();
            Some((cell, reply?.one_ply_earlier()))
        });
        let (cell, outlook) = tried.max_by_key(|&(_, outlook)| rank(outlook))?;
        Some(Decision::new(cell).with_outlook(outlook))
    }

    fn best_move(&mut self, game: &Game, meter: &mut Meter, memory: usize) -> Decision {
        let [for_solver, for_search] = divided(memory);
        let parts = SOLVER_PARTS[usize::from(!Solver::is_promising(game))];
        let solve = |part: &mut Meter| self.solver.choose(game, part, for_solver);
        // The solver has no depth to limit.
        match meter.depth().is_none().then(|| meter.share(parts, solve)).flatten() {
            Some(proof) => proof.into(),
            None => self.search.run(game, meter, for_search).into(),
        }
    }
}

/// The solver's memory and the search's, whose tables live side by side.
fn divided(memory: usize) -> [usize; 2] {
    [memory / 15 * 11, memory / 15 * 4]
}

/// Higher for the better outlook.
fn rank(outlook: Outlook) -> (u8, i64) {
    let plies = |distance| match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => i64::from(plies),
        Distance::Unknown => i64::MAX,
    };
    match outlook {
        Outlook::Win(distance) => (100, -plies(distance)),
        Outlook::Draw => (50, 0),
        Outlook::Loss(distance) => (0, plies(distance)),
        Outlook::Estimate(percent) => (percent, 0),
    }
}
