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
pub(crate) type LineHandler = Arc<dyn Fn(&str) + Send + Sync>;

/// A line that we write into the pipe ourselves. When it comes out, so has everything before it.
const SYNC_MARKER: &str = "\0noughts\0";

/// How long a listener that is stuck may hold up the game.
const MAX_SYNC_WAIT: Duration = Duration::from_secs(2);

/// What a line counts for beyond its text, so that a flood of short ones is cut off soon too.
const LINE_OVERHEAD: usize = 64;

pub(super) struct StderrReader {
    pipe: PipeWriter,
    /// At each bookmark, the last line so far.
    synced: Receiver<Option<String>>,
}

impl StderrReader {
    /// Also returns the end of the pipe that the child is to have.
    pub(super) fn open(on_log_line: LineHandler) -> io::Result<(Self, PipeWriter)> {
        let (source, pipe) = io::pipe()?;
        let (sync_sender, synced) = sync_channel(1);
        thread::Builder::new().spawn(move || read_lines(source, &on_log_line, &sync_sender))?;
        Ok((Self { pipe: pipe.try_clone()?, synced }, pipe))
    }

    /// Waits until the listener has heard all that is printed by now, and returns the last line.
    pub(super) fn sync(&mut self) -> Option<String> {
        // An earlier call that timed out may have left its reply behind.
        let _ = self.synced.try_recv();
        self.pipe.write_all(format!("\n{SYNC_MARKER}\n").as_bytes()).ok()?;
        self.synced.recv_timeout(MAX_SYNC_WAIT).ok()?
    }
}

fn read_lines(
    source: PipeReader,
    on_log_line: &LineHandler,
    sync_sender: &SyncSender<Option<String>>,
) {
    let (mut lines, mut last_line) = (Lines::new(BufReader::new(source)), None);
    while let Ok(Some(line)) = lines.read_lossy() {
        if line == SYNC_MARKER {
            // It fails only if nobody is waiting.
            let _ = sync_sender.try_send(last_line.clone());
        } else if !line.trim().is_empty() {
            on_log_line(&line);
            last_line = Some(line);
        }
    }
}

/// Lets lines through until so many bytes are spent.
#[derive(Debug)]
pub struct OutputLimit {
    max_bytes: usize,
    spent: AtomicUsize,
    notice: &'static str,
}

impl OutputLimit {
    /// A few lines, for a screen on which more would bury the board or the standings.
    pub fn brief() -> Self {
        Self {
            max_bytes: 600,
            notice: "(the rest of what it prints is not shown)",
            ..Self::default()
        }
    }

    /// The line without control characters. Past the limit, one notice, and then nothing.
    pub fn filter(&self, line: &str) -> Option<String> {
        let cost = line.len() + LINE_OVERHEAD;
        let spend = |spent| (spent <= self.max_bytes).then_some(spent + cost);
        let spent = self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).ok()?;
        Some(if spent + cost <= self.max_bytes { printable(line) } else { self.notice.into() })
    }
}

impl Default for OutputLimit {
    fn default() -> Self {
        let notice = "(too much on standard error; the rest is dropped)";
        Self { max_bytes: 64 * 1024, spent: AtomicUsize::new(0), notice }
    }
}
