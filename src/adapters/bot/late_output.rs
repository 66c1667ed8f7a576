//! Waits for what a program prints after its answer, so that it is not taken for the next move's.
//!
//! A program has finished with a move once it is blocked on its input again. Linux shows that, for a
//! program that reads on its main thread. Any other program is given a short, fixed time.

use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::stderr::StderrReader;

/// The longest wait for a program that is known to go back to its input.
const MAX_WAIT: Duration = Duration::from_secs(1);
/// The wait after a program's first move, which finds out whether it can be seen to do so.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// The wait for a program that cannot be seen to do so.
const FIXED_WAIT: Duration = Duration::from_millis(20);
/// The fixed wait is given up after this many moves, unless the program has printed late.
const TRIAL_MOVES: u64 = 8;
const POLL_INTERVAL: Duration = Duration::from_micros(100);

/// The late output of one program, whose process may be replaced.
#[derive(Default)]
pub(crate) struct LateOutput(Mutex<State>);

#[derive(Default)]
struct State {
    process_id: u32,
    /// It is gone once the process has been killed.
    stderr: Weak<StderrReader>,
    waits: u64,
    is_seen_reading: bool,
    has_printed_late: bool,
}

impl LateOutput {
    pub(super) fn watch(&self, process_id: u32, stderr: &Arc<StderrReader>) {
        let mut state = self.lock();
        (state.process_id, state.stderr) = (process_id, Arc::downgrade(stderr));
    }

    /// Returns once the lines that follow the latest answer have been handled.
    pub(crate) fn wait(&self, is_game_over: bool) {
        let mut state = self.lock();
        let Some(stderr) = state.stderr.upgrade() else { return };
        let is_on_trial = state.waits < TRIAL_MOVES;
        // Most programs print nothing, and then need not be slowed down at every move.
        if !(is_game_over || is_on_trial || stderr.has_printed()) {
            return;
        }
        let limit = match state.waits {
            _ if state.is_seen_reading => MAX_WAIT,
            0 => FIRST_WAIT,
            _ if is_on_trial || state.has_printed_late => FIXED_WAIT,
            _ => Duration::ZERO,
        };
        state.waits += 1;
        state.is_seen_reading = wait_until_idle(state.process_id, limit);
        state.has_printed_late |= stderr.sync().has_new_lines;
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits up to `limit` for the process to block on a pipe or to exit. Returns whether it did.
fn wait_until_idle(process_id: u32, limit: Duration) -> bool {
    let shows = |file: &str, text: &str| {
        let path = format!("/proc/{process_id}/{file}");
        cfg!(target_os = "linux") && fs::read_to_string(path).is_ok_and(|line| line.contains(text))
    };
    let started = Instant::now();
    while !(shows("wchan", "pipe") || shows("stat", ") Z ")) {
        if started.elapsed() >= limit {
            return false;
        }
        thread::sleep(POLL_INTERVAL.max(started.elapsed() / 8));
    }
    true
}
