//! Reads a program's standard error, and limits how much of it is passed on.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::adapters::io::lines::{LineReader, MAX_LINE_BYTES};
use crate::adapters::text::{printable, without_escapes};

/// Receives each line that a program prints other than its answers. It may hold control characters.
pub(crate) type LineHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// A line that we write into the program's pipe ourselves. Once the reading thread sees it, that
/// thread has handled everything that the program printed earlier.
const SYNC_MARKER: &str = "\0noughts\0";

/// Ends a line in place of the program, which may still be writing it. The rest is joined to it.
const UNFINISHED_MARKER: &str = "\0unfinished\0";

/// The longest that a blocked [`LineHandler`] can hold up the game.
const MAX_SYNC_WAIT: Duration = Duration::from_secs(2);

/// Added to the length of each line, so that a flood of short lines also reaches the limit soon.
const LINE_OVERHEAD: usize = 64;

/// Reads a child's standard error on a thread, so that the child never blocks on a full pipe.
pub(super) struct StderrReader {
    pipe: PipeWriter,
    /// Gets one message for each [`SYNC_MARKER`].
    synced: Mutex<Receiver<Synced>>,
    has_printed: AtomicBool,
}

/// What a program had printed by the time of a [`sync`](StderrReader::sync).
#[derive(Default)]
pub(super) struct Synced {
    pub(super) last_line: Option<String>,
    /// Whether any line has come since the previous sync.
    pub(super) has_new_lines: bool,
}

impl StderrReader {
    /// Starts the thread. Also returns the end of the pipe to give to the child.
    pub(super) fn open(on_log_line: LineHandler) -> io::Result<(Self, PipeWriter)> {
        let (source, pipe) = io::pipe()?;
        let (sync_sender, synced) = sync_channel(1);
        thread::Builder::new().spawn(move || read_lines(source, &on_log_line, &sync_sender))?;
        let (synced, has_printed) = (Mutex::new(synced), AtomicBool::new(false));
        Ok((Self { pipe: pipe.try_clone()?, synced, has_printed }, pipe))
    }

    /// Waits until all that was printed so far has been handled, even a line that has no end yet.
    pub(super) fn sync(&self) -> Synced {
        self.sync_after("")
    }

    /// As [`sync`](Self::sync), but a line that has no end yet is held back.
    pub(super) fn sync_whole_lines(&self) -> Synced {
        self.sync_after(UNFINISHED_MARKER)
    }

    fn sync_after(&self, marker: &str) -> Synced {
        let replies = self.synced.lock().unwrap_or_else(PoisonError::into_inner);
        // An earlier call that timed out may have left its reply behind.
        let _ = replies.try_recv();
        let sent = (&self.pipe).write_all(format!("{marker}\n{SYNC_MARKER}\n").as_bytes()).ok();
        let synced =
            sent.and_then(|()| replies.recv_timeout(MAX_SYNC_WAIT).ok()).unwrap_or_default();
        self.has_printed.fetch_or(synced.has_new_lines, Ordering::Relaxed);
        synced
    }

    /// Whether the program had printed anything by the latest [`sync`](Self::sync).
    pub(super) fn has_printed(&self) -> bool {
        self.has_printed.load(Ordering::Relaxed)
    }
}

fn read_lines(source: PipeReader, on_log_line: &LineHandler, sync_sender: &SyncSender<Synced>) {
    let mut lines = LineReader::new(BufReader::new(source));
    let (mut last_line, mut has_new_lines, mut line) = (None, false, String::new());
    while let Ok(Some(read)) = lines.read_lossy() {
        if read == SYNC_MARKER {
            // This fails only if no call of `sync` is waiting.
            let _ = sync_sender.try_send(Synced { last_line: last_line.clone(), has_new_lines });
            has_new_lines = false;
            continue;
        }
        let unfinished = read.strip_suffix(UNFINISHED_MARKER);
        has_new_lines |= !unfinished.unwrap_or(&read).is_empty();
        line += unfinished.unwrap_or(&read);
        if unfinished.is_none() || line.len() > MAX_LINE_BYTES {
            let line = without_escapes(std::mem::take(&mut line));
            if !line.trim().is_empty() {
                on_log_line(&line);
                last_line = Some(line);
            }
        }
    }
}

/// Lets lines through until their total cost exceeds `max_bytes`. A line costs its length plus a
/// fixed overhead. The default limit is 64 KiB.
#[derive(Debug)]
pub struct OutputLimit {
    max_bytes: usize,
    spent: AtomicUsize,
    /// Replaces the first line that is over the limit.
    notice: &'static str,
}

impl OutputLimit {
    /// A limit of a few lines, for a screen on which more would bury the board or the standings.
    pub fn brief() -> Self {
        Self {
            max_bytes: 600,
            notice: "(the rest of what it prints is not shown)",
            ..Self::default()
        }
    }

    /// Returns the line without control characters. The first line over the limit is replaced by a
    /// notice, and later ones give `None`.
    pub fn filter(&self, line: &str) -> Option<String> {
        let cost = line.len() + LINE_OVERHEAD;
        let spend = |spent| (spent <= self.max_bytes).then_some(spent + cost);
        let spent = self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).ok()?;
        Some(if spent + cost <= self.max_bytes { printable(line) } else { self.notice.into() })
    }
}

impl Default for OutputLimit {
    fn default() -> Self {
        let notice = "(over 64 KiB on standard error; the rest is dropped)";
        Self { max_bytes: 64 * 1024, spent: AtomicUsize::new(0), notice }
    }
}
