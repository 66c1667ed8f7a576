//! The timer for a game that is being watched: its speed, pausing, and single steps.

use std::time::{Duration, Instant};

/// The least time that a move is shown, in milliseconds, from the slowest speed to the fastest.
const DELAYS_MS: [u64; 7] = [4000, 2000, 1000, 600, 300, 100, 0];
const DEFAULT_SPEED: usize = 3;

pub(super) struct Playback {
    paused: bool,
    /// An index into [`DELAYS_MS`].
    speed: usize,
    /// The number of single steps that have been asked for and not yet made.
    pending_steps: usize,
    last_move_at: Instant,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self { paused: false, speed: DEFAULT_SPEED, pending_steps: 0, last_move_at: Instant::now() }
    }

    /// When the next move is to be made, or `None` if it waits for a key.
    pub(super) fn due(&self) -> Option<Instant> {
        if self.pending_steps > 0 {
            Some(self.last_move_at)
        } else if self.paused {
            None
        } else {
            Some(self.last_move_at + self.delay())
        }
    }

    pub(super) fn last_move_at(&self) -> Instant {
        self.last_move_at
    }

    /// The least time between two moves.
    pub(super) fn delay(&self) -> Duration {
        Duration::from_millis(DELAYS_MS[self.speed])
    }

    pub(super) fn faster(&mut self) {
        self.speed = (self.speed + 1).min(DELAYS_MS.len() - 1);
    }

    pub(super) fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.pending_steps = 0;
    }

    /// Asks for one more move, and pauses after it.
    pub(super) fn request_step(&mut self) {
        self.paused = true;
        self.pending_steps += 1;
    }

    /// Notes that the move that was due has been started.
    pub(super) fn consume_step(&mut self) {
        self.pending_steps = self.pending_steps.saturating_sub(1);
    }

    /// Notes that a new position is shown. The delay counts from now.
    pub(super) fn restart_timer(&mut self) {
        self.last_move_at = Instant::now();
    }
}
