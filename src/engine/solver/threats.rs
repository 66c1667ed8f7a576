//! What the next two moves decide: wins, blocks and forks.
//!
//! All of it holds under exact rules too. A live line with one gap is a win there as well, and
//! only its owner's marks on a flank can spoil it, so the opponent has to mark the gap itself.

use super::finding::{Finding, Moves};
use super::grid::Grid;
use super::position::{Line, Position, Role, Side};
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
