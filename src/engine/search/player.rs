//! Takes a game to the tree, and the answer back.

use std::sync::Arc;

use super::found::Found;
use super::frame::Frame;
use super::model::Model;
use super::position::{BYTES_PER_POINT, Position};
use super::root::{Advice, Choice};
use super::survey::Survey;
use super::table::Table;
use super::tree::Tree;
use super::urgent::Urgent;
use super::value::{self, DRAW};
use crate::domain::{Cell, Game, UNBOUNDED_MOVE_LIMIT};
use crate::engine::meter::Meter;

/// A forced block is searched, for its score alone, on one part in so many of the budget.
const FORCED_SHARE: u32 = 16;

/// A player that remembers, from move to move, what it has searched.
#[derive(Default)]
pub(crate) struct Search {
    seed: u64,
    table: Table,
    /// Stands in for the shipped model while weights are fitted.
    model: Option<Arc<Model>>,
}

impl Search {
    /// A search that plays by a model other than the shipped one.
    pub(super) fn with_model(model: Arc<Model>) -> Self {
        Self { model: Some(model), ..Self::default() }
    }

    /// Forgets everything: afterwards play under a node budget depends only on the seed and the
    /// games given.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.table.clear();
    }

    /// Finds a move in an unfinished game of two players, within `memory` bytes, 1 MB or more.
    ///
    /// The move is legal, takes a win and blocks a loss, even if the meter is spent already.
    pub(crate) fn run(&mut self, game: &Game, meter: &mut Meter, memory: usize) -> Found {
        let Choice { place: cell, value, .. } = self.best_move(game, meter, memory);
        Found {
            cell,
            score: value::score(value, UNBOUNDED_MOVE_LIMIT.saturating_sub(game.moves().len())),
        }
    }

    pub(super) fn best_move(
        &mut self,
        game: &Game,
        meter: &mut Meter,
        memory: usize,
    ) -> Choice<Cell> {
        // The survey's list is gone before the position is set up, so the two share their room.
        let memory = memory.saturating_sub(Model::MEMORY);
        let board_memory = memory / 2;
        self.table.limit(memory.saturating_sub(board_memory.max(Survey::memory(game))) / 2);

        let block = match Urgent::find(game) {
            Some(Urgent::Win(cell)) => return Choice::unsearched(cell, value::proved_win(1)),
            Some(Urgent::Lost(cell)) => return Choice::unsearched(cell, -value::proved_win(2)),
            Some(Urgent::Block(cell)) => Some(cell),
            None => None,
        };
        meter.share(if block.is_some() { FORCED_SHARE } else { 1 }, |meter| {
            let survey = Survey::new(game, meter);
            let advice =
                block.map_or_else(|| Advice::Plain(plain_move(game, &survey)), Advice::Forced);
            let searched = self.deepen(game, &survey, advice, meter, board_memory);
            searched.unwrap_or(Choice::unsearched(advice.place(), DRAW))
        })
    }

    /// The search proper, unless the board is empty or the meter runs out during the set-up.
    fn deepen(
        &mut self,
        game: &Game,
        survey: &Survey,
        advice: Advice<Cell>,
        meter: &mut Meter,
        board_memory: usize,
    ) -> Option<Choice<Cell>> {
        if game.mark_count() == 0 || meter.check().is_err() {
            return None;
        }
        self.table.allocate();
        meter.check().ok()?;
        let model = self.model.get_or_insert_with(Model::shipped);
        let frame = Frame::new(game, survey, board_memory / BYTES_PER_POINT);
        let position = Position::new(game, &frame, model, self.seed, meter).ok()?;
        let advice = match advice {
            Advice::Forced(cell) => Advice::Forced(frame.point(cell)?),
            Advice::Plain(cell) => Advice::Plain(frame.point(cell)?),
        };
        let Choice { place, value, iterations, nodes } =
            Tree::new(position, &mut self.table, meter).choose(advice);
        Some(Choice { place: frame.cell(place)?, value, iterations, nodes })
    }
}

/// A move without a search: in the fullest live window, else in the centre, else anywhere.
fn plain_move(game: &Game, survey: &Survey) -> Cell {
    let centre = game.rules().size().centre();
    let elsewhere = || game.owner(centre).and(game.free_cells().first().copied());
    survey.hottest().or_else(elsewhere).unwrap_or(centre)
}
