//! The marks, packed along each direction so that a cell's neighbours in a line are one read.

use std::array::from_fn;
use std::sync::OnceLock;

use super::frame::{Frame, Point};
use super::shape::{self, HORIZON, Seen, Shape};
use crate::domain::{PlayerId, Rules};

/// The cells on either side that the shape table covers. Longer lines are classified one by one.
const SPAN: usize = 5;
/// A cell is two bits, one for each player that it blocks.
const WALL: u64 = 0b11;
const CELLS_PER_WORD: usize = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const HALF_MASK: u64 = (1 << (2 * SPAN)) - 1;
/// The ways that `SPAN` cells can look to one player, who sees nothing behind a block.
const HALF_VIEWS: usize = 2 << SPAN;
/// Walls before and after the cells, as far as any read goes.
const PADDING: usize = 4 * CELLS_PER_WORD;

pub(super) struct Lines {
    rules: Rules,
    reach: usize,
    words: Vec<u64>,
    /// For each point and direction, its place in `words`, counted in cells.
    places: Vec<[u32; 4]>,
    table: Option<&'static ShapeTable>,
}

impl Lines {
    /// Nothing but walls.
    pub(super) fn new(rules: Rules, frame: &Frame) -> Self {
        let mut places = vec![[0; 4]; frame.len()];
        let mut next = PADDING as u32;
        for (direction, step) in frame.steps().into_iter().enumerate() {
            for first in 0..step {
                for point in (first..frame.len()).step_by(step) {
                    places[point][direction] = next;
                    next += 1;
                }
                // Walls keep a read from running on into cells that lie elsewhere in the frame.
                next += SPAN as u32;
            }
        }
        let words = vec![u64::MAX; (next as usize + PADDING) / CELLS_PER_WORD + 2];
        let reach = shape::reach(rules);
        let table = (reach <= SPAN).then(|| ShapeTable::shared(rules));
        Self { rules, reach, words, places, table }
    }

    /// Whether shapes come from a table, which makes a move cheap.
    pub(super) fn is_tabled(&self) -> bool {
        self.table.is_some()
    }

    /// Turns a wall into an empty cell.
    pub(super) fn open(&mut self, point: Point) {
        self.flip(point, WALL);
    }

    /// Puts a mark on an empty cell, or takes it off again.
    #[inline]
    pub(super) fn toggle(&mut self, point: Point, player: PlayerId) {
        self.flip(point, 1 << player.index());
    }

    #[inline]
    fn flip(&mut self, point: Point, bits: u64) {
        for place in self.places[point.index()].map(|place| place as usize) {
            self.words[place / CELLS_PER_WORD] ^= bits << (place % CELLS_PER_WORD * 2);
        }
    }

    /// Both players' shapes on an empty cell.
    pub(super) fn shapes(&self, point: Point, direction: usize) -> [Shape; 2] {
        let place = self.places[point.index()][direction] as usize;
        match self.table {
            Some(table) => table.shapes(self.read(place - SPAN)),
            None => self.classify(place),
        }
    }

    /// Visits the empty cells whose shapes may depend on `point`, with their offset and shapes.
    #[inline(always)]
    pub(super) fn around(
        &self,
        point: Point,
        direction: usize,
        mut visit: impl FnMut(isize, [Shape; 2]),
    ) {
        let place = self.places[point.index()][direction] as usize;
        let Some(table) = self.table else {
            for (offset, shapes) in self.around_untabled(place) {
                visit(offset, shapes);
            }
            return;
        };
        let cells = self.read(place - 2 * SPAN);
        let near = cells >> (2 * SPAN);
        let mut empty = !(near | near >> 1) & table.within_reach;
        while empty != 0 {
            let shift = empty.trailing_zeros();
            visit(shift as isize / 2 - SPAN as isize, table.shapes(cells >> shift));
            empty &= empty - 1;
        }
    }

    #[cold]
    fn around_untabled(&self, place: usize) -> Vec<(isize, [Shape; 2])> {
        let mut cells = Vec::with_capacity(2 * self.reach);
        for way in [-1, 1] {
            for offset in (1..=self.reach as isize).map(|distance| way * distance) {
                let place = place.wrapping_add_signed(offset);
                match self.cell(place) {
                    0 => cells.push((offset, self.classify(place))),
                    WALL => break,
                    _ => {}
                }
            }
        }
        cells
    }

    fn classify(&self, place: usize) -> [Shape; 2] {
        let nearby = (place - self.reach) / CELLS_PER_WORD..=(place + self.reach) / CELLS_PER_WORD;
        [0, 1].map(|player| {
            let marks =
                |word: &u64| (word >> player & !(word >> (1 - player)) & LOW_BITS).count_ones();
            let at_most: u32 = self.words[nearby.clone()].iter().map(marks).sum();
            if at_most as usize + 1 + HORIZON < self.rules.win_length() {
                return Shape::Dead;
            }
            let cell = |offset: i32| self.cell(place.wrapping_add_signed(offset as isize));
            Shape::of(self.rules, |offset| seen(cell(offset), player))
        })
    }

    fn cell(&self, place: usize) -> u64 {
        self.words[place / CELLS_PER_WORD] >> (place % CELLS_PER_WORD * 2) & WALL
    }

    /// The 32 cells from `place` on.
    #[inline]
    fn read(&self, place: usize) -> u64 {
        let word = place / CELLS_PER_WORD;
        let both = u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word]);
        (both >> (place % CELLS_PER_WORD * 2)) as u64
    }
}

fn seen(cell: u64, player: usize) -> Seen {
    match cell {
        0 => Seen::Empty,
        _ if cell == 1 << player => Seen::Own,
        _ => Seen::Blocked,
    }
}

/// Shapes by look-up, in two steps so that the tables fit the fastest cache.
///
/// A *view* of one side has a bit for each cell up to the first block, nearest lowest and set for
/// an own mark, and one more set bit on top.
struct ShapeTable {
    /// Each player's view of the cells before a cell, and of those after it.
    views: [[[u8; 2]; HALF_MASK as usize + 1]; 2],
    shapes: [[Shape; HALF_VIEWS]; HALF_VIEWS],
    /// The low bit of each cell within reach of the middle one of `2 * SPAN + 1`.
    within_reach: u64,
}

impl ShapeTable {
    /// The table for rules whose reach is at most [`SPAN`], built once.
    fn shared(rules: Rules) -> &'static Self {
        static TABLES: [[OnceLock<Box<ShapeTable>>; 2]; SPAN + 1] =
            [const { [const { OnceLock::new() }; 2] }; SPAN + 1];
        TABLES[shape::reach(rules)][usize::from(rules.is_exact())].get_or_init(|| Self::new(rules))
    }

    fn new(rules: Rules) -> Box<Self> {
        let view = |cells: usize, player: usize, before: bool| {
            let shift = |n: usize| 2 * if before { SPAN - 1 - n } else { n };
            let cell = |n: usize| seen(cells as u64 >> shift(n) & WALL, player);
            let room = (0..SPAN).take_while(|&n| cell(n) != Seen::Blocked).count();
            (0..room).fold(1 << room, |view, n| view | u8::from(cell(n) == Seen::Own) << n)
        };
        let shape = |before: usize, after: usize| {
            Shape::of(rules, |offset| {
                let view = if offset < 0 { before } else { after };
                match (view << 1) >> offset.unsigned_abs() {
                    0 | 1 => Seen::Blocked,
                    rest if rest % 2 == 1 => Seen::Own,
                    _ => Seen::Empty,
                }
            })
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
    fn shapes(&self, cells: u64) -> [Shape; 2] {
        let before = self.views[0][(cells & HALF_MASK) as usize];
        let after = self.views[1][(cells >> (2 * SPAN + 2) & HALF_MASK) as usize];
        let view = |view: u8| usize::from(view) % HALF_VIEWS;
        [0, 1].map(|player| self.shapes[view(before[player])][view(after[player])])
    }
}
