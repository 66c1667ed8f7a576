//! Sets of windows.

use std::ops::{BitAnd, Not};

use crate::engine::bitboard::Cells;

/// For each of the four directions, the first cells of some windows.
#[derive(Clone, Copy)]
pub(super) struct Windows<C>(pub(super) [C; 4]);

impl<C: Cells> Windows<C> {
    /// The first cells, whatever the direction.
    #[inline]
    pub(super) fn merged(self) -> C {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.merged().is_empty()
    }
}

impl<C: Cells> BitAnd for Windows<C> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl<C: Cells> Not for Windows<C> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }
}
