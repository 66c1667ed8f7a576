//! A node of the tree, and how far it trusts the promise of its moves.

use super::frame::Point;
use super::tuning::{self, PLY};
use super::value::{self, INFINITE, Value};
use super::weights;

/// A node whose moves are being tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) alpha: Value,
    pub(super) beta: Value,
    /// How many moves have been tried.
    pub(super) tried: i32,
    pub(super) value: Value,
    /// The move that last raised alpha.
    pub(super) best: Option<Point>,
}

impl Node {
    pub(super) fn new(depth: i32, alpha: Value, beta: Value) -> Self {
        Self { depth, alpha, beta, tried: 0, value: -INFINITE, best: None }
    }

    /// Takes in the value of a move.
    #[inline]
    pub(super) fn note(&mut self, point: Point, value: Value) {
        self.tried += 1;
        self.value = self.value.max(value);
        if value > self.alpha {
            (self.alpha, self.best) = (value, Some(point));
        }
    }

    pub(super) fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether the next move, whose promise lags the best by `lag`, is not worth trying.
    pub(super) fn is_exhausted(&self, lag: i32) -> bool {
        let width = tuning::WIDTH_BASE + tuning::WIDTH_PER_FOUR_PLIES * self.depth / (4 * PLY);
        if value::is_loss(self.value) {
            return self.tried >= width + tuning::LOST_WIDTH;
        }
        self.tried >= width || lag > tuning::LAG_BASE + tuning::LAG_PER_PLY * self.depth / PLY
    }

    /// How much less deeply the next move is searched at first.
    pub(super) fn reduction(&self, lag: i32) -> i32 {
        let by_rank = tuning::REDUCTION_PER_DOUBLING * ((self.tried + 1).pow(2).ilog2() as i32) / 2;
        let by_lag = tuning::REDUCTION_PER_LAG * lag / weights::UNIT;
        let percent = 100 + tuning::REDUCTION_GROWTH * self.depth / PLY;
        let relief = if self.is_principal() { tuning::PRINCIPAL_RELIEF } else { 0 };
        ((by_rank + by_lag) * percent / 100 - relief).max(0)
    }
}
