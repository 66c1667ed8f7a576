//! The leaf search: a win by fours alone, each of which leaves the defender one reply.

use super::frame::Point;
use super::pattern::Threat;
use super::tree::Tree;
use super::tuning;
use super::value::Value;
use super::weights::Role;
use crate::engine::limits::Aborted;

impl Tree<'_> {
    /// The first move and the value of a win by fours for the mover, if one turns up. A win is
    /// real; `None` proves nothing, as only fours that build on each other are tried.
    ///
    /// There must be no verdict and no forced block.
    #[inline]
    pub(super) fn win_by_fours(&mut self) -> Result<Option<(Point, Value)>, Aborted> {
        self.chain_fours(None, tuning::MAX_FOURS)
    }

    /// As [`win_by_fours`](Self::win_by_fours), in at most `left` fours, the first of them in
    /// line with `previous`. A forced block is allowed, and played if it is a four itself.
    fn chain_fours(
        &mut self,
        previous: Option<Point>,
        left: i32,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let position = &self.position;
        let sets_traps = position.black() == Some(Role::Waiter);
        let weakest = if sets_traps { Threat::Four } else { Threat::FourPlus };
        if left == 0 || !position.threats(Role::Mover).has_at_least(weakest) {
            return Ok(None);
        }
        let start = self.moves.top();
        let block = position.forced_block();
        for (point, pattern) in position.fours(Role::Mover) {
            let builds = || {
                pattern.at_least(Threat::FourThree)
                    || pattern.is(Threat::FourPlus)
                        && previous.is_none_or(|previous| position.are_in_line(point, previous))
                    || sets_traps && position.may_trap(point)
            };
            if block.map_or_else(builds, |block| block == point) {
                self.moves.push(point, pattern.number() as i32);
            }
        }
        while let Some(four) = self.moves.pop_best(start) {
            if let Some(value) = self.try_four(four.point(), left)? {
                self.moves.discard(start);
                return Ok(Some((four.point(), value)));
            }
        }
        Ok(None)
    }

    /// The value of the win that this four starts, if one turns up.
    fn try_four(&mut self, four: Point, left: i32) -> Result<Option<Value>, Aborted> {
        self.play(four)?;
        let mut value = self.position.verdict().map(|value| -value);
        if let (None, Some(block)) = (value, self.position.forced_block()) {
            self.play(block)?;
            value = match self.position.verdict() {
                None => self.chain_fours(Some(four), left - 1)?.map(|(_, value)| value),
                verdict => verdict,
            };
            self.position.undo();
        }
        self.position.undo();
        Ok(value.filter(|&value| value > 0))
    }
}
