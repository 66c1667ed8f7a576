//! Gives the prover its turns between iterations, each in proportion to the latest one.

use super::state::Root;
use super::task::{Aim, Task};
use crate::engine::limits::Aborted;
use crate::engine::search::prove::Prover;
use crate::engine::search::tree::Tree;
use crate::engine::search::tuning::MAX_ITERATIONS;
use crate::engine::search::value::{self, Value};

/// A search of fewer nodes does without the prover, which could not get far on a part of them.
const LEAST_NODES: u64 = 10_000;
/// From this estimate on, a win by threats is likely enough to be worth much of a move's time.
const CLEAR_LEAD: Value = 400;

/// The nodes that each question gets, in sixteenths of the tree's.
struct Shares {
    /// Does the mover win?
    win: u64,
    /// Does the best move so far lose?
    blunder: u64,
    /// Does every move lose?
    loss: u64,
}

impl Shares {
    fn of(aim: Aim, value: Value) -> Self {
        let (win, blunder, loss) = match aim {
            Aim::Move if value >= CLEAR_LEAD => (8, 0, 0),
            Aim::Move if value <= -CLEAR_LEAD => (1, 4, 2),
            Aim::Move => (1, 0, 0),
            Aim::Proof if value <= -CLEAR_LEAD => (32, 0, 32),
            Aim::Proof => (64, 0, 4),
        };
        Self { win, blunder, loss }
    }
}

impl Tree<'_> {
    /// Follows an iteration of so many `nodes`, and tells the root whatever is proved. After the
    /// last that there can be, a proof gets all that is left.
    pub(super) fn consult(
        &mut self,
        prover: &mut Prover,
        root: &mut Root,
        task: Task,
        nodes: u64,
    ) -> Result<(), Aborted> {
        let takes_all = task.aim == Aim::Proof && root.reached == MAX_ITERATIONS;
        if value::is_proved(root.value) || self.limits.nodes() < LEAST_NODES && !takes_all {
            return Ok(());
        }
        let (shares, best) = (Shares::of(task.aim, root.value), root.moves[0]);
        let part = |share: u64| if takes_all { u64::MAX } else { nodes * share / 16 };
        if let Some(win) = prover.win(self, task.left_out, part(shares.win))? {
            root.adopt(win);
            return Ok(());
        }
        if shares.blunder > 0 && !root.screen.loses(best) {
            self.play(best)?;
            let win = prover.win(self, &[], part(shares.blunder))?;
            self.position.undo();
            if let Some((_, value)) = win {
                root.screen.condemn(best, -value);
            }
        }
        if task.left_out.is_empty()
            && let Some((defence, value)) = prover.loss(self, part(shares.loss))?
        {
            root.adopt((defence.unwrap_or(best), value));
        }
        Ok(())
    }
}
