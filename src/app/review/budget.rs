//! Decides what each search of a review may spend.

use std::time::Duration;

use crate::domain::{Budget, Game};
use crate::engine::limits::{SearchLimits, nominal_nodes, setup_nodes};

/// Even a search with no budget scans the marks, and this number of them costs about one node.
const MARKS_PER_NODE: usize = 16;

/// The budget of a review.
pub(crate) struct ReviewBudget {
    budget: Budget,
    /// What has been spent, if all of the positions share `budget`.
    shared: Option<SearchLimits>,
}

impl ReviewBudget {
    /// Each position gets the whole of `budget`.
    pub(crate) fn per_position(budget: &Budget) -> Self {
        Self { budget: budget.clone(), shared: None }
    }

    /// All of the positions share `factor` times `budget`, starting now.
    pub(crate) fn shared(budget: &Budget, factor: u32) -> Self {
        let budget = scaled(budget, factor.into());
        Self { shared: Some(SearchLimits::start(&budget)), budget }
    }

    /// The budget for a search of `game` that deserves `factor` times the usual. It is `None` if
    /// starting the search would cost more than there is to spend.
    pub(super) fn for_search(&self, game: &Game, factor: u32) -> Option<Budget> {
        let nodes = nominal_nodes(&self.budget);
        let Some(limits) = &self.shared else {
            let covers_scan = (game.mark_count() / MARKS_PER_NODE) as u64 <= nodes;
            return covers_scan.then(|| scaled(&self.budget, factor.into()));
        };
        // These are fractions of the whole budget. A review works backwards, so the positions that
        // are still to come are those before this one.
        let left = 1.0 - limits.used();
        let equal_share = left / (game.moves().len() + 1) as f64;
        let least_useful = 2.0 * setup_nodes(game) as f64 / nodes.max(1) as f64;
        let share = (equal_share * f64::from(factor)).min(left / 2.0).max(least_useful);
        (share <= left).then(|| scaled(&self.budget, share))
    }

    /// Records a search of `game` that visited `nodes`.
    pub(super) fn charge(&mut self, game: &Game, nodes: u64) {
        if let Some(limits) = &mut self.shared {
            limits.add_nodes(setup_nodes(game) + nodes);
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.budget.stop_flag().is_raised()
    }
}

/// `budget` with `factor` times its nodes or, if it has no node limit, its time.
fn scaled(budget: &Budget, factor: f64) -> Budget {
    match budget.nodes() {
        Some(nodes) => budget.clone().with_nodes((nodes as f64 * factor) as u64),
        None => {
            let time = Duration::try_from_secs_f64(budget.time().as_secs_f64() * factor);
            budget.clone().with_time(time.unwrap_or(Duration::MAX))
        }
    }
}
