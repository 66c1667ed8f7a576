//! Tests of the built-in strategies, and the helpers that they share.

mod child;
mod club;
mod conformance;
mod figures;
mod levels;
mod simple;

use std::collections::BTreeSet;

use noughts::adapters::LevelStrategy;
use noughts::{Budget, Cell, Game, MoveStrategy, Rules};

use crate::{cell, played, rules};

fn level(level: u8) -> LevelStrategy {
    LevelStrategy::new(level).unwrap()
}

fn four_in_a_row() -> Rules {
    rules("6x7", 4).with_gravity().unwrap()
}

fn renju(moves: &str) -> Game {
    played(Game::new(rules("15", 5).with_renju().unwrap()), moves)
}

fn choose(strategy: &mut dyn MoveStrategy, game: &Game) -> Cell {
    strategy.choose(game, &Budget::default().with_nodes(200)).unwrap().cell()
}

/// Every move that the strategy makes in `game` under the seeds `0..seeds`.
fn choices(mut strategy: impl MoveStrategy, game: &Game, seeds: u64) -> BTreeSet<Cell> {
    let with_seed = |seed| {
        strategy.new_game(seed);
        choose(&mut strategy, game)
    };
    (0..seeds).map(with_seed).collect()
}

fn cells(list: &str) -> BTreeSet<Cell> {
    list.split(' ').map(cell).collect()
}
