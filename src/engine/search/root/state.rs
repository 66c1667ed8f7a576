//! What one thread knows of the root.

use crate::engine::search::frame::Point;
use crate::engine::search::moves::Omitted;
use crate::engine::search::screen::Screen;
use crate::engine::search::value::Value;

/// The moves of the root, best first, and what is known so far of its value.
pub(super) struct Root {
    pub(super) moves: Vec<Point>,
    pub(super) omitted: Omitted,
    pub(super) value: Value,
    /// The latest iteration, finished or not, in which a move became the best.
    pub(super) reached: i32,
    pub(super) screen: Screen,
}

impl Root {
    /// Makes a move with a proved value the best.
    pub(super) fn adopt(&mut self, (best, value): (Point, Value)) {
        self.moves.retain(|&point| point != best);
        self.moves.insert(0, best);
        self.value = value;
    }
}
