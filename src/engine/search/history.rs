//! The history heuristic: a move that has caused beta cutoffs lately is likely to do so again.

use super::frame::Point;
use super::params::{self, PLY};

/// The size of the table. In a larger frame, some points share a slot.
const SLOTS: usize = 1024;
/// Cutoffs move a score towards `MAX_SCORE`, and failures towards `-MAX_SCORE / 2`.
const MAX_SCORE: i32 = 1 << 13;

/// A score for each point, by the parity of the ply, which tells the two players apart.
pub(crate) struct History(Box<[[i16; SLOTS]; 2]>);

impl Default for History {
    fn default() -> Self {
        Self(Box::new([[0; SLOTS]; 2]))
    }
}

impl History {
    /// What to add to the policy score of a move at this `ply`.
    #[inline]
    pub(crate) fn bonus(&self, ply: i32, point: Point) -> i32 {
        i32::from(self.0[ply as usize % 2][point.index() % SLOTS]) * params::HISTORY_BONUS
            / MAX_SCORE
    }

    /// Records whether a move caused a cutoff. The greater the `depth`, the more that counts.
    #[inline]
    pub(crate) fn update(&mut self, ply: i32, point: Point, depth: i32, is_cutoff: bool) {
        let score = &mut self.0[ply as usize % 2][point.index() % SLOTS];
        let (target, divisor) = if is_cutoff {
            (MAX_SCORE, params::HISTORY_CUTOFF_DIVISOR)
        } else {
            (-MAX_SCORE / 2, params::HISTORY_FAILURE_DIVISOR)
        };
        let weight = (depth / PLY + params::HISTORY_BASE_WEIGHT).min(params::HISTORY_MAX_WEIGHT);
        *score += ((target - i32::from(*score)) * weight / divisor) as i16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cutoff_raises_only_that_players_move_and_failures_lower_it() {
        let (mut history, point) = (History::default(), Point(40));
        (0..1000).for_each(|_| history.update(3, point, 99 * PLY, true));
        assert!(
            (params::HISTORY_BONUS / 2..=params::HISTORY_BONUS).contains(&history.bonus(5, point))
        );
        assert_eq!([history.bonus(4, point), history.bonus(3, Point(41))], [0, 0]);
        (0..1000).for_each(|_| history.update(1, point, PLY, false));
        assert!((-params::HISTORY_BONUS..0).contains(&history.bonus(3, point)));
    }
}
