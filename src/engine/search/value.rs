//! What a position is worth to the player to move, on one scale with three bands each way:
//!
//! ```text
//! 0 .. MAX_ESTIMATE        the logarithm of the odds of a win, times ODDS_UNIT
//! PRESUMED - plies         a win against every defence that was tried
//! PROVED - plies           a win against every defence there is
//! ```
//!
//! Plies count from the root of the search.

use super::found::Score;

pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(super) const ODDS_UNIT: Value = 256;
pub(super) const MAX_ESTIMATE: Value = 8000;
pub(super) const INFINITE: Value = 31_000;
const PRESUMED: Value = 20_000;
const PROVED: Value = 30_000;
/// More plies than any win takes.
const BAND: Value = 4000;
/// No line is followed further, which leaves room in the band for what a verdict adds.
pub(super) const MAX_PLIES: i32 = BAND - 10;

#[inline]
pub(super) fn proved_win(ply: i32) -> Value {
    PROVED - ply
}

/// Whether it is a win or a loss, proved or presumed.
#[inline]
pub(super) fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_ESTIMATE
}

#[inline]
pub(super) fn is_loss(value: Value) -> bool {
    value < -MAX_ESTIMATE
}

#[inline]
pub(super) fn is_proved(value: Value) -> bool {
    value.abs() > PROVED - BAND
}

/// The same result without the claim that it is proved.
#[inline]
pub(super) fn presumed(value: Value) -> Value {
    if is_proved(value) { value - value.signum() * (PROVED - PRESUMED) } else { value }
}

/// Counts a win's or a loss's plies from so many plies further down.
#[inline]
pub(super) fn rebased(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

/// The expected result, from 0 to 1.
pub(super) fn expectation(value: Value) -> f32 {
    1.0 / (1.0 + (-value as f32 / ODDS_UNIT as f32).exp())
}

/// The score of a root value, in a game that is drawn after `plies_left` more moves.
pub(super) fn score(value: Value, plies_left: usize) -> Score {
    /// Keeps an estimate from reading as a certainty.
    const DOUBT: f32 = 0.001;
    let plies = (PROVED - value.abs()).unsigned_abs();
    match (is_proved(value), plies as usize <= plies_left) {
        (true, true) if value > 0 => Score::Win { plies },
        (true, true) => Score::Loss { plies },
        (true, false) => Score::EVEN,
        (false, _) => Score::Estimate(expectation(value).clamp(DOUBT, 1.0 - DOUBT)),
    }
}

/// The value that a score has proved, or a draw for an estimate.
pub(super) fn claimed(score: Score) -> Value {
    match score {
        Score::Win { plies } => proved_win(plies.cast_signed()),
        Score::Loss { plies } => -proved_win(plies.cast_signed()),
        Score::Estimate(_) => DRAW,
    }
}
