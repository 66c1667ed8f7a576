//! The moves that each side tries.

use super::guess;
use super::standing::{Branch, Side, Standing};
use super::state::Proof;
use crate::engine::limits::Aborted;
use crate::engine::search::pattern::Threat;
use crate::engine::search::shape::Shape;
use crate::engine::search::value::{self, Value};
use crate::engine::search::weights::Role::{Mover, Waiter};

/// No line is followed further, which bounds the recursion.
const MAX_PLY: i32 = 120;

/// What a look at a position's moves came to.
pub(super) enum Listing {
    /// No move needs a search.
    Settled(Standing),
    /// The branches are listed. A defence that is not among them loses within `floor` plies.
    Open { floor: i32 },
}

impl Proof<'_, '_> {
    /// Pushes the mover's branches, unless the position is settled without them.
    pub(super) fn list(&mut self, mover: Side) -> Result<Listing, Aborted> {
        let position = &self.tree.position;
        if let Some(value) = position.verdict() {
            return Ok(self.settled(if mover == Side::Attacker { value } else { -value }));
        }
        if position.ply() >= MAX_PLY {
            return Ok(Listing::Settled(Standing::HELD));
        }
        self.notes.points.clear();
        let mut floor = 0;
        if let Some(block) = position.forced_block() {
            self.notes.points.push(block);
        } else if mover == Side::Attacker {
            if let Some(value) = self.known_win()? {
                return Ok(self.settled(value));
            }
            self.attacks();
        } else if let Some(plies) = self.tree.threat(&mut self.notes.points)? {
            floor = plies;
        } else {
            return Ok(Listing::Settled(Standing::HELD));
        }
        self.rate(mover);
        Ok(Listing::Open { floor })
    }

    /// From a value for the attacker.
    fn settled(&self, value: Value) -> Listing {
        let plies = value::proved_win(self.tree.position.ply()) - value;
        let is_won = value > 0 && value::is_proved(value);
        Listing::Settled(if is_won { Standing::won(plies) } else { Standing::HELD })
    }

    /// The value of a win that is on record, or that fours reach at a first visit.
    fn known_win(&mut self) -> Result<Option<Value>, Aborted> {
        let position = &self.tree.position;
        if position.ply() == self.start {
            return Ok(None);
        }
        let recorded = self.tree.fours.win(position.key(), position.ply());
        let win = match recorded {
            None if self.recall(position.key(), Side::Attacker).is_none() => {
                self.tree.win_by_fours()?
            }
            _ => recorded,
        };
        Ok(win.map(|(_, value)| value))
    }

    /// Notes the moves that may make a threat. Leaving one out can cost a proof, but spoils none.
    fn attacks(&mut self) {
        let (position, points) = (&self.tree.position, &mut self.notes.points);
        if position.defences(points).is_some() {
            return;
        }
        points.clear();
        // A two threatens nothing unless fours go on to build on it.
        let has_fours = position.threats(Mover).has_at_least(Threat::Four);
        let least = if has_fours { Shape::OpenTwo } else { Shape::Three };
        points.extend(
            position.candidates().filter(|&point| position.best_shape(point, Mover) >= least),
        );
    }

    /// Turns the noted points that are legal into branches.
    fn rate(&mut self, mover: Side) {
        let (position, stance) = (&self.tree.position, self.tree.position.stance());
        self.notes.points.retain(|&point| position.is_legal(point));
        let promises = self.notes.points.iter().map(|&point| position.promise(point, stance));
        let top = promises.max().unwrap_or(0);
        let answer = position.latest(Waiter).map(|defence| self.notes.answer_to(defence));
        for index in 0..self.notes.points.len() {
            let point = self.notes.points[index];
            let lag = || top - position.promise(point, stance);
            let standing = self.recall(position.key_with(point), !mover);
            let standing = standing.unwrap_or_else(|| match mover {
                Side::Defender => guess::defence(lag()),
                Side::Attacker if answer == Some(point) => guess::PROVEN_ANSWER,
                Side::Attacker => guess::attack(position, point, lag()),
            });
            self.notes.branches.push(Branch { point, standing });
        }
    }
}
