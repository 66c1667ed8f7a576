//! Something to do at intervals, beside work that cannot do it itself.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

/// Runs `work`, and meanwhile calls `tick` on another thread after each `interval`. No tick comes
/// after it returns.
pub fn with_ticks<T>(interval: Duration, tick: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    let (done, finished) = channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        // Dropped when the work ends, even by a panic, which ends the ticks.
        let _done = done;
        work()
    })
}
