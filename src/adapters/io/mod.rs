//! Streams, files and timers, for the adapters that need them.

pub(crate) mod atomic;
pub(crate) mod files;
pub(crate) mod lines;
pub(crate) mod timer;

use std::io;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::domain::PortError;

/// Lets an adapter use `?` on an I/O error. It is here because the domain does not know `std::io`.
impl From<io::Error> for PortError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Failed(error.into()),
        }
    }
}

/// Runs `work`, while another thread calls `tick` once every `interval`. No call to `tick` comes
/// after this function has returned.
pub fn with_ticks<T>(interval: Duration, tick: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    let (done, finished) = channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        // Dropping the sender stops the other thread. That happens even if `work` panics.
        let _done = done;
        work()
    })
}
