//! Depth-first proof-number search: it follows the branch that looks cheapest for the mover, until
//! another looks cheaper.

use super::branches::Listing;
use super::standing::{NEVER, Side, Standing};
use super::state::Proof;
use crate::engine::limits::Aborted;
use crate::engine::search::frame::Point;
use crate::engine::search::table::{Bound, Entry};
use crate::engine::search::value::{self, Value};
use crate::engine::search::weights::Role::Waiter;

/// A branch is left only once it is dearer than the next by one part in so many, to save switching.
const SLACK_PARTS: u32 = 4;

impl Proof<'_, '_> {
    /// The mover's best move that is not `left_out` and its value, if the attacker's win is proved
    /// in time. The defender's best is its longest defence, and it has none if all lose alike.
    pub(super) fn run(
        &mut self,
        mover: Side,
        left_out: &[Point],
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.notes.branches.clear();
        let Listing::Open { floor } = self.list(mover)? else { return Ok(None) };
        self.notes.branches.retain(|branch| !left_out.contains(&branch.point));
        let plies = self.descend(mover, 0, floor, Standing::UNLIMITED)?.win();
        Ok(plies.map(|plies| match left_out {
            [] => self.record(mover, 0, plies),
            _ => self.outcome(mover, 0, plies),
        }))
    }

    /// Searches the position until its standing reaches `limit` or the attempt is put off.
    fn visit(&mut self, mover: Side, limit: Standing) -> Result<Standing, Aborted> {
        let list = self.notes.branches.len();
        let standing = match self.list(mover)? {
            Listing::Settled(standing) => standing,
            Listing::Open { floor } => {
                let standing = self.descend(mover, list, floor, limit)?;
                if let Some(plies) = standing.win() {
                    self.record(mover, list, plies);
                }
                standing
            }
        };
        self.notes.branches.truncate(list);
        self.remember(mover, standing);
        Ok(standing)
    }

    /// As [`visit`](Self::visit), with the position's branches listed from `list` on.
    fn descend(
        &mut self,
        mover: Side,
        list: usize,
        floor: i32,
        limit: Standing,
    ) -> Result<Standing, Aborted> {
        loop {
            let branches = &self.notes.branches[list..];
            let standing = Standing::of(mover, branches, floor);
            if standing.reaches(limit) || self.tree.limits.nodes() >= self.until {
                return Ok(standing);
            }
            let (mut best, mut least, mut second) = (0, NEVER, NEVER);
            for (index, branch) in branches.iter().enumerate() {
                let effort = branch.standing.effort(mover);
                second = second.min(effort.max(least));
                if effort < least {
                    (best, least) = (index, effort);
                }
            }
            let branch = branches[best];
            let own = limit.effort(mover).min(second + second / SLACK_PARTS + 1);
            let others = standing.effort(!mover) - branch.standing.effort(!mover);
            let limit =
                limit.with_effort(mover, own).with_effort(!mover, limit.effort(!mover) - others);
            self.tree.play(branch.point)?;
            self.notes.branches[list + best].standing = self.visit(!mover, limit)?;
            self.tree.position.undo();
        }
    }

    /// The mover's best branch and its value, where the attacker wins in so many plies.
    fn outcome(&self, mover: Side, list: usize, plies: i32) -> (Option<Point>, Value) {
        let branches = self.notes.branches[list..].iter();
        let wins = branches.filter_map(|branch| Some((branch.standing.win()?, branch.point)));
        let win = value::proved_win(self.tree.position.ply() + plies);
        let (best, value) =
            if mover == Side::Attacker { (wins.min(), win) } else { (wins.max(), -win) };
        (best.map(|(_, point)| point), value)
    }

    /// Keeps the [`outcome`](Self::outcome) for the proof's line and for the turns to come.
    fn record(&mut self, mover: Side, list: usize, plies: i32) -> (Option<Point>, Value) {
        let (best, value) = self.outcome(mover, list, plies);
        let position = &self.tree.position;
        if let Some(point) = best {
            let entry = Entry { value, bound: Bound::Exact, depth: 0, best };
            self.tree.fours.put(position.key(), position.ply(), entry);
            if let (Side::Attacker, Some(defence)) = (mover, position.latest(Waiter)) {
                self.notes.note_answer(defence, point);
            }
        }
        (best, value)
    }
}
