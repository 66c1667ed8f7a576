//! Rotated bitboards: the board at two bits a cell, stored once for each of the four directions. A
//! cell's neighbours in any line are then a single read.

use super::frame::{Frame, Point};
use super::shape::{self, MAX_MISSING, Occupant, SPAN, Shape, ShapeTable, WALL, occupant};
use crate::domain::{PlayerId, Rules};

const CELLS_PER_WORD: usize = 32;
/// The low bit of every cell in a word.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// The walls before and after the cells. No read goes further.
const PADDING: usize = 4 * CELLS_PER_WORD;

/// The four bitboards, one after another in `words`. A *slot* is a cell's index in them.
pub(crate) struct Bitboards {
    rules: Rules,
    reach: usize,
    words: Vec<u64>,
    /// The slot of each point in each direction.
    slots: Vec<[u32; 4]>,
    /// `None` if the win length is too long for a table. Shapes are then computed.
    table: Option<&'static ShapeTable>,
}

impl Bitboards {
    /// Bitboards in which every cell is a wall.
    pub(crate) fn new(rules: Rules, frame: &Frame) -> Self {
        let mut slots = vec![[0; 4]; frame.len()];
        let mut next = PADDING as u32;
        for (direction, step) in frame.steps().into_iter().enumerate() {
            for first in 0..step {
                for point in (first..frame.len()).step_by(step) {
                    slots[point][direction] = next;
                    next += 1;
                }
                // Walls keep a read from running on into cells that lie elsewhere in the frame.
                next += SPAN as u32;
            }
        }
        let words = vec![u64::MAX; (next as usize + PADDING) / CELLS_PER_WORD + 2];
        let reach = shape::reach(rules);
        let table = (reach <= SPAN).then(|| ShapeTable::shared(rules));
        Self { rules, reach, words, slots, table }
    }

    /// Whether shapes come from a lookup table, which makes a move cheap.
    pub(crate) fn has_shape_table(&self) -> bool {
        self.table.is_some()
    }

    /// Turns a wall into an empty cell.
    pub(crate) fn clear_wall(&mut self, point: Point) {
        self.flip(point, WALL);
    }

    /// Puts a mark on an empty cell, or takes it off again.
    #[inline]
    pub(crate) fn toggle(&mut self, point: Point, player: PlayerId) {
        self.flip(point, 1 << player.index());
    }

    #[inline]
    fn flip(&mut self, point: Point, bits: u64) {
        for slot in self.slots[point.index()].map(|slot| slot as usize) {
            self.words[slot / CELLS_PER_WORD] ^= bits << (slot % CELLS_PER_WORD * 2);
        }
    }

    /// Both players' shapes on an empty cell.
    pub(crate) fn shapes(&self, point: Point, direction: usize) -> [Shape; 2] {
        let slot = self.slots[point.index()][direction] as usize;
        match self.table {
            Some(table) => table.shapes(self.read(slot - SPAN)),
            None => self.classify(slot),
        }
    }

    /// The cells around `point` in one direction, with further black `marks` on empty points.
    pub(crate) fn segment_with_black(
        &self,
        point: Point,
        direction: usize,
        marks: impl IntoIterator<Item = Point>,
    ) -> Segment {
        let slot = |point: Point| self.slots[point.index()][direction] as usize;
        let first = slot(point) - SPAN;
        let near = marks.into_iter().map(|mark| slot(mark).wrapping_sub(first));
        let near = near.filter(|&index| index <= 2 * SPAN);
        Segment(near.fold(self.read(first), |cells, index| cells | 1 << (2 * index)))
    }

    /// Black's shape in the middle of a segment. The rules must have a shape table, as renju does.
    pub(crate) fn black_shape_in(&self, segment: Segment) -> Shape {
        self.table.map_or(Shape::Dead, |table| table.shapes(segment.0)[0])
    }

    /// Calls `visit(offset, shapes)` for each empty cell in `direction` whose shapes may depend on
    /// `point`.
    #[inline(always)]
    pub(crate) fn for_each_affected(
        &self,
        point: Point,
        direction: usize,
        mut visit: impl FnMut(isize, [Shape; 2]),
    ) {
        let slot = self.slots[point.index()][direction] as usize;
        let Some(table) = self.table else {
            for (offset, shapes) in self.affected_without_table(slot) {
                visit(offset, shapes);
            }
            return;
        };
        let cells = self.read(slot - 2 * SPAN);
        let near = cells >> (2 * SPAN);
        let mut empty = !(near | near >> 1) & table.within_reach();
        while empty != 0 {
            let shift = empty.trailing_zeros();
            visit(shift as isize / 2 - SPAN as isize, table.shapes(cells >> shift));
            empty &= empty - 1;
        }
    }

    #[cold]
    fn affected_without_table(&self, slot: usize) -> Vec<(isize, [Shape; 2])> {
        let mut cells = Vec::with_capacity(2 * self.reach);
        for sign in [-1, 1] {
            for offset in (1..=self.reach as isize).map(|distance| sign * distance) {
                let slot = slot.wrapping_add_signed(offset);
                match self.cell(slot) {
                    0 => cells.push((offset, self.classify(slot))),
                    WALL => break,
                    _ => {}
                }
            }
        }
        cells
    }

    /// Computes both players' shapes on a slot, without the table.
    fn classify(&self, slot: usize) -> [Shape; 2] {
        let nearby = (slot - self.reach) / CELLS_PER_WORD..=(slot + self.reach) / CELLS_PER_WORD;
        [0, 1].map(|player| {
            let marks =
                |word: &u64| (word >> player & !(word >> (1 - player)) & LOW_BITS).count_ones();
            // The marks in the nearby words are a quick upper bound on those in any window.
            let at_most: u32 = self.words[nearby.clone()].iter().map(marks).sum();
            if at_most as usize + 1 + MAX_MISSING < self.rules.win_length() {
                return Shape::Dead;
            }
            let cell = |offset: i32| self.cell(slot.wrapping_add_signed(offset as isize));
            Shape::of(self.rules, PlayerId::new(player as u8), |offset| {
                occupant(cell(offset), player)
            })
        })
    }

    fn cell(&self, slot: usize) -> u64 {
        self.words[slot / CELLS_PER_WORD] >> (slot % CELLS_PER_WORD * 2) & WALL
    }

    /// The 32 cells from `slot` on.
    #[inline]
    fn read(&self, slot: usize) -> u64 {
        let word = slot / CELLS_PER_WORD;
        let both = u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word]);
        (both >> (slot % CELLS_PER_WORD * 2)) as u64
    }
}

/// The `2 * SPAN + 1` cells of a line around one cell.
#[derive(Clone, Copy)]
pub(crate) struct Segment(u64);

impl Segment {
    /// The cell at `offset` from the middle, as Black sees it.
    pub(crate) fn occupant(self, offset: i32) -> Occupant {
        match offset.unsigned_abs() as usize {
            0..=SPAN => occupant(self.0 >> (2 * (SPAN as i32 + offset)) & WALL, 0),
            _ => Occupant::Blocked,
        }
    }
}
