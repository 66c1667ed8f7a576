//! Bitboards: sets of cells held in one machine word, for the exact solvers.

use std::fmt::Debug;
use std::iter;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use crate::domain::Rules;

/// A cell's bit in a bitboard, counted from 0. Each solver numbers the cells in its own order.
pub(super) type CellIndex = u8;

/// A set of cells, one bit each. The solvers are compiled for both `u64` and `u128`, since `u64` is
/// much faster.
pub(super) trait Bitboard:
    Copy
    + Debug
    + Default
    + Ord
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const CAPACITY: usize;
    const EMPTY: Self;
    const ALL: Self;

    /// An array with an item for each cell.
    type PerCell<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    /// An array that holds `item` for every cell.
    fn per_cell<T: Copy>(item: T) -> Self::PerCell<T>;

    /// The set of one cell.
    fn single(cell: CellIndex) -> Self;

    /// The cell with the lowest index.
    fn first(self) -> Option<CellIndex>;

    fn without_first(self) -> Self;

    fn count(self) -> u32;

    /// The set folded into 64 bits, for hashing.
    fn folded(self) -> u64;

    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the set holds two cells or more.
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn contains(self, cell: CellIndex) -> bool {
        self.intersects(Self::single(cell))
    }

    fn iter(mut self) -> impl Iterator<Item = CellIndex> {
        iter::from_fn(move || {
            let cell = self.first()?;
            self = self.without_first();
            Some(cell)
        })
    }

    fn from_cells(cells: impl IntoIterator<Item = CellIndex>) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::single(cell))
    }
}

/// Whether the board is bounded, and its cells fit in a `C`.
pub(super) fn fits<C: Bitboard>(rules: Rules) -> bool {
    rules.size().sides().is_some_and(|(rows, cols)| rows * cols <= C::CAPACITY)
}

/// `2^64 / φ`, where φ is the golden ratio: an odd multiplier with well-mixed bits.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash of `word` by folded multiplication. Each output bit depends on every input bit.
#[inline]
pub(super) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(GOLDEN_RATIO);
    product as u64 ^ (product >> u64::BITS) as u64
}

macro_rules! impl_bitboard {
    ($word:ty) => {
        impl Bitboard for $word {
            const CAPACITY: usize = Self::BITS as usize;
            const EMPTY: Self = 0;
            const ALL: Self = Self::MAX;

            type PerCell<T: Copy> = [T; Self::CAPACITY];

            fn per_cell<T: Copy>(item: T) -> Self::PerCell<T> {
                [item; Self::CAPACITY]
            }

            fn single(cell: CellIndex) -> Self {
                1 << cell
            }

            fn first(self) -> Option<CellIndex> {
                (self != 0).then(|| self.trailing_zeros() as CellIndex)
            }

            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn folded(self) -> u64 {
                let high = self.unbounded_shr(u64::BITS) as u64;
                self as u64 ^ high.wrapping_mul(GOLDEN_RATIO)
            }
        }
    };
}

impl_bitboard!(u64);
impl_bitboard!(u128);
