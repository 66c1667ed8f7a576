//! Which moves need a search, and what refuting all of them proves.

use super::finding::{Finding, Moves};
use super::grid::Grid;
use super::position::{Position, Role};
use super::threats::{self, Parry};
use crate::engine::bitboard::{Cells, Index};

/// The moves of a position in which neither side has a win on the board, nor the mover a fork.
pub(super) struct Candidates<C> {
    /// If any move succeeds, one of these does.
    pub(super) cells: C,
    pub(super) dominated: C,
    pub(super) mirrored: C,
    parrying: bool,
    /// The cells not refuted yet, with a search or without.
    unrefuted: C,
    /// What the refutations so far add up to.
    refutation: Finding<C>,
}

impl<C: Cells> Candidates<C> {
    pub(super) fn new(
        grid: &Grid<C>,
        position: &Position<C>,
        parry: Option<Parry<C>>,
        limit: Moves,
    ) -> Self {
        let (mut cells, zone) = match parry {
            Some(Parry { moves, zone }) => (moves, zone),
            None => (position.playable(), C::NONE),
        };
        // The moves that fail to parry lose in two, and here no move loses sooner.
        let mut refutation = Finding::line(position.role.other(), 2, zone);
        if position.role == Role::Attacker && limit == Moves(3) {
            cells &= threats::sharp_cells(grid, position);
            refutation = Finding::too_slow(limit);
        }
        let dominated = if position.monotone { dominated(grid, position, cells) } else { C::NONE };
        cells &= !dominated;
        let mirrored = mirrored(grid, position, cells);
        cells &= !mirrored;
        Self {
            cells,
            dominated,
            mirrored,
            parrying: parry.is_some(),
            unrefuted: C::ALL,
            refutation,
        }
    }

    pub(super) fn is_refuted(&self, cell: Index) -> bool {
        !self.unrefuted.has(cell)
    }

    /// Takes in the opponent's answer to a move. In a monotone game it would stand with every cell
    /// outside its zone marked as well, so it also answers a move on any one of those.
    pub(super) fn refute(&mut self, position: &Position<C>, cell: Index, answer: Finding<C>) {
        self.refutation.include(answer);
        self.unrefuted &= !C::only(cell) & if position.monotone { answer.zone } else { C::ALL };
    }

    /// The opponent's success, once every candidate is refuted. Its zone also has to cover the
    /// reasons for which the other moves were left out.
    pub(super) fn conclude(&self, grid: &Grid<C>, position: &Position<C>) -> Finding<C> {
        let mut zone = self.refutation.zone;
        if zone == C::ALL || !position.monotone || !self.mirrored.is_empty() {
            return Finding { zone: C::ALL, ..self.refutation };
        }
        let lines = |side| position.lines(grid, side);
        // Or else the mover might be given the dominating cell, and then play the dominated one.
        for cell in (self.dominated & self.unrefuted).iter() {
            let all = lines(&position.mover).chain(lines(&position.waiter));
            let through = all.filter(|line| line.gaps.has(cell));
            let dominators = through.fold(self.cells, |cells, line| cells & line.gaps);
            if !dominators.meets(zone) {
                zone |= C::of(dominators.first());
            }
        }
        // Or else the mover might be given a new threat to parry with.
        if self.parrying {
            zone = threats::widen(zone, lines(&position.mover), 3);
        }
        Finding { zone, ..self.refutation }
    }
}

/// The cells for which another of `cells`, not itself left out, lies in every live line through
/// them, of both players. Swapping the two turns any strategy after the one into a strategy after
/// the other that is no slower, provided that no mark can hurt.
fn dominated<C: Cells>(grid: &Grid<C>, position: &Position<C>, cells: C) -> C {
    let mut companions = C::each(cells);
    let companions = companions.as_mut();
    for side in [&position.mover, &position.waiter] {
        for line in position.lines(grid, side) {
            for cell in (line.gaps & cells).iter() {
                companions[usize::from(cell)] &= line.gaps;
            }
        }
    }
    cells.iter().fold(C::NONE, |dominated, cell| {
        let with_it = dominated | C::only(cell);
        if companions[usize::from(cell)].meets(!with_it) { with_it } else { dominated }
    })
}

/// The cells that a symmetry of the position maps onto an earlier one of `cells`.
fn mirrored<C: Cells>(grid: &Grid<C>, position: &Position<C>, cells: C) -> C {
    C::of(grid.symmetries_of(position.key(grid).marks).flat_map(|image| {
        cells.iter().filter(move |&cell| {
            let twin = image[usize::from(cell)];
            twin < cell && cells.has(twin)
        })
    }))
}
