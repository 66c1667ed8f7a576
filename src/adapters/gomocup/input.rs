//! The manager's lines. A thread reads them, so that some can be acted on during a think.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::adapters::io::lines::Lines;
use crate::domain::{first_word, is_blank};

/// An `END` this soon after a request came with it, in a script, which still wants the answer.
const SAME_SCRIPT_WINDOW: Duration = Duration::from_millis(50);

/// The longest think once a script is known to end. Managers kill an engine after 500 ms.
const MAX_THINK_IN_SCRIPT: Duration = Duration::from_millis(200);

const MAX_QUEUED_LINES: usize = 4096;

pub(super) struct ManagerInput {
    receiver: Receiver<io::Result<InputLine>>,
    queue: VecDeque<io::Result<InputLine>>,
    /// Whether `ahead` holds all that there will ever be.
    is_complete: bool,
    /// When the line that is being answered came.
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

    /// Waits for the next line. There is none from `END` on.
    pub(super) fn next_line(&mut self) -> io::Result<Option<String>> {
        let line = self.queue.pop_front().or_else(|| self.receiver.recv().ok()).transpose()?;
        Ok(line.filter(|line| !line.is_end()).map(|line| {
            self.request_arrived = line.arrived;
            line.text
        }))
    }

    /// Whether a think that has lasted so long is to stop.
    pub(super) fn should_stop(&mut self, elapsed: Duration) -> bool {
        self.is_told_to_quit()
            || self.says_move_now()
            || (self.is_complete && elapsed >= MAX_THINK_IN_SCRIPT)
    }

    /// Whether the manager has sent `END` instead of waiting for the answer.
    pub(super) fn is_told_to_quit(&mut self) -> bool {
        self.fill_queue();
        let end = self.queue.iter().flatten().next_back().filter(|line| line.is_end());
        end.is_some_and(|end| end.arrived.duration_since(self.request_arrived) > SAME_SCRIPT_WINDOW)
    }

    /// An `INFO` that follows some other command is about a later move.
    fn says_move_now(&self) -> bool {
        let mut settings = self.queue.iter().flatten().map_while(|line| parse_info(&line.text));
        settings.any(|(key, value)| key.eq_ignore_ascii_case("timeout_turn") && value == "0")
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

/// A line that is not blank, and when it came.
struct InputLine {
    text: String,
    arrived: Instant,
}

impl InputLine {
    fn is_end(&self) -> bool {
        self.text.eq_ignore_ascii_case("END")
    }
}

/// The key and the value, if the line is an `INFO`.
pub(super) fn parse_info(line: &str) -> Option<(&str, &str)> {
    let (command, rest) = first_word(line);
    command.eq_ignore_ascii_case("INFO").then(|| first_word(rest))
}

/// Posts lines up to `END`. Any bytes will do, since Piskvork sends paths in the system's code page.
fn read_lines(input: impl Read, sender: &SyncSender<io::Result<InputLine>>) {
    let arrived = Cell::new(Instant::now());
    let mut lines = Lines::new(BufReader::new(TimestampingReader { input, arrived: &arrived }));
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

/// Notes the time of each read, so that lines that come together have the same one.
struct TimestampingReader<'a, R> {
    input: R,
    arrived: &'a Cell<Instant>,
}

impl<R: Read> Read for TimestampingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|_| self.arrived.set(Instant::now()))
    }
}
