//! Turns the search's yes-or-no answers into a value, a distance and a move.

use std::cmp::Reverse;

use super::grid::Grid;
use super::order;
use super::position::{Position, Score};
use super::search::Search;
use crate::domain::{Distance, Outlook};
use crate::engine::bitboard::{Cells, Index};
use crate::engine::limits::Aborted;

/// Two kinds of question take turns. The first turn has so many nodes, and each is twice the last.
const FIRST_TURN: u64 = 128;
/// Questions about a quick end get one part in so many of a turn.
const QUICK_PARTS: u64 = 32;

/// A move, with the bounds that are proved on its score.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) at: Index,
    pub(super) lower: Score,
    pub(super) upper: Score,
}

impl Candidate {
    /// With what two plies show.
    pub(super) fn new<C: Cells>(position: &Position<C>, safe: C, at: Index) -> Self {
        let left = position.left;
        let (lower, upper) = match at {
            _ if position.mover_threats.has(at) => (left, left),
            _ if safe.has(at) => position.quiet_bounds(),
            _ => (1 - left, 1 - left),
        };
        Self { at, lower, upper }
    }

    /// Whether its score reaches `goal`, unless that takes more than `nodes` to find out.
    pub(super) fn reaches<C: Cells, const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
        position: &Position<C>,
        goal: Score,
        nodes: u64,
    ) -> Result<Option<bool>, Aborted> {
        if self.lower < goal && goal <= self.upper {
            match search.ask(position, self.at, goal, nodes)? {
                Some(score) if score >= goal => self.lower = score,
                Some(score) => self.upper = score,
                None => return Ok(None),
            }
        }
        Ok(Some(self.lower >= goal))
    }
}

/// A position, with the moves to choose from.
pub(super) struct Root<C> {
    pub(super) position: Position<C>,
    /// Never empty. The one with the highest lower bound is first.
    pub(super) candidates: Vec<Candidate>,
}

impl<C: Cells> Root<C> {
    /// `moves` must be playable, and hold one at least.
    pub(super) fn new<const CLASSIC: bool>(
        grid: &Grid<C, CLASSIC>,
        position: Position<C>,
        moves: &[Index],
    ) -> Self {
        let safe = position.safe_moves(grid);
        let mut candidates: Vec<_> =
            moves.iter().map(|&at| Candidate::new(&position, safe, at)).collect();
        // Even in a lost position, a block is the move to play.
        candidates.sort_by_cached_key(|&Candidate { at, lower, .. }| {
            let merit = order::merit(grid, &position, at, &position.after(grid, C::only(at)));
            Reverse((lower, position.waiter_threats.has(at), merit))
        });
        Self { position, candidates }
    }

    /// Proves as much as the meter allows: nothing, the value, or the distance too.
    pub(super) fn solve<const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
    ) -> Option<Outlook> {
        let distance = match self.close_bounds(search) {
            Ok(()) => Distance::Exactly,
            Err(Aborted) => Distance::AtMost,
        };
        let plies = |score: Score| (self.position.left + 1 - score.abs()).unsigned_abs();
        match (self.lower(), self.upper()) {
            (lower @ 1.., _) => Some(Outlook::Win(distance(plies(lower)))),
            (_, upper @ ..0) => Some(Outlook::Loss(distance(plies(upper)))),
            (0, 0) => Some(Outlook::Draw),
            _ => None,
        }
    }

    /// The questions nearest to a draw say the most, but may take far longer than finding a quick
    /// end would. So some of each turn goes to closing in from the extremes.
    fn close_bounds<const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
    ) -> Result<(), Aborted> {
        let mut nodes = FIRST_TURN;
        while self.lower() < self.upper() {
            let quick_win = |_, upper| (upper > 0).then_some(upper);
            let quick_loss = |lower, _| (lower < 0).then_some(lower + 1);
            self.pursue(search, nodes / QUICK_PARTS, quick_win)?;
            self.pursue(search, nodes / QUICK_PARTS, quick_loss)?;
            self.pursue(search, nodes, |lower, upper| Some(1.clamp(lower + 1, upper)))?;
            nodes = nodes.saturating_mul(2);
        }
        Ok(())
    }

    pub(super) fn candidate(&self, at: Index) -> Option<Candidate> {
        self.candidates.iter().copied().find(|candidate| candidate.at == at)
    }

    fn lower(&self) -> Score {
        self.candidates[0].lower
    }

    pub(super) fn upper(&self) -> Score {
        self.candidates.iter().map(|candidate| candidate.upper).fold(self.lower(), Score::max)
    }

    /// Spends about `nodes` on the goals that `next_goal` picks between the bounds.
    fn pursue<const CLASSIC: bool>(
        &mut self,
        search: &mut Search<C, CLASSIC>,
        nodes: u64,
        next_goal: impl Fn(Score, Score) -> Option<Score>,
    ) -> Result<(), Aborted> {
        let stop_at = search.nodes().saturating_add(nodes);
        while self.lower() < self.upper()
            && let Some(goal) = next_goal(self.lower(), self.upper())
        {
            for place in 0..self.candidates.len() {
                let nodes = stop_at.saturating_sub(search.nodes());
                match self.candidates[place].reaches(search, &self.position, goal, nodes)? {
                    None => return Ok(()),
                    Some(false) => {}
                    Some(true) => {
                        self.candidates[..=place].rotate_right(1);
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
