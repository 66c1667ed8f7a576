//! Takes a game to the tree, and the answer back.

use super::found::{Found, Score};
use super::frame::Frame;
use super::model::Model;
use super::pattern::Patterns;
use super::position::{BYTES_PER_POINT, Position};
use super::prove::Prover;
use super::root::{self, Advice, Aim, Choice, Task};
use super::survey::Survey;
use super::table::Tables;
use super::tree::Tree;
use super::urgent::Urgent;
use super::value::{self, DRAW};
use crate::domain::{Cell, Game, UNBOUNDED_MOVE_LIMIT};
use crate::engine::limits::SearchLimits;

/// The bytes that a thread needs besides its position: its stack, its lists and the network's sums.
const THREAD_MEMORY: usize = 500_000;

/// A player that remembers, from move to move, what it has searched.
#[derive(Default)]
pub(crate) struct Search {
    seed: u64,
    tables: Tables,
}

impl Search {
    /// Forgets everything: afterwards play under a node budget depends only on the seed and the
    /// games given.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.tables.clear();
    }

    /// Finds a move in an unfinished game of two players, within `memory` bytes, 1 MB or more.
    ///
    /// The move is legal, takes a win and blocks a loss, even if the meter is spent already.
    pub(crate) fn run(&mut self, game: &Game, limits: &mut SearchLimits, memory: usize) -> Found {
        self.run_except(game, &[], limits, memory)
            .unwrap_or_else(|| Found { cell: game.rules().size().centre(), score: Score::EVEN })
    }

    /// As [`run`](Self::run), as if the moves `left_out` were illegal for this turn.
    pub(crate) fn run_except(
        &mut self,
        game: &Game,
        left_out: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        Some(found(game, self.best_move(game, left_out, limits, memory)?))
    }

    /// As [`run`](Self::run), but spends the meter on proving the value more than on the move.
    pub(crate) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        Some(found(game, self.choose(game, Aim::Proof, &[], limits, memory)?))
    }

    /// The moves that the latest search of this game expects, from its own on. It searches only to
    /// fill gaps in a proof, and the line stops short where the meter does not allow that.
    pub(crate) fn line(
        &mut self,
        game: &Game,
        found: Found,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        let board_memory = self.divide(game, memory);
        let survey = Survey::new(game, limits);
        let line = self.frame(game, &survey, limits, board_memory).and_then(|frame| {
            let model = Model::shipped();
            let position = Position::new(game, &frame, &model, self.seed, limits).ok()?;
            let prover = Prover::new(self.tables.standings.clone());
            let tree = Tree::new(position, &mut self.tables, limits);
            let points = tree.line(prover, frame.point(found.cell)?, value::claimed(found.score));
            points.into_iter().map(|point| frame.cell(point)).collect()
        });
        line.unwrap_or_else(|| vec![found.cell])
    }

    pub(super) fn best_move(
        &mut self,
        game: &Game,
        left_out: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Choice<Cell>> {
        self.choose(game, Aim::Move, left_out, limits, memory)
    }

    fn choose(
        &mut self,
        game: &Game,
        aim: Aim,
        left_out: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Choice<Cell>> {
        let board_memory = self.divide(game, memory);
        let allowed = |cell: Cell| !left_out.contains(&cell) && game.check(cell).is_ok();
        let block = match Urgent::find(game, allowed) {
            Some(Urgent::Win(cell)) => return Some(Choice::unsearched(cell, value::proved_win(1))),
            Some(Urgent::Lost(block)) => {
                let cell =
                    block.or_else(|| plain_move(game, &Survey::new(game, limits), allowed))?;
                return Some(Choice::unsearched(cell, -value::proved_win(2)));
            }
            Some(Urgent::Block(cell)) => Some(cell),
            None => None,
        };
        let survey = Survey::new(game, limits);
        let advice = match block {
            Some(block) => Advice::Forced(block),
            None => Advice::Plain(plain_move(game, &survey, allowed)?),
        };
        let searched = self.frame(game, &survey, limits, board_memory).and_then(|frame| {
            let advice = match advice {
                Advice::Forced(cell) => Advice::Forced(frame.point(cell)?),
                Advice::Plain(cell) => Advice::Plain(frame.point(cell)?),
            };
            let left_out: Vec<_> = left_out.iter().filter_map(|&cell| frame.point(cell)).collect();
            let (task, model) = (Task { advice, aim, left_out: &left_out }, Model::shipped());
            let set_up =
                |limits: &SearchLimits| Position::new(game, &frame, &model, self.seed, limits).ok();
            let threads = board_memory / (frame.len() * BYTES_PER_POINT + THREAD_MEMORY);
            let Choice { place, value, iterations, nodes } =
                root::choose(set_up, threads, &self.tables, limits, task)?;
            Some(Choice { place: frame.cell(place)?, value, iterations, nodes })
        });
        searched.or(Some(Choice::unsearched(advice.place(), DRAW)))
    }

    /// Gives the tables their part of the memory, and returns the board's.
    fn divide(&mut self, game: &Game, memory: usize) -> usize {
        // The survey's list is gone before the position is set up, so the two share their room.
        let for_black = usize::from(game.rules().is_renju()) * Patterns::MEMORY;
        let memory = memory.saturating_sub(Model::MEMORY + for_black);
        let board_memory = memory / 2;
        self.tables.limit(memory.saturating_sub(board_memory.max(Survey::memory(game))));
        board_memory
    }

    /// Readies the tables and frames the game, unless its board is empty or the meter runs out.
    fn frame(
        &mut self,
        game: &Game,
        survey: &Survey,
        limits: &SearchLimits,
        board_memory: usize,
    ) -> Option<Frame> {
        if game.mark_count() == 0 || limits.check().is_err() {
            return None;
        }
        self.tables.allocate();
        limits.check().ok()?;
        Some(Frame::new(game, survey, board_memory / BYTES_PER_POINT))
    }
}

fn found(game: &Game, choice: Choice<Cell>) -> Found {
    let plies_left = UNBOUNDED_MOVE_LIMIT.saturating_sub(game.moves().len());
    Found { cell: choice.place, score: value::score(choice.value, plies_left) }
}

/// An allowed move without a search: in the fullest live window, or else near the centre.
fn plain_move(game: &Game, survey: &Survey, allowed: impl Fn(Cell) -> bool) -> Option<Cell> {
    let centre = game.rules().size().centre();
    survey.hottest().find(|&cell| allowed(cell)).or_else(|| {
        let free = game.free_cells().iter().copied().filter(|&cell| allowed(cell));
        free.min_by_key(|&cell| (cell.distance(centre), cell))
    })
}
