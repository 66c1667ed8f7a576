//! The pace of a game that is being watched.

use std::time::{Duration, Instant};

/// The least time that a move stays on show, in milliseconds, from the slowest pace to the fastest.
const PACES: [u64; 7] = [4000, 2000, 1000, 600, 300, 100, 0];
const USUAL: usize = 3;

pub(super) struct Playback {
    pub(super) paused: bool,
    pace: usize,
    /// How many moves have been asked for singly, and are still to be made.
    steps: usize,
    last_move: Instant,
}

impl Playback {
    pub(super) fn new() -> Self {
        Self { paused: false, pace: USUAL, steps: 0, last_move: Instant::now() }
    }

    pub(super) fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    pub(super) fn faster(&mut self) {
        self.pace = (self.pace + 1).min(PACES.len() - 1);
    }

    pub(super) fn slower(&mut self) {
        self.pace = self.pace.saturating_sub(1);
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        (self.paused, self.steps) = (paused, 0);
    }

    /// Pauses after one more move.
    pub(super) fn step(&mut self) {
        self.paused = true;
        self.steps += 1;
    }

    /// When the next move is to be made, unless that waits for a key.
    pub(super) fn due(&self) -> Option<Instant> {
        match (self.steps, self.paused) {
            (0, true) => None,
            (0, false) => Some(self.last_move + self.pace()),
            _ => Some(self.last_move),
        }
    }

    /// The move that was due has been started.
    pub(super) fn take_step(&mut self) {
        self.steps = self.steps.saturating_sub(1);
    }

    /// A new position has come on show.
    pub(super) fn restart_clock(&mut self) {
        self.last_move = Instant::now();
    }
}
