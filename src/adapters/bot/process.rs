//! One run of a program. Threads do the blocking reads and writes, so that it cannot stall the game.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::command::BotCommand;
use super::process_group::ProcessGroup;
use super::stderr::{LineHandler, StderrReader};
use crate::adapters::io::lines::Lines;
use crate::domain::StopFlag;

/// How often a wait looks at the stop flag and at whether the program still runs.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The most that one poll counts against the program. If it took longer, we were suspended, and
/// the answer may be waiting.
const MAX_CHARGE_PER_POLL: Duration = Duration::from_millis(50);

/// How long a program that is going gets to exit by itself.
const EXIT_WAIT: Duration = Duration::from_millis(50);

pub(super) struct Process {
    group: ProcessGroup,
    /// Dropping this ends the program's input.
    requests: Option<Sender<String>>,
    events: Receiver<PipeEvent>,
    stderr: StderrReader,
}

impl Process {
    pub(super) fn start(
        command: &BotCommand,
        protocol: Protocol,
        on_log_line: &LineHandler,
    ) -> io::Result<Self> {
        let (child_input, input) = io::pipe()?;
        let (output, child_output) = io::pipe()?;
        let (stderr, child_stderr) = StderrReader::open(Arc::clone(on_log_line))?;
        let mut command = command.to_command()?;
        command.stdin(child_input).stdout(child_output).stderr(child_stderr);
        let group = ProcessGroup::spawn(command)?;

        let (requests, request_receiver) = channel();
        let (event_sender, events) = channel();
        let pipes = Pipes { input, output, protocol, on_log_line: Arc::clone(on_log_line) };
        thread::Builder::new()
            .spawn(move || pipes.serve_requests(&request_receiver, &event_sender))?;
        Ok(Self { group, requests: Some(requests), events, stderr })
    }

    /// Sends some lines, and waits for one back. By then the listener has heard what came before.
    pub(super) fn ask(
        &mut self,
        request: String,
        time_limit: Duration,
        stop: &StopFlag,
    ) -> Result<String, ReplyError> {
        if let Some(requests) = &self.requests {
            // If the thread has gone, the wait below finds that out.
            let _ = requests.send(request);
        }
        let (mut waited, mut last_poll) = (Duration::ZERO, Instant::now());
        let mut timeout_error = ReplyError::NotReading;
        loop {
            match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(PipeEvent::RequestWritten) => timeout_error = ReplyError::TimedOut,
                Ok(PipeEvent::Answered(line)) => {
                    self.stderr.sync();
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.shut_down()),
                Err(_) if stop.is_raised() => return Err(ReplyError::Stopped),
                Err(_) if waited > time_limit => return Err(timeout_error),
                // A child of a dead program may hold its output open. Killing it ends the read.
                Err(_) if self.group.status().is_some() => self.group.kill(),
                Err(_) => {}
            }
            let now = Instant::now();
            waited += (now - last_poll).min(MAX_CHARGE_PER_POLL);
            last_poll = now;
        }
    }

    /// Ends the input, lets the program exit by itself if it is quick, and collects its last words.
    fn shut_down(&mut self) -> ReplyError {
        self.requests = None;
        let since = Instant::now();
        while self.group.status().is_none() && since.elapsed() < EXIT_WAIT {
            thread::sleep(Duration::from_millis(1));
        }
        self.group.kill();
        ReplyError::Exited { status: self.group.status(), last_error_line: self.stderr.sync() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.requests.is_some() {
            self.shut_down();
        }
    }
}

/// What differs between the protocols that programs speak.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Protocol {
    /// Whether a line of output is a remark, to be treated as standard error is.
    pub(crate) is_log_line: fn(&str) -> bool,
    /// What is sent before the input ends.
    pub(crate) quit_command: &'static str,
}

/// Why there is no answer.
pub(super) enum ReplyError {
    Stopped,
    NotReading,
    TimedOut,
    Exited { status: Option<ExitStatus>, last_error_line: Option<String> },
}

enum PipeEvent {
    RequestWritten,
    Answered(String),
}

/// Our ends of the program's standard input and output.
struct Pipes {
    input: PipeWriter,
    output: PipeReader,
    protocol: Protocol,
    on_log_line: LineHandler,
}

impl Pipes {
    /// Reads one answer for each request and no more, so a flood backs up in the program, not here.
    fn serve_requests(
        mut self,
        requests: &Receiver<String>,
        event_sender: &Sender<PipeEvent>,
    ) -> Option<()> {
        let mut lines = Lines::new(BufReader::new(&self.output));
        for request in requests {
            // A program that has closed its input may still have answered.
            let _ = self.input.write_all(request.as_bytes());
            event_sender.send(PipeEvent::RequestWritten).ok()?;
            let answer = loop {
                match lines.read_lossy().ok()?? {
                    line if !(self.protocol.is_log_line)(&line) => break line,
                    line if line.trim().is_empty() => {}
                    line => (self.on_log_line)(&line),
                }
            };
            event_sender.send(PipeEvent::Answered(answer)).ok()?;
        }
        self.input.write_all(self.protocol.quit_command.as_bytes()).ok()
    }
}
