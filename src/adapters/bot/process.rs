//! One run of a program. Threads do the blocking reads and writes, so that it cannot stall the game.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::command::BotCommand;
use super::process_group::Group;
use super::stderr::{Listener, Stderr};
use crate::adapters::io::lines::Lines;
use crate::domain::StopFlag;

/// How often a wait looks at the stop flag and at whether the program still runs.
const POLL: Duration = Duration::from_millis(10);

/// The most that one poll counts against the program. If it took longer, we were suspended, and
/// the answer may be waiting.
const LONGEST_POLL: Duration = Duration::from_millis(50);

/// How long a program that is going gets to exit by itself.
const PARTING: Duration = Duration::from_millis(50);

/// What differs between the protocols that programs speak.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    /// Whether a line of output is a remark, to be treated as standard error is.
    pub(crate) is_aside: fn(&str) -> bool,
    /// What is sent before the input ends.
    pub(crate) farewell: &'static str,
}

/// Why there is no answer.
pub(super) enum Silence {
    Stopped,
    NotReading,
    Late,
    Gone { status: Option<ExitStatus>, last_words: Option<String> },
}

enum Progress {
    Delivered,
    Answered(String),
}

pub(super) struct Process {
    group: Group,
    /// Dropping this ends the program's input.
    requests: Option<Sender<String>>,
    progress: Receiver<Progress>,
    stderr: Stderr,
}

impl Process {
    pub(super) fn start(
        command: &BotCommand,
        dialect: Dialect,
        listener: &Listener,
    ) -> io::Result<Self> {
        let ((its_input, input), (output, its_output)) = (io::pipe()?, io::pipe()?);
        let (stderr, its_stderr) = Stderr::open(Arc::clone(listener))?;
        let mut command = command.prepare()?;
        command.stdin(its_input).stdout(its_output).stderr(its_stderr);
        let group = Group::spawn(command)?;

        let ((requests, inbox), (report, progress)) = (channel(), channel());
        let wire = Wire { input, output, dialect, listener: Arc::clone(listener) };
        thread::Builder::new().spawn(move || wire.converse(&inbox, &report))?;
        Ok(Self { group, requests: Some(requests), progress, stderr })
    }

    /// Sends some lines, and waits for one back. By then the listener has heard what came before.
    pub(super) fn ask(
        &mut self,
        request: String,
        allowed: Duration,
        stop: &StopFlag,
    ) -> Result<String, Silence> {
        if let Some(requests) = &self.requests {
            // If the thread has gone, the wait below finds that out.
            let _ = requests.send(request);
        }
        let (mut waited, mut polled) = (Duration::ZERO, Instant::now());
        let mut if_late = Silence::NotReading;
        loop {
            match self.progress.recv_timeout(POLL) {
                Ok(Progress::Delivered) => if_late = Silence::Late,
                Ok(Progress::Answered(line)) => {
                    self.stderr.catch_up();
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.part()),
                Err(_) if stop.is_raised() => return Err(Silence::Stopped),
                Err(_) if waited > allowed => return Err(if_late),
                // A child of a dead program may hold its output open. Killing it ends the read.
                Err(_) if self.group.status().is_some() => self.group.kill(),
                Err(_) => {}
            }
            let since = std::mem::replace(&mut polled, Instant::now());
            waited += (polled - since).min(LONGEST_POLL);
        }
    }

    /// Ends the input, lets the program exit by itself if it is quick, and collects its last words.
    fn part(&mut self) -> Silence {
        self.requests = None;
        let since = Instant::now();
        while self.group.status().is_none() && since.elapsed() < PARTING {
            thread::sleep(Duration::from_millis(1));
        }
        self.group.kill();
        Silence::Gone { status: self.group.status(), last_words: self.stderr.catch_up() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.requests.is_some() {
            self.part();
        }
    }
}

/// Our ends of the program's standard input and output.
struct Wire {
    input: PipeWriter,
    output: PipeReader,
    dialect: Dialect,
    listener: Listener,
}

impl Wire {
    /// Reads one answer for each request and no more, so a flood backs up in the program, not here.
    fn converse(mut self, requests: &Receiver<String>, report: &Sender<Progress>) -> Option<()> {
        let mut lines = Lines::new(BufReader::new(&self.output));
        for request in requests {
            // A program that has closed its input may still have answered.
            let _ = self.input.write_all(request.as_bytes());
            report.send(Progress::Delivered).ok()?;
            let answer = loop {
                match lines.read_lossy().ok()?? {
                    line if !(self.dialect.is_aside)(&line) => break line,
                    line if line.trim().is_empty() => {}
                    line => (self.listener)(&line),
                }
            };
            report.send(Progress::Answered(answer)).ok()?;
        }
        self.input.write_all(self.dialect.farewell.as_bytes()).ok()
    }
}
