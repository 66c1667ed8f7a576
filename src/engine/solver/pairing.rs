//! Pairings: disjoint pairs of empty cells such that each of the attacker's live lines holds one.
//!
//! The defender answers a mark on one cell of a pair with the other, and so gets into every line.
//! That holds whoever is to move, and under exact rules, since it needs no line of the defender's.

use super::cells::{Cells, Index};
use super::position::Line;

/// The cells of a pairing, if one is found. Lines that overlap in two cells or more are made to
/// share a pair, which leaves a matching problem: two cells of its own for each such group.
pub(super) fn find<C: Cells>(lines: impl Iterator<Item = Line<C>>) -> Option<C> {
    let mut matching = Matching { choices: C::each(C::NONE), taken: C::NONE };
    let mut shared = C::ALL;
    for line in lines {
        if !(shared & line.gaps).has_several() {
            matching.add_pair(shared)?;
            shared = C::ALL;
        }
        shared &= line.gaps;
    }
    matching.add_pair(shared)?;
    Some(matching.taken)
}

struct Matching<C: Cells> {
    /// For each taken cell, the cells that its group could use in its place.
    choices: C::Each<C>,
    taken: C,
}

impl<C: Cells> Matching<C> {
    fn add_pair(&mut self, among: C) -> Option<()> {
        (0..2).try_for_each(|_| self.take(among, &mut { C::NONE }))
    }

    /// Takes one of the cells, if need be by moving earlier groups along an augmenting path.
    fn take(&mut self, among: C, tried: &mut C) -> Option<()> {
        let cell: Index = if let Some(free) = (among & !self.taken).first() {
            self.taken |= C::only(free);
            free
        } else {
            let untried = among & !*tried;
            *tried |= among;
            let mut cells = untried.iter();
            cells.find(|&cell| {
                self.take(self.choices.as_ref()[usize::from(cell)], tried).is_some()
            })?
        };
        self.choices.as_mut()[usize::from(cell)] = among;
        Some(())
    }
}
