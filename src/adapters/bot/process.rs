//! One running process of a program: sending it a request, and waiting for the answer with a
//! timeout. Threads do the blocking reads and writes, so a stuck program cannot stall the game.

use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::command::BotCommand;
use super::late_output::LateOutput;
use super::process_group::ProcessGroup;
use super::stderr::{LineHandler, StderrReader};
use crate::adapters::io::lines::LineReader;
use crate::adapters::text::without_escapes;
use crate::domain::Budget;

/// How often a wait checks the stop flag, the timeout, and whether the program has exited.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The most time that one poll counts against the program. A longer poll means that our own process
/// was suspended, and the answer may have arrived in the meantime.
const MAX_CHARGE_PER_POLL: Duration = Duration::from_millis(50);

/// How long a program gets to exit by itself before it is killed, unless its protocol gives it
/// time to clean up.
const EXIT_WAIT: Duration = Duration::from_millis(50);

/// A child process and the threads that talk to it. Dropping it ends the process.
pub(super) struct Process {
    group: ProcessGroup,
    /// Dropping this closes the program's standard input.
    requests: Option<Sender<String>>,
    events: Receiver<PipeEvent>,
    stderr: Arc<StderrReader>,
    has_late_output_watched: bool,
    clean_up_time: Duration,
    /// Whether a request is unanswered. The program cannot be sent its quit command then.
    is_busy: bool,
}

impl Process {
    pub(super) fn start(
        command: &BotCommand,
        protocol: Protocol,
        on_log_line: &LineHandler,
        late_output: Option<&LateOutput>,
    ) -> io::Result<Self> {
        let (child_input, input) = io::pipe()?;
        let (output, child_output) = io::pipe()?;
        let (stderr, child_stderr) = StderrReader::open(Arc::clone(on_log_line))?;
        let mut command = command.to_command()?;
        command.stdin(child_input).stdout(child_output).stderr(child_stderr);
        let (group, stderr) = (ProcessGroup::spawn(command)?, Arc::new(stderr));
        if let Some(late_output) = late_output {
            late_output.watch(group.process_id(), &stderr);
        }

        let (requests, request_receiver) = channel();
        let (event_sender, events) = channel();
        let pipes = Pipes { input, output, protocol, on_log_line: Arc::clone(on_log_line) };
        thread::Builder::new()
            .spawn(move || pipes.serve_requests(&request_receiver, &event_sender))?;
        Ok(Self {
            group,
            requests: Some(requests),
            events,
            stderr,
            has_late_output_watched: late_output.is_some(),
            clean_up_time: protocol.clean_up_time,
            is_busy: false,
        })
    }

    /// Sends `request`, which may be several lines, and waits up to `time_limit` for one line back.
    /// Every log line that was printed before the answer has been handled when this returns.
    pub(super) fn ask(
        &mut self,
        request: String,
        time_limit: Duration,
        budget: &Budget,
    ) -> Result<String, ReplyError> {
        self.is_busy = true;
        if let Some(requests) = &self.requests {
            // If the pipes' thread has ended, the loop below finds that out.
            let _ = requests.send(request);
        }
        let (mut waited, mut last_poll) = (Duration::ZERO, Instant::now());
        let mut timeout_error = ReplyError::NotReading;
        loop {
            match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(PipeEvent::RequestWritten) => timeout_error = ReplyError::TimedOut,
                Ok(PipeEvent::Answered(line)) => {
                    self.is_busy = false;
                    // Under a clock, nothing waits for the end of a line that is being printed.
                    match self.has_late_output_watched && budget.time_left().is_none() {
                        true => self.stderr.sync_whole_lines(),
                        false => self.stderr.sync(),
                    };
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.shut_down()),
                Err(_) if budget.stop_flag().is_raised() => return Err(ReplyError::Stopped),
                Err(_) if waited > time_limit => return Err(timeout_error),
                // The program has exited, but a child of its own may hold its output open. Killing
                // the group ends the read.
                Err(_) if self.group.status().is_some() => self.group.kill(),
                Err(_) => {}
            }
            let now = Instant::now();
            waited += (now - last_poll).min(MAX_CHARGE_PER_POLL);
            last_poll = now;
        }
    }

    /// Closes the program's input, gives it time to exit, and kills it. Returns how it ended.
    fn shut_down(&mut self) -> ReplyError {
        self.requests = None;
        let wait = if self.is_busy { EXIT_WAIT } else { EXIT_WAIT.max(self.clean_up_time) };
        let since = Instant::now();
        while self.group.status().is_none() && since.elapsed() < wait {
            thread::sleep(Duration::from_millis(1));
        }
        self.group.kill();
        ReplyError::Exited {
            status: self.group.status(),
            last_error_line: self.stderr.sync().last_line,
        }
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
    /// Whether a line of standard output is a log line, to be treated like standard error.
    pub(crate) is_log_line: fn(&str) -> bool,
    /// What is sent just before the program's input is closed.
    pub(crate) quit_command: &'static str,
    /// How long the program may take to exit after the quit command.
    pub(crate) clean_up_time: Duration,
    /// Whether lines are sent with CR LF, and a bare CR ends a line that is received.
    pub(crate) uses_cr: bool,
}

/// Why a program gave no answer.
pub(super) enum ReplyError {
    /// Our stop flag was raised.
    Stopped,
    /// The time ran out before the program had read enough for the whole request to be written.
    NotReading,
    /// The request was written, and the time ran out.
    TimedOut,
    /// The program closed its output. `status` is `None` if it was still running and had to be
    /// killed.
    Exited { status: Option<ExitStatus>, last_error_line: Option<String> },
}

/// What the pipes' thread reports to the thread that is waiting.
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
    /// Writes each request, and reads exactly one answer to it. Nothing is read ahead, so a program
    /// that floods its output blocks on the pipe instead of filling our memory.
    fn serve_requests(
        self,
        requests: &Receiver<String>,
        event_sender: &Sender<PipeEvent>,
    ) -> Option<()> {
        let output: Box<dyn Read> = match self.protocol.uses_cr {
            true => Box::new(CrAsLf(&self.output)),
            false => Box::new(&self.output),
        };
        let mut lines = LineReader::new(BufReader::new(output));
        for request in requests {
            self.send(&request);
            event_sender.send(PipeEvent::RequestWritten).ok()?;
            let answer = loop {
                match without_escapes(lines.read_lossy().ok()??) {
                    line if !(self.protocol.is_log_line)(&line) => break line,
                    line if line.trim().is_empty() => {}
                    line => (self.on_log_line)(&line),
                }
            };
            event_sender.send(PipeEvent::Answered(answer)).ok()?;
        }
        self.send(self.protocol.quit_command);
        #[allow(clippy::drop_non_drop, reason = "only on WebAssembly, which has no pipes")]
        drop(self.input);
        // If its output were closed, a program that prints as it cleans up would die of SIGPIPE.
        io::copy(&mut &self.output, &mut io::sink()).ok().map(drop)
    }

    /// Errors are ignored, because a program that has closed its input may still have answered.
    fn send(&self, lines: &str) {
        let line_break = if self.protocol.uses_cr { "\r\n" } else { "\n" };
        let _ = (&self.input).write_all(lines.replace('\n', line_break).as_bytes());
    }
}

/// Reads each CR as LF. A CR LF then reads as the end of a line and a blank line.
struct CrAsLf<R>(R);

impl<R: Read> Read for CrAsLf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        for byte in buffer[..count].iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
        Ok(count)
    }
}
