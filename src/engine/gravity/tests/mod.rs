//! The solver and the lookahead against plain negamax.

mod budget;
mod negamax;
mod play;
mod values;

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::domain::{Budget, Cell, DIRECTIONS, Game, PlayerId, Rules};
use crate::engine::limits::SearchLimits;

const MEMORY: usize = 16_000_000;

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap().with_gravity().unwrap()
}

fn played(rules: Rules, columns: &[i32]) -> Game {
    let mut game = Game::new(rules);
    for &col in columns {
        game.play(game.landing(col).unwrap()).unwrap();
    }
    game
}

fn nodes(limit: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(limit))
}

fn ample() -> SearchLimits {
    nodes(20_000_000)
}

/// Seeded unfinished positions, `each` for every board with and without exact rules. A board comes
/// with as many empty cells as negamax can take.
fn samples(seed: u64, each: usize) -> impl Iterator<Item = Game> {
    const BOARDS: [(&str, usize, usize); 19] = [
        ("3", 2, 8),
        ("4", 3, 13),
        ("4", 4, 12),
        ("3x6", 3, 12),
        ("5", 4, 14),
        ("7x4", 3, 15),
        ("6x5", 4, 16),
        ("6x7", 4, 15),
        ("5x8", 5, 12),
        ("8", 4, 14),
        ("6x11", 4, 13),
        ("8x16", 5, 13),
        ("11", 7, 12),
        ("64x2", 3, 20),
        ("64x2", 64, 20),
        ("2x64", 4, 9),
        ("2x32", 32, 7),
        ("1x100", 3, 7),
        ("100x1", 2, 9),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (BOARDS.into_iter())
        .flat_map(|(board, win, empty)| {
            [false, true].map(|exact| (rules(board, win).with_exact(exact), empty))
        })
        .flat_map(move |(rules, empty)| (0..each).map(move |nth| (rules, empty - nth % 2)))
        .filter_map(move |(rules, empty)| heaped(rules, empty, &mut rng))
}

/// A set-up of marks in any numbers, with either player to move. Its empty cells lie close
/// together, and it has no win at once if that can be helped.
fn heaped(rules: Rules, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let (rows, cols) = rules.size().sides().unwrap();
    let mut room = vec![0; cols];
    let columns: Vec<usize> = (0..cols).collect();
    let near = columns.windows(cols.min(empty / 2 + 1)).collect::<Vec<_>>().choose(rng)?.to_vec();
    for _ in 0..empty {
        let open: Vec<_> = near.iter().filter(|&&col| room[col] < rows as i32).collect();
        if let Some(&&col) = open.choose(rng) {
            room[col] += 1;
        }
    }
    let room = |cell: &Cell| room[cell.col as usize - 1];
    let cells: Vec<Cell> = rules.size().area().cells().collect();
    let landings: Vec<Cell> = cells.iter().copied().filter(|cell| cell.row == room(cell)).collect();

    let mut owners = HashMap::new();
    let (mut marks, mut players) = (Vec::new(), [PlayerId::FIRST, PlayerId::SECOND]);
    for &cell in cells.iter().rev().filter(|cell| cell.row > room(cell)) {
        let danger = |&player: &PlayerId| {
            let owned = |at: Cell| at == cell || owners.get(&at) == Some(&player);
            let run = |from: Cell, down: i32, right: i32| {
                (1..).take_while(|steps| owned(from.offset(steps * down, steps * right))).count()
            };
            let wins = |from: Cell| {
                let others =
                    |&(down, right): &(i32, i32)| run(from, down, right) + run(from, -down, -right);
                DIRECTIONS.iter().any(|way| others(way) + 1 >= rules.win_length())
            };
            (wins(cell), landings.iter().any(|&landing| wins(landing)))
        };
        players.shuffle(rng);
        let player = players.into_iter().min_by_key(danger)?;
        owners.insert(cell, player);
        marks.push((cell, player));
    }
    let game = Game::new(rules).with_setup(marks).unwrap().with_first_mover(players[0]).unwrap();
    Some(game).filter(|game| !game.is_over())
}
