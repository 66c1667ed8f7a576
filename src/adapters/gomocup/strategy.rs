//! The manager's end of the protocol, which makes any engine a strategy.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use super::{format_point, parse_point, rule_number};
use crate::adapters::bot::{
    BotCommand, BotError, LineHandler, OutputLimit, ProgramOptions, Protocol, Supervisor, Turn,
};
use crate::adapters::strategies::opening::PlannedStones;
use crate::adapters::text::quoted;
use crate::domain::{
    Action, Budget, Cell, ColourChoice, Decision, ForfeitCause, Game, GomokuRule, MoveError,
    MoveStrategy, OpeningStep, PlayerId, Rules, StrategyError, first_word, is_blank,
};

const GOMOCUP: Protocol = Protocol {
    is_log_line,
    quit_command: "END\n",
    clean_up_time: Duration::from_secs(1),
    uses_cr: true,
};

/// How long to wait after an engine's move before sending it anything. Rapfi discards whatever it
/// reads before the thread that printed the move has finished.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(10);

/// A [`MoveStrategy`] that asks an engine that speaks the Gomocup protocol, such as Rapfi.
///
/// It plays five in a row for two players on a bounded board: freestyle, exact or renju. It
/// forfeits any other game. Timeouts, forfeits and restarts are as for a
/// [`BotStrategy`](crate::adapters::BotStrategy).
///
/// Under a game clock the engine is told its time, and manages it. Under Swap2 it is sent
/// `SWAP2BOARD`. If it does not understand that, it is asked only for moves, and declines every swap.
///
/// ```no_run
/// use noughts::{Seat, adapters::GomocupStrategy};
///
/// let engine = GomocupStrategy::start("engines/pbrain-rapfi", |line| eprintln!("{line}"))?;
/// let seat = Seat::ai("Rapfi", engine);
/// # Ok::<(), noughts::adapters::BotError>(())
/// ```
pub struct GomocupStrategy {
    supervisor: Supervisor,
    /// The rules and the marks that the engine knows of, including its own latest move.
    known_game: Option<(Rules, Vec<(Cell, PlayerId)>)>,
    last_move_at: Option<Instant>,
    /// The most time that its clock has shown in this game.
    game_time: Duration,
    /// The stones of its latest answer to `SWAP2BOARD`.
    plan: PlannedStones,
    /// Whether it has failed to understand `SWAP2BOARD`.
    lacks_swap2: bool,
    on_log_line: LineHandler,
}

impl GomocupStrategy {
    /// Starts an engine. `command` is split into words as a shell would split it, but no shell runs
    /// it. A path with no arguments runs in the engine's own folder.
    ///
    /// `on_message` gets each `MESSAGE` and `DEBUG` line, and each line of standard error. Control
    /// characters are removed, and there is a limit of 64 KiB in all.
    ///
    /// # Errors
    /// If the command is empty, has an open quote, or cannot be started.
    pub fn start(
        command: &str,
        on_message: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, BotError> {
        Self::start_with(
            command,
            ProgramOptions::with_output_limit(OutputLimit::default(), on_message),
        )
    }

    pub(crate) fn start_with(command: &str, options: ProgramOptions) -> Result<Self, BotError> {
        let on_log_line = options.on_log_line.clone();
        let supervisor =
            Supervisor::start(BotCommand::parse(command)?.in_own_folder(), GOMOCUP, options)?;
        Ok(Self {
            supervisor,
            known_game: None,
            last_move_at: None,
            game_time: Duration::ZERO,
            plan: PlannedStones::default(),
            lacks_swap2: false,
            on_log_line,
        })
    }

    /// Checks that the protocol can describe the game.
    pub(crate) fn check(game: &Game) -> Result<(), &'static str> {
        start_commands(game).map(drop)
    }

    /// Waits until the engine is ready for a request. Returns a function that gives the `INFO` lines
    /// for `budget`, with the time that is left when it is called: `START` may take an engine long.
    fn begin_turn<'a>(&mut self, budget: &'a Budget) -> impl Fn() -> String + use<'a> {
        let (started, left) = (Instant::now(), budget.time_left());
        if let Some(last_move_at) = self.last_move_at {
            // The pause runs on the engine's clock, so it shrinks when that is low.
            let pause = left.map_or(PAUSE_AFTER_MOVE, |left| PAUSE_AFTER_MOVE.min(left / 100));
            thread::sleep(pause.saturating_sub(last_move_at.elapsed()));
        }
        self.game_time = self.game_time.max(left.unwrap_or_default());
        let game_time = self.game_time;
        move || {
            let clock = left.map(|left| (game_time, left.saturating_sub(started.elapsed())));
            limit_commands(budget, clock)
        }
    }

    /// Sends `SWAP2BOARD`, and returns the stones of the answer, of which `SWAP` has none. The
    /// protocol allows `counts` stones. It is `None` if the engine does not understand the request.
    fn ask_swap2(
        &mut self,
        game: &Game,
        counts: &[usize],
        budget: &Budget,
    ) -> Result<Option<Vec<Cell>>, StrategyError> {
        if self.lacks_swap2 {
            return Ok(None);
        }
        let (start, rule) = start_commands(game)
            .map_err(|why| self.supervisor.fail(ForfeitCause::Other, why.into()))?;
        let limits = self.begin_turn(budget);
        let offered: String = game.moves().iter().map(|&cell| format_point(cell) + "\n").collect();
        self.known_game = None;
        let stones = self.supervisor.take_turn(budget, |turn| {
            start_game(turn, start)?;
            let request = format!("{}{rule}SWAP2BOARD\n{offered}DONE\n", limits());
            let answer = turn.ask(request).map_err(|error| match error {
                StrategyError::Failed(why) => {
                    StrategyError::Failed(format!("after SWAP2BOARD, {why}"))
                }
                interrupted => interrupted,
            })?;
            let points = swap2_points(&answer).filter(|points| counts.contains(&points.len()));
            let Some(points) = points else {
                const FALLBACK: &str = "so it will only play moves, and decline every swap";
                let answer = quoted(&answer);
                (self.on_log_line)(&format!("it answered {answer} to SWAP2BOARD, {FALLBACK}"));
                self.lacks_swap2 = true;
                // It may yet answer the request's other lines, so it must be restarted.
                return Err(StrategyError::Interrupted);
            };
            let mut game = game.clone();
            let play = |point: String| {
                let cell = read_move(turn, &answer, &point, &game)?;
                game.play(cell).map_err(|error| bad_answer(&answer, &error.to_string()))?;
                Ok(cell)
            };
            points.into_iter().map(play).collect::<Result<Vec<_>, _>>()
        });
        if self.lacks_swap2 {
            return Ok(None);
        }
        let stones = stones?;
        self.last_move_at = Some(Instant::now());
        self.plan = PlannedStones::new(game, &stones);
        Ok(Some(stones))
    }
}

impl fmt::Debug for GomocupStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GomocupStrategy")
            .field("supervisor", &self.supervisor)
            .finish_non_exhaustive()
    }
}

impl MoveStrategy for GomocupStrategy {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        if let Some(planned) = self.plan.next(game) {
            return Ok(planned);
        }
        let (start, rule) = start_commands(game)
            .map_err(|why| self.supervisor.fail(ForfeitCause::Other, why.into()))?;
        let mut marks: Vec<_> = game.marks().collect();
        let known_game = self.known_game.take().filter(|(rules, _)| *rules == game.rules());
        let new_marks =
            known_game.and_then(|(_, known_marks)| marks.strip_prefix(&known_marks[..]));
        let limits = self.begin_turn(budget);
        let cell = self.supervisor.take_turn(budget, |turn| {
            let request = match new_marks {
                // The engine lacks only the opponent's latest move.
                Some(&[(cell, _)]) if !turn.is_first() => format!("TURN {}\n", format_point(cell)),
                // Send the whole game, from `START`: not every engine clears its board for `BOARD`.
                _ => {
                    start_game(turn, start)?;
                    rule + &position_commands(game)
                }
            };
            let mut answer = turn.ask(limits() + &request)?;
            // An engine that only suggests a move leaves its board as it is until it gets `PLAY`.
            if let Some(point) = suggested_point(&answer) {
                let cell = read_move(turn, &answer, point, game)?;
                answer = turn.ask(format!("PLAY {}\n", format_point(cell)))?;
            }
            read_move(turn, &answer, &answer, game)
        })?;
        self.last_move_at = Some(Instant::now());
        marks.push((cell, game.to_move()));
        self.known_game = Some((game.rules(), marks));
        Ok(cell.into())
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        match step {
            OpeningStep::Place { left } => {
                // The protocol cannot ask for the rest of stones that someone else began to place.
                if game.moves().is_empty() {
                    self.ask_swap2(game, &[left], budget)?;
                }
                self.choose(game, budget).map(Action::Move)
            }
            OpeningStep::Choose { choices, held } => {
                let counts =
                    if choices.contains(&ColourChoice::More) { &[0, 1, 2][..] } else { &[0, 1] };
                Ok(Action::Choice(match self.ask_swap2(game, counts, budget)?.as_deref() {
                    None => held,
                    Some([]) => ColourChoice::Black,
                    Some([_]) => ColourChoice::White,
                    Some(_) => ColourChoice::More,
                }))
            }
        }
    }

    fn new_game(&mut self, _: u64) {
        self.known_game = None;
        self.game_time = Duration::ZERO;
        self.plan = PlannedStones::default();
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.supervisor.failure_cause()
    }
}

/// The `START` or `RECTSTART` line and the `INFO rule` line for a game, if the protocol supports
/// it.
fn start_commands(game: &Game) -> Result<(String, String), &'static str> {
    const UNSUPPORTED: &str = "a Gomocup engine plays only five in a row, for two, on a bounded \
                               board without gravity";
    let rule = GomokuRule::of(game.rules()).filter(|_| game.player_count() == 2);
    let (rule, (rows, cols)) = rule.zip(game.rules().size().sides()).ok_or(UNSUPPORTED)?;
    let start =
        if rows == cols { format!("START {rows}\n") } else { format!("RECTSTART {cols},{rows}\n") };
    Ok((start, format!("INFO rule {}\n", rule_number(rule))))
}

fn start_game(turn: &mut Turn, start: String) -> Result<(), StrategyError> {
    let problem = format!("not OK, to {}", start.trim_end());
    let answer = turn.ask(start)?;
    if answer.trim_matches(is_blank).eq_ignore_ascii_case("OK") {
        Ok(())
    } else {
        Err(bad_answer(&answer, &problem))
    }
}

/// The `INFO` lines for a budget. `clock` is the time for the whole game, and the time that is left.
/// Without one they say that the game has no limit, because some engines do not move until they have
/// been told one way or the other.
fn limit_commands(budget: &Budget, clock: Option<(Duration, Duration)>) -> String {
    const UNLIMITED: u128 = i32::MAX as u128;
    let millis = |time: Duration| time.as_millis().min(UNLIMITED);
    let (turn, game, left) = match clock {
        None => (millis(budget.time()), 0, UNLIMITED),
        Some((game, left)) => {
            // Some engines spend all of a turn's time, whatever is left of the game's.
            let turn = budget.time_cap().unwrap_or(Duration::MAX).min(left / 3);
            (millis(turn), millis(game).max(1), millis(left))
        }
    };
    let mut commands = format!(
        "INFO timeout_turn {turn}\nINFO timeout_match {game}\nINFO time_left {left}\n\
         INFO max_memory {}\n",
        budget.memory()
    );
    if clock.is_some() {
        commands += &format!("INFO time_increment {}\n", millis(budget.increment()));
    }
    if budget.threads() > 1 {
        commands += &format!("INFO thread_num {}\n", budget.threads());
    }
    if let Some(nodes) = budget.nodes() {
        commands += &format!("INFO max_node {nodes}\n");
    }
    commands
}

/// `BEGIN` for an empty board, or else `BOARD` and the stones. The stones are listed in the order
/// played, because some engines work out the colours from it.
fn position_commands(game: &Game) -> String {
    let stones = game.marks().map(|(cell, owner)| {
        format!("{},{}\n", format_point(cell), if owner == game.to_move() { 1 } else { 2 })
    });
    match stones.collect::<String>() {
        stones if stones.is_empty() => "BEGIN\n".into(),
        stones => format!("BOARD\n{stones}DONE\n"),
    }
}

/// Reads a legal move from `point`, which is all or part of the engine's `answer`.
fn read_move(
    turn: &mut Turn,
    answer: &str,
    point: &str,
    game: &Game,
) -> Result<Cell, StrategyError> {
    let cell = leading_point(point.trim_matches(is_blank)).ok_or_else(|| {
        bad_answer(answer, "which is not x,y; start anything else with MESSAGE or DEBUG")
    })?;
    let Err(error) = game.check(cell) else { return Ok(cell) };
    let cause = match error {
        MoveError::OffBoard(_) => {
            format!("the board runs from 0,0 to {}", format_point(game.extent().bottom_right()))
        }
        MoveError::Taken(_) => "that cell is already marked".into(),
        MoveError::Forbidden(_, foul) => format!("it makes {foul}, which renju forbids"),
        error => error.to_string(),
    };
    let reason = format!("it answered {}, an illegal move: {cause}", quoted(answer));
    Err(turn.fail(ForfeitCause::IllegalMove(error), reason))
}

/// Reads the `x,y` at the start of `text`. Some engines follow it with a score or a comment.
fn leading_point(text: &str) -> Option<Cell> {
    let (_, after_comma) = text.split_once(',')?;
    let y = after_comma.trim_start().trim_start_matches(['-', '+']);
    let comment = y.trim_start_matches(|c: char| c.is_ascii_digit());
    parse_point(text.strip_suffix(comment)?)
}

/// The points in an answer to `SWAP2BOARD`, if it is `SWAP` or starts with a point.
fn swap2_points(answer: &str) -> Option<Vec<String>> {
    // Spaces divide the points, but some engines also put one after a comma.
    let text = answer.trim_matches(is_blank).replace(", ", ",");
    let points = text.split_whitespace().take_while(|word| parse_point(word).is_some());
    let points: Vec<_> = points.map(String::from).collect();
    (!points.is_empty() || starts_with_any(answer, ["SWAP"])).then_some(points)
}

/// The rest of the answer, if its first word is `SUGGEST`.
fn suggested_point(answer: &str) -> Option<&str> {
    let (command, rest) = first_word(answer.trim_matches(is_blank));
    command.eq_ignore_ascii_case("SUGGEST").then_some(rest)
}

fn bad_answer(answer: &str, problem: &str) -> StrategyError {
    StrategyError::Failed(match starts_with_any(answer, ["ERROR", "UNKNOWN"]) {
        true => format!("it reported {}", quoted(answer)),
        false => format!("it answered {}, {problem}", quoted(answer)),
    })
}

/// Whether a line is commentary or blank, and so is not an answer.
fn is_log_line(line: &str) -> bool {
    starts_with_any(line, ["MESSAGE", "DEBUG", ""]) || is_error_about_truncated_info(line)
}

/// On a very busy machine, Rapfi misses a request's first word despite [`PAUSE_AFTER_MOVE`]. It
/// then reports the rest of that `INFO` line as unknown commands. This is harmless, because the
/// first line is the limit on a turn, and the one from its last move will do.
fn is_error_about_truncated_info(line: &str) -> bool {
    let word = line.trim_end().strip_prefix("ERROR Unknown command: ");
    word.is_some_and(|word| word.starts_with("TIME") || word.parse::<u64>().is_ok())
}

fn starts_with_any<const N: usize>(line: &str, words: [&str; N]) -> bool {
    let (first, _) = first_word(line.trim_matches(is_blank));
    words.iter().any(|word| first.eq_ignore_ascii_case(word))
}
