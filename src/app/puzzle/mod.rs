//! Puzzles: positions in which the player to move can force a win, or must find a defence.
//! `docs/puzzles.md` gives the rules in words.
//!
//! | Module | Job |
//! |---|---|
//! | `prover` | asks the engine for proofs, and for the lines that show them |
//! | `theme` | names a winning line, and measures how hard it is |
//! | `find` | turns a position, or a mistake in a game, into a puzzle |
//! | `generate` | makes a whole set from the engine's own games |
//! | `judge` | judges a move, replies to it, and gives hints |
//! | `schedule` | says when a puzzle comes back |
//!
//! Every search counts nodes, so a puzzle and a judgement are the same on every machine.

mod find;
mod generate;
mod judge;
mod prover;
mod schedule;
#[cfg(test)]
mod tests;
mod theme;

use std::ops::RangeInclusive;

pub use self::find::{from_mistake, from_mistakes};
pub(crate) use self::generate::generate;
pub use self::judge::{HintStage, Judgement, PuzzleHint, hint, judge, solution};
pub use self::prover::Prover;
pub use self::schedule::{Card, Priority};
pub use self::theme::Theme;
use crate::domain::{Cell, Game, derive_seed};
use crate::engine::Analysis;

/// The levels, from the easiest to the hardest.
pub const LEVELS: RangeInclusive<u8> = 1..=5;

/// On a board of up to this number of cells, a solver proves the value of every move.
const MAX_SOLVED_CELLS: usize = 49;

/// What the player to move has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// Force a win.
    Win,
    /// Avoid the forced loss that follows most moves.
    Save,
}

impl Goal {
    /// `win` or `save`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Save => "save",
        }
    }

    /// The goal with this [`name`](Self::name).
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Win, Self::Save].into_iter().find(|goal| goal.name() == name)
    }
}

/// A position with a goal, and the first moves that reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    goal: Goal,
    /// Legal moves, the best first. Never empty.
    solutions: Vec<Cell>,
    theme: Theme,
    level: u8,
    length: u32,
    played: Option<Cell>,
}

impl Puzzle {
    /// It is `None` unless `game` has two players, `level` is one of [`LEVELS`], and `solutions`
    /// holds one or more legal moves. The best of them comes first.
    pub(crate) fn new(
        game: Game,
        goal: Goal,
        solutions: Vec<Cell>,
        theme: Theme,
        level: u8,
        length: u32,
    ) -> Option<Self> {
        let is_valid = game.player_count() == 2
            && LEVELS.contains(&level)
            && !solutions.is_empty()
            && solutions.iter().all(|&cell| game.check(cell).is_ok());
        is_valid.then_some(Self { game, goal, solutions, theme, level, length, played: None })
    }

    /// The same puzzle, made from the mistake `played`. An illegal move counts as none.
    pub(crate) fn with_played(self, played: Option<Cell>) -> Self {
        Self { played: played.filter(|&cell| self.game.check(cell).is_ok()), ..self }
    }

    /// The game so far. The solver is to move.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the solver has to do.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The first moves that reach the goal, the best first.
    pub fn solutions(&self) -> &[Cell] {
        &self.solutions
    }

    /// The idea of the win. In a save, that is the win which the opponent threatens.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// How hard it is: one of [`LEVELS`].
    pub fn level(&self) -> u8 {
        self.level
    }

    /// The winner's moves in the line that gives the theme and the level.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The move that was played here, if the puzzle comes from a mistake.
    pub fn played(&self) -> Option<Cell> {
        self.played
    }

    /// A key for storage. It depends on the position alone, and is the same in every release.
    pub fn id(&self) -> String {
        position_id(&self.game)
    }

    /// Whether this is the `earlier` puzzle again: the same player has missed the same move on the
    /// next turn.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self.goal == earlier.goal
            && self.game.moves().len() == earlier.game.moves().len() + 2
            && self.game.moves().starts_with(earlier.game.moves())
            && self.solutions.iter().any(|cell| earlier.solutions.contains(cell))
    }
}

/// Whether a puzzle in this game has the value of every move proved. On any other board a draw is
/// out of reach, so only wins and losses are.
pub(crate) fn is_solved_exactly(game: &Game) -> bool {
    let sides = game.rules().size().sides();
    Analysis::can_solve(game) && sides.is_some_and(|(rows, cols)| rows * cols <= MAX_SOLVED_CELLS)
}

/// A hash of the rules, the marks and the player to move, as 16 hexadecimal digits. Stored files
/// hold it, so unlike [`Game::key`] it must never change.
pub(crate) fn position_id(game: &Game) -> String {
    let rules = game.rules();
    let (rows, cols) = rules.size().sides().unwrap_or_default();
    let flags = [rules.is_exact(), rules.has_gravity(), rules.is_renju()].map(usize::from);
    let header = [rows, cols, rules.win_length(), game.to_move().index()].into_iter().chain(flags);
    let mut marks: Vec<_> = game.marks().collect();
    marks.sort_unstable();
    let marks = marks
        .into_iter()
        .flat_map(|(cell, owner)| [cell.row as u64, cell.col as u64, owner.index() as u64]);
    format!("{:016x}", header.map(|part| part as u64).chain(marks).fold(0, derive_seed))
}

/// The position after `cell`, if that move is legal.
fn after(game: &Game, cell: Cell) -> Option<Game> {
    let mut after = game.clone();
    after.play(cell).ok()?;
    Some(after)
}
