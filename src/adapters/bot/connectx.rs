//! Kaggle's ConnectX agents. `connectx.py` runs an agent's file, and describes the protocol between
//! itself and [`ConnectXStrategy`].

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;

use super::command::{BotCommand, BotError, file_name};
use super::restart::{ProgramOptions, Supervisor, Turn};
use super::{JSON_PROTOCOL, board_rows};
use crate::adapters::text::{printable, quoted};
use crate::domain::{
    Budget, Cell, Decision, ForfeitCause, Game, MoveError, MoveStrategy, StrategyError,
};

/// The overage time of a game, in moves' times. Kaggle gives 60 s beside 2 s a move.
const OVERAGE_MOVES: u32 = 30;

/// How long running the agent's file may take, with its imports.
const LOAD_TIME: Duration = Duration::from_secs(60);

/// A [`MoveStrategy`] that asks a ConnectX agent.
#[derive(Debug)]
pub(crate) struct ConnectXStrategy {
    supervisor: Supervisor,
    /// The seed of the current game, for Python's random generators.
    seed: u64,
    /// Whether the agent's file has been run for the current game.
    is_loaded: bool,
    overage_used: Duration,
}

impl ConnectXStrategy {
    pub(crate) fn start_with(file: &str, options: ProgramOptions) -> Result<Self, BotError> {
        let file = file_name(file);
        let path = options.folder.clone().unwrap_or_default().join(&file);
        fs::read(path).map_err(|error| BotError::unreadable_agent(&file, error))?;
        let command = BotCommand::python(include_str!("connectx.py"), &file);
        let supervisor = Supervisor::start(command, JSON_PROTOCOL, options)?;
        Ok(Self { supervisor, seed: 0, is_loaded: false, overage_used: Duration::ZERO })
    }

    /// Checks that the game is one that ConnectX can describe.
    pub(crate) fn check(game: &Game) -> Result<(), &'static str> {
        match game.rules().has_gravity() && game.player_count() == 2 {
            true => Ok(()),
            false => Err("a ConnectX agent plays only under gravity, in a game for two"),
        }
    }
}

impl MoveStrategy for ConnectXStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        Self::check(game).map_err(|why| self.supervisor.fail(ForfeitCause::Other, why.into()))?;
        let overage = match budget.time_left() {
            Some(left) => left.saturating_sub(budget.time()),
            None => budget.time().saturating_mul(OVERAGE_MOVES).saturating_sub(self.overage_used),
        };
        let cell = self.supervisor.take_turn(budget, |turn| {
            if !std::mem::replace(&mut self.is_loaded, true) || turn.is_first() {
                let request = format!("{}\n", json!({"seed": self.seed}));
                ask(turn, request, LOAD_TIME, "its file did not finish loading in time")?;
            }
            let (request, started) = (request_line(game, budget.time(), overage), Instant::now());
            let late = "it gave no answer within actTimeout and its remainingOverageTime";
            let reply = ask(turn, request, overage, late)?;
            self.overage_used += started.elapsed().saturating_sub(budget.time());
            parse_reply(&reply, game).map_err(|(cause, reason)| turn.fail(cause, reason))
        })?;
        Ok(cell.into())
    }

    fn new_game(&mut self, seed: u64) {
        (self.seed, self.is_loaded, self.overage_used) = (seed, false, Duration::ZERO);
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.supervisor.failure_cause()
    }
}

/// Returns the reply to `request`, unless the agent raised an exception. `late` is the reason for a
/// forfeit if it takes `extra_time` more than a bot may.
fn ask(
    turn: &mut Turn,
    request: String,
    extra_time: Duration,
    late: &str,
) -> Result<String, StrategyError> {
    match turn.ask_with_extra_time(request, extra_time) {
        Ok(reply) => match reply.strip_prefix("raised ") {
            Some(error) => {
                Err(turn.fail(ForfeitCause::Crash, format!("it raised {}", quoted(error))))
            }
            None => Ok(reply),
        },
        Err(_) if turn.has_timed_out() => Err(StrategyError::Failed(late.into())),
        Err(error) => Err(error),
    }
}

fn request_line(game: &Game, time: Duration, overage: Duration) -> String {
    let (rows, columns) = game.rules().size().sides().unzip();
    let owners = board_rows(game).into_iter().flatten();
    let board: Vec<usize> = owners.map(|owner| owner.map_or(0, |place| place + 1)).collect();
    let (time, overage) = (time.as_secs_f64(), overage.as_secs_f64());
    let request = json!({
        "observation": {
            "board": board,
            "mark": game.to_move().index() + 1,
            "step": game.mark_count(),
            "remainingOverageTime": overage,
        },
        // Older agents read `timeout`. The last three are fixed at Kaggle's values.
        "configuration": {
            "rows": rows,
            "columns": columns,
            "inarow": game.rules().win_length(),
            "actTimeout": time,
            "timeout": time,
            "agentTimeout": 60,
            "episodeSteps": 1000,
            "runTimeout": 1200,
        },
    });
    format!("{request}\n")
}

/// Reads a legal move from the reply. Messages count columns from 0, as the agent does.
fn parse_reply(reply: &str, game: &Game) -> Result<Cell, (ForfeitCause, String)> {
    let last = game.rules().size().area().bottom_right().col - 1;
    let Some(number) = reply.strip_prefix("column ") else {
        let advice = format!("the file's last function must return an int from 0 to {last}");
        return Err((ForfeitCause::BadReply, format!("it {}; {advice}", printable(reply))));
    };
    let column = number.parse::<i32>().unwrap_or(i32::MAX);
    let top = Cell::new(1, column.saturating_add(1));
    let (error, cause) = if !(0..=last).contains(&column) {
        (MoveError::OffBoard(top), format!("the columns run from 0 to {last}"))
    } else if let Some(cell) = game.landing(top.col) {
        return Ok(cell);
    } else {
        (MoveError::Taken(top), "that column is full".into())
    };
    let reason = format!("it returned {}, an illegal move: {cause}", printable(number));
    Err((ForfeitCause::IllegalMove(error), reason))
}
