//! Reads the manager's commands on a thread, so that some of them can stop a search that is
//! running.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::adapters::io::lines::LineReader;
use crate::domain::{first_word, is_blank};

/// An `END` that arrives this soon after a request is taken to be part of the same piped script.
/// The script still wants its answer, whereas a later `END` means "quit now".
const SAME_SCRIPT_WINDOW: Duration = Duration::from_millis(50);

/// The longest search once all of the input has arrived. Managers kill an engine 500 ms after
/// `END`.
const MAX_THINK_IN_SCRIPT: Duration = Duration::from_millis(200);

const MAX_QUEUED_LINES: usize = 4096;

/// The lines from the manager, with a look-ahead queue.
pub(super) struct ManagerInput {
    receiver: Receiver<io::Result<InputLine>>,
    /// Lines that have been looked at, but not yet returned by `next_line`.
    queue: VecDeque<io::Result<InputLine>>,
    /// Whether the input has ended, so that `queue` holds every remaining line.
    is_complete: bool,
    /// When the line that is now being answered arrived.
    request_arrived: Instant,
}

impl ManagerInput {
    pub(super) fn open(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(MAX_QUEUED_LINES);
        thread::Builder::new().spawn(move || read_lines(input, &sender))?;
        Ok(Self {
            receiver,
            queue: VecDeque::new(),
            is_complete: false,
            request_arrived: Instant::now(),
        })
    }

    /// Waits for the next line. Returns `None` at `END` or the end of the input.
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        let line = self.queue.pop_front().or_else(|| self.receiver.recv().ok()).transpose()?;
        Ok(line.filter(|line| !line.is_end()).map(|line| {
            self.request_arrived = line.arrived;
            line.text
        }))
    }

    /// Whether a search that has run for `elapsed` should stop now.
    pub(super) fn should_stop(&mut self, elapsed: Duration) -> bool {
        self.is_told_to_quit()
            || self.says_move_now()
            || (self.is_complete && elapsed >= MAX_THINK_IN_SCRIPT)
    }

    /// Whether the manager has sent `END` instead of waiting for the answer.
    pub(super) fn is_told_to_quit(&mut self) -> bool {
        self.fill_queue();
        let end = self.queue.iter().flatten().next_back().filter(|line| line.is_end());
        end.is_some_and(|end| self.is_late(end))
    }

    /// Whether the manager has sent `START` instead of waiting for the answer. Yixin-Board does so if
    /// a new game is begun during a search, and will ignore that search's move.
    pub(super) fn has_moved_on(&self) -> bool {
        self.queue.iter().flatten().any(|line| line.is("START") && self.is_late(line))
    }

    fn is_late(&self, line: &InputLine) -> bool {
        line.arrived.duration_since(self.request_arrived) > SAME_SCRIPT_WINDOW
    }

    /// Whether `YXSTOP` or `INFO timeout_turn 0` has arrived. Only the `INFO` lines at the front of
    /// the queue count, because one that follows another command is about a later move.
    fn says_move_now(&self) -> bool {
        let mut settings = self.queue.iter().flatten().map_while(|line| parse_info(&line.text));
        settings.any(|(key, value)| key.eq_ignore_ascii_case("timeout_turn") && value == "0")
            || self.queue.iter().flatten().any(|line| line.is("YXSTOP"))
    }

    fn fill_queue(&mut self) {
        while self.queue.len() < MAX_QUEUED_LINES {
            match self.receiver.try_recv() {
                Ok(line) => self.queue.push_back(line),
                Err(error) => {
                    self.is_complete = error == TryRecvError::Disconnected;
                    return;
                }
            }
        }
    }
}

/// A line that is not blank, and when it arrived.
struct InputLine {
    text: String,
    arrived: Instant,
}

impl InputLine {
    fn is(&self, command: &str) -> bool {
        first_word(&self.text).0.eq_ignore_ascii_case(command)
    }

    fn is_end(&self) -> bool {
        self.text.eq_ignore_ascii_case("END")
    }
}

/// The key and the value, if the line is an `INFO`.
pub(super) fn parse_info(line: &str) -> Option<(&str, &str)> {
    let (command, rest) = first_word(line);
    command.eq_ignore_ascii_case("INFO").then(|| first_word(rest))
}

/// Sends on each line, up to and including `END`. Invalid UTF-8 is tolerated, because the manager
/// Piskvork sends paths in the system's code page.
fn read_lines(input: impl Read, sender: &SyncSender<io::Result<InputLine>>) {
    let arrived = Cell::new(Instant::now());
    let mut lines =
        LineReader::new(BufReader::new(TimestampingReader { input, arrived: &arrived }));
    while let Some(line) = lines.read_lossy().transpose() {
        let line = line.map(|line| InputLine {
            text: line.trim_matches(is_blank).into(),
            arrived: arrived.get(),
        });
        let is_empty = line.as_ref().is_ok_and(|line| line.text.is_empty());
        let is_last = line.as_ref().map_or(true, InputLine::is_end);
        let receiver_is_gone = !is_empty && sender.send(line).is_err();
        if receiver_is_gone || is_last {
            return;
        }
    }
}

/// Records the time of each read, so that lines that arrive together get the same time.
struct TimestampingReader<'a, R> {
    input: R,
    arrived: &'a Cell<Instant>,
}

impl<R: Read> Read for TimestampingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|_| self.arrived.set(Instant::now()))
    }
}
