//! The exact solver: the value of a position, the distance to the win, and a best move.
//!
//! `docs/solver.md` says how the parts fit together.

mod choice;
mod finding;
mod grid;
mod guess;
mod moves;
mod pairing;
mod position;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod value;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::grid::Grid;
use self::search::{Search, Store};
use crate::domain::{Game, Variant};
use crate::engine::bitboard::{self, Cells};
use crate::engine::limits::SearchLimits;
use crate::engine::score::Proof;

/// Breaking ties may take one part in so many of what the proof left of the budget.
const TIE_BREAK_PARTS: u32 = 2;
/// The empty 7x7 board with a win of five has a potential of 1.9, and 8x8 has 3.
const MOST_POTENTIAL: f32 = 2.75;

/// Solves positions, and keeps what it learns for as long as the rules stay the same.
pub(crate) struct Solver {
    narrow: Option<Workspace<u64>>,
    wide: Option<Workspace<u128>>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Solver {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Solver {
    /// Whether the game has plain rules, two players and a bounded board of up to 128 cells.
    pub(crate) fn fits(game: &Game) -> bool {
        let rules = game.rules();
        rules.variant() == Variant::Plain
            && game.player_count() == 2
            && bitboard::fit::<u128>(rules)
    }

    /// Whether a proof is likely enough to deserve much of a budget.
    ///
    /// With lines of five or more, the search finds a win sooner than the solver, which only adds
    /// draws. It proves those where either side's lines are few for their length.
    pub(crate) fn is_promising(game: &Game) -> bool {
        Self::fits(game)
            && (game.rules().win_length() < 5 || guess::potential(game) < MOST_POTENTIAL)
    }

    /// Forgets everything. Results under a node budget then depend only on the seed and the calls.
    pub(crate) fn reset(&mut self, seed: u64) {
        *self = Self::seeded(seed);
    }

    /// Proves the value, then the distance, in at most `memory` bytes. `None` if the meter runs out
    /// before the value is proved, or the game is over or does not fit.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Proof> {
        self.run(game, limits, memory, Ties::Any)
    }

    /// As [`solve`](Self::solve), then spends a little more on choosing among equally good moves:
    /// by the seed, and in a drawn position by how many replies would lose.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Proof> {
        self.run(game, limits, memory, Ties::Broken)
    }

    fn seeded(seed: u64) -> Self {
        Self { narrow: None, wide: None, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
        ties: Ties,
    ) -> Option<Proof> {
        if !Self::fits(game) || game.is_over() {
            return None;
        }
        let rng = (ties == Ties::Broken).then_some(&mut self.rng);
        if bitboard::fit::<u64>(game.rules()) {
            self.wide = None;
            Workspace::renew(&mut self.narrow, game).prove(game, limits, memory, rng)
        } else {
            self.narrow = None;
            Workspace::renew(&mut self.wide, game).prove(game, limits, memory, rng)
        }
    }
}

#[derive(PartialEq)]
enum Ties {
    Any,
    Broken,
}

/// All that the solver holds for one set of rules.
struct Workspace<C: Cells> {
    grid: Grid<C>,
    store: Store<C>,
}

impl<C: Cells> Workspace<C> {
    fn renew<'a>(slot: &'a mut Option<Self>, game: &Game) -> &'a mut Self {
        slot.take_if(|workspace| workspace.grid.rules != game.rules());
        slot.get_or_insert_with(|| Self { grid: Grid::new(game.rules()), store: Store::new() })
    }

    fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
        rng: Option<&mut Xoshiro256PlusPlus>,
    ) -> Option<Proof> {
        let Self { grid, store } = self;
        store.limit_to(grid, memory);
        let marks = grid.marks(game);
        let (value, mut best) = value::solve(&mut Search::new(grid, store, limits), marks).ok()?;
        if let Some(rng) = rng {
            best = limits.share(TIE_BREAK_PARTS, |limits| {
                choice::pick(&mut Search::new(grid, store, limits), marks, (value, best), rng)
            });
        }
        Some(Proof { value, best: grid.cell(best) })
    }
}
