//! The JSON forms of a puzzle and of its card. The program's output, the data folder and the
//! browser's storage all use them. `docs/puzzles.md` lists the keys.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::state_of;
use crate::adapters::record::{pair, pairs};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::quoted;
use crate::app::puzzle::{Card, Goal, Puzzle, is_solved_exactly};
use crate::domain::Cell;

/// `{"puzzles": [...]}`, on one line.
///
/// # Errors
/// Never, since every key is a string.
pub fn puzzles_json(puzzles: &[Puzzle]) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct List {
        puzzles: Vec<PuzzleRecord>,
    }
    serde_json::to_string(&List { puzzles: puzzles.iter().cloned().map(PuzzleRecord).collect() })
}

/// A puzzle that can be written as JSON. Reading one checks it against the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Keys", into = "Keys")]
pub struct PuzzleRecord(pub Puzzle);

#[derive(Serialize, Deserialize)]
struct Keys {
    /// A saved game.
    game: Value,
    goal: String,
    /// In reading order.
    solutions: Vec<[i32; 2]>,
    theme: String,
    level: u8,
    best: [i32; 2],
    length: u32,
    #[serde(skip_deserializing)]
    proof: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<[i32; 2]>,
}

impl From<PuzzleRecord> for Keys {
    fn from(PuzzleRecord(puzzle): PuzzleRecord) -> Self {
        let saved = SavedGame::of(&state_of(&puzzle));
        let mut solutions = pairs(puzzle.solutions());
        let best = solutions[0];
        solutions.sort_unstable();
        Self {
            // This cannot fail: a saved game is JSON.
            game: serde_json::from_str(&saved.to_json()).unwrap_or_default(),
            goal: puzzle.goal().name().into(),
            solutions,
            theme: puzzle.theme().name().into(),
            level: puzzle.level(),
            best,
            length: puzzle.length(),
            proof: match puzzle.goal() {
                _ if is_solved_exactly(puzzle.game()) => "solver",
                Goal::Win => "search",
                Goal::Save => "elimination",
            },
            played: puzzle.played().map(pair),
        }
    }
}

impl TryFrom<Keys> for PuzzleRecord {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        let cell = |[row, col]: [i32; 2]| Cell::new(row, col);
        let saved = SavedGame::from_json(&keys.game.to_string());
        let game = saved.map_err(|error| format!("game: {error}"))?.into_game();
        let goal = Goal::named(&keys.goal).ok_or(format!("{} is no goal", quoted(&keys.goal)))?;
        let theme = keys.theme.parse().or(Err(format!("{} is no theme", quoted(&keys.theme))))?;
        let others = keys.solutions.into_iter().filter(|&other| other != keys.best);
        let solutions = [keys.best].into_iter().chain(others).map(cell).collect();
        let puzzle = Puzzle::new(game, goal, solutions, theme, keys.level, keys.length)
            .ok_or("a puzzle has two players, legal solutions and a level from 1 to 5")?;
        Ok(Self(puzzle.with_played(keys.played.map(cell))))
    }
}

/// A [`Card`] that can be written as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardRecord {
    streak: u8,
    due: Option<u64>,
}

impl CardRecord {
    /// The record of `card`.
    pub fn of(Card { streak, due }: Card) -> Self {
        Self { streak, due }
    }

    /// The card.
    pub fn card(self) -> Card {
        Card { streak: self.streak, due: self.due }
    }
}
