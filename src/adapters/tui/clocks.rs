//! The players' clocks, as they tick between two of the session's messages.
//!
//! The session keeps the clocks, and learns the time from a [`Stopwatch`] that it shares with the
//! screen. So what is shown is what is charged, and the screen can stop both.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::adapters::Timer;
use crate::adapters::view::clocks::low_time;
use crate::domain::{GameClock, PlayerId, TimeControl};

/// Under this much time a clock shows tenths of a second.
const TENTHS_BELOW: Duration = Duration::from_secs(10);

/// Measures the time that counts against a player. Its clones are one stopwatch.
#[derive(Clone)]
pub(super) struct Stopwatch(Arc<Mutex<StopwatchState>>);

struct StopwatchState {
    now: fn() -> Duration,
    /// What `now` returned last.
    seen: Duration,
    total: Duration,
    is_paused: bool,
    /// The total when the session last asked.
    last_lap: Option<Duration>,
}

impl StopwatchState {
    fn total(&mut self) -> Duration {
        let now = (self.now)();
        if !self.is_paused {
            self.total += now.saturating_sub(self.seen);
        }
        self.seen = now;
        self.total
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self::new(Timer::now)
    }
}

impl Stopwatch {
    pub(super) fn new(now: fn() -> Duration) -> Self {
        let (seen, total) = (Duration::ZERO, Duration::ZERO);
        let state = StopwatchState { now, seen, total, is_paused: false, last_lap: None };
        Self(Arc::new(Mutex::new(state)))
    }

    /// The time since the previous call.
    pub(super) fn lap(&self) -> Duration {
        let mut state = self.lock();
        let total = state.total();
        total - state.last_lap.replace(total).unwrap_or(total)
    }

    /// The reading up to which the session has charged the players, if it takes its time from here.
    pub(super) fn last_lap(&self) -> Option<Duration> {
        self.lock().last_lap
    }

    fn lock(&self) -> MutexGuard<'_, StopwatchState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The session's clock at one of its messages.
pub(super) struct ClockReading {
    pub(super) clock: GameClock,
    pub(super) actor: PlayerId,
    /// The stopwatch's [`last_lap`](Stopwatch::last_lap) at that moment.
    pub(super) charged_until: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Clocks {
    stopwatch: Stopwatch,
    /// `None` in a game without a clock.
    reading: Option<ClockReading>,
    /// Whether the actor has been asked. The time between two turns is nobody's.
    is_turn_open: bool,
}

impl Clocks {
    #[cfg(test)]
    pub(super) fn with(stopwatch: Stopwatch) -> Self {
        Self { stopwatch, ..Self::default() }
    }

    pub(super) fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }

    pub(super) fn set_reading(&mut self, reading: Option<ClockReading>) {
        self.reading = reading;
    }

    pub(super) fn set_turn_open(&mut self, is_open: bool) {
        self.is_turn_open = is_open;
    }

    /// A game without a clock never reads the time.
    pub(super) fn set_paused(&mut self, is_paused: bool) {
        if self.reading.is_some() {
            let mut state = self.stopwatch.lock();
            state.total();
            state.is_paused = is_paused;
        }
    }

    pub(super) fn control(&self) -> Option<TimeControl> {
        Some(self.reading.as_ref()?.clock.control())
    }

    /// The player whose clock is running.
    pub(super) fn running(&self) -> Option<PlayerId> {
        let reading = self.reading.as_ref().filter(|_| self.is_turn_open)?;
        reading.charged_until.map(|_| reading.actor)
    }

    pub(super) fn left(&self, player: PlayerId) -> Duration {
        let Some(reading) = &self.reading else { return Duration::ZERO };
        let uncharged = match reading.charged_until {
            Some(until) if self.running() == Some(player) => self.stopwatch.lock().total() - until,
            _ => Duration::ZERO,
        };
        reading.clock.left(player).saturating_sub(uncharged)
    }

    pub(super) fn is_low(&self, player: PlayerId) -> bool {
        self.control().is_some_and(|control| self.left(player) < low_time(control))
    }

    /// Whether a player is out of time, and the session has yet to say so.
    pub(super) fn has_flag_fallen(&self) -> bool {
        self.running().is_some_and(|player| self.left(player).is_zero())
    }

    /// How long it is until the running clock shows another time.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        let left = self.left(self.running()?);
        let step = if left <= TENTHS_BELOW { 100 } else { 1000 };
        let millis = if left.is_zero() { step } else { left.as_millis() % step + 1 };
        (!self.stopwatch.lock().is_paused).then(|| Duration::from_millis(millis as u64))
    }
}
