//! Streams, files and timers, for the adapters that need them.

pub(crate) mod files;
pub(crate) mod lines;

use std::io;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::domain::PortError;

// SHIM: io::ticker::with_ticks -> io::with_ticks
pub(crate) mod ticker {
    pub(crate) use super::with_ticks;
}

impl From<io::Error> for PortError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Failed(error.into()),
        }
    }
}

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
