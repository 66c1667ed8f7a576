//! The search as its callers see it.

mod budgets;
pub(super) mod fours;
mod play;
mod proofs;
mod renju;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Found, Score, Search};
use crate::domain::{Budget, Cell, Game, PlayerId, Rules};
use crate::engine::limits::SearchLimits;

const MEMORY: usize = 1_000_000;

pub(super) fn rules(size: &str, length: usize, exact: bool) -> Rules {
    Rules::new(size.parse().unwrap()).with_win_length(length).unwrap().with_exact(exact)
}

pub(super) fn renju(size: &str) -> Rules {
    rules(size, 5, false).with_renju().unwrap()
}

pub(super) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub(super) fn limits(nodes: u64) -> SearchLimits {
    SearchLimits::start(&Budget::default().with_nodes(nodes))
}

/// Up to so many random moves, none of which ends the game.
pub(super) fn random_game(rules: Rules, moves: usize, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..moves {
        game.play(random_cell(&game, rng)).unwrap();
        if game.is_over() {
            game.undo();
        }
    }
    game
}

fn random_cell(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Cell {
    let legal: Vec<_> = game.legal_moves().collect();
    legal[rng.random_range(0..legal.len())]
}

/// A game with the mover's marks and the other player's set up.
fn set_up(rules: Rules, own: &[(i32, i32)], other: &[(i32, i32)]) -> Game {
    let own = own.iter().map(|&cell| (cell.into(), PlayerId::FIRST));
    let other = other.iter().map(|&cell| (cell.into(), PlayerId::SECOND));
    Game::new(rules).with_setup(own.chain(other)).unwrap()
}

/// An unfinished game in which about so many cells in a hundred are each player's.
pub(super) fn scattered(rules: Rules, percents: [u32; 2], rng: &mut Xoshiro256PlusPlus) -> Game {
    loop {
        let empty = Game::new(rules);
        let marks = empty.free_cells().iter().filter_map(|&cell| match rng.random_range(0..100) {
            roll if roll < percents[0] => Some((cell, PlayerId::FIRST)),
            roll => (roll < percents[0] + percents[1]).then_some((cell, PlayerId::SECOND)),
        });
        let game = Game::new(rules).with_setup(marks).unwrap();
        let mover = if rng.random() { PlayerId::FIRST } else { PlayerId::SECOND };
        if let Some(game) = game.with_first_mover(mover).ok().filter(|game| !game.is_over()) {
            return game;
        }
    }
}

fn find(game: &Game, nodes: u64) -> Found {
    let found = Search::default().run(game, &mut limits(nodes), MEMORY);
    assert_eq!(game.check(found.cell), Ok(()), "{game:?}");
    found
}

fn winning_cells(game: &Game, player: PlayerId) -> Vec<Cell> {
    game.free_cells().iter().copied().filter(|&cell| game.would_win(cell, player)).collect()
}

fn waiter(game: &Game) -> PlayerId {
    game.turn_order().last().unwrap()
}
