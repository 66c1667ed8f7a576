use super::command::BotCommand;
use super::error::BotError;
use super::process::Dialect;
use super::program::{Host, Program};
use super::ration::Ration;
use super::request::{read_move, request};
use crate::domain::{Budget, Decision, Game, MoveStrategy, StrategyError};

const ONLY_ANSWERS: Dialect = Dialect { is_aside: |_| false, farewell: "" };

/// A [`MoveStrategy`] that asks a program: one line of JSON in, `ROW COL` out. A program that is
/// late, exits or answers nonsense forfeits, and is started afresh when it is next asked. It runs
/// with the user's own rights, and is killed, with its children, when this is dropped.
///
/// ```no_run
/// use noughts::{Seat, adapters::BotStrategy};
///
/// let bot = BotStrategy::start("python3 my_bot.py", |line| eprintln!("my bot: {line}"))?;
/// let seat = Seat::ai("my bot", bot);
/// # Ok::<(), noughts::adapters::BotError>(())
/// ```
#[derive(Debug)]
pub struct BotStrategy(Program);

impl BotStrategy {
    /// Splits the command into words, as a shell would but without one, and starts it. `on_stderr`
    /// gets each line of its standard error, without control characters, up to 64 KiB in all.
    ///
    /// # Errors
    /// If the command is empty, has an open quote, or cannot be started.
    pub fn start(
        command: &str,
        on_stderr: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, BotError> {
        Self::hosted(command, Host::relaying(Ration::default(), on_stderr))
    }

    pub(crate) fn hosted(command: &str, host: Host) -> Result<Self, BotError> {
        Program::start(BotCommand::parse(command)?, ONLY_ANSWERS, host).map(Self)
    }
}

impl MoveStrategy for BotStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        self.0.take_turn(budget, |turn| {
            let answer = turn.ask_for_move(request(game, budget))?;
            read_move(&answer, game).map_err(StrategyError::Failed)
        })
    }
}
