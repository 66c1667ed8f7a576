//! The engine's end of the protocol, which Gomocup calls the *brain*. It answers a manager's
//! commands with the moves of any strategy.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::input::{ManagerInput, parse_info};
use super::settings::Settings;
use super::{format_point, parse_numbers, parse_point};
use crate::adapters::io::with_ticks;
use crate::adapters::text::{printable, quoted};
use crate::domain::{
    BoardSize, Cell, Game, GomokuRule, MoveStrategy, Outcome, PlayerId, StopFlag, derive_seed,
    first_word,
};

/// How often a running search is checked for a reason to stop it.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Answers a manager's commands until `END` or the end of the input.
///
/// # Errors
/// If a stream fails.
pub fn serve_gomocup(
    strategy: impl MoveStrategy,
    seed: u64,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let manager = Mutex::new(ManagerInput::open(input)?);
    let manager = || manager.lock().unwrap_or_else(PoisonError::into_inner);
    let mut brain = Brain::new(strategy, seed, |elapsed| manager().should_stop(elapsed));
    loop {
        let Some(line) = manager().next_line()? else { return Ok(()) };
        let Some(reply) = brain.handle_line(&line) else { continue };
        if manager().is_told_to_quit() {
            return Ok(());
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
}

/// The state that lasts from one command to the next.
struct Brain<S, F> {
    strategy: S,
    seed: u64,
    /// Given how long the search has run, says whether the manager wants it stopped.
    should_stop: F,
    settings: Settings,
    /// `None` until the first `START` or `RECTSTART`.
    position: Option<Stones>,
    /// Set between `BOARD` and `DONE`: the stones listed so far, or the first error in the list.
    pending_board: Option<Result<Stones, String>>,
}

impl<S: MoveStrategy, F: Fn(Duration) -> bool + Sync> Brain<S, F> {
    fn new(strategy: S, seed: u64, should_stop: F) -> Self {
        let settings = Settings::default();
        Self { strategy, seed, should_stop, settings, position: None, pending_board: None }
    }

    /// Handles one line, and returns the reply if it needs one. A command that fails changes
    /// nothing.
    fn handle_line(&mut self, text: &str) -> Option<String> {
        if let Some((key, value)) = parse_info(text) {
            self.settings.set(key, value);
            return None;
        }
        let reply = match self.pending_board.take() {
            None => self.run_command(text).transpose()?,
            Some(board) if text.eq_ignore_ascii_case("DONE") => {
                board.and_then(|position| self.choose_move(position))
            }
            Some(mut board) => {
                if let Ok(position) = &mut board
                    && let Err(error) = position.place_board_line(text)
                {
                    board = Err(error);
                }
                self.pending_board = Some(board);
                return None;
            }
        };
        Some(reply.unwrap_or_else(|error| format!("ERROR {}", printable(&error))))
    }

    fn run_command(&mut self, line: &str) -> Result<Option<String>, String> {
        let (command, rest) = first_word(line);
        let not_a_size = || format!("{} is not a board size", quoted(rest));
        Ok(Some(match command.to_ascii_uppercase().as_str() {
            "START" => {
                let [side] = parse_numbers(rest).ok_or_else(not_a_size)?;
                self.start(Stones::new(side, side)?)
            }
            "RECTSTART" => {
                let [width, height] = parse_numbers(rest).ok_or_else(not_a_size)?;
                self.start(Stones::new(width, height)?)
            }
            "RESTART" => self.start(self.position()?.cleared()),
            "TAKEBACK" => {
                let mut position = self.position()?;
                position.take_back(position.parse_cell(rest)?)?;
                self.position = Some(position);
                "OK".into()
            }
            "BEGIN" => self.choose_move(self.position()?)?,
            "TURN" => {
                let mut position = self.position()?;
                position.place(position.parse_cell(rest)?, Side::Opponent)?;
                self.choose_move(position)?
            }
            "BOARD" => {
                self.pending_board = Some(self.position().map(|position| position.cleared()));
                return Ok(None);
            }
            "ABOUT" => format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ => format!("UNKNOWN {}", quoted(line)),
        }))
    }

    /// A copy of the position. A command changes the copy, and stores it only if it succeeds.
    fn position(&self) -> Result<Stones, String> {
        self.position.clone().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn start(&mut self, position: Stones) -> String {
        self.seed = derive_seed(self.seed, 0);
        self.strategy.new_game(self.seed);
        self.settings.time_manager().new_game();
        self.position = Some(position);
        "OK".into()
    }

    /// Searches `position`, plays the move, and returns it as `x,y`.
    fn choose_move(&mut self, mut position: Stones) -> Result<String, String> {
        let started = Instant::now();
        let budget = self.settings.budget()?;
        let game = position.to_game(self.settings.rule())?;
        if game.outcome() == Some(&Outcome::Stalemate) {
            return Err("every empty cell is forbidden to Black, so the game is drawn".into());
        }
        // A search with a node limit ignores the clock, so the time limit is enforced from here.
        let limit =
            self.settings.time_manager().time_for_move().filter(|_| budget.nodes().is_some());
        let (stop, should_stop) = (StopFlag::default(), &self.should_stop);
        let budget = budget.with_stop_flag(stop.clone());
        let stop_if_due = || {
            let elapsed = started.elapsed();
            if limit.is_some_and(|limit| elapsed >= limit) || should_stop(elapsed) {
                stop.raise();
            }
        };
        let decision =
            with_ticks(POLL_INTERVAL, stop_if_due, || self.strategy.choose(&game, &budget));
        let cell = decision.map_err(|error| error.to_string())?.cell();
        position.place(cell, Side::Own)?;
        self.position = Some(position);
        self.settings.time_manager().spend(started.elapsed());
        Ok(format_point(cell))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Own,
    Opponent,
}

/// The position as a manager describes it. Unlike a [`Game`], it has no order of moves, and each
/// side may have any number of stones.
#[derive(Clone)]
struct Stones {
    size: BoardSize,
    stones: BTreeMap<Cell, Side>,
}

impl Stones {
    fn new(width: usize, height: usize) -> Result<Self, String> {
        let rules = BoardSize::new(height, width).and_then(|size| GomokuRule::default().on(size));
        let rules =
            rules.map_err(|_| "unsupported size: sides are 1 to 100, the longer at least 5")?;
        Ok(Self { size: rules.size(), stones: BTreeMap::new() })
    }

    fn cleared(&self) -> Self {
        Self { size: self.size, stones: BTreeMap::new() }
    }

    fn parse_cell(&self, text: &str) -> Result<Cell, String> {
        let cell = parse_point(text).ok_or_else(|| format!("{} is not x,y", quoted(text)))?;
        let on_board = self.size.area().contains(cell);
        on_board.then_some(cell).ok_or_else(|| format!("{text} is off the board"))
    }

    fn place(&mut self, cell: Cell, side: Side) -> Result<(), String> {
        if self.stones.contains_key(&cell) {
            return Err(format!("{} is already taken", format_point(cell)));
        }
        self.stones.insert(cell, side);
        Ok(())
    }

    /// Places the stone on one line of a `BOARD` command: `x,y,1` is ours, and `x,y,2` the
    /// opponent's.
    fn place_board_line(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(cell, field)| (cell, field.trim())) {
            Some((cell, "1")) => self.place(self.parse_cell(cell)?, Side::Own),
            Some((cell, "2")) => self.place(self.parse_cell(cell)?, Side::Opponent),
            Some((_, "3")) => Err("continuous games are not supported".into()),
            _ => Err(format!("{} is not x,y,1 or x,y,2", quoted(line))),
        }
    }

    fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        self.stones
            .remove(&cell)
            .map(drop)
            .ok_or_else(|| format!("{} is empty", format_point(cell)))
    }

    /// The position as a game in which the engine is to move. Colours matter only under renju,
    /// where the engine is White if it has fewer stones than its opponent.
    fn to_game(&self, rule: GomokuRule) -> Result<Game, String> {
        let own_stones = self.stones.values().filter(|&&side| side == Side::Own).count();
        let (own, opponent) = match rule == GomokuRule::Renju && 2 * own_stones < self.stones.len()
        {
            true => (PlayerId::SECOND, PlayerId::FIRST),
            false => (PlayerId::FIRST, PlayerId::SECOND),
        };
        let marks = (self.stones.iter())
            .map(|(&cell, &side)| (cell, if side == Side::Own { own } else { opponent }));
        let rules = rule.on(self.size).map_err(|error| error.to_string())?;
        let game = Game::new(rules).with_setup(marks).and_then(|game| game.with_first_mover(own));
        game.map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::io::PipeWriter;
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::domain::{Budget, Decision, StrategyError};

    /// A strategy that makes the manager send `line` during its search, and then waits to be
    /// stopped.
    struct Interrupted {
        manager: Option<PipeWriter>,
        line: &'static str,
    }

    impl MoveStrategy for Interrupted {
        fn choose(&mut self, _: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
            sleep(Duration::from_millis(60));
            let mut manager = self.manager.take().unwrap();
            manager.write_all(self.line.as_bytes()).unwrap();
            // If `line` is empty, the pipe is closed here, and the end of the input is the
            // interruption.
            let _open = (!self.line.is_empty()).then_some(manager);
            while !budget.stop_flag().is_raised() {
                sleep(Duration::from_millis(1));
            }
            Ok(Cell::new(1, 2).into())
        }
    }

    fn replies(script: &str, line: &'static str) -> String {
        let (input, mut manager) = io::pipe().unwrap();
        manager.write_all(script.as_bytes()).unwrap();
        let mut output = Vec::new();
        serve_gomocup(Interrupted { manager: Some(manager), line }, 0, input, &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn no_time_for_the_turn_means_move_now() {
        let line = "INFO evaluate 3,3\ninfo TIMEOUT_TURN 0\r\n";
        assert_eq!(replies("START 15\nBEGIN\n", line), "OK\n1,0\n");
    }

    #[test]
    fn nothing_is_printed_after_end() {
        assert_eq!(replies("START 15\nBEGIN\n", "ABOUT\nEND\n"), "OK\n");
    }

    #[test]
    fn the_end_of_the_input_cuts_a_think_short() {
        assert_eq!(replies("START 15\nBEGIN\n", ""), "OK\n1,0\n");
    }

    /// A strategy whose move shows its budget: `x` is the time in tenths of a second, and `y` the
    /// depth.
    struct EchoBudget;

    impl MoveStrategy for EchoBudget {
        fn choose(&mut self, _: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
            let depth = budget.depth().map_or(0, |depth| depth as i32);
            Ok(Cell::new(depth, budget.time().as_millis() as i32 / 100).offset(1, 1).into())
        }
    }

    #[test]
    fn limits_reach_the_strategy_wherever_they_are_sent() {
        for (script, reply) in [
            ("START 15\nBEGIN\n", "9,0"),
            ("INFO time_left 10000\nSTART 15\nBEGIN\n", "4,0"),
            ("START 15\nBOARD\n1,1,2\nINFO max_depth 2\nDONE\n", "9,2"),
            ("START 15\nINFO time_left 10000\nBEGIN\nRESTART\nBEGIN\n", "9,0"),
        ] {
            let mut output = Vec::new();
            serve_gomocup(EchoBudget, 0, script.as_bytes(), &mut output).unwrap();
            assert_eq!(String::from_utf8(output).unwrap().lines().last(), Some(reply), "{script}");
        }
    }
}
