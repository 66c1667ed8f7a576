//! A program that plays: what bots and Gomocup engines have in common.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::command::{BotCommand, BotError};
use super::process::{Dialect, Process, Silence};
use super::stderr::{Listener, Ration};
use crate::adapters::text::quoted;
use crate::domain::{Budget, Cell, Decision, StrategyError};

const GRACE: Duration = Duration::from_secs(1);
const START_UP: Duration = Duration::from_secs(5);

/// What a program is given by whoever runs it.
pub(crate) struct Host {
    pub(crate) listener: Listener,
    /// Where its command is taken to be typed, if not in our own folder.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) attendance: Arc<Attendance>,
}

impl Host {
    /// For a program on its own, whose remarks are rationed.
    pub(crate) fn relaying(
        ration: Ration,
        listener: impl Fn(&str) + Send + Sync + 'static,
    ) -> Self {
        let listener = move |line: &str| ration.admit(line).iter().for_each(|line| listener(line));
        Self { listener: Arc::new(listener), folder: None, attendance: Arc::default() }
    }
}

/// Keeps a process for as long as it makes legal moves, and then starts another.
pub(crate) struct Program {
    command: BotCommand,
    dialect: Dialect,
    host: Host,
    process: Option<Process>,
    /// Whether the process has made a move.
    is_warm: bool,
}

impl Program {
    pub(crate) fn start(
        command: BotCommand,
        dialect: Dialect,
        host: Host,
    ) -> Result<Self, BotError> {
        let command = command.in_folder(host.folder.as_deref());
        let mut program = Self { command, dialect, host, process: None, is_warm: false };
        program.process = Some(program.spawn()?);
        Ok(program)
    }

    /// Has `talk` get a legal move from the process.
    pub(crate) fn take_turn(
        &mut self,
        budget: &Budget,
        talk: impl FnOnce(&mut Turn) -> Result<Cell, StrategyError>,
    ) -> Result<Decision, StrategyError> {
        // Every way out but a legal move drops the process, which kills it.
        let process = (self.process.take().map_or_else(|| self.spawn(), Ok))
            .map_err(|error| StrategyError::Failed(error.to_string()))?;
        let is_first = !std::mem::take(&mut self.is_warm);
        let mut turn = Turn { process, budget, attendance: &self.host.attendance, is_first };
        let cell = talk(&mut turn)?;
        (self.process, self.is_warm) = (Some(turn.process), true);
        Ok(cell.into())
    }

    fn spawn(&self) -> Result<Process, BotError> {
        Process::start(&self.command, self.dialect, &self.host.listener)
            .map_err(|error| self.command.cannot_start(error))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("command", &self.command).finish_non_exhaustive()
    }
}

/// The exchange that leads to one move.
pub(crate) struct Turn<'a> {
    process: Process,
    budget: &'a Budget,
    attendance: &'a Attendance,
    is_first: bool,
}

impl Turn<'_> {
    /// Whether the process is new, and so has been told nothing.
    pub(crate) fn is_first(&self) -> bool {
        self.is_first
    }

    /// Sends a request for a move, and returns the line that answers it.
    pub(crate) fn ask_for_move(&mut self, request: String) -> Result<String, StrategyError> {
        self.ask(request).inspect(|_| self.attendance.note_answer())
    }

    /// Sends any other request, and returns the line that answers it.
    pub(crate) fn ask(&mut self, request: String) -> Result<String, StrategyError> {
        let start_up = if self.is_first { START_UP } else { Duration::ZERO };
        let allowed = self.budget.time().saturating_add(GRACE + start_up);
        self.process.ask(request, allowed, self.budget.stop_flag()).map_err(|silence| {
            match silence {
                Silence::Late | Silence::NotReading => self.attendance.note_timeout(),
                Silence::Gone { .. } => self.attendance.note_exit(),
                Silence::Stopped => {}
            }
            explain(silence, allowed)
        })
    }
}

fn explain(silence: Silence, allowed: Duration) -> StrategyError {
    StrategyError::Failed(match silence {
        Silence::Stopped => return StrategyError::Interrupted,
        Silence::NotReading => "it does not read its input; read one line for each turn".into(),
        Silence::Late => format!(
            "it gave no answer in time ({allowed:?}); if it printed one, end the line and flush the output"
        ),
        Silence::Gone { status, last_words } => {
            let went =
                status.map_or("closed its output".into(), |status| format!("exited ({status})"));
            let why = last_words
                .map_or("; keep reading lines until the input ends".into(), |line| {
                    format!("; its last error line was {}", quoted(&line))
                });
            format!("it {went} without an answer{why}")
        }
    })
}

/// How often a program that has never answered may run out of time, and how often it may exit.
const TIMEOUTS: u32 = 3;
const EXITS: u32 = 100;

/// A program's record over all its runs, which may be on several threads at once.
#[derive(Debug, Default)]
pub(crate) struct Attendance {
    has_answered: AtomicBool,
    timeouts: AtomicU32,
    exits: AtomicU32,
}

impl Attendance {
    fn note_answer(&self) {
        self.has_answered.store(true, Relaxed);
    }

    fn note_timeout(&self) {
        self.timeouts.fetch_add(1, Relaxed);
    }

    fn note_exit(&self) {
        self.exits.fetch_add(1, Relaxed);
    }

    /// Why the program is not to be started again, if it is not.
    #[inline]
    pub(crate) fn ban(&self) -> Option<String> {
        let (failed, times) = match (self.timeouts.load(Relaxed), self.exits.load(Relaxed)) {
            _ if self.has_answered.load(Relaxed) => return None,
            (TIMEOUTS.., _) => ("timed out", TIMEOUTS),
            (_, EXITS..) => ("exited", EXITS),
            _ => return None,
        };
        Some(format!("it {failed} {times} times without ever answering, and was not started again"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_timeout_bans_only_a_program_that_has_never_answered() {
        let (silent, slow) = (Attendance::default(), Attendance::default());
        slow.note_answer();
        let bans = [(); 3].map(|()| {
            [&silent, &slow].map(|record| {
                record.note_timeout();
                record.ban().is_some()
            })
        });
        assert_eq!(bans, [[false, false], [false, false], [true, false]]);
    }

    #[test]
    fn exits_are_cheaper_and_forgiven_for_longer() {
        let broken = Attendance::default();
        (1..100).for_each(|_| broken.note_exit());
        assert_eq!(broken.ban(), None);
        broken.note_exit();
        assert!(broken.ban().unwrap().starts_with("it exited 100 times"));
    }
}
