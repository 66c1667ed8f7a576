//! Values: what a position is worth to the side to move. One integer scale has three ranges for a
//! win, and their negatives for a loss:
//!
//! ```text
//! 0 to MAX_EVAL            an evaluation: LOGIT_SCALE * ln(odds of a win)
//! UNPROVED_WIN - plies     a win against every defence that was tried
//! PROVED_WIN - plies       a win against every defence there is
//! ```
//!
//! Plies count from the root of the search, as in the mate scores of chess.

use crate::engine::score::Score;

pub(crate) type Value = i32;

pub(crate) const DRAW: Value = 0;
/// Adding this to a value multiplies the odds of a win by e.
pub(crate) const LOGIT_SCALE: Value = 256;
pub(crate) const MAX_EVAL: Value = 8000;
pub(crate) const INFINITE: Value = 31_000;
const UNPROVED_WIN: Value = 20_000;
const PROVED_WIN: Value = 30_000;
/// The width of each range of wins. It is more plies than any win takes.
const WIN_RANGE: Value = 4000;
/// No line is followed further, which leaves room in the range for the plies of a static win.
pub(crate) const MAX_PLIES: i32 = WIN_RANGE - 10;

#[inline]
pub(crate) fn proved_win(ply: i32) -> Value {
    PROVED_WIN - ply
}

/// Whether `value` is a win or a loss, proved or not.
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

/// The same win or loss, without the claim that it is proved.
#[inline]
pub(crate) fn without_proof(value: Value) -> Value {
    if is_proved(value) { value - value.signum() * (PROVED_WIN - UNPROVED_WIN) } else { value }
}

/// Counts the distance of a win or a loss from a node `plies` further from the root.
#[inline]
pub(crate) fn shift_plies(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

/// The expected result, from 0 to 1: `1 / (1 + exp(-value / LOGIT_SCALE))`.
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

/// The value that `score` has proved, or a draw for an estimate.
pub(crate) fn from_score(score: Score) -> Value {
    match (score, score.plies()) {
        (Score::Win(_), Some(plies)) => proved_win(plies.cast_signed()),
        (Score::Loss(_), Some(plies)) => -proved_win(plies.cast_signed()),
        _ => DRAW,
    }
}
