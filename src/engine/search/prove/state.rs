//! What an attempt at a proof works with.

use super::standing::{Branch, Side, Standing};
use crate::engine::search::frame::Point;
use crate::engine::search::key::mix;
use crate::engine::search::table::Slots;
use crate::engine::search::tree::Tree;

/// Points this far apart share a place among the answers.
const ANSWERS: usize = 512;

/// What one thread keeps from attempt to attempt.
pub(super) struct Notes {
    /// The standings of positions, which all threads share.
    standings: Slots,
    /// The branches of all positions on the current path, one list after another.
    pub(super) branches: Vec<Branch>,
    pub(super) points: Vec<Point>,
    /// The move that last won against each defence.
    answers: [Point; ANSWERS],
}

impl Notes {
    pub(super) fn new(standings: Slots) -> Self {
        let answers = [Point::default(); ANSWERS];
        Self { standings, branches: Vec::new(), points: Vec::new(), answers }
    }

    pub(super) fn answer_to(&self, defence: Point) -> Point {
        self.answers[defence.index() % ANSWERS]
    }

    pub(super) fn note_answer(&mut self, defence: Point, answer: Point) {
        self.answers[defence.index() % ANSWERS] = answer;
    }
}

/// One attempt, which borrows the tree's position, meter and leaf search.
pub(super) struct Proof<'t, 'a> {
    pub(super) tree: &'t mut Tree<'a>,
    pub(super) notes: &'t mut Notes,
    /// The ply of the position that is to be proved.
    pub(super) start: i32,
    /// The count of nodes at which the attempt is put off.
    pub(super) until: u64,
}

impl Proof<'_, '_> {
    pub(super) fn recall(&self, key: u64, mover: Side) -> Option<Standing> {
        self.notes.standings.get(keyed(key, mover)).map(Standing::unpacked)
    }

    pub(super) fn remember(&self, mover: Side, standing: Standing) {
        self.notes.standings.put(keyed(self.tree.position.key(), mover), standing.packed());
    }
}

/// Either player may be the attacker in the same position.
fn keyed(key: u64, mover: Side) -> u64 {
    key ^ mix(mover as u64)
}
