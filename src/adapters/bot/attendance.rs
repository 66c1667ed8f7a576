//! Whether a program is worth starting again.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// How often a program that has never answered may run out of time, and how often it may exit.
const TIMEOUTS: u32 = 3;
const EXITS: u32 = 100;

/// A program's record over all its runs, which may be on several threads at once.
#[derive(Debug, Default)]
pub(crate) struct Attendance {
    has_answered: AtomicBool,
    timeouts: AtomicU32,
    exits: AtomicU32,
}

impl Attendance {
    pub(super) fn note_answer(&self) {
        self.has_answered.store(true, Relaxed);
    }

    pub(super) fn note_timeout(&self) {
        self.timeouts.fetch_add(1, Relaxed);
    }

    pub(super) fn note_exit(&self) {
        self.exits.fetch_add(1, Relaxed);
    }

    /// Why the program is not to be started again, if it is not.
    #[inline]
    pub(crate) fn ban(&self) -> Option<String> {
        let (failed, times) = match (self.timeouts.load(Relaxed), self.exits.load(Relaxed)) {
            _ if self.has_answered.load(Relaxed) => return None,
            (TIMEOUTS.., _) => ("timed out", TIMEOUTS),
            (_, EXITS..) => ("exited", EXITS),
            _ => return None,
        };
        Some(format!("it {failed} {times} times without ever answering, and was not started again"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_timeout_bans_only_a_program_that_has_never_answered() {
        let (silent, slow) = (Attendance::default(), Attendance::default());
        slow.note_answer();
        let bans = [(); 3].map(|()| {
            [&silent, &slow].map(|record| {
                record.note_timeout();
                record.ban().is_some()
            })
        });
        assert_eq!(bans, [[false, false], [false, false], [true, false]]);
    }

    #[test]
    fn exits_are_cheaper_and_forgiven_for_longer() {
        let broken = Attendance::default();
        (1..100).for_each(|_| broken.note_exit());
        assert_eq!(broken.ban(), None);
        broken.note_exit();
        assert!(broken.ban().unwrap().starts_with("it exited 100 times"));
    }
}
