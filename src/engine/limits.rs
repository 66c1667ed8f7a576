//! The limits of a running search: time, nodes, depth, memory and threads.

use std::time::Duration;
use std::{mem, thread};

use super::clock::Stopwatch;
use super::score::Score;
use super::time_manager::TimeManager;
use crate::domain::{Budget, Game, StopFlag};

/// The clock and the stop flags are read once in this number of nodes.
const POLL_INTERVAL: u64 = 64;
/// The rate at which time is counted as nodes where it cannot be measured. It is about half of the
/// search's native speed, to allow for a browser.
const NODES_PER_SECOND: f64 = 100_000.0;
/// Setting up a search takes about as long as one node for this number of cells.
const CELLS_PER_NODE: usize = 8;

/// The nodes of `budget`, or else its time at [`NODES_PER_SECOND`].
pub(crate) fn nominal_nodes(budget: &Budget) -> u64 {
    budget.nodes().unwrap_or((budget.time().as_secs_f64() * NODES_PER_SECOND).round() as u64)
}

/// About what it costs to set up a search of `game`, in nodes. No limit can cut that work short, so
/// a caller that starts many searches must allow for it.
pub(crate) fn setup_nodes(game: &Game) -> u64 {
    (game.mark_count() + game.free_cells().len()).div_ceil(CELLS_PER_NODE) as u64
}

/// The search has reached its limit, or a stop flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aborted;

/// A [`Budget`] that is being spent. Under a node limit it reads no clock, so the search repeats
/// exactly. Only a game clock is kept to even then.
#[derive(Clone, Debug)]
pub(crate) struct SearchLimits {
    time_limit: Option<TimeLimit>,
    node_limit: Option<u64>,
    nodes: u64,
    /// The node count at which `tick` next calls `check`.
    next_poll: u64,
    depth: Option<u32>,
    memory: usize,
    threads: usize,
    /// Raised by the caller of the engine.
    stop: StopFlag,
    /// In a parallel search, raised by the first thread to finish.
    thread_stop: Option<StopFlag>,
}

#[derive(Clone, Copy, Debug)]
struct TimeLimit {
    time: Duration,
    stopwatch: Stopwatch,
    /// Under a game clock it changes `time` during the search.
    manager: Option<TimeManager>,
}

impl TimeLimit {
    /// The limit of `budget`, unless that counts nodes alone or time cannot be measured.
    fn start(budget: &Budget) -> Option<Self> {
        let manager = TimeManager::new(budget);
        if budget.nodes().is_some() && manager.is_none() {
            return None;
        }
        let time = manager.map_or(budget.time(), |manager| manager.first_deadline());
        Some(Self { time, stopwatch: Stopwatch::start(budget)?, manager })
    }

    fn used(self) -> f64 {
        if self.time.is_zero() { 1.0 } else { self.stopwatch.elapsed().div_duration_f64(self.time) }
    }

    /// A fraction of the time that is left. Only work that is given all of it may ask for more.
    fn fraction(self, numerator: u32, denominator: u32) -> Self {
        if self.manager.is_some() && numerator == denominator {
            return self;
        }
        let left = self.time.saturating_sub(self.stopwatch.elapsed());
        let stopwatch = self.stopwatch.restarted();
        Self { time: left / denominator * numerator, stopwatch, manager: None }
    }
}

impl SearchLimits {
    /// Starts spending `budget` now. With no clock, its time is counted in [`nominal_nodes`].
    pub(crate) fn start(budget: &Budget) -> Self {
        let time_limit = TimeLimit::start(budget);
        let node_limit =
            if time_limit.is_some() { budget.nodes() } else { Some(nominal_nodes(budget)) };
        // Threads beyond the cores would only take turns, and be late to see the clock.
        let threads = match budget.threads() {
            1 => 1,
            wanted => thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get())),
        };
        Self {
            time_limit,
            node_limit,
            nodes: 0,
            next_poll: 0,
            depth: budget.depth(),
            memory: budget.memory(),
            threads,
            stop: budget.stop_flag().clone(),
            thread_stop: None,
        }
    }

    /// Counts one node. Once it fails, it keeps failing.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.check()?;
            self.next_poll = self.node_limit.unwrap_or(u64::MAX).min(self.nodes + POLL_INTERVAL);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Checks the limit and the stop flags now. It is for work that costs more than a node.
    pub(crate) fn check(&self) -> Result<(), Aborted> {
        let is_stopped =
            self.stop.is_raised() || self.thread_stop.as_ref().is_some_and(StopFlag::is_raised);
        if self.used() >= 1.0 || is_stopped { Err(Aborted) } else { Ok(()) }
    }

    /// The fraction of the time or of the nodes that has been spent, whichever is greater.
    pub(crate) fn used(&self) -> f64 {
        let nodes = match self.node_limit {
            None => 0.0,
            Some(0) => 1.0,
            Some(limit) => self.nodes as f64 / limit as f64,
        };
        self.time_limit.map_or(nodes, |limit| limit.used().max(nodes))
    }

    /// Reports an iteration of iterative deepening. Under a game clock, the time manager may then
    /// end the search or give it more time.
    pub(crate) fn finish_iteration(&mut self, has_best_move_changed: bool, score: Score) {
        if let Some(TimeLimit { time, stopwatch, manager: Some(manager) }) = &mut self.time_limit {
            *time = manager.next_deadline(stopwatch.elapsed(), has_best_move_changed, score);
            self.next_poll = 0;
        }
    }

    /// The nodes counted so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The depth in plies at which iterative deepening stops, if there is one.
    pub(crate) fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The memory to stay under, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// The threads that the search may use. There are no more than the machine has cores.
    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `work` on `numerator / denominator` of the time or nodes that are left. Its limits
    /// count nodes from 0, and those are added here afterwards. A denominator of 0 counts as 1.
    pub(crate) fn with_fraction<T>(
        &mut self,
        numerator: u32,
        denominator: u32,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let denominator = denominator.max(1);
        let time_limit = self.time_limit.map(|limit| limit.fraction(numerator, denominator));
        let node_limit = self.node_limit.map(|limit| {
            limit.saturating_sub(self.nodes) / u64::from(denominator) * u64::from(numerator)
        });
        let mut fraction = Self { time_limit, node_limit, nodes: 0, next_poll: 0, ..self.clone() };
        let result = work(&mut fraction);
        self.add_nodes(fraction.nodes);
        result
    }

    /// Runs `work` on these same limits, but with `bytes` of memory.
    pub(crate) fn with_memory<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let memory = mem::replace(&mut self.memory, bytes);
        let result = work(self);
        self.memory = memory;
        result
    }

    /// The limits for one thread of a parallel search. They have the same deadline, and also end
    /// when `thread_stop` is raised. Report their nodes with [`add_nodes`](Self::add_nodes).
    pub(crate) fn for_thread(&self, thread_stop: StopFlag) -> Self {
        Self { nodes: 0, next_poll: 0, threads: 1, thread_stop: Some(thread_stop), ..self.clone() }
    }

    /// Charges `nodes` that were counted by other limits.
    pub(crate) fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.next_poll = 0;
    }

    /// Sets the number of threads, whatever the machine has.
    #[cfg(test)]
    pub(crate) fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::engine::clock::HAS_SYSTEM_CLOCK;

    #[test]
    fn with_no_clock_time_is_counted_in_nodes() {
        HAS_SYSTEM_CLOCK.set(false);
        let budget = Budget::default().with_time(Duration::from_millis(30));
        let mut limits = SearchLimits::start(&budget);
        while limits.tick().is_ok() {}
        assert_eq!(limits.nodes(), 3_000);
        assert_eq!(nominal_nodes(&budget.with_time(Duration::MAX)), u64::MAX);
    }

    #[test]
    fn time_comes_from_the_clock_of_the_budget() {
        static SECONDS: AtomicU64 = AtomicU64::new(100);
        let clock = || Duration::from_secs(SECONDS.load(Relaxed));
        let budget = Budget::default().with_time(Duration::from_secs(10)).with_clock(clock);
        let mut limits = SearchLimits::start(&budget);
        SECONDS.store(102, Relaxed);
        limits.with_fraction(3, 4, |fraction| {
            SECONDS.store(107, Relaxed);
            assert_eq!(fraction.check(), Ok(()));
            SECONDS.store(108, Relaxed);
            assert_eq!(fraction.check(), Err(Aborted));
        });
        assert_eq!((limits.used(), limits.check()), (0.8, Ok(())));
        SECONDS.store(110, Relaxed);
        assert_eq!(limits.check(), Err(Aborted));
    }

    #[test]
    fn a_game_clock_binds_a_node_limit_and_only_the_whole_search_may_extend_it() {
        static MILLIS: AtomicU64 = AtomicU64::new(0);
        let budget = (Budget::default().with_nodes(u64::MAX))
            .with_time_left(Duration::from_millis(14_400), Duration::ZERO)
            .with_clock(|| Duration::from_millis(MILLIS.load(Relaxed)));
        for (denominator, expected) in [(1, Ok(())), (2, Err(Aborted))] {
            let mut limits = SearchLimits::start(&budget);
            limits.with_fraction(1, denominator, |fraction| {
                fraction.finish_iteration(true, Score::EVEN);
                MILLIS.fetch_add(1500, Relaxed);
                assert_eq!(fraction.tick(), expected);
            });
            assert_eq!(limits.tick(), Err(Aborted));
        }
    }
}
