//! First guesses at the efforts of a move, from how far its promise lags the best. They decide the
//! speed, and never an answer.

use super::standing::Standing;
use crate::engine::search::frame::Point;
use crate::engine::search::pattern::Threat;
use crate::engine::search::position::Position;
use crate::engine::search::shape::Shape;
use crate::engine::search::weights::{self, Role::Mover};

/// The effort of one ordinary move.
const UNIT: u32 = 16;

/// An attack that won against the same defence elsewhere, as it mostly will again.
pub(super) const PROVEN_ANSWER: Standing = Standing::open(UNIT / 2, 2 * UNIT);

pub(super) fn defence(lag: i32) -> Standing {
    Standing::open(UNIT, UNIT + in_units(lag) / 4)
}

/// A move that is neither a four nor an open three mostly turns out to threaten nothing.
pub(super) fn attack(position: &Position, point: Point, lag: i32) -> Standing {
    let (pattern, lag) = (position.pattern(point, Mover), in_units(lag));
    let (to_win, to_hold) = if pattern.at_least(Threat::FourPlus) {
        (UNIT, UNIT)
    } else if pattern.at_least(Threat::OpenThree) {
        (2 * UNIT, UNIT)
    } else if position.best_shape(point, Mover) >= Shape::Three {
        (4 * UNIT, UNIT / 4)
    } else {
        (8 * UNIT, UNIT / 4)
    };
    Standing::open(to_win + lag + lag * lag / (4 * UNIT), to_hold)
}

/// One unit for each factor of e in the odds, up to a bound that keeps sums small.
fn in_units(lag: i32) -> u32 {
    (lag.unsigned_abs() / (weights::UNIT.unsigned_abs() / UNIT)).min(32 * UNIT)
}
