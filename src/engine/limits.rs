//! Counts what the engine spends against a [`Budget`].

use std::panic::resume_unwind;
use std::thread;
use std::time::{Duration, Instant};

use crate::domain::{Budget, StopFlag};

/// Nodes between two looks at the clock and the stop flag.
const POLL_EVERY: u64 = 64;

/// The budget ran out, or its stop flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aborted;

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
#[derive(Clone, Debug)]
pub(crate) struct SearchLimits {
    limit: Limit,
    nodes: u64,
    next_poll: u64,
    depth: Option<u32>,
    threads: usize,
    stop: StopFlag,
    /// Raised when the [`race`](Self::race) that this meter runs in is over.
    race: Option<StopFlag>,
}

impl SearchLimits {
    pub(crate) fn start(budget: &Budget) -> Self {
        let limit = budget.nodes().map_or_else(|| Limit::from_now(budget.time()), Limit::Nodes);
        // Threads beyond the cores would only take turns, and be late to see the clock.
        let threads = match budget.threads() {
            1 => 1,
            wanted => thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get())),
        };
        let (depth, stop) = (budget.depth(), budget.stop_flag().clone());
        Self { limit, nodes: 0, next_poll: 0, depth, threads, stop, race: None }
    }

    fn with_limit(&self, limit: Limit) -> Self {
        Self { limit, nodes: 0, next_poll: 0, ..self.clone() }
    }

    /// Counts one node. Once it fails, it keeps failing.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Aborted> {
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
    pub(crate) fn check(&self) -> Result<(), Aborted> {
        let is_beaten = self.race.as_ref().is_some_and(StopFlag::is_raised);
        if self.used() >= 1.0 || self.stop.is_raised() || is_beaten { Err(Aborted) } else { Ok(()) }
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

    /// The threads that a [`race`](Self::race) may have.
    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `work` on one part in `parts` of what is left, and charges what it spent.
    pub(crate) fn share<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(1, parts.max(1), work)
    }

    /// As [`share`](Self::share), on all but one part in `parts`.
    pub(crate) fn spare<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lend(parts.saturating_sub(1), parts.max(1), work)
    }

    /// Runs `work` on as many threads as the budget allows, but at `most` so many, each with its
    /// number from 0. The first to return stops the others. This thread is always one of them, and
    /// one that cannot be started is done without.
    pub(crate) fn race<T: Send>(
        &mut self,
        most: usize,
        work: impl Fn(&mut Self, usize) -> T + Sync,
    ) -> Vec<T> {
        let threads = self.threads.min(most);
        if threads <= 1 {
            return vec![work(self, 0)];
        }
        let over = StopFlag::default();
        let run = |number| {
            let mut limits =
                Self { threads: 1, race: Some(over.clone()), ..self.with_limit(self.limit) };
            let result = work(&mut limits, number);
            over.raise();
            (limits.nodes, result)
        };
        let (nodes, results): (Vec<u64>, _) = thread::scope(|scope| {
            let start = |number| thread::Builder::new().spawn_scoped(scope, move || run(number));
            let others: Vec<_> = (1..threads).map_while(|number| start(number).ok()).collect();
            let others = others.into_iter().map(|other| other.join());
            let others = others.map(|ended| ended.unwrap_or_else(|panic| resume_unwind(panic)));
            [run(0)].into_iter().chain(others).unzip()
        });
        self.nodes += nodes.iter().sum::<u64>();
        results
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
        let mut part = self.with_limit(limit);
        let result = work(&mut part);
        self.nodes += part.nodes;
        self.next_poll = 0;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An endless meter for so many threads, whatever the machine has.
    fn endless(threads: usize) -> SearchLimits {
        SearchLimits { threads, ..SearchLimits::start(&Budget::default().with_time(Duration::MAX)) }
    }

    #[test]
    fn the_first_thread_to_return_stops_the_others_but_not_the_meter() {
        for winner in 0..3 {
            let mut limits = endless(5);
            let numbers = limits.race(3, |limits, number| {
                while number != winner && limits.share(1, SearchLimits::tick).is_ok() {
                    thread::yield_now();
                }
                number
            });
            assert_eq!((numbers, limits.tick()), (vec![0, 1, 2], Ok(())));
        }
    }

    #[test]
    fn the_stop_flag_reaches_every_thread() {
        let mut limits = endless(3);
        limits.stop.raise();
        assert_eq!(limits.race(3, |limits, _| limits.tick()), [Err(Aborted); 3]);
    }

    #[test]
    fn a_race_has_one_thread_at_least_and_no_more_than_the_cores() {
        assert_eq!(endless(4).race(0, |_, number| number), [0]);
        let budget = Budget::default().with_threads(usize::MAX);
        let threads = |budget| SearchLimits::start(budget).race(usize::MAX, |_, _| ()).len();
        assert_eq!(threads(&budget), thread::available_parallelism().unwrap().get());
        assert_eq!(threads(&budget.clone().with_nodes(9)), 1);
    }
}
