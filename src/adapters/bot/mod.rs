//! Bots: strategies in any language, run as child processes. `docs/bots.md` describes the protocol.
//!
//! This file holds [`BotStrategy`] and its JSON request. The modules below run any program that
//! plays, so the Gomocup adapter uses them too. `restart` decides when a program is restarted.
//! `connectx` runs Kaggle's agents.

mod command;
mod connectx;
mod late_output;
mod process;
mod process_group;
mod restart;
mod stderr;

use std::time::Duration;

use serde::Serialize;

pub(crate) use self::command::BotCommand;
pub use self::command::BotError;
pub(crate) use self::connectx::ConnectXStrategy;
pub(crate) use self::late_output::LateOutput;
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
    Budget, Cell, Decision, Ending, Flaw, ForfeitCause, Game, MoveError, MoveStrategy, Notation,
    PlayerId, Rejection, StrategyError, is_blank,
};

/// A request has `board` only on a board of up to this many cells.
const MAX_BOARD_CELLS: usize = 400;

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
pub struct BotStrategy {
    supervisor: Supervisor,
    /// Whether the bot has been asked for a move since the current game began.
    has_been_asked: bool,
    /// The latest finished game in which it was asked, until it has been told of it.
    last_game: Option<LastGame>,
}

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
        let supervisor = Supervisor::start(BotCommand::parse(command)?, JSON_PROTOCOL, options)?;
        Ok(Self { supervisor, has_been_asked: false, last_game: None })
    }
}

impl MoveStrategy for BotStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        // If it has been asked already, the game's end has been undone.
        let is_new_game = !std::mem::replace(&mut self.has_been_asked, true);
        let last_game = self.last_game.take().filter(|_| is_new_game);
        let cell = self.supervisor.take_turn(budget, |turn| {
            // A new process has played no game.
            let last_game = last_game.filter(|_| !turn.is_first());
            let answer = turn.ask(request_line(game, budget, last_game))?;
            parse_answer(&answer, game).map_err(|(cause, reason)| turn.fail(cause, reason))
        })?;
        Ok(cell.into())
    }

    fn new_game(&mut self, _: u64) {
        self.has_been_asked = false;
    }

    fn game_over(&mut self, game: &Game, player: PlayerId) {
        let result = match game.winner() {
            Some(winner) if winner == player => "win",
            Some(_) => "loss",
            None if game.ending().and_then(Ending::loser) == Some(player) => "loss",
            None => "draw",
        };
        if self.has_been_asked {
            let (moves, place) = (pairs(game.moves()), player.index());
            self.last_game = Some(LastGame { result, moves, place });
        }
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.supervisor.failure_cause()
    }
}

/// What a bot is sent for each move. Newer keys come last, because some bots search the text for the
/// first `"moves"` instead of parsing it.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    time_left_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    increment_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<Vec<Option<usize>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_game: Option<LastGame>,
}

/// How a bot's previous game ended.
#[derive(Debug, Serialize)]
struct LastGame {
    result: &'static str,
    moves: Vec<[i32; 2]>,
    place: usize,
}

/// The request for the next move of `game`, as one line of JSON.
fn request_line(game: &Game, budget: &Budget, last_game: Option<LastGame>) -> String {
    let milliseconds = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
    let mut free: Vec<Cell> = game.legal_moves().collect();
    free.sort_unstable();
    let sides = game.rules().size().sides();
    let (rows, cols) = sides.unzip();
    let has_board = sides.is_some_and(|(rows, cols)| rows * cols <= MAX_BOARD_CELLS);
    let request = Request {
        rows,
        cols,
        rules: RulesRecord::without_board(game.rules()),
        players: game.player_count(),
        you: game.to_move().index(),
        setup: record::setup(game),
        moves: pairs(game.moves()),
        free: pairs(&free),
        think_ms: milliseconds(budget.time()),
        time_left_ms: budget.time_left().map(milliseconds),
        increment_ms: budget.time_left().map(|_| milliseconds(budget.increment())),
        board: has_board.then(|| board_rows(game)),
        last_game,
    };
    // Serialising numbers and lists cannot fail.
    serde_json::to_string(&request).unwrap_or_default() + "\n"
}

/// The rows of a bounded board from the top. Each cell has its owner's place in the turn order.
fn board_rows(game: &Game) -> Vec<Vec<Option<usize>>> {
    let area = game.rules().size().area();
    let owner = |row, col| game.owner(Cell::new(row, col)).map(PlayerId::index);
    area.rows().map(|row| area.cols().map(|col| owner(row, col)).collect()).collect()
}

/// Reads a legal move from a bot's answer. An error tells the bot's author what to fix.
fn parse_answer(answer: &str, game: &Game) -> Result<Cell, (ForfeitCause, String)> {
    let unreadable = |flaw| {
        let reason = format!("its answer {}; answer ROW COL on one line", flaw_in_words(flaw));
        Err((ForfeitCause::BadReply, reason))
    };
    if answer.contains(char::REPLACEMENT_CHARACTER) {
        return unreadable(Flaw::NotUtf8);
    } else if answer.len() > MAX_LINE_BYTES {
        return unreadable(Flaw::TooLong);
    }
    let text = answer.trim_matches(is_blank);
    let pick = |cause: &str| format!("{cause}; pick one from \"free\"");
    let (error, cause) = match Notation::RowColumn.parse_move(text, game) {
        Ok(cell) => match game.check(cell) {
            Ok(()) => return Ok(cell),
            Err(error @ MoveError::Taken(_)) => (error, pick("that cell is already marked")),
            Err(error) => (error, pick(&error.to_string())),
        },
        Err(Rejection::ColumnFull) => {
            (MoveError::Taken(named_cell(text)), pick("that column is full"))
        }
        Err(Rejection::OutOfRange(..)) => {
            let board = game.rules().size().area();
            let (first, last) = (board.top_left(), board.bottom_right());
            (
                MoveError::OffBoard(named_cell(text)),
                format!("the board runs from {first} to {last}"),
            )
        }
        Err(_) => {
            let advice = "which is not ROW COL; print anything else to standard error";
            return Err((
                ForfeitCause::BadReply,
                format!("it answered {}, {advice}", quoted(text)),
            ));
        }
    };
    let reason = format!("it answered {}, an illegal move: {cause}", quoted(text));
    Err((ForfeitCause::IllegalMove(error), reason))
}

/// The cell that an answer names, on the board or off it. A column alone stands for its top cell.
fn named_cell(answer: &str) -> Cell {
    let words = answer.rsplit(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().unwrap_or(i32::MAX));
    let col = numbers.next().unwrap_or(1);
    Cell::new(numbers.next().unwrap_or(1), col)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Preset;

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
            "free":[[5,2],[6,3],[6,4],[6,5],[6,6],[6,7]],"think_ms":1000,
            "board":[[1,null,null,null,null,null,null],[0,null,null,null,null,null,null],
            [1,null,null,null,null,null,null],[0,null,null,null,null,null,null],
            [1,null,null,null,null,null,null],[0,0,null,null,null,null,null]]}"#;
        let expected = expected.split_whitespace().collect::<String>() + "\n";
        assert_eq!(request_line(&full_column(), &Budget::default(), None), expected);

        let renju = request_line(&double_three(), &Budget::default(), None);
        assert!(renju.contains(r#""renju":true"#) && renju.contains("[8,5],[8,9]"), "{renju}");
    }

    #[test]
    fn only_a_board_of_up_to_400_cells_is_sent() {
        for (size, is_sent) in
            [("20", true), ("4x100", true), ("20x21", false), ("infinite", false)]
        {
            let game = Game::new(crate::domain::Rules::new(size.parse().unwrap()));
            assert_eq!(request_line(&game, &Budget::default(), None).contains("board"), is_sent);
        }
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
            let (kind, problem) = parse_answer(answer, &game).unwrap_err();
            assert_eq!(kind == ForfeitCause::BadReply, cause.contains("ROW COL"), "{problem}");
            assert!(problem.contains(cause), "{problem}");
        }
    }
}
