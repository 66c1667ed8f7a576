//! The solver against plain negamax, as a whole and rule by rule.

mod budget;
mod negamax;
mod rules;
mod values;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::domain::{Budget, Cell, Game, PlayerId, Rules};
use crate::engine::limits::SearchLimits;

const MEMORY: usize = 64_000_000;

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

fn played(rules: Rules, moves: &[(i32, i32)]) -> Game {
    let mut game = Game::new(rules);
    for &cell in moves {
        game.play(cell.into()).unwrap();
    }
    game
}

fn nodes(limit: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(limit))
}

fn ample() -> SearchLimits {
    nodes(20_000_000)
}

/// Seeded unfinished positions with few enough empty cells for negamax: `each` for every board,
/// with and without exact rules.
fn samples(seed: u64, each: usize, empty: usize) -> impl Iterator<Item = Game> {
    const BOARDS: [(&str, usize); 12] = [
        ("4", 2),
        ("4", 3),
        ("4", 4),
        ("3x6", 3),
        ("1x16", 3),
        ("2x9", 3),
        ("5", 3),
        ("5", 4),
        ("7x4", 4),
        ("6", 4),
        ("7", 5),
        ("9x8", 5),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (BOARDS.into_iter())
        .flat_map(|(board, win)| [false, true].map(|exact| rules(board, win).with_exact(exact)))
        .flat_map(move |rules| std::iter::repeat_n(rules, each))
        .filter_map(move |rules| scattered(rules, empty, &mut rng))
}

/// A set-up of marks in any numbers. Its empty cells lie close together, and it avoids threats for
/// the most part, or nearly every sample would be decided in a move.
fn scattered(rules: Rules, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let setup = |marks: &[(Cell, PlayerId)]| Game::new(rules).with_setup(marks.to_vec()).unwrap();
    let mut cells = Game::new(rules).free_cells().to_vec();
    let centre = cells[rng.random_range(0..cells.len())];
    cells.sort_by_cached_key(|cell| 4 * cell.distance(centre) + rng.random_range(0..10));
    let (gaps, marked) = cells.split_at(empty);
    let calm = rng.random_range(0..4) > 0;
    let mut marks = Vec::new();
    for &cell in marked {
        let first = rng.random_range(0..2);
        let danger = |&player: &PlayerId| {
            let game = setup(&[&marks[..], &[(cell, player)]].concat());
            (game.is_over(), calm && gaps.iter().any(|&gap| game.would_win(gap, player)))
        };
        let player = [first, 1 - first].map(PlayerId::new).into_iter().min_by_key(danger)?;
        marks.push((cell, player));
    }
    Some(setup(&marks)).filter(|game| !game.is_over())
}
