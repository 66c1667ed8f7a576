//! Games of the search against itself, from random openings that it finds about even.
//!
//! A search mostly judges positions that good play avoids. Weights fitted to the games alone
//! would take every threat for a good one, so each turn is joined by a detour of plausible moves.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::domain::{BoardSize, Budget, Cell, Game, Rules};
use crate::engine::meter::Meter;
use crate::engine::search::frame::Frame;
use crate::engine::search::model::Model;
use crate::engine::search::player::Search;
use crate::engine::search::position::Position;
use crate::engine::search::table::Tables;
use crate::engine::search::tree::Tree;
use crate::engine::search::value::{self, DRAW, ODDS_UNIT, Value};

const SIDE: i32 = 15;
const MEMORY: usize = 2_000_000;
/// Openings are drawn again, up to this often, while one side's odds are better than e to 1.
const OPENING_DRAWS: usize = 6;
/// A game this long has little left to teach.
const MAX_MOVES: usize = 110;
/// A detour is up to so many moves, each drawn from so many of the most promising.
const DETOUR_MOVES: usize = 4;
const DETOUR_WIDTH: usize = 6;
/// How much of a position's label comes from the positions after it.
const HINDSIGHT: f32 = 0.7;

/// A searched position.
pub(super) struct Study {
    pub(super) game: Game,
    pub(super) best: Cell,
    pub(super) value: Value,
    /// The expected result for the mover, knowing how the game went on if it did.
    pub(super) label: f32,
}

pub(super) struct SelfPlay {
    model: Arc<Model>,
    search: Search,
    budget: Budget,
}

impl SelfPlay {
    pub(super) fn new(model: Arc<Model>, nodes: u64) -> Self {
        let search = Search::with_model(model.clone());
        Self { model, search, budget: Budget::default().with_nodes(nodes) }
    }

    /// Plays one game until a win is proved, and returns its turns and its detours.
    pub(super) fn play(&mut self, rng: &mut Xoshiro256PlusPlus) -> Vec<Study> {
        self.search.reset(rng.random());
        let mut turn = self.study(random_opening(rng));
        for _ in 1..OPENING_DRAWS {
            if turn.value.abs() > ODDS_UNIT {
                turn = self.study(random_opening(rng));
            }
        }
        let (mut turns, mut detours) = (Vec::new(), Vec::new());
        loop {
            let (mut game, best) = (turn.game.clone(), turn.best);
            let won = value::is_proved(turn.value) && turn.value > 0;
            turns.push(turn);
            detours.extend(self.detour(&game, rng).map(|game| self.study(game)));
            if won || game.play(best).is_err() || game.is_over() || game.moves().len() > MAX_MOVES {
                break;
            }
            turn = self.study(game);
        }
        add_hindsight(&mut turns);
        turns.into_iter().chain(detours).collect()
    }

    fn study(&mut self, game: Game) -> Study {
        let choice = self.search.best_move(&game, &[], &mut Meter::start(&self.budget), MEMORY);
        let (best, value) =
            choice.map_or((game.rules().size().centre(), DRAW), |c| (c.place, c.value));
        Study { game, best, value, label: value::expectation(value) }
    }

    /// The game some plausible moves on, unless threats decide it on the way.
    fn detour(&self, start: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
        let mut game = start.clone();
        let mut left = rng.random_range(1..=DETOUR_MOVES);
        with_tree(start, &self.model, |tree, frame| {
            while tree.position.verdict().is_none() {
                let point = match tree.position.forced_block() {
                    Some(block) => block,
                    None if left == 0 => return Some(game),
                    None => {
                        left -= 1;
                        let (moves, _) = tree.moves.ranked(&tree.position);
                        let width = moves.len().clamp(1, DETOUR_WIDTH);
                        moves.get(rng.random_range(0..width))?.point()
                    }
                };
                tree.position.play(point);
                game.play(frame.cell(point)?).ok()?;
            }
            None
        })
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

/// Mixes each label that is not proved with the next one.
fn add_hindsight(turns: &mut [Study]) {
    for index in (1..turns.len()).rev() {
        let later = 1.0 - turns[index].label;
        let turn = &mut turns[index - 1];
        if !value::is_proved(turn.value) {
            turn.label += HINDSIGHT * (later - turn.label);
        }
    }
}

/// Runs `work` on the search's view of a game on a bounded board, with no limit on nodes.
pub(super) fn with_tree<T>(
    game: &Game,
    model: &Model,
    work: impl FnOnce(&mut Tree, &Frame) -> Option<T>,
) -> Option<T> {
    let frame = Frame::whole(game.rules().size());
    let mut meter = Meter::start(&Budget::default().with_nodes(u64::MAX));
    let position = Position::new(game, &frame, model, 0, &meter).ok()?;
    work(&mut Tree::new(position, &mut Tables::default(), &mut meter), &frame)
}
