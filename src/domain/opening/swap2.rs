//! Swap2, the opening rule of gomoku's world championships.

use super::ColourChoice::{self, Black, More, White};
use super::OpeningStep::{self, Choose, Place};
use crate::domain::PlayerId;

/// Who does what next. The opener holds Black until the last choice.
pub(super) fn step(stones: usize, choices: &[ColourChoice]) -> Option<(PlayerId, OpeningStep)> {
    let (opener, other) = (PlayerId::FIRST, PlayerId::SECOND);
    Some(match (choices, stones) {
        ([], 0..3) => (opener, Place { left: 3 - stones }),
        ([], 3) => (other, Choose { choices: &[Black, White, More], held: White }),
        ([More], 3..5) => (other, Place { left: 5 - stones }),
        ([More], 5) => (opener, Choose { choices: &[Black, White], held: Black }),
        _ => return None,
    })
}

/// Whether these choices leave the opener with White.
pub(super) fn swaps(choices: &[ColourChoice]) -> bool {
    matches!(choices, [Black] | [More, White])
}
