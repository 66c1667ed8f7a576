//! The fitted guesses: what a position is worth, and how promising a move is.

use super::frame::Point;
use super::pattern::Threat;
use super::position::Position;
use super::value::{DRAW, MAX_ESTIMATE, ODDS_UNIT, Value};
use super::weights::{self, FAR, ROLES, Role, Stance, case};

/// Longer lines take more marks than shapes can see, so the weights say nothing about them.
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

    #[inline]
    pub(super) fn stance(&self) -> Stance {
        if self.threats(Role::Waiter).has(Threat::Fork) { Stance::Defending } else { Stance::Free }
    }

    /// An estimate for the mover, in a position without a verdict or a forced block.
    #[inline]
    pub(super) fn evaluate(&self) -> Value {
        if !self.is_judged() {
            return DRAW;
        }
        let stance = self.stance();
        let mut sum: i32 = ROLES.iter().map(|&r| self.tally(r).value[case(stance, r)]).sum();
        self.overall_weights(|index| sum += self.model.weight(index));
        let bits = if self.is_opening() { OPENING_NOISE_BITS } else { NOISE_BITS };
        let noise = (self.key() as i64 >> (i64::BITS - bits)) as Value;
        (sum / (weights::UNIT / ODDS_UNIT) + noise).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Visits the weights of the value that belong to no single cell.
    #[inline]
    pub(super) fn overall_weights(&self, mut visit: impl FnMut(usize)) {
        let stance = self.stance();
        visit(weights::turn(stance));
        for role in ROLES {
            for &threat in &Threat::ALL[..Threat::Five as usize] {
                let count = self.threats(role).count(threat);
                visit(weights::threat_count(case(stance, role), threat, count));
            }
        }
    }

    /// The logarithm of the odds that a move is the best, in [`weights::UNIT`], plus a constant.
    #[inline(always)]
    pub(super) fn promise(&self, point: Point, stance: Stance) -> i32 {
        let of = |role| {
            self.model.order(self.pattern(point, role), case(stance, role))
                + self.model.nearness(role, self.remoteness(point, role))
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
