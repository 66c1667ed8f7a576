//! A child's standard error, read on a thread so that the child never blocks on it.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use crate::adapters::io::lines::Lines;
use crate::adapters::text::printable;

/// Hears each line that a program prints beside its answers, as it was printed.
pub(crate) type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// A line that we write into the pipe ourselves. When it comes out, so has everything before it.
const BOOKMARK: &str = "\0noughts\0";

/// How long a listener that is stuck may hold up the game.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Stderr {
    pipe: PipeWriter,
    /// At each bookmark, the last line so far.
    bookmarks: Receiver<Option<String>>,
}

impl Stderr {
    /// Also returns the end of the pipe that the child is to have.
    pub(super) fn open(listener: Listener) -> io::Result<(Self, PipeWriter)> {
        let ((source, pipe), (report, bookmarks)) = (io::pipe()?, sync_channel(1));
        thread::Builder::new().spawn(move || drain(source, &listener, &report))?;
        Ok((Self { pipe: pipe.try_clone()?, bookmarks }, pipe))
    }

    /// Waits until the listener has heard all that is printed by now, and returns the last line.
    pub(super) fn catch_up(&mut self) -> Option<String> {
        let _stale = self.bookmarks.try_recv();
        self.pipe.write_all(format!("\n{BOOKMARK}\n").as_bytes()).ok()?;
        self.bookmarks.recv_timeout(LONGEST_WAIT).ok()?
    }
}

fn drain(source: PipeReader, listener: &Listener, report: &SyncSender<Option<String>>) {
    let (mut lines, mut last) = (Lines::new(BufReader::new(source)), None);
    while let Ok(Some(line)) = lines.read_lossy() {
        if line == BOOKMARK {
            // It fails only if nobody is waiting.
            let _ = report.try_send(last.clone());
        } else if !line.trim().is_empty() {
            listener(&line);
            last = Some(line);
        }
    }
}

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
