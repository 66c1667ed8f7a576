//! Lazy SMP: the search on several threads.
//!
//! Each thread searches the whole position on its own. The threads share the hash tables, so each
//! is spared what another has done. As in ABDADA, a thread defers a move that another is searching.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU64};
use std::thread;

use super::frame::Point;
use super::value::{self, Value};
use crate::domain::StopFlag;
use crate::engine::limits::SearchLimits;

/// Runs `work` on as many threads as `limits` allow, but on at most `max_threads`. Each gets its
/// index, from 0. The first to return stops the others.
///
/// The calling thread is thread 0. If another cannot be started, the search does without it.
pub(crate) fn run_threads<T: Send>(
    limits: &mut SearchLimits,
    max_threads: usize,
    work: impl Fn(&mut SearchLimits, usize) -> T + Sync,
) -> Vec<T> {
    let threads = limits.threads().min(max_threads);
    if threads <= 1 {
        return vec![work(limits, 0)];
    }
    let done = StopFlag::default();
    let run = |index| {
        let mut thread_limits = limits.for_thread(done.clone());
        let result = work(&mut thread_limits, index);
        done.raise();
        (thread_limits.nodes(), result)
    };
    let (nodes, results): (Vec<u64>, _) = thread::scope(|scope| {
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || run(index));
        let helpers: Vec<_> = (1..threads).map_while(|index| spawn(index).ok()).collect();
        let mut results = vec![run(0)];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results.into_iter().unzip()
    });
    limits.add_nodes(nodes.iter().sum());
    results
}

/// What one thread has found.
#[derive(Clone, Copy)]
pub(crate) struct ThreadResult {
    pub(crate) best_move: Point,
    /// A proved value holds for `best_move` itself.
    pub(crate) value: Value,
    /// The deepest finished iteration.
    pub(crate) depth: i32,
    /// The nodes spent when that iteration ended.
    pub(crate) nodes: u64,
    /// The latest iteration, finished or not, in which a move became the best.
    pub(crate) best_move_depth: i32,
}

/// The result to play, with the nodes of all threads. A proof comes first, and a shorter win before
/// a longer one. Then the deeper iteration decides, and then the higher value.
pub(crate) fn best_thread(results: &[ThreadResult]) -> Option<ThreadResult> {
    let best = results.iter().max_by_key(|result| {
        let proof = value::is_proved(result.value).then_some(result.value.max(0));
        (proof, result.best_move_depth, result.value)
    })?;
    Some(ThreadResult { nodes: results.iter().map(|result| result.nodes).sum(), ..*best })
}

/// What the threads share besides the hash tables.
pub(crate) struct SharedState {
    /// The deepest iteration that any thread has finished.
    finished_depth: AtomicI32,
    busy: Option<BusyTable>,
    progress: Mutex<Progress>,
}

/// The progress of all threads together. It is kept only for an observer.
#[derive(Default)]
struct Progress {
    reported_depth: i32,
    nodes: u64,
}

impl SharedState {
    pub(crate) fn new(threads: usize) -> Self {
        let busy = (threads > 1).then(BusyTable::new);
        Self { finished_depth: AtomicI32::new(0), busy, progress: Mutex::default() }
    }

    pub(crate) fn busy_table(&self) -> Option<&BusyTable> {
        self.busy.as_ref()
    }

    /// The first iteration that no thread has finished.
    pub(crate) fn next_depth(&self) -> i32 {
        self.finished_depth.load(Relaxed) + 1
    }

    pub(crate) fn finish(&self, depth: i32) {
        self.finished_depth.fetch_max(depth, Relaxed);
    }

    /// Adds a thread's `new_nodes` to the total. If `depth` is the deepest so far, it calls
    /// `report` with that total. The lock keeps the reports of all threads in order.
    pub(crate) fn report_once(&self, depth: i32, new_nodes: u64, report: impl FnOnce(u64)) {
        let Ok(mut progress) = self.progress.lock() else { return };
        progress.nodes += new_nodes;
        if depth > progress.reported_depth {
            progress.reported_depth = depth;
            report(progress.nodes);
        }
    }
}

/// ABDADA's table: the keys of the positions that threads are searching right now.
pub(crate) struct BusyTable(Box<[AtomicU64]>);

impl BusyTable {
    /// Far more than the paths of a few threads hold. An overwritten key costs only time.
    const SLOTS: usize = 1024;

    fn new() -> Self {
        Self((0..Self::SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    pub(crate) fn enter(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    pub(crate) fn leave(&self, key: u64) {
        self.slot(key).store(0, Relaxed);
    }

    pub(crate) fn contains(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % Self::SLOTS]
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::domain::Budget;
    use crate::engine::limits::Aborted;

    /// Endless limits for `threads` threads, whatever the machine has.
    fn endless(threads: usize, stop: StopFlag) -> SearchLimits {
        let budget = Budget::default().with_time(Duration::MAX).with_stop_flag(stop);
        SearchLimits::start(&budget).with_threads(threads)
    }

    #[test]
    fn the_first_thread_to_return_stops_the_others_but_not_the_caller() {
        for winner in 0..3 {
            let mut limits = endless(5, StopFlag::default());
            let indices = run_threads(&mut limits, 3, |limits, index| {
                while index != winner && limits.with_fraction(1, 1, SearchLimits::tick).is_ok() {
                    thread::yield_now();
                }
                index
            });
            assert_eq!((indices, limits.tick()), (vec![0, 1, 2], Ok(())));
        }
    }

    #[test]
    fn the_stop_flag_reaches_every_thread() {
        let stop = StopFlag::default();
        let mut limits = endless(3, stop.clone());
        stop.raise();
        assert_eq!(run_threads(&mut limits, 3, |limits, _| limits.tick()), [Err(Aborted); 3]);
    }

    #[test]
    fn there_is_one_thread_at_least_and_no_more_than_the_cores() {
        assert_eq!(run_threads(&mut endless(4, StopFlag::default()), 0, |_, index| index), [0]);
        let budget = Budget::default().with_threads(usize::MAX);
        let threads =
            |budget| run_threads(&mut SearchLimits::start(budget), usize::MAX, |_, _| ()).len();
        assert_eq!(threads(&budget), thread::available_parallelism().unwrap().get());
        assert_eq!(threads(&budget.clone().with_nodes(9)), 1);
    }

    #[test]
    fn each_depth_is_reported_once_with_the_nodes_of_all_threads() {
        let (shared, mut reports) = (SharedState::new(2), Vec::new());
        for (depth, nodes) in [(1, 10), (1, 12), (3, 100), (2, 40), (4, 200)] {
            shared.report_once(depth, nodes, |total| reports.push((depth, total)));
        }
        assert_eq!(reports, [(1, 10), (3, 122), (4, 362)]);
    }
}
