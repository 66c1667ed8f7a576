//! A limit on how much of a program's chatter is passed on.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::adapters::text::printable;

/// What a line counts for beyond its text, so that a flood of short ones is cut off soon too.
const LINE_COST: usize = 64;

/// Lets lines through until so many bytes are spent.
#[derive(Debug)]
pub struct Ration {
    bytes: usize,
    spent: AtomicUsize,
    notice: &'static str,
}

impl Ration {
    /// A few lines, for a screen on which more would bury the board or the standings.
    pub fn brief() -> Self {
        Self { bytes: 600, notice: "(the rest of what it prints is not shown)", ..Self::default() }
    }

    /// The line without control characters. Past the limit, one notice, and then nothing.
    pub fn admit(&self, line: &str) -> Option<String> {
        let cost = line.len() + LINE_COST;
        let spend = |spent| (spent <= self.bytes).then_some(spent + cost);
        let spent = self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).ok()?;
        Some(match spent + cost <= self.bytes {
            true => printable(line),
            false => self.notice.into(),
        })
    }
}

impl Default for Ration {
    fn default() -> Self {
        let notice = "(too much on standard error; the rest is dropped)";
        Self { bytes: 64 * 1024, spent: AtomicUsize::new(0), notice }
    }
}
