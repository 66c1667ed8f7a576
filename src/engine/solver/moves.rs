//! What the next two moves decide: wins, blocks and forks.
//!
//! All of it holds under exact rules too. A live line with one gap is a win there as well, and
//! only its owner's marks on a flank can spoil it, so the opponent has to mark the gap itself.

use super::position::{Grid, Line, Position, Role, Side};
use super::proof::{Finding, Moves};
use crate::engine::bitboard::{Cells, Index};

pub(super) enum Tactics<C> {
    Settled(Finding<C>),
    /// Any other move loses at once.
    Block(Index),
    /// There is a choice, which a coming fork may narrow.
    Choice(Option<Parry<C>>),
}

/// The waiter threatens a fork.
#[derive(Clone, Copy)]
pub(super) struct Parry<C> {
    /// The moves that stop every fork, or make a threat. All others lose.
    pub(super) moves: C,
    /// The cells of the forks.
    pub(super) zone: C,
}

/// Reads a position in which the attacker has `limit` moves left to win.
pub(super) fn read<C: Cells>(grid: &Grid<C>, position: &Position<C>, limit: Moves) -> Tactics<C> {
    let Position { mover, waiter, role, .. } = position;
    let (lines_of, role) = (|side| position.lines(grid, side), *role);
    if limit == Moves(0) {
        return Tactics::Settled(Finding::too_slow(limit));
    }
    if let Some(cell) = mover.wins.first() {
        let zone = widen(C::NONE, lines_of(waiter), 1);
        return Tactics::Settled(Finding::line(role, 0, zone).by_playing(cell));
    }
    if waiter.wins.has_several() {
        let zone = widen(waiter.wins, lines_of(mover), 2);
        return Tactics::Settled(Finding::line(role.other(), 1, zone));
    }
    if let Some(cell) = waiter.wins.first() {
        return Tactics::Block(cell);
    }
    if position.side(Role::Attacker).reach.is_empty() {
        return Tactics::Settled(Finding::safe(C::NONE));
    }
    if limit == Moves(1) {
        return Tactics::Settled(Finding::too_slow(limit));
    }
    if let Some(cell) = forks(grid, position, mover).first() {
        let unblocked = lines_of(waiter).filter(|line| !line.gaps.has(cell));
        let zone = widen(prongs(grid, position, mover, cell), unblocked, 2);
        return Tactics::Settled(Finding::line(role, 1, zone).by_playing(cell));
    }
    let forks = forks(grid, position, waiter);
    // Without a threat on the board, only a fork wins in two moves.
    if limit == Moves(2) && (role == Role::Attacker || forks.is_empty()) {
        return Tactics::Settled(Finding::too_slow(limit));
    }
    if forks.is_empty() {
        return Tactics::Choice(None);
    }
    let (mut stops, mut zone) = (C::ALL, C::NONE);
    for fork in forks.iter() {
        let prongs = prongs(grid, position, waiter, fork);
        // With three prongs or more, two are left after a block of any one.
        let many = prongs.without_first().without_first().has_several();
        stops &= if many { C::only(fork) } else { prongs };
        zone |= prongs;
    }
    Tactics::Choice(Some(Parry { moves: stops | mover.threats, zone }))
}

/// Grows a zone until it holds `gaps` cells of each line, or the whole of a shorter one. Whoever
/// owns the lines then gains no win (2 gaps) or no threat (3) from the cells outside it.
pub(super) fn widen<C: Cells>(mut zone: C, lines: impl Iterator<Item = Line<C>>, gaps: u8) -> C {
    for line in lines {
        let (mut inside, mut outside) = (line.gaps & zone, line.gaps & !zone);
        for _ in 0..gaps {
            if inside.is_empty() {
                let rest = outside.without_first();
                zone |= outside & !rest;
                outside = rest;
            }
            inside = inside.without_first();
        }
    }
    zone
}

/// The cells where a mark leaves `side` two different ways to win.
fn forks<C: Cells>(grid: &Grid<C>, position: &Position<C>, side: &Side<C>) -> C {
    if !side.threats.without_first().has_several() {
        return C::NONE;
    }
    let (mut seen, mut forks, mut previous) = (C::NONE, C::NONE, C::NONE);
    // Two lines with the same two gaps are one threat. They overlap, so they are neighbours.
    for line in position.lines(grid, side) {
        if line.need == 2 && line.gaps != previous {
            forks |= seen & line.gaps;
            seen |= line.gaps;
            previous = line.gaps;
        }
    }
    forks
}

/// A fork's cell, with the cells that would then win.
fn prongs<C: Cells>(grid: &Grid<C>, position: &Position<C>, side: &Side<C>, fork: Index) -> C {
    let through = position.lines(grid, side).filter(|line| line.need == 2 && line.gaps.has(fork));
    through.fold(C::NONE, |cells, line| cells | line.gaps)
}

/// The cells where a mark makes a threat or prepares a fork, and perhaps a few more. Unless the
/// mover has a fork already, no other move wins in three.
pub(super) fn sharp_cells<C: Cells>(grid: &Grid<C>, position: &Position<C>) -> C {
    let threats = position.mover.threats;
    let (mut cells, mut previous) = (threats, C::NONE);
    // A new fork joins a line of three gaps to one of two, or to another that shares the move.
    for line in position.lines(grid, &position.mover).filter(|line| line.need == 3) {
        if line.gaps.meets(threats) {
            cells |= line.gaps;
        } else if (line.gaps & previous).has_several() {
            cells |= line.gaps & previous;
        }
        previous = line.gaps;
    }
    cells
}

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
            cells &= sharp_cells(grid, position);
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
            zone = widen(zone, lines(&position.mover), 3);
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
