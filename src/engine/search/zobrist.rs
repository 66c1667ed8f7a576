//! Position keys: the exclusive or of a scrambled number for each mark, and one for the turn.

pub(crate) const SIDE_TO_MOVE_KEY: u64 = hash64(u64::MAX);

#[inline]
pub(crate) fn mark_key(place: usize, player: usize) -> u64 {
    hash64((2 * place + player) as u64)
}

/// Spreads each bit of a number over the whole result.
#[inline]
pub(crate) const fn hash64(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let number = number.wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 32).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 29).wrapping_mul(GOLDEN_RATIO);
    number ^ number >> 32
}
