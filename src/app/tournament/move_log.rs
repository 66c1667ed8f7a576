//! Records how long a strategy thinks, and what a program prints at each move.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::stats::{MoveTimes, OutputSize};
use crate::domain::{
    Action, Budget, Decision, ForfeitCause, Game, MoveStrategy, OpeningStep, PlayerId,
    StrategyError,
};

/// Once a game's excerpts exceed this size, each new one displaces the text of the one before.
/// That keeps the first moves, and the last, which may explain a crash.
pub(crate) const MAX_EXCERPT_BYTES_PER_GAME: usize = 16 * 1024;

/// Collects what one running program prints to standard error.
pub trait StderrCapture: Send {
    /// The program is about to be asked for this move of this game.
    fn begin_move(&self, game_number: u64, move_number: usize);

    /// Gives the program time to print what it has still to say about its latest move.
    fn await_late_output(&self, is_game_over: bool);

    /// Returns an excerpt of what was printed at the latest move, if anything was.
    fn end_move(&self) -> Option<String>;

    /// Returns how much was printed during the game.
    fn end_game(&self) -> OutputSize;

    /// The program has finished one pair's games.
    fn end_pair(&self);
}

/// A strategy that is wrapped with a move log. Clones share both, so the strategy can outlive the
/// session in which it plays.
#[derive(Clone)]
pub(super) struct Instrumented(Arc<Mutex<Shared>>);

struct Shared {
    strategy: Box<dyn MoveStrategy>,
    stderr: Option<Box<dyn StderrCapture>>,
    game_number: u64,
    /// The move that it was last asked for in this game. Its output is still being collected.
    latest_move: Option<usize>,
    log: MoveLog,
}

impl Instrumented {
    pub(super) fn new(
        strategy: Box<dyn MoveStrategy>,
        stderr: Option<Box<dyn StderrCapture>>,
    ) -> Self {
        let log = MoveLog::default();
        let shared = Shared { strategy, stderr, game_number: 0, latest_move: None, log };
        Self(Arc::new(Mutex::new(shared)))
    }

    pub(super) fn begin_game(&self, game_number: u64) {
        self.lock().game_number = game_number;
    }

    /// Returns the log of the game that has just ended.
    pub(super) fn end_game(&self) -> MoveLog {
        let shared = &mut *self.lock();
        if let Some(stderr) = &shared.stderr
            && let Some(move_number) = shared.latest_move.take()
        {
            stderr.await_late_output(true);
            shared.log.push(move_number, stderr.end_move());
            shared.log.output = stderr.end_game();
        }
        std::mem::take(&mut shared.log)
    }

    pub(super) fn end_pair(&self) {
        if let Some(stderr) = &self.lock().stderr {
            stderr.end_pair();
        }
    }

    fn record_turn<T>(
        &self,
        game: &Game,
        budget: &Budget,
        ask: impl FnOnce(&mut dyn MoveStrategy) -> Result<T, StrategyError>,
        is_move: fn(&T) -> bool,
    ) -> Result<T, StrategyError> {
        let Shared { strategy, stderr, game_number, latest_move, log } = &mut *self.lock();
        if let Some(stderr) = stderr {
            let move_number = game.moves().len() + 1;
            // Under an opening rule, a choice and the stone after it share a number.
            let earlier = latest_move.replace(move_number).filter(|&number| number != move_number);
            if let Some(earlier) = earlier {
                // Under a clock, the player would pay for the wait.
                if budget.time_left().is_none() {
                    stderr.await_late_output(false);
                }
                log.push(earlier, stderr.end_move());
            }
            stderr.begin_move(*game_number, move_number);
        }

        let started = Instant::now();
        let answer = ask(strategy);
        log.times.record(started.elapsed());
        log.has_moved |= answer.as_ref().is_ok_and(is_move);
        answer
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MoveStrategy for Instrumented {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        self.record_turn(game, budget, |strategy| strategy.choose(game, budget), |_| true)
    }

    fn play_opening(
        &mut self,
        game: &Game,
        step: OpeningStep,
        budget: &Budget,
    ) -> Result<Action, StrategyError> {
        // A bot's swap is declined for it, which does not show that it works.
        let is_move = |action: &Action| matches!(action, Action::Move(_));
        self.record_turn(
            game,
            budget,
            |strategy| strategy.play_opening(game, step, budget),
            is_move,
        )
    }

    fn new_game(&mut self, seed: u64) {
        self.lock().strategy.new_game(seed);
    }

    fn game_over(&mut self, game: &Game, player: PlayerId) {
        self.lock().strategy.game_over(game, player);
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.lock().strategy.failure_cause()
    }
}

/// What was measured about one entrant in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveLog {
    /// Whether any of its turns ended in a move.
    pub(crate) has_moved: bool,
    pub(crate) times: MoveTimes,
    pub(crate) output: OutputSize,
    pub(crate) excerpts: Vec<StderrExcerpt>,
}

impl MoveLog {
    fn push(&mut self, move_number: usize, text: Option<String>) {
        let Some(text) = text else { return };
        if let Some((previous, earlier)) = self.excerpts.split_last_mut() {
            let texts = earlier.iter().map_while(|excerpt| excerpt.text.as_ref());
            if texts.map(String::len).sum::<usize>() >= MAX_EXCERPT_BYTES_PER_GAME {
                previous.text = None;
            }
        }
        self.excerpts.push(StderrExcerpt { move_number, text: Some(text) });
    }
}

/// What a program printed while it chose one move, or just after its answer.
#[derive(Clone, Debug)]
pub(crate) struct StderrExcerpt {
    /// Counted from 1.
    pub(crate) move_number: usize,
    /// `None` if the text was over [`MAX_EXCERPT_BYTES_PER_GAME`].
    pub(crate) text: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_the_first_moves_and_the_last() {
        let mut log = MoveLog::default();
        for move_number in 1..=100 {
            log.push(move_number, Some("x".repeat(4096)));
        }
        let kept = log.excerpts.iter().filter(|excerpt| excerpt.text.is_some());
        assert_eq!(kept.map(|excerpt| excerpt.move_number).collect::<Vec<_>>(), [1, 2, 3, 4, 100]);
    }
}
