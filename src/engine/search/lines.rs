//! The marks, packed along each direction so that a cell's neighbours in a line are one read.

use super::frame::{Frame, Point};
use super::lookup::{SPAN, ShapeTable, WALL, seen};
use super::shape::{self, HORIZON, Seen, Shape};
use crate::domain::{PlayerId, Rules};

const CELLS_PER_WORD: usize = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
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

    /// The cells around a point, with further black marks on these empty points.
    pub(super) fn around_black(
        &self,
        point: Point,
        direction: usize,
        marks: impl IntoIterator<Item = Point>,
    ) -> Stretch {
        let place = |point: Point| self.places[point.index()][direction] as usize;
        let first = place(point) - SPAN;
        let near = marks.into_iter().map(|mark| place(mark).wrapping_sub(first));
        let near = near.filter(|&index| index <= 2 * SPAN);
        Stretch(near.fold(self.read(first), |cells, index| cells | 1 << (2 * index)))
    }

    /// Black's shape in the middle of a stretch, under rules whose shapes are tabled.
    pub(super) fn black_shape(&self, stretch: Stretch) -> Shape {
        self.table.map_or(Shape::Dead, |table| table.shapes(stretch.0)[0])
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
            Shape::of(self.rules, PlayerId::new(player as u8), |offset| seen(cell(offset), player))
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

/// The cells within [`SPAN`] of one, in a line.
#[derive(Clone, Copy)]
pub(super) struct Stretch(u64);

impl Stretch {
    /// A cell as Black sees it.
    pub(super) fn seen(self, offset: i32) -> Seen {
        match offset.unsigned_abs() as usize {
            0..=SPAN => seen(self.0 >> (2 * (SPAN as i32 + offset)) & WALL, 0),
            _ => Seen::Blocked,
        }
    }
}
