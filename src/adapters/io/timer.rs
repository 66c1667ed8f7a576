//! Measures the time that a game's clock is charged for.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::domain::{Input, InputSource, PortError, Prompt, SessionState};

/// How often a background thread reads the time.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

/// A longer gap between two readings means that the process was not running.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Measures the time in which this process runs. A suspension, by Ctrl-Z, `SIGSTOP` or a closed
/// lid, does not count if it lasts over a quarter of a second. It needs threads, so it does not work in a browser.
///
/// An [`InputSource`] keeps one, and answers [`elapsed`](InputSource::elapsed) with its
/// [`lap`](Self::lap). It is also a source itself, with no input, for a session of AIs with a clock.
#[derive(Clone, Debug, Default)]
pub struct Timer {
    lap_start: Option<Duration>,
}

impl Timer {
    /// The time since the previous call. The first call starts the timer, and returns zero.
    pub fn lap(&mut self) -> Duration {
        let now = Self::now();
        now - self.lap_start.replace(now).unwrap_or(now)
    }

    /// The time for which the process has run since the first call.
    pub fn now() -> Duration {
        static RUNNING_TIME: LazyLock<Mutex<RunningTime>> = LazyLock::new(|| {
            thread::spawn(|| {
                loop {
                    thread::sleep(SAMPLE_INTERVAL);
                    Timer::now();
                }
            });
            Mutex::new(RunningTime { total: Duration::ZERO, last_reading: Instant::now() })
        });
        let mut running_time = RUNNING_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        running_time.at(Instant::now())
    }
}

impl InputSource for Timer {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(Input::End)
    }

    fn elapsed(&mut self) -> Duration {
        self.lap()
    }
}

/// Adds up the gaps between readings. No signal tells a process of `SIGSTOP`, but a long gap does.
struct RunningTime {
    total: Duration,
    last_reading: Instant,
}

impl RunningTime {
    fn at(&mut self, now: Instant) -> Duration {
        let gap = now - self.last_reading;
        self.total += if gap > LONGEST_GAP { Duration::ZERO } else { gap };
        self.last_reading = now;
        self.total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_does_not_count() {
        let start = Instant::now();
        let mut time = RunningTime { total: Duration::ZERO, last_reading: start };
        let totals = [20, 45, 60_045, 60_050]
            .map(|milliseconds| time.at(start + Duration::from_millis(milliseconds)).as_millis());
        assert_eq!(totals, [20, 45, 45, 50]);
    }
}
