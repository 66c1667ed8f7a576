//! Hands each game to an engine that knows its rules, so that no proof comes from other rules.

use crate::domain::{Cell, Decision, Game, Variant};
use crate::engine::gravity::Gravity;
use crate::engine::limits::SearchLimits;
use crate::engine::portfolio::Tandem;

/// The most memory that the engine takes, however much a budget offers.
const MAX_MEMORY: usize = 256_000_000;

/// Takes unfinished games of two players.
#[derive(Default)]
pub(super) struct Engine {
    seed: u64,
    /// Only one of the two is kept, since each may fill the memory.
    tandem: Option<Tandem>,
    gravity: Option<Gravity>,
}

impl Engine {
    pub(super) fn reset(&mut self, seed: u64) {
        (self.seed, self.gravity) = (seed, None);
        if let Some(tandem) = &mut self.tandem {
            tandem.reset(seed);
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
            Variant::Plain | Variant::Renju => self.tandem().prove(game, limits, usable(memory)),
            Variant::Gravity => self.gravity().prove(game, limits, usable(memory)),
        }
    }

    /// The best legal move that is not `left_out`, if there is one.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        left_out: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        let memory = usable(memory);
        match game.rules().variant() {
            Variant::Plain | Variant::Renju => self.tandem().choose(game, left_out, limits, memory),
            Variant::Gravity => self.gravity().choose(game, left_out, limits, memory),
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
                self.tandem().line(game, decision, limits, usable(memory))
            }
            Variant::Gravity => vec![decision.cell()],
        }
    }

    fn tandem(&mut self) -> &mut Tandem {
        self.gravity = None;
        self.tandem.get_or_insert_with(|| Tandem::seeded(self.seed))
    }

    fn gravity(&mut self) -> &mut Gravity {
        self.tandem = None;
        self.gravity.get_or_insert_with(|| Gravity::seeded(self.seed))
    }
}

/// Leaves a sixteenth for the rest of the process.
fn usable(memory: usize) -> usize {
    memory.min(MAX_MEMORY) / 16 * 15
}
