//! The nodes that are worth no move: leaves, and those whose estimate is far outside their window.

use super::node::Node;
use super::table::{Bound, Entry};
use super::tree::Tree;
use super::tuning::{self, PLY};
use super::value::{self, Value};
use crate::engine::limits::Aborted;

impl Tree<'_> {
    /// The value of such a node, which a leaf always is: its estimate, unless that is short of
    /// beta and fours win. There must be no verdict and no forced block.
    #[inline]
    pub(super) fn prune(
        &mut self,
        node: &Node,
        known: Option<Entry>,
    ) -> Result<Option<Value>, Aborted> {
        let is_leaf = node.depth <= 0;
        if !is_leaf && (value::is_decisive(node.alpha) || value::is_decisive(node.beta)) {
            return Ok(None);
        }
        let estimate = self.estimate(known);
        let margin = |base, per_ply| if is_leaf { 0 } else { base + per_ply * node.depth / PLY };
        let surplus = margin(tuning::SURPLUS_BASE, tuning::SURPLUS_PER_PLY);
        let deficit = margin(tuning::DEFICIT_BASE, tuning::DEFICIT_PER_PLY);
        let mut entry = Entry { value: estimate, bound: Bound::AtLeast, depth: 0, best: None };
        if estimate - surplus < node.beta {
            if !is_leaf && estimate + deficit > node.alpha {
                return Ok(None);
            }
            match self.win_by_fours()? {
                Some((four, value)) => (entry.value, entry.best) = (value, Some(four)),
                None => entry.bound = Bound::Exact,
            }
        }
        self.remember(entry);
        Ok(Some(entry.value))
    }

    /// The network's value, unless the table has it, or knows better.
    #[inline]
    fn estimate(&mut self, known: Option<Entry>) -> Value {
        let Some(known) = known.filter(|entry| !value::is_decisive(entry.value)) else {
            return self.position.evaluate();
        };
        match known.bound {
            Bound::AtMost if known.depth > 0 => known.value.min(self.position.evaluate()),
            Bound::AtLeast if known.depth > 0 => known.value.max(self.position.evaluate()),
            _ => known.value,
        }
    }
}
