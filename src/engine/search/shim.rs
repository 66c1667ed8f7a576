//! SHIM: the search's old entry points.

use super::Search;
use crate::domain::{Cell, Game};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) cell: Cell,
    pub(crate) score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Score {
    Win { plies: u32 },
    Loss { plies: u32 },
    Estimate(f32),
}

type New = crate::engine::score::Score;

impl Search {
    fn old(&mut self, mut request: SearchRequest, memory: usize) -> Option<Found> {
        let result = request.with_memory(memory, |request| self.search(request))?;
        let plies = result.score.plies().unwrap_or(0);
        let score = match result.score {
            New::Win(_) => Score::Win { plies },
            New::Loss(_) => Score::Loss { plies },
            New::Draw => Score::Estimate(0.5),
            New::Estimate(x) => Score::Estimate(x),
        };
        Some(Found { cell: result.best, score })
    }
    pub(crate) fn run(&mut self, game: &Game, limits: &mut SearchLimits, memory: usize) -> Found {
        self.run_except(game, &[], limits, memory).unwrap_or_else(|| Found {
            cell: game.rules().size().centre(),
            score: Score::Estimate(0.5),
        })
    }
    pub(crate) fn run_except(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        self.old(SearchRequest::new(game, Goal::BestMove, limits).excluding(excluded), memory)
    }
    pub(crate) fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Found> {
        self.old(SearchRequest::new(game, Goal::Proof, limits), memory)
    }
    pub(crate) fn line(
        &mut self,
        game: &Game,
        found: Found,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        let score = match found.score {
            Score::Win { plies } => New::win_within(plies),
            Score::Loss { plies } => New::loss_within(plies),
            Score::Estimate(x) => New::Estimate(x),
        };
        let mut request = SearchRequest::new(game, Goal::Pv { best: found.cell, score }, limits);
        request
            .with_memory(memory, |request| self.search(request))
            .map_or(vec![found.cell], |result| result.pv)
    }
}
