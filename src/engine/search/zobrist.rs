//! Zobrist hashing. A position's key is the XOR of a pseudo-random number for each mark, and one
//! more when the second player is to move. The numbers are computed, as a frame can have any size.

pub(crate) const SIDE_TO_MOVE_KEY: u64 = hash64(u64::MAX);

/// The number for a mark of `player` on the point with this `index`.
#[inline]
pub(crate) fn mark_key(index: usize, player: usize) -> u64 {
    hash64((2 * index + player) as u64)
}

/// A 64-bit mixing function: each bit of `number` affects the whole result.
#[inline]
pub(crate) const fn hash64(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let number = number.wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 32).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 29).wrapping_mul(GOLDEN_RATIO);
    number ^ number >> 32
}
