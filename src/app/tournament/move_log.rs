//! Watches one strategy: how long it thinks, and what it prints at each move.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::results::PlayerStats;
use crate::adapters::bot::OutputLimit;
use crate::adapters::text::{counted, printable};
use crate::domain::{Budget, Decision, Game, MoveStrategy, StrategyError};

/// Of what is printed for a move, so many lines are kept from the start and from the end, where a
/// stack trace has its cause.
const FIRST_LINES: usize = 3;
const LAST_LINES: usize = 12;
const LONGEST_LINE: usize = 240;

/// Once a game's remarks hold this much, only the latest move's is kept beyond them.
const BYTES_A_GAME: usize = 8 * 1024;

/// What was printed for a move.
#[derive(Clone, Debug)]
pub(crate) struct StderrExcerpt {
    /// The move's number, from 1.
    pub(crate) turn: usize,
    pub(crate) text: String,
}

/// Shared by the job, the strategy and the threads that read a program's output.
#[derive(Clone, Default)]
pub(crate) struct MoveLog(Arc<Mutex<Notes>>);

#[derive(Default)]
struct Notes {
    game: u64,
    /// The numbers of the game and the move that were last asked about.
    asked: Option<(u64, usize)>,
    /// What has been printed since the last answer.
    excerpt: Excerpt,
    excerpts: Vec<StderrExcerpt>,
    bytes: usize,
    stats: PlayerStats,
    ration: OutputLimit,
}

impl MoveLog {
    pub(crate) fn begin_game(&self, number: u64) {
        let mut notes = self.notes();
        (notes.game, notes.bytes) = (number, 0);
        notes.excerpts.clear();
    }

    /// Notes a line. If it is within the ration, returns when it came, and the line made printable.
    pub(crate) fn hear(&self, line: &str) -> Option<(String, String)> {
        let mut notes = self.notes();
        notes.stats.lines += 1;
        notes.stats.bytes += line.len() as u64;
        notes.excerpt.push(line);
        let line = notes.ration.filter(line)?;
        let when = notes.asked.map(|(game, turn)| format!("game {game}, move {turn}"));
        Some((when.unwrap_or("start".into()), line))
    }

    /// This game's.
    pub(crate) fn excerpts(&self) -> Vec<StderrExcerpt> {
        self.notes().excerpts.clone()
    }

    /// Hands in what was noted during a pair's games, and starts a new ration for the next.
    pub(crate) fn end_pair(&self) -> PlayerStats {
        let mut notes = self.notes();
        notes.ration = OutputLimit::default();
        std::mem::take(&mut notes.stats)
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Notes {
    fn end_turn(&mut self, turn: usize) {
        let Some(text) = std::mem::take(&mut self.excerpt).text() else { return };
        if let Some(previous) = self.excerpts.last_mut().filter(|_| self.bytes > BYTES_A_GAME) {
            previous.text = "(left out)".into();
        }
        self.bytes += text.len();
        self.excerpts.push(StderrExcerpt { turn, text });
    }
}

/// A strategy with a notebook. Clones share both, so that it can outlast a session.
#[derive(Clone)]
pub(crate) struct Instrumented {
    strategy: Arc<Mutex<Box<dyn MoveStrategy>>>,
    pub(crate) notebook: MoveLog,
}

impl Instrumented {
    pub(crate) fn new(strategy: Box<dyn MoveStrategy>, notebook: MoveLog) -> Self {
        Self { strategy: Arc::new(Mutex::new(strategy)), notebook }
    }

    fn strategy(&self) -> MutexGuard<'_, Box<dyn MoveStrategy>> {
        self.strategy.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MoveStrategy for Instrumented {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        let turn = game.moves().len() + 1;
        let mut notes = self.notebook.notes();
        notes.asked = Some((notes.game, turn));
        drop(notes);

        let asked = Instant::now();
        let decision = self.strategy().choose(game, budget);
        let time = asked.elapsed();

        let mut notes = self.notebook.notes();
        notes.stats.time_move(time);
        notes.end_turn(turn);
        decision
    }

    fn new_game(&mut self, seed: u64) {
        self.strategy().new_game(seed);
    }
}

/// The first and the last of any number of lines.
#[derive(Default)]
struct Excerpt {
    lines: VecDeque<String>,
    skipped: u64,
}

impl Excerpt {
    fn push(&mut self, line: &str) {
        if self.lines.len() == FIRST_LINES + LAST_LINES {
            self.lines.remove(FIRST_LINES);
            self.skipped += 1;
        }
        let kept = &line[..line.floor_char_boundary(LONGEST_LINE)];
        self.lines.push_back(kept.to_owned() + if kept.len() < line.len() { "…" } else { "" });
    }

    fn text(mut self) -> Option<String> {
        if self.skipped > 0 {
            self.lines.insert(FIRST_LINES, format!("({} left out)", counted(self.skipped, "line")));
        }
        self.lines.iter().map(|line| printable(line)).reduce(|text, line| text + "\n" + &line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_its_end_at_the_first_moves_and_the_last() {
        let notebook = MoveLog::default();
        for turn in 1..=100 {
            (1..=50).for_each(|line| _ = notebook.hear(&format!("{line}\x1b {}", "é".repeat(200))));
            notebook.notes().end_turn(turn);
        }
        let excerpts = notebook.excerpts();
        for kept in [&excerpts[0], &excerpts[99]] {
            let starts: Vec<_> =
                kept.text.lines().flat_map(|line| line.split(' ').next()).collect();
            assert_eq!(starts[..5], ["1", "2", "3", "(35", "39"]);
            assert_eq!(starts.last(), Some(&"50"));
        }
        assert!(
            excerpts.iter().map(|excerpt| excerpt.text.len()).sum::<usize>() < 2 * BYTES_A_GAME
        );
        assert_eq!(notebook.end_pair().lines, 5000);
    }
}
