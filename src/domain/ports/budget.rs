//! The limits on a strategy's thinking, and the flag that stops it.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::domain::Progress;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Under a clock, [`Budget::time`] shares the time left among this many moves.
const MOVES_TO_GO: u32 = 25;

/// What a strategy may spend on one move. The default is one second, one thread and 256 MB.
///
/// ```
/// use noughts::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::default().with_time(Duration::from_millis(200));
/// assert_eq!((budget.time().as_millis(), budget.nodes()), (200, None));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "limits")]
pub struct Budget {
    time_cap: Option<Duration>,
    time_left: Option<Duration>,
    increment: Duration,
    nodes: Option<u64>,
    depth: Option<u32>,
    memory: usize,
    threads: usize,
    stop: StopFlag,
    clock: Option<fn() -> Duration>,
    observer: Option<Observer>,
}

/// `AssertUnwindSafe` lets callers keep passing a [`Budget`] into `catch_unwind`.
struct Observer(AssertUnwindSafe<Arc<ObserverFn>>);

type ObserverFn = dyn Fn(&Progress) + Send + Sync;

impl Clone for Observer {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl Budget {
    /// Sets the time for a move. Under a game clock, it is the most that a move may take.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time_cap: Some(time), ..self }
    }

    /// Tells a strategy how much time is `left` on its game clock, and what each move gains. A
    /// session with a clock does this for each turn.
    #[must_use]
    pub fn with_time_left(self, left: Duration, increment: Duration) -> Self {
        Self { time_left: Some(left), increment, ..self }
    }

    /// Has a search count positions instead of time, so that it repeats exactly.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        let nodes = Some(nodes);
        Self { nodes, ..self }
    }

    /// Has a search stop at a depth of `plies`, even with time or nodes to spare.
    pub(crate) fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Sets the memory to stay under, in bytes.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Sets the most threads that a search may use. 0 counts as 1.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Shares a flag by which another thread can interrupt the move.
    #[must_use]
    pub fn with_stop_flag(self, stop: StopFlag) -> Self {
        Self { stop, ..self }
    }

    /// Sets the clock that a search measures its time by, in place of the system's. `clock` returns
    /// the time since any fixed start, and never goes backwards.
    ///
    /// `wasm32-unknown-unknown` has no system clock. In a browser, pass `performance.now()`.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Has a search report its [`Progress`] to `observer` each time it finishes a depth, and once
    /// more with its answer. The search waits for `observer`, which should therefore be quick.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Observer(AssertUnwindSafe(Arc::new(observer)))), ..self }
    }

    pub(crate) fn observer(&self) -> Option<&ObserverFn> {
        self.observer.as_ref().map(|observer| &**observer.0)
    }

    pub(crate) fn clock(&self) -> Option<fn() -> Duration> {
        self.clock
    }

    /// The time for a move. A search ignores it if [`nodes`](Self::nodes) is set.
    ///
    /// Under a game clock it is a small share of the time left, within the cap. A strategy that
    /// keeps to it need know nothing of clocks.
    pub fn time(&self) -> Duration {
        let Some(left) = self.time_left else { return self.time_cap.unwrap_or(DEFAULT_TIME) };
        let share = (left / MOVES_TO_GO + self.increment / 2).min(left / 2);
        self.time_cap.map_or(share, |cap| cap.min(share))
    }

    /// What [`with_time`](Self::with_time) has set, if anything.
    pub fn time_cap(&self) -> Option<Duration> {
        self.time_cap
    }

    /// The time on the player's game clock, if there is one. To take that long loses the game.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The time that the player's game clock gains after the move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// The positions that a search may visit, if it counts those instead of time.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    pub(crate) fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The memory to stay under, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The threads that a search may use, all within the one [`memory`](Self::memory). It is one if
    /// [`nodes`](Self::nodes) is set, since threads do not repeat exactly.
    pub fn threads(&self) -> usize {
        if self.nodes.is_some() { 1 } else { self.threads }
    }

    /// The flag to check while thinking.
    pub fn stop_flag(&self) -> &StopFlag {
        &self.stop
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time_cap: None,
            time_left: None,
            increment: Duration::ZERO,
            nodes: None,
            depth: None,
            memory: 256_000_000,
            threads: 1,
            stop: StopFlag::default(),
            clock: None,
            observer: None,
        }
    }
}

/// Stops a thinking strategy from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    move_cancelled: AtomicBool,
}

impl StopFlag {
    /// Stops the strategy, and ends the session that runs it. The flag stays raised.
    pub fn raise(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether a strategy should stop thinking now.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.ends_session() || self.0.move_cancelled.load(Ordering::Relaxed)
    }

    /// Whether the session is to end: [`raise`](Self::raise) was called, not only `cancel_move`.
    #[inline]
    pub(crate) fn ends_session(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(in crate::domain) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Cancels only the move or hint that is being computed. The session goes on: the strategy's
    /// answer is dropped, and it is asked again when the session next advances.
    ///
    /// For a deferred seat, call [`Session::cancel_request`](crate::Session::cancel_request).
    pub fn cancel_move(&self) {
        self.0.move_cancelled.store(true, Ordering::Relaxed);
    }

    /// Lets strategies think again. Returns whether a move had been cancelled.
    #[inline]
    pub(crate) fn clear_cancellation(&self) -> bool {
        // This runs after every move, and a load is much cheaper than a swap.
        let cancelled = &self.0.move_cancelled;
        cancelled.load(Ordering::Relaxed) && cancelled.swap(false, Ordering::Relaxed)
    }
}
