//! Bots: strategies in any language, run as child processes. `docs/bots.md` describes the protocol.
//!
//! This file holds [`BotStrategy`] and its JSON request. The modules below run any program that
//! plays, so the Gomocup adapter uses them too. `restart` decides when a program is restarted.

mod command;
mod process;
mod process_group;
mod restart;
mod stderr;

use std::time::Duration;

use serde::Serialize;

pub(crate) use self::command::BotCommand;
pub use self::command::BotError;
pub(crate) use self::process::Protocol;
pub use self::process_group::kill_all_bots;
pub(crate) use self::restart::{ProgramOptions, RestartPolicy, Supervisor, Turn};
pub(crate) use self::stderr::LineHandler;
pub use self::stderr::OutputLimit;
use crate::adapters::io::lines::MAX_LINE_BYTES;
use crate::adapters::record::{self, RulesRecord, pairs};
use crate::adapters::text::quoted;
use crate::adapters::view::wording::flaw_in_words;
use crate::domain::{
    Budget, Cell, Decision, Flaw, ForfeitCause, Game, MoveError, MoveStrategy, Notation, Rejection,
    StrategyError, is_blank,
};

/// Every line that a bot prints to standard output is an answer. It quits when its input ends.
const JSON_PROTOCOL: Protocol = Protocol {
    is_log_line: |_| false,
    quit_command: "",
    clean_up_time: Duration::ZERO,
    uses_cr: false,
};

/// A [`MoveStrategy`] that asks a program, which reads a line of JSON and answers `ROW COL`.
///
/// If it is late, exits or gives an invalid answer, it forfeits the game. It is then restarted when
/// it is next asked for a move. It runs with the user's own rights. Dropping this value kills the
/// program and its child processes.
///
/// ```no_run
/// use noughts::{Seat, adapters::BotStrategy};
///
/// let bot = BotStrategy::start("python3 my_bot.py", |line| eprintln!("my bot: {line}"))?;
/// let seat = Seat::ai("my bot", bot);
/// # Ok::<(), noughts::adapters::BotError>(())
/// ```
#[derive(Debug)]
pub struct BotStrategy(Supervisor);

impl BotStrategy {
    /// Starts a bot. `command` is split into words as a shell would split it, but no shell runs it.
    ///
    /// `on_stderr` gets each line of the bot's standard error, without control characters. It gets
    /// up to 64 KiB in all.
    ///
    /// # Errors
    /// If the command is empty, has an open quote, or cannot be started.
    pub fn start(
        command: &str,
        on_stderr: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, BotError> {
        Self::start_with(
            command,
            ProgramOptions::with_output_limit(OutputLimit::default(), on_stderr),
        )
    }

    pub(crate) fn start_with(command: &str, options: ProgramOptions) -> Result<Self, BotError> {
        Supervisor::start(BotCommand::parse(command)?, JSON_PROTOCOL, options).map(Self)
    }
}

impl MoveStrategy for BotStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        self.0.take_turn(budget, |turn| {
            let answer = turn.ask_for_move(request_line(game, budget))?;
            parse_answer(&answer, game).map_err(StrategyError::Failed)
        })
    }

    fn new_game(&mut self, _: u64) {
        self.0.end_game();
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.0.failure_cause()
    }
}

/// What a bot is sent for each move.
#[derive(Serialize)]
struct Request {
    rows: Option<usize>,
    cols: Option<usize>,
    #[serde(flatten)]
    rules: RulesRecord,
    players: usize,
    you: usize,
    setup: Vec<(i32, i32, usize)>,
    moves: Vec<[i32; 2]>,
    free: Vec<[i32; 2]>,
    think_ms: u64,
}

/// The request for the next move of `game`, as one line of JSON.
fn request_line(game: &Game, budget: &Budget) -> String {
    let mut free: Vec<Cell> = game.legal_moves().collect();
    free.sort_unstable();
    let (rows, cols) = game.rules().size().sides().unzip();
    let request = Request {
        rows,
        cols,
        rules: RulesRecord::without_board(game.rules()),
        players: game.player_count(),
        you: game.to_move().index(),
        setup: record::setup(game),
        moves: pairs(game.moves()),
        free: pairs(&free),
        think_ms: u64::try_from(budget.time().as_millis()).unwrap_or(u64::MAX),
    };
    // Serialising numbers and lists cannot fail.
    serde_json::to_string(&request).unwrap_or_default() + "\n"
}

/// Reads a legal move from a bot's answer. An error tells the bot's author what to fix.
fn parse_answer(answer: &str, game: &Game) -> Result<Cell, String> {
    let unreadable =
        |flaw| format!("its answer {}; answer ROW COL on one line", flaw_in_words(flaw));
    if answer.contains(char::REPLACEMENT_CHARACTER) {
        return Err(unreadable(Flaw::NotUtf8));
    } else if answer.len() > MAX_LINE_BYTES {
        return Err(unreadable(Flaw::TooLong));
    }
    let text = answer.trim_matches(is_blank);
    let illegal = |cause: &str| format!("an illegal move: {cause}; pick one from \"free\"");
    let problem = match Notation::RowColumn.parse_move(text, game) {
        Ok(cell) => match game.check(cell) {
            Ok(()) => return Ok(cell),
            Err(MoveError::Taken(_)) => illegal("that cell is already marked"),
            Err(error) => illegal(&error.to_string()),
        },
        Err(Rejection::ColumnFull) => illegal("that column is full"),
        Err(Rejection::OutOfRange(..)) => {
            let board = game.rules().size().area();
            let (first, last) = (board.top_left(), board.bottom_right());
            format!("an illegal move: the board runs from {first} to {last}")
        }
        Err(_) => "which is not ROW COL; print anything else to standard error".to_owned(),
    };
    Err(format!("it answered {}, {problem}", quoted(text)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{PlayerId, Preset};

    fn set_up(preset: &str, marks: &[(i32, i32)]) -> Game {
        let marks = marks.iter().map(|&cell| (cell.into(), PlayerId::FIRST));
        Game::new(preset.parse::<Preset>().unwrap().rules()).with_setup(marks).unwrap()
    }

    fn full_column() -> Game {
        let mut game = set_up("connect4", &[(6, 2)]);
        (1..=6).rev().for_each(|row| game.play(Cell::new(row, 1)).unwrap());
        game
    }

    fn double_three() -> Game {
        set_up("renju", &[(8, 6), (8, 7), (6, 8), (7, 8)])
    }

    #[test]
    fn a_request_has_the_set_up_and_only_legal_moves() {
        let expected = r#"{"rows":6,"cols":7,"win":4,"exact":false,"gravity":true,"renju":false,
            "players":2,"you":0,"setup":[[6,2,0]],"moves":[[6,1],[5,1],[4,1],[3,1],[2,1],[1,1]],
            "free":[[5,2],[6,3],[6,4],[6,5],[6,6],[6,7]],"think_ms":1000}"#;
        let expected = expected.split_whitespace().collect::<String>() + "\n";
        assert_eq!(request_line(&full_column(), &Budget::default()), expected);

        let renju = request_line(&double_three(), &Budget::default());
        assert!(renju.contains(r#""renju":true"#) && renju.contains("[8,5],[8,9]"), "{renju}");
    }

    #[test]
    fn under_gravity_a_column_is_an_answer() {
        assert_eq!(parse_answer("2\r", &full_column()), Ok(Cell::new(5, 2)));
    }

    #[test]
    fn an_illegal_answer_is_explained() {
        for (answer, game, cause) in [
            ("1", full_column(), "that column is full"),
            ("8", full_column(), "the board runs from 1,1 to 6,7"),
            ("4 2", full_column(), "4,2 has an empty cell below it"),
            ("8 8", double_three(), "8,8 is forbidden: it makes a double three"),
            ("8", double_three(), "which is not ROW COL"),
        ] {
            let problem = parse_answer(answer, &game).unwrap_err();
            assert!(problem.contains(cause), "{problem}");
        }
    }
}
