//! Games of the search against itself, from random openings that it finds about even.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::domain::{BoardSize, Budget, Cell, Game, Rules};
use crate::engine::meter::Meter;
use crate::engine::search::Search;
use crate::engine::search::model::Model;
use crate::engine::search::value::{self, ODDS_UNIT, Value};

const SIDE: i32 = 15;
const MEMORY: usize = 4_000_000;
/// Openings are drawn again, up to this often, while one side's odds are better than e to 1.
const OPENING_DRAWS: usize = 6;
/// A game this long has little left to teach.
const MAX_MOVES: usize = 110;
/// One move in so many is a random neighbour of the best, as a search meets bad moves too.
const STRAY_ONE_IN: u32 = 12;
/// How much of a position's label comes from the positions after it.
const HINDSIGHT: f32 = 0.7;

/// One searched position of a game.
pub(super) struct Turn {
    pub(super) best: Cell,
    pub(super) played: Cell,
    pub(super) value: Value,
    /// The expected result for the mover, knowing how the game went on.
    pub(super) label: f32,
}

pub(super) struct SelfPlay {
    search: Search,
    budget: Budget,
}

impl SelfPlay {
    pub(super) fn new(model: Arc<Model>, nodes: u64) -> Self {
        let search = Search { model: Some(model), ..Search::default() };
        Self { search, budget: Budget::default().with_nodes(nodes) }
    }

    /// Plays one game, until a result is proved. Returns its opening and the turns after it.
    pub(super) fn play(&mut self, rng: &mut Xoshiro256PlusPlus) -> (Game, Vec<Turn>) {
        self.search.reset(rng.random());
        let mut opening = random_opening(rng);
        for _ in 1..OPENING_DRAWS {
            if self.think(&opening).1.abs() <= ODDS_UNIT {
                break;
            }
            opening = random_opening(rng);
        }
        let (mut game, mut turns) = (opening.clone(), Vec::new());
        while !game.is_over() && game.moves().len() < MAX_MOVES {
            let (best, value) = self.think(&game);
            let stray = best.offset(rng.random_range(-2..=2), rng.random_range(-2..=2));
            let strays = rng.random_ratio(1, STRAY_ONE_IN) && game.check(stray).is_ok();
            let threatened = game.turn_order().any(|player| game.would_win(best, player));
            let played = if strays && !threatened { stray } else { best };
            turns.push(Turn { best, played, value, label: value::expectation(value) });
            if value::is_proved(value) && value > 0 || game.play(played).is_err() {
                break;
            }
        }
        add_hindsight(&mut turns);
        (opening, turns)
    }

    fn think(&mut self, game: &Game) -> (Cell, Value) {
        let choice = self.search.best_move(game, &mut Meter::start(&self.budget), MEMORY);
        (choice.place, choice.value)
    }
}

/// Two to seven marks close together, anywhere on the board.
fn random_opening(rng: &mut Xoshiro256PlusPlus) -> Game {
    let size = BoardSize::new(SIDE as usize, SIDE as usize).unwrap_or_default();
    let mut game = Game::new(Rules::new(size));
    let centre = Cell::new(rng.random_range(2..SIDE), rng.random_range(2..SIDE));
    let (marks, spread) = (rng.random_range(2..=7), rng.random_range(2..=4));
    while game.moves().len() < marks {
        let [rows, cols] = [(); 2].map(|()| rng.random_range(-spread..=spread));
        // A cell that is taken or off the board is simply drawn again.
        game.play(centre.offset(rows, cols)).ok();
    }
    game
}

/// Mixes each label with the next one, except across a stray move.
fn add_hindsight(turns: &mut [Turn]) {
    for index in (1..turns.len()).rev() {
        let later = 1.0 - turns[index].label;
        let turn = &mut turns[index - 1];
        if turn.played == turn.best && !value::is_proved(turn.value) {
            turn.label += HINDSIGHT * (later - turn.label);
        }
    }
}
