//! The built-in sets. `docs/puzzles.md` has the commands that write their files.
//!
//! A file has a line for each puzzle, with six fields that spaces separate: the goal, the theme,
//! the level, the length, the moves so far, and the solutions with the best first. A move is a
//! letter and a number or, in the list of moves under gravity, a column's digit.

use std::ops::RangeInclusive;

use crate::adapters::saved::move_list::play_list;
use crate::adapters::strategies::LevelStrategy;
use crate::app::puzzle::{Goal, Prover, Puzzle, generate};
use crate::domain::{Cell, Game, Notation, Preset, Rules};

/// The AI levels whose games give the sets. They play sensibly, overlook enough, and are quick.
const PLAYERS: RangeInclusive<u8> = 4..=7;

/// Makes a set of up to `count` puzzles, the easiest first. Tic-tac-toe gives all that it has. `progress`
/// gets each puzzle that is found, with its game's number.
pub fn make_set(
    preset: Preset,
    count: usize,
    seed: u64,
    progress: impl FnMut(usize, &Puzzle),
) -> Vec<Puzzle> {
    let mut players: Vec<_> = PLAYERS.filter_map(LevelStrategy::new).collect();
    generate(&mut Prover::default(), &mut players, preset.rules(), count, seed, progress)
}

/// The built-in puzzles of a game, the easiest first. The unbounded board has none.
pub fn built_in(preset: Preset) -> Vec<Puzzle> {
    text_of(preset).lines().filter_map(|line| read(line, preset.rules())).collect()
}

pub(super) fn text_of(preset: Preset) -> &'static str {
    match preset {
        Preset::TicTacToe => include_str!("tic-tac-toe.txt"),
        Preset::FourInARow => include_str!("four-in-a-row.txt"),
        Preset::Gomoku => include_str!("gomoku.txt"),
        Preset::Renju => include_str!("renju.txt"),
        Preset::Infinite => "",
    }
}

fn read(line: &str, rules: Rules) -> Option<Puzzle> {
    let [goal, theme, level, length, moves, solutions] = *line.split(' ').collect::<Vec<_>>()
    else {
        return None;
    };
    let mut game = Game::new(rules);
    play_list(&mut game, moves).ok()?;
    let cell = |text| Notation::Letters.parse(text, rules.size().area()).ok();
    let solutions = solutions.split(',').map(cell).collect::<Option<_>>()?;
    let (level, length) = (level.parse().ok()?, length.parse().ok()?);
    Puzzle::new(game, Goal::named(goal)?, solutions, theme.parse().ok()?, level, length)
}

/// The text of the file for a built-in set.
pub fn set_text(puzzles: &[Puzzle]) -> String {
    let line = |puzzle: &Puzzle| {
        let rules = puzzle.game().rules();
        let letters = |&cell: &Cell| Notation::Letters.format(cell, rules.size().area());
        let short = |cell: &Cell| match rules.has_gravity() {
            true => cell.col.to_string(),
            false => letters(cell),
        };
        let moves: String = puzzle.game().moves().iter().map(short).collect();
        let solutions = puzzle.solutions().iter().map(letters).collect::<Vec<_>>().join(",");
        let (goal, theme) = (puzzle.goal().name(), puzzle.theme().name());
        format!("{goal} {theme} {} {} {moves} {solutions}\n", puzzle.level(), puzzle.length())
    };
    puzzles.iter().map(line).collect()
}
