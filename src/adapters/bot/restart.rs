//! Restarts a bot or an engine after it fails, and decides when to stop restarting it.
//!
//! [`Supervisor::take_turn`] kills a process that fails to move, and starts another for the next
//! turn. [`RestartPolicy`] counts the failures, so that a tournament can give up on a program.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::command::{BotCommand, BotError};
use super::process::{Process, Protocol, ReplyError};
use super::stderr::{LineHandler, OutputLimit};
use crate::adapters::text::quoted;
use crate::domain::{Budget, Cell, Decision, ForfeitCause, StrategyError};

/// Added to the time for every move.
const GRACE_TIME: Duration = Duration::from_secs(1);
/// Added again for a process's first move, since its interpreter may still be loading.
const START_UP_TIME: Duration = Duration::from_secs(5);

/// A program that has never finished a game is given up on after this many timeouts.
const MAX_TIMEOUTS: u32 = 3;
/// The limit on timeouts since the latest game that a program finished. It is higher, so that a
/// program that works but is sometimes slow stays in the tournament.
const MAX_TIMEOUTS_SINCE_A_GAME: u32 = 10;
/// A program that has never answered is given up on after this many exits. An exit wastes far less
/// time than a timeout.
const MAX_EXITS: u32 = 100;

/// Runs one program. It keeps a process while that makes legal moves, and otherwise replaces it.
pub(crate) struct Supervisor {
    command: BotCommand,
    protocol: Protocol,
    options: ProgramOptions,
    /// `None` after a failure, until the next turn.
    process: Option<Process>,
    /// Whether the current process has made a move.
    has_moved: bool,
    /// Whether the program has moved in the current game, and has not failed since.
    is_playing: bool,
    /// Why the latest failed turn failed.
    failure_cause: ForfeitCause,
}

impl Supervisor {
    pub(crate) fn start(
        command: BotCommand,
        protocol: Protocol,
        options: ProgramOptions,
    ) -> Result<Self, BotError> {
        let command = command.in_folder(options.folder.as_deref());
        let mut supervisor = Self {
            command,
            protocol,
            options,
            process: None,
            has_moved: false,
            is_playing: false,
            failure_cause: ForfeitCause::Other,
        };
        supervisor.process = Some(supervisor.spawn()?);
        Ok(supervisor)
    }

    /// Calls `get_move`, which talks to the process in its protocol and returns a legal move.
    ///
    /// If `get_move` fails, the process is dropped, which kills it. The next call starts a new one.
    pub(crate) fn take_turn(
        &mut self,
        budget: &Budget,
        get_move: impl FnOnce(&mut Turn) -> Result<Cell, StrategyError>,
    ) -> Result<Decision, StrategyError> {
        self.is_playing = false;
        let process = match self.process.take() {
            Some(process) => process,
            // The restart: the previous turn failed, and so did not put its process back.
            None => {
                self.spawn().map_err(|error| self.fail(ForfeitCause::Crash, error.to_string()))?
            }
        };
        let is_first = !std::mem::take(&mut self.has_moved);
        let mut turn = Turn {
            process,
            budget,
            restart_policy: &self.options.restart_policy,
            is_first,
            failure_cause: ForfeitCause::BadReply,
        };
        let cell = get_move(&mut turn).inspect_err(|_| self.failure_cause = turn.failure_cause)?;
        self.process = Some(turn.process);
        self.has_moved = true;
        self.is_playing = true;
        Ok(cell.into())
    }

    /// Called between games. Tells the [`RestartPolicy`] if the program played the last to its end.
    pub(crate) fn end_game(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.options.restart_policy.record_finished_game();
        }
    }

    /// The error for a turn that fails before the program is asked anything.
    pub(crate) fn fail(&mut self, cause: ForfeitCause, reason: String) -> StrategyError {
        self.failure_cause = cause;
        StrategyError::Failed(reason)
    }

    pub(crate) fn failure_cause(&self) -> ForfeitCause {
        self.failure_cause
    }

    fn spawn(&self) -> Result<Process, BotError> {
        Process::start(&self.command, self.protocol, &self.options.on_log_line)
            .map_err(|error| self.command.spawn_error(error))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.end_game();
    }
}

impl fmt::Debug for Supervisor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Supervisor").field("command", &self.command).finish_non_exhaustive()
    }
}

/// The settings that a program gets from the code that runs it.
pub(crate) struct ProgramOptions {
    /// Receives each line that the program prints, other than its answers.
    pub(crate) on_log_line: LineHandler,
    /// The folder in which the command is run. `None` means our own working directory.
    pub(crate) folder: Option<PathBuf>,
    /// Where its failures are counted.
    pub(crate) restart_policy: Arc<RestartPolicy>,
}

impl ProgramOptions {
    /// The options for a program outside a tournament. `on_log_line` gets lines up to `limit`.
    pub(crate) fn with_output_limit(
        limit: OutputLimit,
        on_log_line: impl Fn(&str) + Send + Sync + 'static,
    ) -> Self {
        let on_log_line = move |line: &str| {
            if let Some(line) = limit.filter(line) {
                on_log_line(&line);
            }
        };
        Self { on_log_line: Arc::new(on_log_line), folder: None, restart_policy: Arc::default() }
    }
}

/// The requests and answers that lead to one move.
pub(crate) struct Turn<'a> {
    process: Process,
    budget: &'a Budget,
    restart_policy: &'a RestartPolicy,
    is_first: bool,
    /// The cause, should this turn fail. While every request is answered, only a reply can be at
    /// fault.
    failure_cause: ForfeitCause,
}

impl Turn<'_> {
    /// Whether this is the process's first turn, so that it knows nothing of the game yet.
    pub(crate) fn is_first(&self) -> bool {
        self.is_first
    }

    /// Sends a request for a move, and returns the answer. Only an answer to this kind of request
    /// shows the [`RestartPolicy`] that the program works.
    pub(crate) fn ask_for_move(&mut self, request: String) -> Result<String, StrategyError> {
        self.ask(request).inspect(|_| self.restart_policy.record_answer())
    }

    /// Sends any other request, and returns the line that answers it.
    pub(crate) fn ask(&mut self, request: String) -> Result<String, StrategyError> {
        let start_up = if self.is_first { START_UP_TIME } else { Duration::ZERO };
        let time_limit = self.budget.time().saturating_add(GRACE_TIME + start_up);
        self.process.ask(request, time_limit, self.budget.stop_flag()).map_err(|error| {
            match error {
                ReplyError::TimedOut | ReplyError::NotReading => {
                    self.failure_cause = ForfeitCause::Timeout;
                    self.restart_policy.record_timeout();
                }
                ReplyError::Exited { .. } => {
                    self.failure_cause = ForfeitCause::Crash;
                    self.restart_policy.record_exit();
                }
                ReplyError::Stopped => {}
            }
            strategy_error(error, time_limit)
        })
    }
}

/// Words a missing answer for the program's author.
fn strategy_error(error: ReplyError, time_limit: Duration) -> StrategyError {
    StrategyError::Failed(match error {
        ReplyError::Stopped => return StrategyError::Interrupted,
        ReplyError::NotReading => "it does not read its input; read one line for each turn".into(),
        ReplyError::TimedOut => format!(
            "it gave no answer in time ({time_limit:?}); if it printed one, end the line and flush the output"
        ),
        ReplyError::Exited { status, last_error_line } => {
            let what_happened = match status {
                Some(status) => format!("exited ({status})"),
                None => "closed its output".into(),
            };
            let detail = match last_error_line {
                Some(line) => format!("its last error line was {}", quoted(&line)),
                None => "keep reading lines until the input ends".into(),
            };
            format!("it {what_happened} without an answer; {detail}")
        }
    })
}

/// A circuit breaker for a program that keeps failing. It counts failures over all of the program's
/// processes, which may be running on several threads.
#[derive(Debug, Default)]
pub(crate) struct RestartPolicy {
    has_answered: AtomicBool,
    has_finished_a_game: AtomicBool,
    /// Counted since the latest finished game. An answer does not reset the count, because each new
    /// process may answer once and then hang.
    timeouts: AtomicU32,
    exits: AtomicU32,
}

impl RestartPolicy {
    fn record_answer(&self) {
        self.has_answered.store(true, Relaxed);
    }

    fn record_finished_game(&self) {
        self.has_finished_a_game.store(true, Relaxed);
        self.timeouts.store(0, Relaxed);
    }

    fn record_timeout(&self) {
        self.timeouts.fetch_add(1, Relaxed);
    }

    fn record_exit(&self) {
        self.exits.fetch_add(1, Relaxed);
    }

    /// Why the program should not be restarted, or `None` if it should.
    #[inline]
    pub(crate) fn give_up_reason(&self) -> Option<String> {
        let has_answered = self.has_answered.load(Relaxed);
        let max_timeouts = match self.has_finished_a_game.load(Relaxed) {
            true => MAX_TIMEOUTS_SINCE_A_GAME,
            false => MAX_TIMEOUTS,
        };
        let (failed, times) = if self.timeouts.load(Relaxed) >= max_timeouts {
            ("timed out", max_timeouts)
        } else if !has_answered && self.exits.load(Relaxed) >= MAX_EXITS {
            ("exited", MAX_EXITS)
        } else {
            return None;
        };
        let success = if has_answered { "finishing a game" } else { "ever answering" };
        Some(format!("it {failed} {times} times without {success}, and was not started again"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Records timeouts, each after an answer, until the policy gives up. Returns their number.
    fn timeouts_allowed(policy: &RestartPolicy) -> Option<u32> {
        (1..100).find(|_| {
            policy.record_answer();
            policy.record_timeout();
            policy.give_up_reason().is_some()
        })
    }

    #[test]
    fn only_a_finished_game_resets_the_timeouts_and_raises_their_limit() {
        assert_eq!(timeouts_allowed(&RestartPolicy::default()), Some(3));

        let sometimes_slow = RestartPolicy::default();
        for _ in 0..50 {
            sometimes_slow.record_timeout();
            sometimes_slow.record_finished_game();
        }
        assert_eq!(timeouts_allowed(&sometimes_slow), Some(10));
    }

    #[test]
    fn a_hundred_exits_stop_the_restarts() {
        let broken = RestartPolicy::default();
        for _ in 1..100 {
            broken.record_exit();
        }
        assert_eq!(broken.give_up_reason(), None);
        broken.record_exit();
        assert!(broken.give_up_reason().unwrap().starts_with("it exited 100 times"));
    }
}
