//! The fitted guesses: what a position is worth, and how promising a move is at a glance.

use super::frame::Point;
use super::position::Position;
use super::value::{DRAW, MAX_ESTIMATE, Value};
use super::weights::{FAR, Role, Stance, case};

/// Longer lines take more marks than shapes can see, so the network says nothing about them.
const MAX_JUDGED_LENGTH: usize = 6;
/// The top bits of the key, which holds the seed, are added to a value, for variety.
const NOISE_BITS: u32 = 3;
/// More of them in the first moves of a game, so that openings differ by more than a reflection.
const OPENING_NOISE_BITS: u32 = 8;

impl Position<'_> {
    /// Whether [`evaluate`](Self::evaluate) tells positions apart under these rules.
    pub(super) fn is_judged(&self) -> bool {
        self.win_length() <= MAX_JUDGED_LENGTH
    }

    /// An estimate for the mover, in a position without a verdict or a forced block.
    #[inline]
    pub(super) fn evaluate(&mut self) -> Value {
        if !self.is_judged() {
            return DRAW;
        }
        let bits = if self.is_opening() { OPENING_NOISE_BITS } else { NOISE_BITS };
        let noise = (self.key() as i64 >> (i64::BITS - bits)) as Value;
        (self.judge() + noise).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The plain promise of a move, which takes no pass of the network: the logarithm of the odds
    /// that it is the best, in [`UNIT`](super::weights::UNIT), plus a constant.
    #[inline(always)]
    pub(super) fn promise(&self, point: Point, stance: Stance) -> i32 {
        let of = |role| {
            self.model.order(self.pattern(point, role), case(stance, role))
                + self.model.nearness(case(stance, role), self.remoteness(point, role))
        };
        of(Role::Mover) + of(Role::Waiter)
    }

    /// The rows and the columns from a player's latest move, each cut off at [`FAR`].
    #[inline]
    pub(super) fn remoteness(&self, point: Point, role: Role) -> [usize; 2] {
        let distance = self.latest(role).map_or([FAR; 2], |latest| self.distance(point, latest));
        distance.map(|steps| steps.min(FAR))
    }
}
