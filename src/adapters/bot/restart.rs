//! Restarts a bot or an engine after it fails, and decides when to stop restarting it.
//!
//! [`Supervisor::take_turn`] kills a process that fails to move, and starts another for the next
//! turn. [`RestartPolicy`] counts the failures, so that a tournament can give up on a program.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::command::{BotCommand, BotError};
use super::late_output::LateOutput;
use super::process::{Process, Protocol, ReplyError};
use super::stderr::{LineHandler, OutputLimit};
use crate::adapters::text::quoted;
use crate::app::tournament::ForfeitKind;
use crate::domain::{Budget, ForfeitCause, StrategyError};

/// Added to the time for every move.
const GRACE_TIME: Duration = Duration::from_secs(1);
/// Added again for a process's first move, since its interpreter may still be loading.
const START_UP_TIME: Duration = Duration::from_secs(5);
/// Added to the time on a game clock, so that it is the clock that ends the game.
const CLOCK_MARGIN: Duration = Duration::from_millis(50);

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
            failure_cause: ForfeitCause::Other,
        };
        supervisor.process = Some(supervisor.spawn()?);
        Ok(supervisor)
    }

    /// Calls `get_move`, which talks to the process in its protocol and returns a legal move.
    ///
    /// If `get_move` fails, the process is dropped, which kills it. The next call starts a new one.
    pub(crate) fn take_turn<T>(
        &mut self,
        budget: &Budget,
        get_move: impl FnOnce(&mut Turn) -> Result<T, StrategyError>,
    ) -> Result<T, StrategyError> {
        let process = match self.process.take() {
            Some(process) => process,
            // The restart: the previous turn failed, and so did not put its process back.
            None => {
                self.spawn().map_err(|error| self.fail(ForfeitCause::Crash, error.to_string()))?
            }
        };
        let is_first = !std::mem::take(&mut self.has_moved);
        let mut turn = Turn { process, budget, is_first, failure_cause: ForfeitCause::BadReply };
        let answer =
            get_move(&mut turn).inspect_err(|_| self.failure_cause = turn.failure_cause)?;
        self.process = Some(turn.process);
        self.has_moved = true;
        Ok(answer)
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
        Process::start(
            &self.command,
            self.protocol,
            &self.options.on_log_line,
            self.options.late_output.as_deref(),
        )
        .map_err(|error| self.command.spawn_error(error))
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
    /// Is told of each of its processes.
    pub(crate) late_output: Option<Arc<LateOutput>>,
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
        Self { on_log_line: Arc::new(on_log_line), folder: None, late_output: None }
    }
}

/// The requests and answers that lead to one move.
pub(crate) struct Turn<'a> {
    process: Process,
    budget: &'a Budget,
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

    /// Sends a request, and returns the line that answers it.
    pub(crate) fn ask(&mut self, request: String) -> Result<String, StrategyError> {
        self.ask_with_extra_time(request, Duration::ZERO)
    }

    /// As [`ask`](Self::ask), with `extra` time to answer. A game clock is not extended.
    pub(super) fn ask_with_extra_time(
        &mut self,
        request: String,
        extra: Duration,
    ) -> Result<String, StrategyError> {
        let start_up = if self.is_first { START_UP_TIME } else { Duration::ZERO };
        let with_grace =
            |time: Duration| time.saturating_add(extra).saturating_add(GRACE_TIME + start_up);
        let time_limit = match self.budget.time_left() {
            Some(left) => (self.budget.time_cap().map_or(Duration::MAX, with_grace))
                .min(left.saturating_add(CLOCK_MARGIN)),
            None => with_grace(self.budget.time()),
        };
        self.process.ask(request, time_limit, self.budget).map_err(|error| {
            match error {
                ReplyError::TimedOut | ReplyError::NotReading => {
                    self.failure_cause = ForfeitCause::Timeout
                }
                ReplyError::Exited { .. } => self.failure_cause = ForfeitCause::Crash,
                ReplyError::Stopped => {}
            }
            strategy_error(error, time_limit)
        })
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.failure_cause == ForfeitCause::Timeout
    }

    /// The error for an answer that forfeits the game.
    pub(crate) fn fail(&mut self, cause: ForfeitCause, reason: String) -> StrategyError {
        self.failure_cause = cause;
        StrategyError::Failed(reason)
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

/// A circuit breaker for a program that keeps failing. A tournament tells it how each game went.
#[derive(Debug, Default)]
pub(crate) struct RestartPolicy {
    has_answered: bool,
    has_finished_a_game: bool,
    /// Counted since the latest finished game. An answer does not reset the count, because each new
    /// process may answer once and then hang.
    timeouts: u32,
    exits: u32,
}

impl RestartPolicy {
    pub(crate) fn record_game(&mut self, has_moved: bool, forfeit: Option<ForfeitKind>) {
        // Giving up is final.
        if self.give_up_reason().is_some() {
            return;
        }
        self.has_answered |= has_moved;
        match forfeit {
            Some(ForfeitKind::Timeout) => self.timeouts += 1,
            Some(ForfeitKind::Crash) => self.exits = self.exits.saturating_add(1),
            Some(ForfeitKind::IllegalMove | ForfeitKind::BadReply) => self.has_answered = true,
            None if has_moved => (self.has_finished_a_game, self.timeouts) = (true, 0),
            _ => {}
        }
    }

    /// Why the program should not be restarted, or `None` if it should.
    pub(crate) fn give_up_reason(&self) -> Option<String> {
        let max_timeouts =
            if self.has_finished_a_game { MAX_TIMEOUTS_SINCE_A_GAME } else { MAX_TIMEOUTS };
        let (failed, times) = if self.timeouts >= max_timeouts {
            ("timed out", max_timeouts)
        } else if !self.has_answered && self.exits >= MAX_EXITS {
            ("exited", MAX_EXITS)
        } else {
            return None;
        };
        let success = if self.has_answered { "finishing a game" } else { "ever answering" };
        Some(format!("it {failed} {times} times without {success}, and was not started again"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Records timeouts, each after a move, until the policy gives up. Returns their number.
    fn timeouts_allowed(mut policy: RestartPolicy) -> Option<u32> {
        (1..100).find(|_| {
            policy.record_game(true, Some(ForfeitKind::Timeout));
            policy.give_up_reason().is_some()
        })
    }

    #[test]
    fn only_a_finished_game_resets_the_timeouts_and_raises_their_limit() {
        assert_eq!(timeouts_allowed(RestartPolicy::default()), Some(3));

        let mut sometimes_slow = RestartPolicy::default();
        for _ in 0..50 {
            sometimes_slow.record_game(false, Some(ForfeitKind::Timeout));
            sometimes_slow.record_game(true, None);
        }
        assert_eq!(timeouts_allowed(sometimes_slow), Some(10));
    }

    #[test]
    fn a_hundred_exits_stop_the_restarts_for_good() {
        let mut broken = RestartPolicy::default();
        for _ in 1..100 {
            broken.record_game(false, Some(ForfeitKind::Crash));
        }
        assert_eq!(broken.give_up_reason(), None);
        broken.record_game(false, Some(ForfeitKind::Crash));
        broken.record_game(true, None);
        assert!(broken.give_up_reason().unwrap().starts_with("it exited 100 times"));
    }
}
