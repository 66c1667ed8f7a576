//! What a position is worth to the player to move, on one scale with three bands each way:
//!
//! ```text
//! 0 .. MAX_ESTIMATE        the logarithm of the odds of a win, times ODDS_UNIT
//! PRESUMED - plies         a win against every defence that was tried
//! PROVED - plies           a win against every defence there is
//! ```
//!
//! Plies count from the root of the search.

use crate::engine::score::Score;

pub(crate) type Value = i32;

pub(crate) const DRAW: Value = 0;
pub(crate) const LOGIT_SCALE: Value = 256;
pub(crate) const MAX_EVAL: Value = 8000;
pub(crate) const INFINITE: Value = 31_000;
const UNPROVED_WIN: Value = 20_000;
const PROVED_WIN: Value = 30_000;
/// More plies than any win takes.
const WIN_RANGE: Value = 4000;
/// No line is followed further, which leaves room in the band for what a verdict adds.
pub(crate) const MAX_PLIES: i32 = WIN_RANGE - 10;

#[inline]
pub(crate) fn proved_win(ply: i32) -> Value {
    PROVED_WIN - ply
}

/// Whether it is a win or a loss, proved or presumed.
#[inline]
pub(crate) fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

#[inline]
pub(crate) fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}

#[inline]
pub(crate) fn is_proved(value: Value) -> bool {
    value.abs() > PROVED_WIN - WIN_RANGE
}

/// The same result without the claim that it is proved.
#[inline]
pub(crate) fn without_proof(value: Value) -> Value {
    if is_proved(value) { value - value.signum() * (PROVED_WIN - UNPROVED_WIN) } else { value }
}

/// Counts a win's or a loss's plies from so many plies further down.
#[inline]
pub(crate) fn shift_plies(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

/// The expected result, from 0 to 1.
pub(crate) fn win_probability(value: Value) -> f32 {
    1.0 / (1.0 + (-value as f32 / LOGIT_SCALE as f32).exp())
}

/// The score of a root value, in a game that is drawn after `plies_left` more moves.
pub(crate) fn to_score(value: Value, plies_left: usize) -> Score {
    /// Keeps an estimate from reading as a certainty.
    const MIN_UNCERTAINTY: f32 = 0.001;
    let plies = (PROVED_WIN - value.abs()).unsigned_abs();
    match (is_proved(value), plies as usize <= plies_left) {
        (true, true) if value > 0 => Score::win_within(plies),
        (true, true) => Score::loss_within(plies),
        (true, false) => Score::EVEN,
        (false, _) => {
            Score::Estimate(win_probability(value).clamp(MIN_UNCERTAINTY, 1.0 - MIN_UNCERTAINTY))
        }
    }
}

/// The value that a score has proved, or a draw for an estimate.
pub(crate) fn from_score(score: Score) -> Value {
    match (score, score.plies()) {
        (Score::Win(_), Some(plies)) => proved_win(plies.cast_signed()),
        (Score::Loss(_), Some(plies)) => -proved_win(plies.cast_signed()),
        _ => DRAW,
    }
}
