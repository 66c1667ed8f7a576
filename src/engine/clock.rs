//! The engine's source of time: the budget's clock, or else the system's.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::domain::Budget;

/// Returns the time since any fixed start. It never goes back.
type Clock = fn() -> Duration;

/// Measures elapsed time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    clock: Clock,
    started: Duration,
}

impl Stopwatch {
    /// Starts on the clock of `budget`, or on the system's if it has none. It is `None` if there is
    /// neither.
    pub(crate) fn start(budget: &Budget) -> Option<Self> {
        budget.clock().or_else(system_clock).map(Self::on)
    }

    /// A new stopwatch on the same clock, starting now.
    pub(crate) fn restarted(self) -> Self {
        Self::on(self.clock)
    }

    /// The time since the start.
    pub(crate) fn elapsed(self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }

    fn on(clock: Clock) -> Self {
        Self { clock, started: clock() }
    }
}

/// The system's monotonic clock. `wasm32-unknown-unknown` has none, and `Instant::now` panics there.
fn system_clock() -> Option<Clock> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    #[cfg(test)]
    if !HAS_SYSTEM_CLOCK.get() {
        return None;
    }
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return None;
    }
    Some(|| START.elapsed())
}

#[cfg(test)]
thread_local! {
    /// A test clears this to run as on `wasm32-unknown-unknown`.
    pub(crate) static HAS_SYSTEM_CLOCK: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}
