//! What a position knows of one point.

use crate::engine::search::frame::Point;
use crate::engine::search::network::View;
use crate::engine::search::pattern::{Pattern, Shapes};

/// A marked cell or a wall has no shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(super) struct Square {
    pub(super) shapes: [Shapes; 2],
    pub(super) patterns: [Pattern; 2],
    pub(super) point: Point,
    /// Its row and column in the frame.
    pub(super) place: [u8; 2],
    pub(super) empty: bool,
    pub(super) listed: bool,
    /// Whether a window through here leaves the frame.
    pub(super) fringe: bool,
}

impl Square {
    #[inline(always)]
    pub(super) fn view(&self) -> View {
        View::new(self.shapes, self.patterns)
    }
}
