//! Counts what the engine spends against a [`Budget`].

use std::time::{Duration, Instant};

use crate::domain::{Budget, StopFlag};

/// Nodes between two looks at the clock and the stop flag.
const POLL_EVERY: u64 = 64;

/// The budget ran out, or its stop flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

#[derive(Clone, Copy, Debug)]
enum Limit {
    Time { time: Duration, started: Instant },
    Nodes(u64),
}

impl Limit {
    fn from_now(time: Duration) -> Self {
        Self::Time { time, started: Instant::now() }
    }
}

/// A running budget. Under a node limit it never reads the clock, so a search repeats exactly, and
/// runs on a platform that has no clock.
#[derive(Debug)]
pub(crate) struct Meter {
    limit: Limit,
    nodes: u64,
    next_poll: u64,
    depth: Option<u32>,
    stop: StopFlag,
}

impl Meter {
    pub(crate) fn start(budget: &Budget) -> Self {
        let limit = budget.nodes().map_or_else(|| Limit::from_now(budget.time()), Limit::Nodes);
        Self::with_limit(limit, budget.depth(), budget.stop_flag().clone())
    }

    fn with_limit(limit: Limit, depth: Option<u32>, stop: StopFlag) -> Self {
        Self { limit, nodes: 0, next_poll: 0, depth, stop }
    }

    /// Counts one node. Once it fails, it keeps failing.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.next_poll {
            self.check()?;
            self.next_poll = match self.limit {
                Limit::Time { .. } => self.nodes + POLL_EVERY,
                Limit::Nodes(limit) => limit.min(self.nodes + POLL_EVERY),
            };
        }
        self.nodes += 1;
        Ok(())
    }

    /// Looks at the budget now, for work that is dearer than a node.
    pub(crate) fn check(&self) -> Result<(), Spent> {
        if self.used() >= 1.0 || self.stop.is_raised() { Err(Spent) } else { Ok(()) }
    }

    /// The part of the budget that is gone, 1 being all of it.
    pub(crate) fn used(&self) -> f64 {
        match self.limit {
            Limit::Time { time: Duration::ZERO, .. } | Limit::Nodes(0) => 1.0,
            Limit::Time { time, started } => started.elapsed().div_duration_f64(time),
            Limit::Nodes(limit) => self.nodes as f64 / limit as f64,
        }
    }

    /// The nodes counted so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The plies after which a search is to stop, if the budget names any.
    pub(crate) fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// Runs `work` on one part in `parts` of what is left, and charges what it spent.
    pub(crate) fn share<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(1, parts.max(1), work)
    }

    /// As [`share`](Self::share), on all but one part in `parts`.
    pub(crate) fn spare<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(parts.saturating_sub(1), parts.max(1), work)
    }

    fn lend<T>(&mut self, lent: u32, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = match self.limit {
            Limit::Time { time, started } => {
                Limit::from_now(time.saturating_sub(started.elapsed()) / parts * lent)
            }
            Limit::Nodes(limit) => {
                Limit::Nodes(limit.saturating_sub(self.nodes) / u64::from(parts) * u64::from(lent))
            }
        };
        let mut part = Self::with_limit(limit, self.depth, self.stop.clone());
        let result = work(&mut part);
        self.nodes += part.nodes;
        self.next_poll = 0;
        result
    }
}
