//! A time limit for work that only looks at a stop flag.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::domain::StopFlag;

const POLL: Duration = Duration::from_millis(2);

/// Runs `work` with a flag of its own, which is raised after `time`, or when `stop` is.
pub(super) fn with_alarm<T>(
    time: Duration,
    stop: &StopFlag,
    work: impl FnOnce(StopFlag) -> T,
) -> T {
    let (alarm, started) = (StopFlag::default(), Instant::now());
    let ((done, finished), bell) = (channel::<()>(), alarm.clone());
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if started.elapsed() >= time || stop.is_raised() {
                    return bell.raise();
                }
            }
        });
        let _done = done;
        work(alarm)
    })
}
