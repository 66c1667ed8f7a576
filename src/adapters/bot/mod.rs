//! A strategy in any language, run as a child process. `docs/bots.md` is the protocol.

mod group;
mod process;
mod relay;

pub use group::kill_all_bots;

use std::time::Duration;
use std::{error::Error, fmt, io};

use serde_json::json;

use super::json::pairs;
use crate::adapters::view::text::{printable, quoted};
use crate::adapters::view::wording::flawed;
use crate::domain::{
    Budget, Cell, Decision, Game, Input, MoveStrategy, Notation, Rejection, StrategyError,
};
use process::{Process, Silence};
use relay::Relay;

const GRACE: Duration = Duration::from_secs(1);
const START_UP: Duration = Duration::from_secs(5);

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
pub struct BotStrategy {
    command: BotCommand,
    relay: Relay,
    process: Option<Process>,
}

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
        let (command, relay) = (BotCommand::parse(command)?, Relay::new(on_stderr));
        let process = Some(Process::start(&command, &relay)?);
        Ok(Self { command, relay, process })
    }
}

impl MoveStrategy for BotStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        // Every way out but a legal move drops the process, which kills it.
        let mut process = (self.process.take())
            .map_or_else(|| Process::start(&self.command, &self.relay), Ok)
            .map_err(|error| StrategyError::Failed(error.to_string()))?;
        let start_up = if process.is_new() { START_UP } else { Duration::ZERO };
        let allowed = budget.time().saturating_add(GRACE + start_up);
        let answer = process.ask(request(game, budget), allowed, budget.stop_flag());
        let answer = answer.map_err(|silence| explain(silence, allowed))?;
        let cell = read_move(&answer, game).map_err(StrategyError::Failed)?;
        self.process = Some(process);
        Ok(cell.into())
    }
}

fn request(game: &Game, budget: &Budget) -> String {
    let (rules, mut free) = (game.rules(), game.free_cells().to_vec());
    free.sort_unstable();
    let (rows, cols) = rules.size().sides().unzip();
    let request = json!({
        "rows": rows,
        "cols": cols,
        "win": rules.win_length(),
        "exact": rules.is_exact(),
        "players": game.player_count(),
        "you": game.to_move().index(),
        "moves": pairs(game.moves()),
        "free": pairs(&free),
        "think_ms": u64::try_from(budget.time().as_millis()).unwrap_or(u64::MAX),
    });
    format!("{request}\n")
}

fn read_move(answer: &Input, game: &Game) -> Result<Cell, String> {
    if let Input::Unreadable(flaw) = answer {
        return Err(format!("its answer {}; answer ROW COL on one line", flawed(*flaw)));
    }
    let text = answer.text().unwrap_or_default();
    let board = game.rules().size().area();
    let fault = match Notation::RowColumn.parse(text, board) {
        Ok(cell) if game.owner(cell).is_none() => return Ok(cell),
        Ok(_) => "an illegal move: that cell is already marked; pick one from \"free\"".into(),
        Err(Rejection::OutOfRange(..)) => {
            let (first, last) = (board.top_left(), board.bottom_right());
            format!("an illegal move: the board runs from {first} to {last}")
        }
        Err(_) => "which is not ROW COL; print anything else to standard error".to_owned(),
    };
    Err(format!("it answered {}, {fault}", quoted(text)))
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

/// A program and its arguments.
#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    program: String,
    arguments: Vec<String>,
}

impl BotCommand {
    pub(crate) fn parse(command: &str) -> Result<Self, BotError> {
        let mut words = shlex::split(command).ok_or(BotError(Cause::OpenQuote))?.into_iter();
        let program = words.next().ok_or(BotError(Cause::Empty))?;
        Ok(Self { program, arguments: words.collect() })
    }
}

/// Why a bot could not be started.
#[derive(Debug)]
pub struct BotError(Cause);

#[derive(Debug)]
enum Cause {
    Empty,
    OpenQuote,
    Spawn(String, io::Error),
}

impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Empty => f.write_str("a bot needs a command, as in bot:python3 my_bot.py"),
            Cause::OpenQuote => f.write_str("the bot's command has a quote that is not closed"),
            Cause::Spawn(program, error) => {
                write!(f, "cannot start the bot {}: {error}", printable(program))
            }
        }
    }
}

impl Error for BotError {}
