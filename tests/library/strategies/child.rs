//! A scripted small child, who plays Connect Four.

use noughts::{Budget, Cell, Decision, Game, MoveStrategy, PlayerId, StrategyError};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Where a child plays when it sees nothing to win or to block.
#[derive(Clone, Copy, Debug)]
pub enum Habit {
    Anywhere,
    Middle,
    /// Mostly on top of its own last mark.
    Stacks,
}

pub struct Child {
    /// The chance of taking a win in a row or a column. For a diagonal it is a third of that.
    wins: f64,
    /// The same for a block.
    blocks: f64,
    habit: Habit,
    rng: Xoshiro256PlusPlus,
}

impl Child {
    pub fn new(wins: f64, blocks: f64, habit: Habit) -> Self {
        Self { wins, blocks, habit, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    fn noticed_win(&mut self, game: &Game, player: PlayerId, chance: f64) -> Option<Cell> {
        game.legal_moves().filter(|&cell| game.would_win(cell, player)).find(|&cell| {
            let run = |rows, cols| {
                (1..)
                    .take_while(|n| game.owner(cell.offset(n * rows, n * cols)) == Some(player))
                    .count()
            };
            let is_straight = run(1, 0) >= 3 || run(0, 1) + run(0, -1) >= 3;
            self.rng.random_bool(if is_straight { chance } else { chance / 3.0 })
        })
    }

    fn habitual_move(&mut self, game: &Game) -> Cell {
        let own_last = game.moves().iter().rev().nth(1);
        let weight = |cell: &Cell| match self.habit {
            Habit::Middle => 4 - (cell.col - 4).abs(),
            Habit::Stacks if own_last.is_some_and(|last| last.col == cell.col) => 8,
            Habit::Stacks | Habit::Anywhere => 1,
        };
        let tickets: Vec<Cell> =
            game.legal_moves().flat_map(|cell| vec![cell; weight(&cell) as usize]).collect();
        *tickets.choose(&mut self.rng).unwrap()
    }
}

impl MoveStrategy for Child {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let opponent = game.turn_order().last().unwrap();
        let cell = (self.noticed_win(game, game.to_move(), self.wins))
            .or_else(|| self.noticed_win(game, opponent, self.blocks));
        Ok(Decision::new(cell.unwrap_or_else(|| self.habitual_move(game))))
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }
}
