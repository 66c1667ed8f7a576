//! Hashing without randomness: seeds, Zobrist keys, and the hasher of the unbounded board.

use std::hash::{BuildHasherDefault, Hasher};

use super::{Cell, PlayerId};

/// The `index`th seed that descends from `seed`, by SplitMix64. It lets games and seats each have
/// a generator of their own, whatever order they are played in.
#[inline]
pub(crate) fn derive_seed(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// The Zobrist key of one mark. It is computed, since no table could cover the unbounded board.
#[inline]
pub(super) fn mark_key(cell: Cell, player: PlayerId) -> u64 {
    // A coordinate takes 21 bits, so no two marks have the same number.
    let number = (i64::from(cell.row) << 32) + (i64::from(cell.col) << 8) + player.index() as i64;
    derive_seed(0, number as u64)
}

pub(in crate::domain) type CellHashing = BuildHasherDefault<CellHasher>;

/// Hashes the cells of an unbounded board. The standard hasher draws a random key, and would be
/// most of the cost of a move.
#[derive(Default)]
pub(in crate::domain) struct CellHasher(u64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, value: i32) {
        self.0 = self.0.rotate_left(32) ^ u64::from(value as u32);
    }

    fn finish(&self) -> u64 {
        let fold = |value: u64| {
            let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        };
        fold(fold(self.0))
    }
}
