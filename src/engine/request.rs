//! The one question that every part of the engine takes, and the one answer that it gives.

use super::limits::SearchLimits;
use super::score::Score;
use crate::domain::{Cell, Decision, Game};

/// A position to search, what is wanted of it, and what may be spent.
pub(crate) struct SearchRequest<'a> {
    /// An unfinished game of two players.
    pub(crate) game: &'a Game,
    pub(crate) goal: Goal,
    /// Moves that count as illegal for this turn. MultiPV puts the moves that it has found here.
    pub(crate) excluded: &'a [Cell],
    /// Time or nodes, memory and threads. The search charges its nodes to them.
    pub(crate) limits: &'a mut SearchLimits,
    pub(crate) observer: Option<Observer<'a>>,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The best move that the limits allow, with a proved or an estimated score.
    BestMove,
    /// A proved score. The limits are spent on the proof rather than on the choice of a move.
    Proof,
    /// The principal variation behind the result of the latest search of this game. It is read
    /// from the transposition table, and nodes are spent only on gaps in a proof.
    Pv { best: Cell, score: Score },
}

/// Is told the result so far after each iteration of iterative deepening.
pub(crate) type Observer<'a> = &'a (dyn Fn(&SearchResult) + Sync);

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchResult {
    /// A legal move. A proved score holds for this very move.
    pub(crate) best: Cell,
    pub(crate) score: Score,
    /// The principal variation: the moves expected of both players, `best` first. It may hold
    /// `best` alone, unless the goal is [`Goal::Pv`].
    pub(crate) pv: Vec<Cell>,
    /// The deepest finished iteration, in plies. It is 0 if there was none, as in a solver.
    pub(crate) depth: u32,
    /// The nodes that it took to reach this result. An unfinished iteration is not counted.
    pub(crate) nodes: u64,
}

impl<'a> SearchRequest<'a> {
    /// A request that excludes no move and has no observer.
    pub(crate) fn new(game: &'a Game, goal: Goal, limits: &'a mut SearchLimits) -> Self {
        Self { game, goal, excluded: &[], limits, observer: None }
    }

    /// Has `search` answer the same request on `numerator / denominator` of the time or nodes
    /// that are left.
    pub(crate) fn with_fraction<T>(
        &mut self,
        numerator: u32,
        denominator: u32,
        search: impl FnOnce(SearchRequest) -> T,
    ) -> T {
        let Self { game, goal, excluded, observer, .. } = *self;
        self.limits.with_fraction(numerator, denominator, |limits| {
            search(SearchRequest { game, goal, excluded, limits, observer })
        })
    }

    /// Has `search` answer the same request within `bytes` of memory.
    pub(crate) fn with_memory<T>(
        &mut self,
        bytes: usize,
        search: impl FnOnce(SearchRequest) -> T,
    ) -> T {
        let Self { game, goal, excluded, observer, .. } = *self;
        self.limits.with_memory(bytes, |limits| {
            search(SearchRequest { game, goal, excluded, limits, observer })
        })
    }
}

impl SearchResult {
    /// A result with no depth, no nodes and a principal variation of one move.
    pub(crate) fn new(best: Cell, score: Score) -> Self {
        Self { best, score, pv: vec![best], depth: 0, nodes: 0 }
    }

    /// The best move and its score, in the domain's terms.
    pub(crate) fn decision(&self) -> Decision {
        Decision::new(self.best).with_outlook(self.score.into())
    }
}
