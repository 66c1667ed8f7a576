//! The engine's end of the protocol, which Gomocup calls the *brain*. It answers a manager's
//! commands with the moves of `expert`.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::input::{ManagerInput, parse_info};
use super::settings::Settings;
use super::stones::{Side, Stones};
use super::yixin::{self, Report};
use super::{format_point, format_points, parse_numbers, parse_point};
use crate::adapters::io::with_ticks;
use crate::adapters::strategies::ExpertStrategy;
use crate::adapters::text::{printable, quoted};
use crate::domain::{
    Action, BoardSize, Budget, Cell, ColourChoice, Game, MoveStrategy, OpeningStep, Outcome,
    PlayerId, StopFlag, derive_seed, first_word,
};
use crate::engine::Analysis;

/// How often a running search is checked for reports to send, and for a reason to stop it.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Answers a manager's commands until `END` or the end of the input.
///
/// # Errors
/// If a stream fails.
pub fn serve_gomocup(
    seed: u64,
    input: impl Read + Send + 'static,
    output: impl Write + Send,
) -> io::Result<()> {
    Brain::new(ExpertStrategy::default(), seed, input, output)?.serve()
}

/// A strategy that can also analyse, with the tables that it plays by.
trait Engine: MoveStrategy {
    fn analysis(&mut self) -> &mut Analysis;
}

impl Engine for ExpertStrategy {
    fn analysis(&mut self) -> &mut Analysis {
        self.analysis_mut()
    }
}

/// The streams to the manager. Another thread uses them during a search.
struct Manager<W> {
    input: ManagerInput,
    output: W,
}

impl<W: Write> Manager<W> {
    /// Sends `lines`, unless the manager has stopped waiting for them.
    fn send(&mut self, lines: &str) -> io::Result<()> {
        if self.input.is_told_to_quit() {
            return Ok(());
        }
        self.output.write_all(format!("{lines}\n").as_bytes())?;
        self.output.flush()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The state that lasts from one command to the next.
struct Brain<E, W> {
    engine: E,
    seed: u64,
    manager: Mutex<Manager<W>>,
    settings: Settings,
    /// `None` until the first `START` or `RECTSTART`.
    position: Option<Stones>,
    /// Set until a list's `DONE`: the stones listed so far, or the first error among them.
    list: Option<(ListCommand, Result<Stones, String>)>,
}

/// A command that is followed by lines of stones, and then by `DONE`.
#[derive(Clone, Copy)]
enum ListCommand {
    Board,
    Swap2Board,
    YxBoard,
}

/// What the engine does with its turn of Swap2.
enum Swap2Turn {
    Places(usize),
    TakesBlack,
    TakesWhite,
}

/// The lines that answer a command, if it has an answer, or else what is wrong with it.
type Reply = Result<Option<String>, String>;

impl<E: Engine, W: Write + Send> Brain<E, W> {
    fn new(engine: E, seed: u64, input: impl Read + Send + 'static, output: W) -> io::Result<Self> {
        let manager = Mutex::new(Manager { input: ManagerInput::open(input)?, output });
        Ok(Self {
            engine,
            seed,
            manager,
            settings: Settings::default(),
            position: None,
            list: None,
        })
    }

    fn serve(mut self) -> io::Result<()> {
        loop {
            let Some(line) = lock(&self.manager).input.next_line()? else { return Ok(()) };
            let reply = match self.handle_line(&line) {
                Ok(None) => continue,
                Ok(Some(reply)) => reply,
                Err(error) => format!("ERROR {}", printable(&error)),
            };
            let mut manager = lock(&self.manager);
            if manager.input.is_told_to_quit() {
                return Ok(());
            }
            manager.send(&reply)?;
        }
    }

    /// Handles one line. A command that fails changes nothing.
    fn handle_line(&mut self, text: &str) -> Reply {
        if let Some((key, value)) = parse_info(text) {
            self.settings.set(key, value);
            return Ok(None);
        }
        let Some((command, stones)) = self.list.take() else { return self.run_command(text) };
        if text.eq_ignore_ascii_case("DONE") {
            return self.run_list_command(command, stones?);
        }
        let stones = stones.and_then(|mut stones| {
            match command {
                ListCommand::Board | ListCommand::YxBoard => stones.place_board_line(text)?,
                ListCommand::Swap2Board => stones.place(stones.parse_cell(text)?, Side::Own)?,
            }
            Ok(stones)
        });
        self.list = Some((command, stones));
        Ok(None)
    }

    fn run_command(&mut self, line: &str) -> Reply {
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
            "BOARD" => return Ok(self.begin_list(ListCommand::Board)),
            "SWAP2BOARD" => return Ok(self.begin_list(ListCommand::Swap2Board)),
            "ABOUT" => format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ => return self.run_yixin_command(line),
        }))
    }

    fn run_yixin_command(&mut self, line: &str) -> Reply {
        let (command, rest) = first_word(line);
        Ok(match command.to_ascii_uppercase().as_str() {
            "YXSHOWINFO" => {
                self.settings.use_yixin_dialect();
                Some(yixin::engine_limits())
            }
            "YXBOARD" => self.begin_list(ListCommand::YxBoard),
            "YXSHOWFORBID" => {
                let position = self.position()?;
                let game = position.to_game(self.settings.rule()?, position.side_to_move())?;
                Some(yixin::forbidden_cells(&game))
            }
            "YXHASHCLEAR" => {
                self.reset_engine();
                None
            }
            "YXNBEST" => match parse_numbers(rest) {
                Some([count @ (1..)]) => Some(self.analyse(count)?),
                _ => return Err(format!("{} is not a number of lines", quoted(rest))),
            },
            "YXSEARCHDEFEND" => Some(self.analyse(usize::MAX)?),
            "YXSWAP2STEP1" => Some(self.answer_yixin_swap2(&self.position()?.cleared(), 0)?),
            "YXSWAP2STEP2" => Some(self.answer_yixin_swap2(&self.position()?, 3)?),
            "YXSWAP2STEP3" => Some(self.answer_yixin_swap2(&self.position()?, 5)?),
            // No search is running, no cell is blocked, and there is no database to show.
            "YXSTOP" | "YXBLOCKRESET" | "YXBLOCKPATHRESET" | "YXQUERYDATABASEALLT" => None,
            // The list that follows a command which was ignored or unknown.
            word if self.settings.is_yixin() && (word == "DONE" || parse_point(line).is_some()) => {
                None
            }
            _ => Some(format!("UNKNOWN {}", quoted(line))),
        })
    }

    fn begin_list(&mut self, command: ListCommand) -> Option<String> {
        self.list = Some((command, self.position().map(|position| position.cleared())));
        None
    }

    fn run_list_command(&mut self, command: ListCommand, stones: Stones) -> Reply {
        match command {
            ListCommand::Board => self.choose_move(stones).map(Some),
            ListCommand::Swap2Board => self.answer_swap2(&stones).map(Some),
            ListCommand::YxBoard => {
                self.position = Some(stones);
                Ok(None)
            }
        }
    }

    /// A copy of the position. A command changes the copy, and stores it only if it succeeds.
    fn position(&self) -> Result<Stones, String> {
        self.position.clone().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn start(&mut self, position: Stones) -> String {
        // Yixin-Board sends `START` before every position of a game.
        let is_same_board = self.position.as_ref().map(Stones::size) == Some(position.size());
        if !(self.settings.is_yixin() && is_same_board) {
            self.reset_engine();
        }
        self.settings.time_limits().new_game();
        self.position = Some(position);
        "OK".into()
    }

    fn reset_engine(&mut self) {
        self.seed = derive_seed(self.seed, 0);
        self.engine.new_game(self.seed);
    }

    /// Searches `position`, plays the move, and returns it as `x,y`.
    fn choose_move(&mut self, position: Stones) -> Result<String, String> {
        let budget = self.settings.budget()?;
        let game = self.game_to_search(&position, Side::Own)?;
        let (style, limit) = (self.report_style(&position), self.settings.time_limits().turn());
        let decision = self.think(budget, limit, |engine, mut budget, reports| {
            if style.has_blocks {
                budget = budget.with_observer(move |progress| {
                    let lines = vec![(progress.outlook(), progress.line())];
                    let report = Report { depth: progress.depth(), nodes: progress.nodes(), lines };
                    style.send(&report, &reports);
                });
            }
            engine.choose(&game, &budget)
        });
        self.play(position, decision.map_err(|error| error.to_string())?.cell(), Side::Own)
    }

    /// Reports on the best `count` lines, plays the best move, and returns it as `x,y`.
    fn analyse(&mut self, count: usize) -> Result<String, String> {
        let (budget, position) = (self.settings.budget()?, self.position()?);
        let side = position.side_to_move();
        let game = self.game_to_search(&position, side)?;
        let style = ReportStyle { has_messages: true, ..self.report_style(&position) };
        let is_timed = budget.nodes().is_none() || self.settings.time_limits().has_any();
        let limit = is_timed.then(|| budget.time());
        let best = self.think(budget, limit, |engine, budget, reports| {
            let send = |report: &Report| style.send(report, &reports);
            yixin::analyse(engine.analysis(), &game, count, &budget, send)
        });
        self.play(position, best.map_err(|error| error.to_string())?, side)
    }

    fn game_to_search(&self, position: &Stones, mover: Side) -> Result<Game, String> {
        let game = position.to_game(self.settings.rule()?, mover)?;
        if game.outcome() == Some(&Outcome::Stalemate) {
            return Err("every empty cell is forbidden to Black, so the game is drawn".into());
        }
        Ok(game)
    }

    fn play(&mut self, mut position: Stones, cell: Cell, side: Side) -> Result<String, String> {
        position.place(cell, side)?;
        self.position = Some(position);
        Ok(format_point(cell))
    }

    /// Answers `SWAP2BOARD`. An engine that takes White says so by making White's next move.
    fn answer_swap2(&mut self, stones: &Stones) -> Result<String, String> {
        let mut game = stones.to_moves(self.settings.rule()?)?;
        let offered = game.moves().len();
        // The choice and White's move share one turn.
        let (budget, limit) = (self.settings.budget()?, self.settings.time_limits().turn());
        let budget = match budget.time_cap().filter(|_| offered > 0) {
            Some(cap) => budget.with_time(cap / 2),
            None => budget,
        };
        let turn = self.think(budget, limit, |engine, budget, _| {
            let turn = take_swap2_turn(engine, &mut game, &budget)?;
            if let Swap2Turn::TakesWhite = turn {
                let decision = engine.choose(&game, &budget).map_err(|error| error.to_string())?;
                game.play(decision.cell()).map_err(|error| error.to_string())?;
            }
            Ok::<_, String>(turn)
        })?;
        let is_black = offered == 0 || matches!(turn, Swap2Turn::TakesBlack);
        let own = if is_black { PlayerId::FIRST } else { PlayerId::SECOND };
        self.position = Some(Stones::of_game(&game, own));
        Ok(match turn {
            Swap2Turn::TakesBlack => "SWAP".into(),
            Swap2Turn::Places(_) | Swap2Turn::TakesWhite => format_points(&game.moves()[offered..]),
        })
    }

    /// Answers the step of Yixin-Board's Swap2 that comes after `offered` stones. Yixin-Board then
    /// sends the whole position again.
    fn answer_yixin_swap2(&mut self, stones: &Stones, offered: usize) -> Result<String, String> {
        let mut game = stones.to_moves(self.settings.rule()?)?;
        if game.moves().len() != offered {
            return Err(format!("that step follows {offered} stones, not {}", game.moves().len()));
        }
        let (budget, limit) = (self.settings.budget()?, self.settings.time_limits().turn());
        let turn = self.think(budget, limit, |engine, budget, _| {
            take_swap2_turn(engine, &mut game, &budget)
        })?;
        let choice = if offered == 3 { "SWAP1" } else { "SWAP2" };
        Ok(match turn {
            Swap2Turn::Places(count) => yixin::swap2_stones(&game, count),
            Swap2Turn::TakesBlack => format!("MESSAGE SWAP2 {choice} YES"),
            Swap2Turn::TakesWhite => format!("MESSAGE SWAP2 {choice} NO"),
        })
    }

    /// Runs `search`, and charges its time to the game. Meanwhile another thread sends the lines that
    /// `search` reports. That thread stops the search if the manager asks, or after `limit`, which a
    /// search that counts nodes would not keep to by itself.
    fn think<T>(
        &mut self,
        budget: Budget,
        limit: Option<Duration>,
        search: impl FnOnce(&mut E, Budget, Sender<String>) -> T,
    ) -> T {
        let (started, stop, is_yixin) =
            (Instant::now(), StopFlag::default(), self.settings.is_yixin());
        let (sender, reports) = channel::<String>();
        let (manager, reports) = (&self.manager, Mutex::new(reports));
        let poll = || {
            let (mut manager, elapsed) = (lock(manager), started.elapsed());
            // If the output has failed, so will the reply, and that reports the error.
            if lock(&reports).try_iter().try_for_each(|lines| manager.send(&lines)).is_err()
                || limit.is_some_and(|limit| elapsed >= limit)
                || manager.input.should_stop(elapsed)
                || (is_yixin && manager.input.has_moved_on())
            {
                stop.raise();
            }
        };
        let budget = budget.with_stop_flag(stop.clone());
        let result = with_ticks(POLL_INTERVAL, poll, || search(&mut self.engine, budget, sender));
        poll();
        self.settings.time_limits().spend(started.elapsed());
        result
    }

    fn report_style(&self, position: &Stones) -> ReportStyle {
        let has_blocks = self.settings.shows_detail();
        let has_messages = has_blocks && self.settings.is_yixin();
        ReportStyle { has_blocks, has_messages, size: position.size() }
    }
}

/// Which parts of a [`Report`] the manager has asked for.
#[derive(Clone, Copy)]
struct ReportStyle {
    has_blocks: bool,
    has_messages: bool,
    size: BoardSize,
}

impl ReportStyle {
    fn send(self, report: &Report, sender: &Sender<String>) {
        let blocks = report.blocks().filter(|_| self.has_blocks);
        let best_move = report.best_move().filter(|_| self.has_blocks && self.has_messages);
        let messages = report.messages(self.size).filter(|_| self.has_messages);
        // The receiver outlives the search.
        let _ = sender.send(blocks.chain(best_move).chain(messages).collect::<Vec<_>>().join("\n"));
    }
}

/// Has `strategy` take the turn of Swap2 that follows the moves of `game`, and plays its stones.
fn take_swap2_turn(
    strategy: &mut impl MoveStrategy,
    game: &mut Game,
    budget: &Budget,
) -> Result<Swap2Turn, String> {
    use ColourChoice::{Black, More, White};
    let offered = game.moves().len();
    let mut step = match offered {
        0 => OpeningStep::Place { left: 3 },
        3 => OpeningStep::Choose { choices: &[Black, White, More], held: White },
        5 => OpeningStep::Choose { choices: &[Black, White], held: Black },
        _ => return Err(format!("Swap2 offers 0, 3 or 5 stones, not {offered}")),
    };
    loop {
        let action =
            strategy.play_opening(game, step, budget).map_err(|error| error.to_string())?;
        step = match action {
            Action::Choice(Black) => return Ok(Swap2Turn::TakesBlack),
            Action::Choice(White) => return Ok(Swap2Turn::TakesWhite),
            Action::Choice(More) => OpeningStep::Place { left: 2 },
            Action::Move(decision) => {
                game.play(decision.cell()).map_err(|error| error.to_string())?;
                match step {
                    OpeningStep::Place { left: left @ 2.. } => {
                        OpeningStep::Place { left: left - 1 }
                    }
                    _ => return Ok(Swap2Turn::Places(game.moves().len() - offered)),
                }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use std::io::PipeWriter;
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::domain::{Decision, StrategyError};

    /// A strategy in the engine's place.
    struct Double<S>(S, Analysis);

    impl<S: MoveStrategy> MoveStrategy for Double<S> {
        fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
            self.0.choose(game, budget)
        }

        fn new_game(&mut self, seed: u64) {
            self.0.new_game(seed);
        }
    }

    impl<S: MoveStrategy> Engine for Double<S> {
        fn analysis(&mut self) -> &mut Analysis {
            &mut self.1
        }
    }

    fn serve(strategy: impl MoveStrategy, input: impl Read + Send + 'static) -> String {
        let mut output = Vec::new();
        let brain = Brain::new(Double(strategy, Analysis::new()), 0, input, &mut output);
        brain.unwrap().serve().unwrap();
        String::from_utf8(output).unwrap()
    }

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
        serve(Interrupted { manager: Some(manager), line }, input)
    }

    #[test]
    fn no_time_for_the_turn_means_move_now() {
        let line = "INFO evaluate 3,3\ninfo TIMEOUT_TURN 0\r\n";
        assert_eq!(replies("START 15\nBEGIN\n", line), "OK\n1,0\n");
    }

    #[test]
    fn yxstop_means_move_now_and_has_no_reply_of_its_own() {
        assert_eq!(replies("START 15\nyxstop\nBEGIN\n", "yxhashclear\nyxstop\n"), "OK\n1,0\n");
    }

    #[test]
    fn yixin_boards_next_position_ends_the_search_of_the_last() {
        assert!(replies("yxshowinfo\nSTART 15\nBEGIN\n", "start 15\n").ends_with("OK\n1,0\nOK\n"));
    }

    /// A strategy whose move is `x,0`, where `x` is how often it has been reset.
    struct CountsResets(i32);

    impl MoveStrategy for CountsResets {
        fn choose(&mut self, _: &Game, _: &Budget) -> Result<Decision, StrategyError> {
            Ok(Cell::new(1, self.0 + 1).into())
        }

        fn new_game(&mut self, _: u64) {
            self.0 += 1;
        }
    }

    #[test]
    fn only_for_yixin_board_do_the_tables_outlast_start() {
        for (script, reply) in [
            ("START 15\nSTART 15\nBEGIN\n", "2,0"),
            ("yxshowinfo\nSTART 15\nstart 15\nBEGIN\n", "1,0"),
            ("yxshowinfo\nSTART 15\nstart 20\nyxhashclear\nBEGIN\n", "3,0"),
        ] {
            assert_eq!(serve(CountsResets(0), script.as_bytes()).lines().last(), Some(reply));
        }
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
            ("INFO time_left 10000\nSTART 15\nBEGIN\n", "3,0"),
            ("INFO time_left 10000\nINFO time_increment 2000\nSTART 15\nBEGIN\n", "13,0"),
            ("START 15\nBOARD\n1,1,2\nINFO max_depth 2\nDONE\n", "9,2"),
            ("START 15\nINFO time_left 10000\nBEGIN\nRESTART\nBEGIN\n", "9,0"),
        ] {
            assert_eq!(
                serve(EchoBudget, script.as_bytes()).lines().last(),
                Some(reply),
                "{script}"
            );
        }
    }
}
