//! Hashes the cells of an unbounded board. The standard hasher draws a random key, and would be
//! most of the cost of a move.

use std::hash::{BuildHasherDefault, Hasher};

pub(in crate::domain) type CellHashing = BuildHasherDefault<CellHasher>;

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
