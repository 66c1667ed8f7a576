//! Self-play: games of the search against itself, from random openings that it finds about even.
//!
//! A search mostly evaluates positions that good play avoids. A network trained on the games alone
//! would take every threat for a good one. So each turn also gets a *detour*: a few plausible
//! random moves, and a search of the position that they lead to.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::domain::{BoardSize, Budget, Cell, Game, GomokuRule, Rules};
use crate::engine::limits::SearchLimits;
use crate::engine::search::alphabeta::Searcher;
use crate::engine::search::frame::Frame;
use crate::engine::search::movepick::MovePicker;
use crate::engine::search::nnue::Network;
use crate::engine::search::params::{MAX_ITERATIONS, PLY};
use crate::engine::search::position::Position;
use crate::engine::search::threats;
use crate::engine::search::tt::HashTables;
use crate::engine::search::value::{self, INFINITE, LOGIT_SCALE, Value};

/// The rule and the board's side for a game. An entry is repeated to make it more frequent.
const BOARDS: [(GomokuRule, usize); 10] = [
    (GomokuRule::Freestyle, 15),
    (GomokuRule::Freestyle, 15),
    (GomokuRule::Freestyle, 15),
    (GomokuRule::Freestyle, 20),
    (GomokuRule::Exact, 15),
    (GomokuRule::Exact, 15),
    (GomokuRule::Exact, 15),
    (GomokuRule::Renju, 15),
    (GomokuRule::Renju, 15),
    (GomokuRule::Renju, 15),
];
const MEMORY: usize = 600_000;
/// The most openings drawn for one game. One is redrawn if a side's odds are better than e to 1.
const OPENING_DRAWS: usize = 6;
/// A game this long has little left to teach.
const MAX_MOVES: usize = 90;
/// The most moves in a detour, not counting forced blocks.
const DETOUR_MOVES: usize = 4;
/// Each is drawn from this many moves with the best policy scores.
const DETOUR_WIDTH: usize = 6;
/// A search is cut off in mid-iteration at `NODE_LIMIT_FACTOR * nodes`.
const NODE_LIMIT_FACTOR: u64 = 10;

pub(super) struct SelfPlay {
    network: Arc<Network>,
    tables: HashTables,
    /// A search starts no new iteration once it has spent this many nodes.
    nodes: u64,
    seed: u64,
    rng: Xoshiro256PlusPlus,
}

impl SelfPlay {
    pub(super) fn new(network: Arc<Network>, nodes: u64, seed: u64) -> Self {
        let mut tables = HashTables::default();
        tables.set_memory_limit(MEMORY);
        tables.allocate();
        Self { network, tables, nodes, seed, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Plays one game until a win is proved.
    pub(super) fn play(&mut self) -> Option<GameRecord> {
        self.seed = self.rng.random();
        let (rule, side) = BOARDS[self.rng.random_range(0..BOARDS.len())];
        let mut game = self.even_opening(square_board(rule, side)?, side as i32);
        let opening = game.moves().iter().copied().map(row_col).collect();
        let mut turns = Vec::new();
        while let Some(label) = self.search(&game) {
            turns.push(Turn(label, self.detour(&game)));
            let won = value::is_proved(label.value) && label.value > 0;
            if won || game.play(label.best_move.into()).is_err() || game.is_over() {
                break;
            }
            if game.moves().len() > MAX_MOVES {
                break;
            }
        }
        Some(GameRecord { rule, side, opening, turns })
    }

    /// Deepens the alpha-beta search alone. On a small budget that wastes less than the root
    /// search.
    fn search(&mut self, game: &Game) -> Option<SearchLabel> {
        let (frame, mut limits) = (Frame::whole(game.rules().size()), self.limits());
        let position = Position::new(game, &frame, &self.network, self.seed, &limits).ok()?;
        let block = position.forced_block();
        let mut found = threats::winning_move(&position);
        let mut searcher = Searcher::new(position, &mut self.tables, &mut limits);
        let nodes = if block.is_some() { self.nodes / 4 } else { self.nodes };
        for iteration in 1..=MAX_ITERATIONS {
            let is_done =
                |(_, value)| value::is_decisive(value) || searcher.limits().nodes() >= nodes;
            if found.is_some_and(is_done) {
                break;
            }
            let Ok(value) = searcher.search(iteration * PLY, -INFINITE, INFINITE) else { break };
            let best = block.or_else(|| searcher.tt_move());
            found = Some((best.or(found.map(|(best, _)| best))?, value));
        }
        let (best, value) = found?;
        Some(SearchLabel { best_move: row_col(frame.cell(best)?), value })
    }

    fn limits(&self) -> SearchLimits {
        SearchLimits::start(
            &Budget::default().with_nodes(self.nodes.max(1).saturating_mul(NODE_LIMIT_FACTOR)),
        )
    }

    fn even_opening(&mut self, rules: Rules, side: i32) -> Game {
        for _ in 1..OPENING_DRAWS {
            let game = self.opening(rules, side);
            if self.search(&game).is_some_and(|label| label.value.abs() <= LOGIT_SCALE) {
                return game;
            }
        }
        self.opening(rules, side)
    }

    /// Two to seven marks close together, anywhere on the board.
    fn opening(&mut self, rules: Rules, side: i32) -> Game {
        let (mut game, rng) = (Game::new(rules), &mut self.rng);
        let centre = Cell::new(rng.random_range(2..side), rng.random_range(2..side));
        let (marks, spread) = (rng.random_range(2..=7), rng.random_range(2..=4));
        while game.moves().len() < marks {
            let [rows, cols] = [(); 2].map(|()| rng.random_range(-spread..=spread));
            // A cell that is taken or off the board is simply drawn again.
            game.play(centre.offset(rows, cols)).ok();
        }
        game
    }

    /// A few plausible moves, and what the search finds after them. It is `None` if threats decide
    /// the game first.
    fn detour(&mut self, start: &Game) -> Option<(Vec<RowCol>, SearchLabel)> {
        let (frame, network) = (Frame::whole(start.rules().size()), self.network.clone());
        let mut position = Position::new(start, &frame, &network, 0, &self.limits()).ok()?;
        let (mut game, mut moves) = (start.clone(), Vec::new());
        let mut moves_left = self.rng.random_range(1..=DETOUR_MOVES);
        while threats::static_win_check(&position).is_none() {
            let point = match position.forced_block() {
                Some(block) => block,
                None if moves_left == 0 => return Some((moves, self.search(&game)?)),
                None => {
                    moves_left -= 1;
                    let (sorted_moves, _) = MovePicker::default().sorted_moves(&mut position);
                    let width = sorted_moves.len().clamp(1, DETOUR_WIDTH);
                    *sorted_moves.get(self.rng.random_range(0..width))?
                }
            };
            let cell = frame.cell(point)?;
            position.play(point);
            game.play(cell).ok()?;
            moves.push(row_col(cell));
        }
        None
    }
}

/// A self-play game: one line of the archive. It holds only moves and values, so it outlasts a
/// change to the network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameRecord {
    #[serde(rename = "variant", with = "ArchivedRule")]
    pub(super) rule: GomokuRule,
    pub(super) side: usize,
    pub(super) opening: Vec<RowCol>,
    pub(super) turns: Vec<Turn>,
}

/// The label of a position whose best move was then played, and a detour from it with its own
/// label.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn(pub(super) SearchLabel, pub(super) Option<(Vec<RowCol>, SearchLabel)>);

/// The best move and the value that the search found. The archive writes it as a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(RowCol, Value)", into = "(RowCol, Value)")]
pub(super) struct SearchLabel {
    pub(super) best_move: RowCol,
    pub(super) value: Value,
}

impl From<(RowCol, Value)> for SearchLabel {
    fn from((best_move, value): (RowCol, Value)) -> Self {
        Self { best_move, value }
    }
}

impl From<SearchLabel> for (RowCol, Value) {
    fn from(label: SearchLabel) -> Self {
        (label.best_move, label.value)
    }
}

/// How the archive writes a [`GomokuRule`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "GomokuRule")]
enum ArchivedRule {
    Freestyle,
    Exact,
    Renju,
}

/// A row and a column.
pub(super) type RowCol = (i32, i32);

pub(super) fn row_col(cell: Cell) -> RowCol {
    (cell.row, cell.col)
}

/// Five in a row on a square board, if there is one of that `side`.
pub(super) fn square_board(rule: GomokuRule, side: usize) -> Option<Rules> {
    rule.on(BoardSize::new(side, side).ok()?).ok()
}
