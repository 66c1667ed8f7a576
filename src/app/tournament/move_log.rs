//! Records how long a strategy thinks, and what a program prints at each move.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::domain::{Budget, Decision, ForfeitCause, Game, MoveStrategy, StrategyError};

/// Once a game's excerpts exceed this size, each new one displaces the text of the one before.
/// That keeps the first moves, and the last, which may explain a crash.
const MAX_EXCERPT_BYTES_PER_GAME: usize = 8 * 1024;

/// Collects what one running program prints to standard error.
pub trait StderrCapture: Send {
    /// The program is about to be asked for this move of this game.
    fn begin_move(&self, game_number: u64, move_number: usize);

    /// Returns an excerpt of what was printed since the previous move, if anything was.
    fn end_move(&self) -> Option<String>;

    /// The program has finished one pair's games. Returns how much it printed during them.
    fn end_pair(&self) -> OutputSize;
}

/// A strategy that is wrapped with a move log. Clones share both, so the strategy can outlive the
/// session in which it plays.
#[derive(Clone)]
pub(super) struct Instrumented(Arc<Mutex<Shared>>);

struct Shared {
    strategy: Box<dyn MoveStrategy>,
    stderr: Option<Box<dyn StderrCapture>>,
    log: MoveLog,
    stats: PlayerStats,
}

impl Instrumented {
    pub(super) fn new(
        strategy: Box<dyn MoveStrategy>,
        stderr: Option<Box<dyn StderrCapture>>,
    ) -> Self {
        let (log, stats) = Default::default();
        Self(Arc::new(Mutex::new(Shared { strategy, stderr, log, stats })))
    }

    pub(super) fn begin_game(&self, game_number: u64) {
        self.lock().log = MoveLog { game_number, ..MoveLog::default() };
    }

    /// What was printed during the current game.
    pub(super) fn excerpts(&self) -> Vec<StderrExcerpt> {
        self.lock().log.excerpts.clone()
    }

    /// Returns the statistics of the pair's games that have just ended, and resets them.
    pub(super) fn end_pair(&self) -> PlayerStats {
        let mut shared = self.lock();
        let mut stats = std::mem::take(&mut shared.stats);
        if let Some(stderr) = &shared.stderr {
            stats.output = stderr.end_pair();
        }
        stats
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MoveStrategy for Instrumented {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let Shared { strategy, stderr, log, stats } = &mut *self.lock();
        let move_number = game.moves().len() + 1;
        if let Some(stderr) = stderr {
            stderr.begin_move(log.game_number, move_number);
        }

        let started = Instant::now();
        let decision = strategy.choose(game, budget);
        stats.record_move(started.elapsed());

        if let Some(text) = stderr.as_ref().and_then(|stderr| stderr.end_move()) {
            log.push(move_number, text);
        }
        decision
    }

    fn new_game(&mut self, seed: u64) {
        self.lock().strategy.new_game(seed);
    }

    fn failure_cause(&self) -> ForfeitCause {
        self.lock().strategy.failure_cause()
    }
}

/// What one program printed at each move of one game.
#[derive(Default)]
struct MoveLog {
    game_number: u64,
    excerpts: Vec<StderrExcerpt>,
    /// The total size of every text that has been pushed.
    bytes: usize,
}

impl MoveLog {
    fn push(&mut self, move_number: usize, text: String) {
        if self.bytes > MAX_EXCERPT_BYTES_PER_GAME
            && let Some(previous) = self.excerpts.last_mut()
        {
            previous.text = None;
        }
        self.bytes += text.len();
        self.excerpts.push(StderrExcerpt { move_number, text: Some(text) });
    }
}

/// What a program printed while it chose one move.
#[derive(Clone, Debug)]
pub(crate) struct StderrExcerpt {
    /// Counted from 1.
    pub(crate) move_number: usize,
    /// `None` if the text was dropped to save space.
    pub(crate) text: Option<String>,
}

/// An amount of printed text.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputSize {
    /// The number of lines.
    pub lines: u64,
    /// Their total length.
    pub bytes: u64,
}

/// What is measured about an entrant, apart from its score.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerStats {
    /// The index of the first game that it forfeited, and the reason.
    first_forfeit: Option<(u64, String)>,
    output: OutputSize,
    timed_moves: u64,
    total_time: Duration,
    longest_time: Duration,
}

impl PlayerStats {
    /// The reason for its first forfeit.
    pub(super) fn first_forfeit(&self) -> Option<&str> {
        self.first_forfeit.as_ref().map(|(_, reason)| reason.as_str())
    }

    /// How much it printed to standard error.
    pub(crate) fn output(&self) -> OutputSize {
        self.output
    }

    pub(crate) fn timed_moves(&self) -> u64 {
        self.timed_moves
    }

    /// The mean and the longest time for a move, if any move was timed.
    pub(crate) fn move_times(&self) -> Option<[Duration; 2]> {
        (self.timed_moves > 0)
            .then(|| [self.total_time.div_f64(self.timed_moves as f64), self.longest_time])
    }

    /// Keeps the forfeit with the lowest `game_index`, in whatever order the games finish.
    pub(super) fn record_forfeit(&mut self, game_index: u64, reason: &str) {
        if self.first_forfeit.as_ref().is_none_or(|(first, _)| game_index < *first) {
            self.first_forfeit = Some((game_index, reason.to_owned()));
        }
    }

    fn record_move(&mut self, time: Duration) {
        self.timed_moves += 1;
        self.total_time += time;
        self.longest_time = self.longest_time.max(time);
    }

    pub(super) fn merge(&mut self, other: Self) {
        if let Some((game_index, reason)) = other.first_forfeit {
            self.record_forfeit(game_index, &reason);
        }
        self.output.lines += other.output.lines;
        self.output.bytes += other.output.bytes;
        self.timed_moves += other.timed_moves;
        self.total_time += other.total_time;
        self.longest_time = self.longest_time.max(other.longest_time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_the_first_moves_and_the_last() {
        let mut log = MoveLog::default();
        for move_number in 1..=100 {
            log.push(move_number, "x".repeat(3600));
        }
        assert!(log.excerpts[0].text.is_some() && log.excerpts[99].text.is_some());
        let texts = log.excerpts.iter().filter_map(|excerpt| excerpt.text.as_ref());
        assert!(texts.map(String::len).sum::<usize>() < 2 * MAX_EXCERPT_BYTES_PER_GAME);
    }
}
