//! Finds a pairing strategy: disjoint pairs of empty cells, such that each of the attacker's live
//! lines holds a whole pair.
//!
//! The defender answers a mark on one cell of a pair with the other, and so blocks every line. That
//! works whoever is to move. It also works under exact rules, since it needs no line of the
//! defender's.
//!
//! Lines that share two gaps or more form a group, which needs only one pair. Giving each group two
//! cells of its own is a bipartite matching. If the matching fails, one group is split, since its
//! parts have more cells to choose from. This misses some pairings, but never backtracks.

use std::ops::Range;

use super::position::LineGaps;
use crate::engine::bitboard::{Bitboard, CellIndex};

/// Neighbouring lines that are to share a pair.
struct Group<C> {
    lines: Range<usize>,
    /// The gaps that lie in all of these lines.
    shared: C,
    /// The cells matched to the group so far.
    pair: C,
}

/// Finds pairings. It holds only buffers, which spare each call its allocations.
pub(super) struct PairingFinder<C: Bitboard> {
    lines: Vec<C>,
    groups: Vec<Group<C>>,
    taken: C,
    /// The group of each taken cell.
    owners: C::PerCell<u16>,
}

impl<C: Bitboard> PairingFinder<C> {
    pub(super) fn new() -> Self {
        Self { lines: Vec::new(), groups: Vec::new(), taken: C::EMPTY, owners: C::per_cell(0) }
    }

    /// The most heap memory that it holds for this number of `lines`.
    pub(super) fn bytes(lines: usize) -> usize {
        lines.next_power_of_two() * (size_of::<C>() + size_of::<Group<C>>())
    }

    /// The cells of a pairing for these lines, if one is found.
    pub(super) fn find(&mut self, lines: impl Iterator<Item = LineGaps<C>>) -> Option<C> {
        self.lines.clear();
        self.lines.extend(lines.map(|line| line.gaps));
        self.form_groups();
        self.taken = C::EMPTY;
        let mut next = 0;
        while let Some(group) = self.groups.get(next) {
            let mut contested = C::EMPTY;
            if group.pair.has_several() {
                next += 1;
            } else if !self.augment(next, &mut contested) {
                next = next.min(self.split(contested)?);
            }
        }
        Some(self.taken)
    }

    fn form_groups(&mut self) {
        self.groups.clear();
        for (index, &gaps) in self.lines.iter().enumerate() {
            match self.groups.last_mut() {
                Some(group) if (group.shared & gaps).has_several() => {
                    group.shared &= gaps;
                    group.lines.end += 1;
                }
                _ => self.groups.push(Group {
                    lines: index..index + 1,
                    shared: gaps,
                    pair: C::EMPTY,
                }),
            }
        }
    }

    /// Matches one more cell to `group`, if need be by rematching other groups along an augmenting
    /// path. On failure, `tried` is a set of cells that is too small for the groups confined to it.
    fn augment(&mut self, group: usize, tried: &mut C) -> bool {
        let Group { shared, pair, .. } = self.groups[group];
        let found = (shared & !self.taken).first().or_else(|| {
            let untried = shared & !pair & !*tried;
            *tried |= shared;
            untried.iter().find(|&cell| self.rematch(cell, tried))
        });
        let Some(cell) = found else { return false };
        self.taken |= C::single(cell);
        self.groups[group].pair |= C::single(cell);
        self.owners.as_mut()[usize::from(cell)] = group as u16;
        true
    }

    /// Frees `cell` by matching its group to another cell.
    fn rematch(&mut self, cell: CellIndex, tried: &mut C) -> bool {
        let owner = usize::from(self.owners.as_ref()[usize::from(cell)]);
        let moved = self.augment(owner, tried);
        if moved {
            self.groups[owner].pair &= !C::single(cell);
        }
        moved
    }

    /// Splits a group that is confined to the `contested` cells, such that its two parts need fewer
    /// of them than it did. It prefers parts that have unmatched cells. Returns the group's index.
    fn split(&mut self, contested: C) -> Option<usize> {
        let part = |lines: Range<usize>| {
            let shared = self.lines[lines.clone()].iter().fold(C::ALL, |all, &gaps| all & gaps);
            Group { lines, shared, pair: C::EMPTY }
        };
        let up_to_two = |cells: C| u8::from(!cells.is_empty()) + u8::from(cells.has_several());
        let spare_cells = |parts: &[Group<C>; 2], full: C| -> u8 {
            parts.iter().map(|part| up_to_two(part.shared & !full)).sum()
        };
        let (index, [first, second]) = (self.groups.iter().enumerate())
            .filter(|(_, group)| !group.shared.intersects(!contested))
            .flat_map(|(index, Group { lines, .. })| {
                let cuts = lines.start + 1..lines.end;
                cuts.map(move |cut| (index, [lines.start..cut, cut..lines.end].map(part)))
            })
            .filter(|(_, parts)| spare_cells(parts, contested) > 2)
            .max_by_key(|(_, parts)| spare_cells(parts, self.taken))?;
        self.taken &= !self.groups[index].pair;
        self.groups[index] = first;
        self.groups.push(second);
        Some(index)
    }
}

#[cfg(test)]
impl<C: Bitboard> PairingFinder<C> {
    /// The pairs of the pairing just found.
    pub(super) fn pairs(&self) -> Vec<C> {
        self.groups.iter().map(|group| group.pair).collect()
    }
}
