//! Whether a program is worth starting again.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// How often a program that has never answered may run out of time.
const CHANCES: u32 = 3;

/// A program's record over all its runs, which may be on several threads at once.
#[derive(Debug, Default)]
pub(crate) struct Attendance {
    has_answered: AtomicBool,
    timeouts: AtomicU32,
}

impl Attendance {
    pub(super) fn note_answer(&self) {
        self.has_answered.store(true, Relaxed);
    }

    pub(super) fn note_timeout(&self) {
        self.timeouts.fetch_add(1, Relaxed);
    }

    /// Why the program is not to be started again, if it is not.
    pub(crate) fn ban(&self) -> Option<String> {
        (self.timeouts.load(Relaxed) >= CHANCES && !self.has_answered.load(Relaxed)).then(|| {
            format!(
                "it timed out {CHANCES} times without ever answering, and was not started again; \
                 end each answer's line and flush the output"
            )
        })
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
}
