//! Position keys: the exclusive or of a scrambled number for each mark, and one for the turn.

pub(super) const TURN_KEY: u64 = mix(u64::MAX);

#[inline]
pub(super) fn mark_key(place: usize, player: usize) -> u64 {
    mix((2 * place + player) as u64)
}

/// Spreads each bit of a number over the whole result.
#[inline]
pub(super) const fn mix(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let number = number.wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 32).wrapping_mul(GOLDEN_RATIO);
    let number = (number ^ number >> 29).wrapping_mul(GOLDEN_RATIO);
    number ^ number >> 32
}
