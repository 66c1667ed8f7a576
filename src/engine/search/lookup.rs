//! Shapes by look-up, from cells packed two bits each.

use std::array::from_fn;
use std::sync::OnceLock;

use super::black;
use super::shape::{self, Seen, Shape};
use crate::domain::{PlayerId, Rules};

/// The cells on either side that the table covers.
pub(super) const SPAN: usize = 5;
/// A cell has a bit for each player's mark, and a wall has both.
pub(super) const WALL: u64 = 0b11;
const HALF_MASK: u64 = (1 << (2 * SPAN)) - 1;
/// The ways that `SPAN` cells can look to one player, who sees nothing behind a block.
const HALF_VIEWS: usize = 2 << SPAN;

pub(super) fn seen(cell: u64, player: usize) -> Seen {
    match cell {
        0 => Seen::Empty,
        _ if cell == 1 << player => Seen::Own,
        _ => Seen::Blocked,
    }
}

/// It looks up in two steps, so that the tables fit the fastest cache.
///
/// A *view* of one side has a bit for each cell up to the first block, nearest lowest and set for
/// an own mark, and one more set bit on top.
pub(super) struct ShapeTable {
    /// Each player's view of the cells before a cell, and of those after it.
    views: [[[u8; 2]; HALF_MASK as usize + 1]; 2],
    /// By the two views. The later rows are Black's under renju, whose views before lead there.
    shapes: [[Shape; HALF_VIEWS]; 2 * HALF_VIEWS],
    /// The low bit of each cell within reach of the middle one of `2 * SPAN + 1`.
    pub(super) within_reach: u64,
}

impl ShapeTable {
    /// The table for rules whose reach is at most [`SPAN`], built once.
    pub(super) fn shared(rules: Rules) -> &'static Self {
        static TABLES: [[OnceLock<Box<ShapeTable>>; 3]; SPAN + 1] =
            [const { [const { OnceLock::new() }; 3] }; SPAN + 1];
        let kind = if rules.is_renju() { 2 } else { usize::from(rules.is_exact()) };
        TABLES[shape::reach(rules)][kind].get_or_init(|| Self::new(rules))
    }

    fn new(rules: Rules) -> Box<Self> {
        let view = |cells: usize, player: usize, before: bool| {
            let shift = |n: usize| 2 * if before { SPAN - 1 - n } else { n };
            let cell = |n: usize| seen(cells as u64 >> shift(n) & WALL, player);
            let room = (0..SPAN).take_while(|&n| cell(n) != Seen::Blocked).count();
            let view =
                (0..room).fold(1 << room, |view, n| view | u8::from(cell(n) == Seen::Own) << n);
            view + if before && player == 0 && rules.is_renju() { HALF_VIEWS as u8 } else { 0 }
        };
        let shape = |before: usize, after: usize| {
            let line = |offset: i32| {
                let view = if offset < 0 { before % HALF_VIEWS } else { after };
                match (view << 1) >> offset.unsigned_abs() {
                    0 | 1 => Seen::Blocked,
                    rest if rest % 2 == 1 => Seen::Own,
                    _ => Seen::Empty,
                }
            };
            match (before < HALF_VIEWS, rules.is_renju()) {
                (true, _) => Shape::of(rules, PlayerId::SECOND, line),
                (false, true) => black::shape(Shape::of(rules, PlayerId::FIRST, line), line),
                (false, false) => Shape::Dead,
            }
        };
        let reach = shape::reach(rules);
        Box::new(Self {
            views: [true, false].map(|before| from_fn(|cells| from_fn(|p| view(cells, p, before)))),
            shapes: from_fn(|before| from_fn(|after| shape(before, after))),
            within_reach: (SPAN - reach..=SPAN + reach).map(|cell| 1 << (2 * cell)).sum(),
        })
    }

    /// The shapes in the middle of the lowest `2 * SPAN + 1` cells.
    #[inline]
    pub(super) fn shapes(&self, cells: u64) -> [Shape; 2] {
        let before = self.views[0][(cells & HALF_MASK) as usize];
        let after = self.views[1][(cells >> (2 * SPAN + 2) & HALF_MASK) as usize];
        let row = |player: usize| &self.shapes[usize::from(before[player]) % (2 * HALF_VIEWS)];
        [0, 1].map(|player| row(player)[usize::from(after[player]) % HALF_VIEWS])
    }
}
