//! Holds each move that would become the root's best against the opponent's wins by fours, which
//! may be too long for the tree to see.

use std::collections::BTreeMap;

use super::chase::Chase;
use super::frame::Point;
use super::node::Node;
use super::tree::Tree;
use super::value::{self, Value};
use crate::engine::limits::{Aborted, SearchLimits};

/// A move may take one part in so many of what is left of the budget, and twice as many parts
/// after each for which that was too little.
const PARTS: u32 = 3;
/// With more of the budget gone than this, no move that cannot be screened becomes the best.
const LATE: f64 = 0.75;

#[derive(Default)]
pub(super) struct Screen {
    /// The moves screened, each with its value if it is proved to lose.
    losses: BTreeMap<Point, Option<Value>>,
    /// The latest win, which most other moves lose to as well.
    fours: Vec<Point>,
    unfinished: u32,
}

impl Screen {
    /// Whether this move is known to lose.
    pub(super) fn loses(&self, point: Point) -> bool {
        matches!(self.losses.get(&point), Some(Some(_)))
    }

    /// Takes in a move's loss that was proved elsewhere.
    pub(super) fn condemn(&mut self, point: Point, loss: Value) {
        self.losses.insert(point, Some(loss));
    }

    /// As [`Tree::try_move`], at the root.
    pub(super) fn try_move(
        &mut self,
        tree: &mut Tree,
        node: &mut Node,
        point: Point,
    ) -> Result<(), Aborted> {
        if let Some(&Some(loss)) =
            self.losses.get(&point).filter(|l| l.is_some_and(|l| l <= node.alpha))
        {
            node.note(point, loss);
            return Ok(());
        }
        let mut after = *node;
        tree.try_move(&mut after, point, node.reduction(0))?;
        let is_doubtful = after.best == Some(point) && !value::is_proved(after.value);
        match if is_doubtful { self.loss(tree, point)? } else { None } {
            Some(loss) => node.note(point, loss.min(after.value)),
            None => *node = after,
        }
        Ok(())
    }

    /// The value of a move, if fours beat it.
    fn loss(&mut self, tree: &mut Tree, point: Point) -> Result<Option<Value>, Aborted> {
        if let Some(&known) = self.losses.get(&point) {
            return Ok(known);
        }
        tree.play(point)?;
        let Tree { position, fours, limits, .. } = tree;
        if position.verdict().is_some() {
            position.undo();
            return Ok(None);
        }
        let chase =
            |limits: &mut SearchLimits| Chase::new(position, fours, limits).run(&mut self.fours);
        let win = limits.share(PARTS << self.unfinished.min(8), chase);
        position.undo();
        if win.is_err() && limits.used() > LATE {
            return Err(Aborted);
        }
        self.unfinished += u32::from(win.is_err());
        let loss = win.unwrap_or(None).map(|(_, value)| -value);
        self.losses.insert(point, loss);
        Ok(loss)
    }
}
