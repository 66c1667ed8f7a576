//! Any strategy as an engine.

use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};

use super::brain::Brain;
use super::inbox::Inbox;
use crate::domain::MoveStrategy;

/// Answers a manager's commands until `END`, or the end of the input.
///
/// # Errors
/// If a stream fails.
pub fn serve_gomocup(
    strategy: impl MoveStrategy,
    seed: u64,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let inbox = Mutex::new(Inbox::open(input)?);
    let inbox = || inbox.lock().unwrap_or_else(PoisonError::into_inner);
    let mut brain = Brain::new(strategy, seed, |thought| inbox().calls_time(thought));
    loop {
        let Some(line) = inbox().next()? else { return Ok(()) };
        let Some(reply) = brain.hear(&line) else { continue };
        if inbox().is_dismissed() {
            return Ok(());
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
}

#[cfg(test)]
mod tests {
    use std::io::PipeWriter;
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::domain::{Budget, Cell, Decision, Game, StrategyError};

    /// Has the manager send its last line in the middle of a think, which only a stop ends.
    struct Interrupted {
        manager: Option<PipeWriter>,
        line: &'static str,
    }

    impl MoveStrategy for Interrupted {
        fn choose(&mut self, _: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
            sleep(Duration::from_millis(60));
            let mut manager = self.manager.take().unwrap();
            manager.write_all(self.line.as_bytes()).unwrap();
            // Without a line it is the end of the input that interrupts.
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

    /// Moves to the row that is the budget's depth, and the column that is its time in tenths.
    struct Telltale;

    impl MoveStrategy for Telltale {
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
            serve_gomocup(Telltale, 0, script.as_bytes(), &mut output).unwrap();
            assert_eq!(String::from_utf8(output).unwrap().lines().last(), Some(reply), "{script}");
        }
    }
}
