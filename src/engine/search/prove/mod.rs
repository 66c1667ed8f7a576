//! The prover of wins by threats. `docs/proofs.md` says why it is sound.
//!
//! The attacker makes only moves that threaten a win by fours, so the defender has few replies that
//! need a search. `threat` finds those, `branches` lists each side's moves, and `descent` searches
//! them by proof numbers, which takes it far deeper than the tree.

mod branches;
mod descent;
mod guess;
mod standing;
mod state;
#[cfg(test)]
mod tests;
mod threat;

use self::standing::Side;
use self::state::{Notes, Proof};
use super::frame::Point;
use super::table::Slots;
use super::tree::Tree;
use super::value::Value;
use crate::engine::limits::Aborted;

/// Shorter lines are the solver's, and with them a mark far outside the frame could be a defence.
const SHORTEST_LINE: usize = 4;

/// Works in attempts of so many nodes, each of which goes on where the last one stopped.
pub(super) struct Prover {
    notes: Notes,
}

impl Prover {
    pub(super) fn new(standings: Slots) -> Self {
        Self { notes: Notes::new(standings) }
    }

    /// The first move and the value of a win for the mover, by a move that is not `left_out`. A win
    /// holds against every defence; `None` proves nothing.
    pub(super) fn win(
        &mut self,
        tree: &mut Tree,
        left_out: &[Point],
        nodes: u64,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let proved = self.attempt(tree, Side::Attacker, left_out, nodes)?;
        Ok(proved.and_then(|(best, value)| Some((best?, value))))
    }

    /// The longest defence, if one stands out, and the value of a loss that no move avoids.
    pub(super) fn loss(
        &mut self,
        tree: &mut Tree,
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.attempt(tree, Side::Defender, &[], nodes)
    }

    fn attempt(
        &mut self,
        tree: &mut Tree,
        mover: Side,
        left_out: &[Point],
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        if nodes == 0 || tree.position.win_length() < SHORTEST_LINE {
            return Ok(None);
        }
        let (start, until) = (tree.position.ply(), tree.limits.nodes().saturating_add(nodes));
        Proof { tree, notes: &mut self.notes, start, until }.run(mover, left_out)
    }
}
