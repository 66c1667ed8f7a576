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
const TOGETHER: Duration = Duration::from_millis(50);

/// The longest think once a script is known to end. Managers kill an engine after 500 ms.
const WINDING_UP: Duration = Duration::from_millis(200);

const MOST_LINES_AHEAD: usize = 4096;

/// A line that is not blank, and when it came.
struct Letter {
    text: String,
    arrived: Instant,
}

pub(super) struct Inbox {
    source: Receiver<io::Result<Letter>>,
    ahead: VecDeque<io::Result<Letter>>,
    /// Whether `ahead` holds all that there will ever be.
    is_complete: bool,
    /// When the line that is being answered came.
    asked: Instant,
}

impl Inbox {
    pub(super) fn open(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (post, source) = sync_channel(MOST_LINES_AHEAD);
        thread::Builder::new().spawn(move || deliver(input, &post))?;
        Ok(Self { source, ahead: VecDeque::new(), is_complete: false, asked: Instant::now() })
    }

    /// Waits for the next line. There is none from `END` on.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        let letter = self.ahead.pop_front().or_else(|| self.source.recv().ok()).transpose()?;
        Ok(letter.filter(|letter| !letter.is_end()).map(|letter| {
            self.asked = letter.arrived;
            letter.text
        }))
    }

    /// Whether a think that has lasted so long is to stop.
    pub(super) fn calls_time(&mut self, thought: Duration) -> bool {
        self.is_dismissed() || self.says_move_now() || self.is_complete && thought >= WINDING_UP
    }

    /// Whether the manager has sent `END` instead of waiting for the answer.
    pub(super) fn is_dismissed(&mut self) -> bool {
        self.look_ahead();
        let end = self.ahead.iter().flatten().next_back().filter(|letter| letter.is_end());
        end.is_some_and(|end| end.arrived.duration_since(self.asked) > TOGETHER)
    }

    /// An `INFO` that follows some other command is about a later move.
    fn says_move_now(&self) -> bool {
        let mut settings = self.ahead.iter().flatten().map_while(|letter| setting(&letter.text));
        settings.any(|(key, value)| key.eq_ignore_ascii_case("timeout_turn") && value == "0")
    }

    fn look_ahead(&mut self) {
        while self.ahead.len() < MOST_LINES_AHEAD {
            match self.source.try_recv() {
                Ok(letter) => self.ahead.push_back(letter),
                Err(error) => return self.is_complete = error == TryRecvError::Disconnected,
            }
        }
    }
}

impl Letter {
    fn is_end(&self) -> bool {
        self.text.eq_ignore_ascii_case("END")
    }
}

/// The key and the value, if the line is an `INFO`.
pub(super) fn setting(line: &str) -> Option<(&str, &str)> {
    let (command, rest) = first_word(line);
    command.eq_ignore_ascii_case("INFO").then(|| first_word(rest))
}

/// Posts lines up to `END`. Any bytes will do, since Piskvork sends paths in the system's code page.
fn deliver(input: impl Read, post: &SyncSender<io::Result<Letter>>) {
    let arrived = Cell::new(Instant::now());
    let mut lines = Lines::new(BufReader::new(Stamped { input, arrived: &arrived }));
    while let Some(line) = lines.read_lossy().transpose() {
        let letter = line.map(|line| Letter {
            text: line.trim_matches(is_blank).into(),
            arrived: arrived.get(),
        });
        let is_blank = letter.as_ref().is_ok_and(|letter| letter.text.is_empty());
        let is_last = letter.as_ref().map_or(true, Letter::is_end);
        if !is_blank && post.send(letter).is_err() || is_last {
            return;
        }
    }
}

/// Notes the time of each read, so that lines that come together have the same one.
struct Stamped<'a, R> {
    input: R,
    arrived: &'a Cell<Instant>,
}

impl<R: Read> Read for Stamped<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|_| self.arrived.set(Instant::now()))
    }
}
