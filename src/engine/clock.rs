//! The engine's source of time: the budget's clock, or else the system's.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::domain::Budget;

/// Returns the time since any fixed start. It never goes back.
type Clock = fn() -> Duration;

/// Measures elapsed time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    clock: Option<Clock>,
    started: Duration,
}

impl Stopwatch {
    /// Starts on the clock of `budget`, or on the system's if it has none.
    pub(crate) fn start(budget: &Budget) -> Self {
        Self::on(budget.clock().or_else(system_clock))
    }

    /// A new stopwatch on the same clock, starting now.
    pub(crate) fn restarted(self) -> Self {
        Self::on(self.clock)
    }

    /// The time since the start. With no clock at all it is `Duration::MAX`, so that a timed
    /// search ends at once instead of never.
    pub(crate) fn elapsed(self) -> Duration {
        self.clock.map_or(Duration::MAX, |now| now().saturating_sub(self.started))
    }

    fn on(clock: Option<Clock>) -> Self {
        Self { clock, started: clock.map_or(Duration::ZERO, |now| now()) }
    }
}

/// The system's monotonic clock. `wasm32-unknown-unknown` has none, and `Instant::now` panics there.
fn system_clock() -> Option<Clock> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return None;
    }
    Some(|| START.elapsed())
}
