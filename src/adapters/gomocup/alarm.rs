//! A time limit for work that only looks at a stop flag.

use std::time::{Duration, Instant};

use crate::adapters::io::ticker::with_ticks;
use crate::domain::StopFlag;

const POLL: Duration = Duration::from_millis(2);

/// Runs `work` with a flag of its own, which is raised after `time`, or when `stop` is.
pub(super) fn with_alarm<T>(
    time: Duration,
    stop: &StopFlag,
    work: impl FnOnce(StopFlag) -> T,
) -> T {
    let (alarm, started) = (StopFlag::default(), Instant::now());
    let ring_if_due = || {
        if started.elapsed() >= time || stop.is_raised() {
            alarm.raise();
        }
    };
    with_ticks(POLL, ring_if_due, || work(alarm.clone()))
}
