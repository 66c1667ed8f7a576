//! One run of a bot. Threads do the blocking reads and writes, so that no bot can stall the game.

use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use super::relay::Relay;
use super::{BotCommand, BotError, Cause};
use crate::adapters::io::lines::Lines;
use crate::domain::{Input, StopFlag};

/// How often a wait looks at the stop flag and at whether the bot still runs.
const POLL: Duration = Duration::from_millis(10);

/// How long a bot that is going gets to exit, and its last output to arrive.
const PARTING: Duration = Duration::from_millis(50);

/// Why there is no answer.
pub(super) enum Silence {
    Stopped,
    NotReading,
    Late,
    Gone { status: Option<ExitStatus>, last_words: Option<String> },
}

enum Progress {
    Delivered,
    Answered(Input),
}

pub(super) struct Process {
    group: Group,
    /// Dropping this ends the bot's input.
    requests: Option<Sender<String>>,
    progress: Receiver<Progress>,
    last_words: Receiver<String>,
    is_new: bool,
}

impl Process {
    pub(super) fn start(command: &BotCommand, relay: &Relay) -> Result<Self, BotError> {
        Self::spawn(command, relay.clone())
            .map_err(|error| BotError(Cause::Spawn(command.program.clone(), error)))
    }

    fn spawn(bot: &BotCommand, relay: Relay) -> io::Result<Self> {
        let mut command = Command::new(&bot.program);
        command
            .args(&bot.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = Group::spawn(&mut command)?;
        let child = &mut group.0;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let ((requests, inbox), (report, progress), (say, last_words)) =
            (channel(), channel(), channel());
        thread::Builder::new().spawn(move || converse(stdin, stdout, &inbox, &report))?;
        thread::Builder::new().spawn(move || relay.drain(stderr).map(|line| say.send(line)))?;
        Ok(Self { group, requests: Some(requests), progress, last_words, is_new: true })
    }

    /// Whether it has yet to be asked anything.
    pub(super) fn is_new(&self) -> bool {
        self.is_new
    }

    /// Sends one line, and waits for one back.
    pub(super) fn ask(
        &mut self,
        request: String,
        allowed: Duration,
        stop: &StopFlag,
    ) -> Result<Input, Silence> {
        self.is_new = false;
        if let Some(requests) = &self.requests {
            // If the thread has gone, the wait below finds that out.
            let _ = requests.send(request);
        }
        let (asked, mut if_late) = (Instant::now(), Silence::NotReading);
        loop {
            match self.progress.recv_timeout(POLL) {
                Ok(Progress::Delivered) => if_late = Silence::Late,
                Ok(Progress::Answered(Input::End)) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.part());
                }
                Ok(Progress::Answered(line)) => return Ok(line),
                Err(_) if stop.is_raised() => return Err(Silence::Stopped),
                Err(_) if asked.elapsed() > allowed => return Err(if_late),
                // A child of a dead bot may hold its output open. Killing it ends the read.
                Err(_) if self.group.status().is_some() => self.group.kill(),
                Err(_) => {}
            }
        }
    }

    /// Ends the bot's input, lets it exit by itself if it is quick, and collects its last words.
    fn part(&mut self) -> Silence {
        self.requests = None;
        let since = Instant::now();
        while self.group.status().is_none() && since.elapsed() < PARTING {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.group.status();
        self.group.kill();
        Silence::Gone { status, last_words: self.last_words.recv_timeout(4 * PARTING).ok() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.part();
    }
}

/// Reads one line for each request and no more, so a flood backs up in the bot, not here.
fn converse(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    requests: &Receiver<String>,
    report: &Sender<Progress>,
) -> Option<()> {
    let mut answers = Lines::new(BufReader::new(stdout));
    for request in requests {
        // A bot that has closed its input may still have answered.
        let _ = stdin.write_all(request.as_bytes());
        report.send(Progress::Delivered).ok()?;
        report.send(Progress::Answered(answers.read().ok()?)).ok()?;
    }
    Some(())
}
