//! A bot's standard error.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::adapters::io::lines::Lines;
use crate::adapters::view::text::printable;
use crate::adapters::view::wording::flawed;
use crate::domain::Input;

const CAP: usize = 64 * 1024;

/// What a line counts for beyond its text, so that a flood of short ones is cut off soon too.
const LINE_COST: usize = 64;

/// Passes lines on until the cap, which restarts of the bot share.
#[derive(Clone)]
pub(super) struct Relay {
    listener: Arc<dyn Fn(&str) + Send + Sync>,
    spent: Arc<AtomicUsize>,
}

impl Relay {
    pub(super) fn new(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), spent: Arc::default() }
    }

    /// Reads to the end, past the cap too, so that the bot never blocks. Returns the last line.
    pub(super) fn drain(&self, stderr: impl Read) -> Option<String> {
        let mut lines = Lines::new(BufReader::new(stderr));
        let mut last = None;
        loop {
            let line = match lines.read() {
                Ok(Input::Line(line)) => line,
                Ok(Input::Unreadable(flaw)) => format!("(a line that {})", flawed(flaw)),
                _ => return last,
            };
            self.pass_on(&line);
            if !line.trim().is_empty() {
                last = Some(line);
            }
        }
    }

    fn pass_on(&self, line: &str) {
        if self.spent.load(Ordering::Relaxed) <= CAP {
            let cost = line.len() + LINE_COST;
            match self.spent.fetch_add(cost, Ordering::Relaxed) + cost {
                ..=CAP => (self.listener)(&printable(line)),
                _ => (self.listener)("(too much on standard error; the rest is dropped)"),
            }
        }
    }
}
