//! Rows of weights in floating point. The loops are plain, for the compiler to vectorise.

use std::ops::{Index, IndexMut};

use crate::engine::search::weights::{LANES, ROWS, Table};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Floats(pub(super) [f32; LANES]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline]
    pub(super) fn with(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        // A range would make this ten times slower in tests.
        let mut lane = 0;
        while lane < LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        *self = self.plus(other);
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        self.with(other, |a, b| a + b)
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        self.with(other, |a, b| a * b)
    }

    #[inline]
    pub(super) fn scaled(self, factor: f32) -> Self {
        self.with(self, |a, _| a * factor)
    }

    /// Zero wherever `gate` is not positive.
    #[inline]
    pub(super) fn gated(self, gate: Self) -> Self {
        self.with(gate, |a, gate| if gate > 0.0 { a } else { 0.0 })
    }

    #[inline]
    pub(super) fn rectified(self) -> Self {
        self.gated(self)
    }

    /// With the two players' points of view exchanged.
    #[inline]
    pub(super) fn swapped(self) -> Self {
        let mut swapped = self;
        swapped.0[..LANES / 2].copy_from_slice(&self.0[LANES / 2..]);
        swapped.0[LANES / 2..].copy_from_slice(&self.0[..LANES / 2]);
        swapped
    }

    #[inline]
    pub(super) fn sum(self) -> f32 {
        let mut sums = [0.0; 8];
        for chunk in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += chunk[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

/// A number for every weight, by table and row. Here a dense layer has a row for each input.
pub(super) struct Sheet(pub(super) Vec<Floats>);

impl Default for Sheet {
    fn default() -> Self {
        Self(vec![Floats::ZERO; ROWS])
    }
}

impl Index<(Table, usize)> for Sheet {
    type Output = Floats;

    #[inline]
    fn index(&self, (table, row): (Table, usize)) -> &Floats {
        &self.0[table.start + row]
    }
}

impl IndexMut<(Table, usize)> for Sheet {
    #[inline]
    fn index_mut(&mut self, (table, row): (Table, usize)) -> &mut Floats {
        &mut self.0[table.start + row]
    }
}
